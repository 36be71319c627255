"""The list of backups, and a backup by download."""

import tempfile
from datetime import date, datetime
from io import BytesIO
from pathlib import Path

from flask import Blueprint, Response, render_template, send_file

from scorekeeper.server.host_page.status import serving
from scorekeeper.store.backups.create import back_up
from scorekeeper.store.backups.retention import list_backups

pages = Blueprint("backups", __name__)

_OCCASIONS = {
    "daily-": "Daily backup",
    "before-upgrade-": "Before an upgrade",
    "before-deletion-": "Before games were deleted for good",
    "before-restore-": "Before a restore",
    "rescued-": "The last before the database was found empty",
}


@pages.get("/backups")
def show() -> str:
    backups = list_backups(serving().settings.backups)
    return render_template("host_page/backups.html", backups=backups, folder=serving().settings.backups)


@pages.get("/backup.db")
def download() -> Response:
    with tempfile.TemporaryDirectory() as folder, serving().app.app_context():
        path = Path(folder, "backup.db")
        back_up(path)
        content = BytesIO(path.read_bytes())
    return send_file(content, "application/vnd.sqlite3", True, f"scorekeeper-{date.today()}.db")


@pages.app_template_filter()
def made(backup: Path) -> str:
    return f"{datetime.fromtimestamp(backup.stat().st_mtime):%a %d %b %Y, %H:%M}"


@pages.app_template_filter()
def occasion(backup: Path) -> str:
    for start, words in _OCCASIONS.items():
        if backup.name.startswith(start):
            return words
    return backup.name
