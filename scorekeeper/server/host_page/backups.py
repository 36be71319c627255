"""The list of automatic backups, and the download of a new one."""

import tempfile
from datetime import date, datetime
from io import BytesIO
from pathlib import Path

from flask import Blueprint, Response, render_template, send_file

from scorekeeper.server.host_page.status import running_server
from scorekeeper.store.backups.create import back_up
from scorekeeper.store.backups.retention import list_backups

pages = Blueprint("backups", __name__)

_REASONS = {
    "daily-": "Daily backup",
    "before-upgrade-": "Before an upgrade",
    "before-deletion-": "Before games were deleted for good",
    "before-restore-": "Before a restore",
    "rescued-": "The last before the database was found empty",
}


@pages.get("/backups")
def show() -> str:
    backups = list_backups(running_server().settings.backups)
    return render_template(
        "host_page/backups.html", backups=backups, folder=running_server().settings.backups
    )


@pages.get("/backup.db")
def download() -> Response:
    with tempfile.TemporaryDirectory() as folder, running_server().app.app_context():
        path = Path(folder, "backup.db")
        back_up(path)
        content = BytesIO(path.read_bytes())
    return send_file(
        content, "application/vnd.sqlite3", as_attachment=True, download_name=f"scorekeeper-{date.today()}.db"
    )


@pages.app_template_filter()
def backup_time(backup: Path) -> str:
    return f"{datetime.fromtimestamp(backup.stat().st_mtime):%a %d %b %Y, %H:%M}"


@pages.app_template_filter()
def backup_reason(backup: Path) -> str:
    for prefix, reason in _REASONS.items():
        if backup.name.startswith(prefix):
            return reason
    return backup.name
