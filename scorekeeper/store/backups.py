"""Backups: on request, daily, and before anything that rewrites the database. Each is one SQLite file."""

import logging
import os
import tempfile
import threading
import time
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from flask import Flask

from scorekeeper.rules.problems import Invalid, Problem, Refused
from scorekeeper.store.copies import copy_file, is_sound, open_file, replace_rows
from scorekeeper.store.database import Damaged, reading, sqlite_file
from scorekeeper.store.formats import read_format, upgrade

KEPT = 7  # of each kind
_CHECK_SECONDS = 600  # short, because a laptop's timers stop while it sleeps
_DAY = 24 * 60 * 60

_log = logging.getLogger(__name__)


def back_up(path: Path) -> None:
    """To a file that someone named. It may replace an earlier backup, but nothing else. Raises Refused."""
    if not path.parent.is_dir():  # a memory stick that is not plugged in, perhaps
        raise Invalid(Problem(None, f"There is no folder {path.parent}."))
    if path.exists():
        live = sqlite_file()
        if live and live.exists() and path.samefile(live):
            raise Invalid(Problem(None, f"{path} is the database itself. Choose another name."))
        if not _is_backup(path):
            message = f"{path} exists and is not an earlier backup, so it was left alone."
            raise Invalid(Problem(None, f"{message} Choose another name."))
    _write(path)


def back_up_before(event: str, folder: Path) -> Path:
    path = folder / f"before-{event}-{stamp()}.db"
    _write(path)
    # What a restore replaced may be the only copy of it, so those files stay until someone removes them.
    if event != "restore":
        _prune(folder, f"before-{event}-*.db")
    return path


def back_up_for_day(folder: Path, day: date) -> None:
    path = folder / f"daily-{day}.db"
    if not path.exists():
        _write(path)
        _prune(folder, "daily-*.db")


def keep_daily_backups(app: Flask, folder: Path) -> None:
    """Starts a thread that makes one for each day on which the server runs."""

    def watch() -> None:
        while True:
            try:
                with app.app_context():
                    back_up_for_day(folder, date.today())
            except Exception:
                _log.exception("Today's backup failed, and will be tried again.")
            time.sleep(_CHECK_SECONDS)

    threading.Thread(target=watch, name="daily backups", daemon=True).start()


def stamp() -> str:
    """The time, for a file's name."""
    return f"{datetime.now():%Y-%m-%d-%H%M%S-%f}"


def _is_backup(path: Path) -> bool:
    """An empty file passes too. One with a log beside it is some server's database."""
    if not path.is_file() or Path(f"{path}-wal").exists():
        return False
    try:
        with open_file(path) as connection:
            read_format(connection, str(path))
    except Refused:
        return False
    return True


def _write(path: Path) -> None:
    """The file appears whole and checked, or not at all."""
    path.parent.mkdir(exist_ok=True)
    handle, name = tempfile.mkstemp(prefix=".unfinished-", dir=path.parent)
    os.close(handle)
    draft = Path(name)
    try:
        _copy_database(draft)
        with open_file(draft) as connection:
            if not is_sound(connection):
                raise Damaged(Problem(None, "The database is damaged, so no backup was made."))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _copy_database(path: Path) -> None:
    with reading() as source:
        if postgres := source.dialect.name == "postgresql":
            source.execution_options(isolation_level="REPEATABLE READ")
        found = read_format(source, "The database")
        if not found:
            raise Invalid(Problem(None, "There is nothing to back up. Check the SCOREKEEPER_ settings."))
        if postgres:
            with open_file(path) as target:
                upgrade(target, found)
                replace_rows(source, target)
        else:
            copy_file(source, path)


def _prune(folder: Path, pattern: str) -> None:
    # Another process may be pruning too.
    with suppress(FileNotFoundError):
        for old in sorted(folder.glob(pattern))[:-KEPT]:
            old.unlink()
        for draft in folder.glob(".unfinished-*"):  # left by a server that was killed
            if draft.stat().st_mtime < time.time() - _DAY:
                draft.unlink()
