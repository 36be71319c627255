"""The day's backup, which a running server keeps up with the database."""

import logging
import threading
import time
from contextlib import suppress
from datetime import date
from pathlib import Path

from flask import Flask

from scorekeeper.errors import Refused, disk_refusal
from scorekeeper.store.backups.compare import fingerprint, lacks_scored_games
from scorekeeper.store.backups.copy import open_file
from scorekeeper.store.backups.create import restorable_draft, timestamp
from scorekeeper.store.backups.retention import prune
from scorekeeper.store.database.connection import db, reading

_CHECK_SECONDS = 300

_one_at_a_time = threading.Lock()
_log = logging.getLogger(__name__)


def start_daily_backups(app: Flask, folder: Path) -> None:
    """Starts a thread that makes one each day that the server runs, and renews it after a change."""

    def watch() -> None:
        while True:
            _back_up_today(app, folder)
            time.sleep(_CHECK_SECONDS)

    threading.Thread(target=watch, name="daily backups", daemon=True).start()


def back_up_on_stopping(app: Flask, folder: Path) -> None:
    """A weekly club's server may not run again for a week."""
    _back_up_today(app, folder)
    with app.app_context():
        db.engine.dispose()


def back_up_for_day(folder: Path, day: date) -> None:
    """Makes the day's file, or replaces it if the database has changed. Raises Refused."""
    path = folder / f"daily-{day}.db"
    if _is_up_to_date(path):
        return
    with restorable_draft(folder) as draft:
        if _holds_deleted_scores(path, draft):
            path.replace(folder / f"before-deletion-{timestamp()}.db")
        draft.replace(path)
    prune(folder)


def _back_up_today(app: Flask, folder: Path) -> None:
    """A failure is noted in the config, for the host's page."""
    try:
        today = date.today()
        with _one_at_a_time, app.app_context():
            back_up_for_day(folder, today)
        app.config["BACKUP_FAILURE"] = None
    except Exception as error:
        app.config["BACKUP_FAILURE"] = str(disk_refusal(error) or error)
        _log.exception("Today's backup failed.")


def _is_up_to_date(path: Path) -> bool:
    if path.exists():
        with suppress(Refused), open_file(path) as backup, reading() as database:
            return fingerprint(backup) == fingerprint(database)
    return False


def _holds_deleted_scores(path: Path, draft: Path) -> bool:
    """The file may then be the only copy of today's games in a league that was deleted by mistake."""
    if path.exists():
        with suppress(Refused), open_file(path) as earlier, open_file(draft) as later:
            return lacks_scored_games(later, earlier)
    return False
