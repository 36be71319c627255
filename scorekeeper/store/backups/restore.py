"""Puts a backup in the database's place."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from scorekeeper.errors import Invalid, Unavailable
from scorekeeper.store.backups.compare import Losses, count_losses
from scorekeeper.store.backups.copy import has_tables, open_file, replace_rows, skip_ids
from scorekeeper.store.backups.create import back_up_before_restore, timestamp
from scorekeeper.store.backups.verify import copy_if_restorable
from scorekeeper.store.database.connection import db, reading, sqlite_file, writing_exclusively
from scorekeeper.store.database.errors import DatabaseBusy, DatabaseDamaged, translate_errors
from scorekeeper.store.migrate import current_format, migrate


def preview_restore(path: Path, name: str = "") -> str:
    """Says what restoring the file would take away. Raises Refused as `restore` would."""
    with _checked_copy(path, name) as checked:
        try:
            if not current_format():
                return Losses().in_words()
            with reading() as database, open_file(checked) as backup:
                return count_losses(database, backup).in_words()
        except (Unavailable, ValueError):
            return "What is here now cannot be read, so what will go cannot be counted."


def restore(path: Path, backups: Path, name: str = "") -> Path:
    """Returns where the replaced database is kept. Raises Refused, about `name`, having changed nothing."""
    with _checked_copy(path, name) as checked:
        try:
            return _replace(checked, backups)
        except DatabaseDamaged:
            if not (live := sqlite_file()):
                raise
        kept = _set_aside(live, backups)
        _replace(checked, checked.parent)
        return kept


@contextmanager
def _checked_copy(path: Path, name: str) -> Iterator[Path]:
    name = name or str(path)
    with tempfile.TemporaryDirectory() as folder:
        checked = Path(folder) / "checked.db"
        if not copy_if_restorable(path, checked, name):
            raise Invalid(f"{name} is damaged. Nothing was changed. Try another backup.")
        yield checked


def _replace(checked: Path, backups: Path) -> Path:
    migrate(backups)
    # One transaction: each save is either in the kept file or made after the restore.
    with open_file(checked) as source, writing_exclusively() as target:
        if not has_tables(target, db.metadata.tables.values()):
            raise DatabaseDamaged("The database has lost a table or a column. Restore into an empty one.")
        kept = back_up_before_restore(backups)
        replace_rows(source, target)
        skip_ids(target, db.metadata.tables.values())
    return kept


def _set_aside(live: Path, backups: Path) -> Path:
    """A damaged database cannot be copied row by row, so its files are moved as they are."""
    db.engine.dispose()
    _require_unused(live)
    backups.mkdir(0o700, exist_ok=True)
    kept = backups / f"damaged-{timestamp()}.db"
    for ending in ("-shm", "-wal", ""):
        with suppress(FileNotFoundError):
            Path(f"{live}{ending}").rename(f"{kept}{ending}")
    return kept


def _require_unused(live: Path) -> None:
    """A running server would go on saving to the moved file."""
    try:
        with (
            suppress(DatabaseDamaged),
            translate_errors(),
            closing(sqlite3.connect(live, timeout=0)) as connection,
        ):
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except DatabaseBusy as error:
        message = "The database is damaged and still in use. Stop the server, then restore again."
        raise Invalid(message) from error
