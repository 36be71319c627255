"""The health check, for a service manager or a monitor."""

from flask import Blueprint

from scorekeeper.errors import Unavailable
from scorekeeper.store.database.connection import check_database
from scorekeeper.web.support.error_pages import refusal_json

pages = Blueprint("health", __name__)


@pages.get("/healthz")
def check() -> tuple[dict[str, object], int]:
    try:
        check_database()
    except Unavailable as refusal:
        return {"ok": False} | refusal_json(refusal), 503
    return {"ok": True}, 200
