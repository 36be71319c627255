"""Backup by download, and restore by upload or from the automatic backups."""

import tempfile
from contextlib import suppress
from datetime import date, datetime
from io import BytesIO
from pathlib import Path

from flask import Blueprint, Response, redirect, render_template, request, send_file, url_for
from werkzeug.wrappers import Response as Redirect

from scorekeeper.refusals import Invalid
from scorekeeper.store.backups.keeping import list_backups
from scorekeeper.store.backups.making import back_up
from scorekeeper.store.backups.restore import restore
from scorekeeper.store.database import check_database
from scorekeeper.store.troubles import Damaged
from scorekeeper.web.host.page import serving

pages = Blueprint("backups", __name__)

MAX_BACKUP = 1024**3
_OCCASIONS = {
    "daily-": "Daily backup",
    "before-upgrade-": "Before an upgrade",
    "before-restore-": "Before a restore",
    "rescued-": "The last before the database was found empty",
}


@pages.get("/backups")
def show() -> str:
    backups = list_backups(serving().settings.backups)
    return render_template("host/backups.html", backups=backups, folder=serving().settings.backups)


@pages.get("/backup.db")
def download() -> Response:
    with tempfile.TemporaryDirectory() as folder, serving().app.app_context():
        path = Path(folder, "backup.db")
        back_up(path)
        content = BytesIO(path.read_bytes())
    return send_file(content, "application/vnd.sqlite3", True, f"scorekeeper-{date.today()}.db")


@pages.post("/restore")
def put_back() -> Redirect:
    request.max_content_length = MAX_BACKUP
    if not request.form.get("sure"):
        raise Invalid("Tick the box to say that everything may be replaced.")
    backups = serving().settings.backups
    with tempfile.TemporaryDirectory() as folder:
        path, name = _chosen_file(Path(folder, "uploaded.db"))
        with serving().app.app_context():
            with suppress(Damaged):
                check_database()  # with its files gone, this server may hold the only copy
            kept = restore(path, backups, name)
    serving().app.config["RESCUED"] = None
    return redirect(url_for("backups.show", kept=kept.name), 303)


@pages.app_template_filter()
def made(backup: Path) -> str:
    return f"{datetime.fromtimestamp(backup.stat().st_mtime):%a %d %b %Y, %H:%M}"


@pages.app_template_filter()
def occasion(backup: Path) -> str:
    for start, words in _OCCASIONS.items():
        if backup.name.startswith(start):
            return words
    return backup.name


def _chosen_file(room: Path) -> tuple[Path, str]:
    """The file, and what to call it in a refusal. An upload is saved at `room`."""
    upload = request.files.get("file")
    if upload and upload.filename:
        upload.save(room)
        return room, upload.filename
    for backup in list_backups(serving().settings.backups):
        if backup.name == request.form.get("backup"):
            return backup, backup.name
    raise Invalid("Choose a backup to restore.")
