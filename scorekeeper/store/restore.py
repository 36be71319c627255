"""Puts a backup in the database's place."""

import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import Connection, exc

from scorekeeper.rules.problems import Invalid, Problem
from scorekeeper.store.backups import back_up_before, stamp
from scorekeeper.store.copies import copy_file, is_sound, open_file, replace_rows
from scorekeeper.store.database import Busy, Damaged, db, explained, sqlite_file, writing_alone
from scorekeeper.store.formats import formats, not_ours, read_format, upgrade
from scorekeeper.store.migrate import migrate


def restore(path: Path, backups: Path) -> Path:
    """Returns where the replaced database is kept. Raises Refused, having changed nothing."""
    with tempfile.TemporaryDirectory() as folder:
        checked = Path(folder) / "checked.db"
        _copy_and_check(path, checked)
        try:
            return _replace(checked, backups)
        except Damaged:
            if not (live := sqlite_file()):
                raise
        kept = _set_aside(live, backups)
        _replace(checked, Path(folder))
        return kept


def _copy_and_check(path: Path, copy: Path) -> None:
    """Leaves a sound copy in this release's format, so that the backup itself is only ever read."""
    with path.open("rb") as file:
        if file.read(16) != b"SQLite format 3\0":
            raise not_ours(str(path))
    with suppress(Damaged):
        with open_file(path) as source:
            if not read_format(source, str(path)):
                raise not_ours(str(path))
            copy_file(source, copy)
        with open_file(copy) as connection:
            if is_sound(connection):
                upgrade(connection, formats()[-1])
                if _is_readable(connection):
                    return
    raise Invalid(Problem(None, f"{path} is damaged. Nothing was changed. Try another backup."))


def _is_readable(connection: Connection) -> bool:
    """SQLite's own check sees neither a missing column nor a garbled value."""
    try:
        for table in db.metadata.tables.values():
            for _ in connection.execute(table.select()):
                pass
    except (exc.DBAPIError, TypeError, ValueError):
        return False
    return True


def _replace(checked: Path, backups: Path) -> Path:
    migrate(backups)
    # One transaction: each save is either in the kept file or made after the restore.
    with open_file(checked) as source, writing_alone() as target:
        kept = back_up_before("restore", backups)
        replace_rows(source, target)
    return kept


def _set_aside(live: Path, backups: Path) -> Path:
    """A damaged database cannot be copied row by row, so its files are moved as they are."""
    db.engine.dispose()
    _require_unused(live)
    backups.mkdir(exist_ok=True)
    kept = backups / f"damaged-{stamp()}.db"
    for ending in ("-shm", "-wal", ""):
        with suppress(FileNotFoundError):
            Path(f"{live}{ending}").rename(f"{kept}{ending}")
    return kept


def _require_unused(live: Path) -> None:
    """A running server would go on saving to the moved file."""
    try:
        with suppress(Damaged), explained(), closing(sqlite3.connect(live, timeout=0)) as connection:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except Busy as error:
        message = "The database is damaged and still in use. Stop the server, then restore again."
        raise Invalid(Problem(None, message)) from error
