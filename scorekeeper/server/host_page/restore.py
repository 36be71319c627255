"""Restoring a backup: choose it, see what will go, and confirm."""

import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.errors import Invalid, NotFound
from scorekeeper.server.host_page.backups import backup_time
from scorekeeper.server.host_page.status import running_server
from scorekeeper.store.backups.restore import preview_restore, restore
from scorekeeper.store.backups.retention import list_backups
from scorekeeper.store.database.connection import check_database
from scorekeeper.store.database.errors import DatabaseDamaged
from scorekeeper.store.keys import new_key

pages = Blueprint("restore", __name__)

MAX_BACKUP = 1024**3


@dataclass
class ChosenBackup:
    """A copy of the backup to restore. An upload lasts one request, and the day's backup keeps changing."""

    name: str
    folder: TemporaryDirectory[str] = field(default_factory=TemporaryDirectory)
    lock: Lock = field(default_factory=Lock)
    replaced: Path | None = None  # where the database was kept, once this has been restored

    @property
    def path(self) -> Path:
        return Path(self.folder.name, "chosen.db")


@pages.post("/restore")
def choose() -> ResponseReturnValue:
    request.max_content_length = MAX_BACKUP
    token = new_key()
    _chosen_backups()[token] = _copy_chosen_file()
    return redirect(url_for(".confirm", token=token), 303)


@pages.route("/restore/<token>", methods=["GET", "POST"])
def confirm(token: str) -> ResponseReturnValue:
    """Shows what will be lost, then restores. A second click waits for the first, and gets its answer."""
    chosen = _chosen_backups().get(token)
    if not chosen:
        raise NotFound("Choose the backup again.")
    with chosen.lock:
        if not chosen.replaced:
            losses = _preview(chosen)
            if request.form.get("losses") != losses:
                has_changed = request.method == "POST"
                page = render_template(
                    "host_page/restore.html", name=chosen.name, losses=losses, has_changed=has_changed
                )
                return page, 409 if has_changed else 200
            chosen.replaced = _restore(chosen)
    return redirect(url_for("backups.show", kept=chosen.replaced.name), 303)


def _preview(chosen: ChosenBackup) -> str:
    with running_server().app.app_context():
        with suppress(DatabaseDamaged):
            check_database()  # with its files gone, this server may hold the only copy
        return preview_restore(chosen.path, chosen.name)


def _restore(chosen: ChosenBackup) -> Path:
    app, backups = running_server().app, running_server().settings.backups
    with app.app_context():
        replaced = restore(chosen.path, backups, chosen.name)
    app.config["RESCUED_BACKUP"] = None
    chosen.folder.cleanup()
    return replaced


def _chosen_backups() -> dict[str, ChosenBackup]:
    by_token: dict[str, ChosenBackup] = current_app.extensions.setdefault("chosen_backups", {})
    return by_token


def _copy_chosen_file() -> ChosenBackup:
    upload = request.files.get("file")
    if upload and upload.filename:
        chosen = ChosenBackup(upload.filename)
        upload.save(chosen.path)
        return chosen
    for backup in list_backups(running_server().settings.backups):
        if backup.name == request.form.get("backup"):
            chosen = ChosenBackup(f"The backup of {backup_time(backup)}")
            shutil.copyfile(backup, chosen.path)
            return chosen
    raise Invalid("Choose a backup to restore.")
