"""The health check, for a service manager or a monitor."""

from flask import Blueprint

from scorekeeper.errors import Unavailable
from scorekeeper.store.database.connection import check_database

pages = Blueprint("health", __name__)


@pages.get("/healthz")
def check() -> tuple[dict[str, object], int]:
    try:
        check_database()
    except Unavailable as refusal:
        return {"ok": False, "errors": [{"field": None, "message": str(refusal)}], "warnings": []}, 503
    return {"ok": True}, 200
