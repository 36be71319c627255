"""Makes a backup each day that the server runs, and keeps it up to date."""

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
from scorekeeper.store.backups.create import restorable_copy, timestamp
from scorekeeper.store.backups.retention import prune
from scorekeeper.store.database.connection import db, reading

_CHECK_SECONDS = 300

_backup_lock = threading.Lock()
_log = logging.getLogger(__name__)


def start_daily_backups(app: Flask, folder: Path) -> None:
    """Starts a thread that makes each day's backup, and renews it after a change."""

    def back_up_forever() -> None:
        while True:
            _back_up_today(app, folder)
            time.sleep(_CHECK_SECONDS)

    threading.Thread(target=back_up_forever, name="daily backups", daemon=True).start()


def back_up_on_stopping(app: Flask, folder: Path) -> None:
    """Renews today's backup and closes the database. A weekly club's server may not run again for a week."""
    _back_up_today(app, folder)
    with app.app_context():
        db.engine.dispose()


def back_up_for_day(folder: Path, day: date) -> None:
    """Makes the day's file, or replaces it if the database has changed. Raises Refused."""
    path = folder / f"daily-{day}.db"
    if _is_up_to_date(path):
        return
    with restorable_copy(folder) as new_copy:
        if _has_deleted_scores(path, new_copy):
            path.replace(folder / f"before-deletion-{timestamp()}.db")
        new_copy.replace(path)
    prune(folder)


def _back_up_today(app: Flask, folder: Path) -> None:
    """Makes or renews today's backup. A failure is noted in the config, for the host's page."""
    try:
        today = date.today()
        with _backup_lock, app.app_context():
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


def _has_deleted_scores(path: Path, new_copy: Path) -> bool:
    """Whether the day's backup has scored games that the new copy lacks.

    It may then be the only copy of today's games in a league that was deleted by mistake.
    """
    if path.exists():
        with suppress(Refused), open_file(path) as earlier, open_file(new_copy) as later:
            return lacks_scored_games(later, earlier)
    return False
