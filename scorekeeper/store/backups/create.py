"""Makes backups, on request and before anything that rewrites the database. Each is one SQLite file."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from scorekeeper.errors import Invalid, Refused
from scorekeeper.store.backups.copy import (
    copy_file,
    flush_to_disk,
    has_tables,
    open_file,
    read_tables,
    replace_rows,
)
from scorekeeper.store.backups.retention import prune
from scorekeeper.store.backups.verify import copy_if_restorable, passes_integrity_check
from scorekeeper.store.database.connection import reading, sqlite_file
from scorekeeper.store.database.errors import DatabaseDamaged
from scorekeeper.store.database.formats import read_format, upgrade

_DAMAGED = "The database is damaged, so no backup was made. Earlier backups were left as they are."


def back_up(path: Path) -> None:
    """Backs up the database to `path`, which may replace an earlier backup but nothing else.

    Raises Refused.
    """
    if not path.parent.is_dir():  # a memory stick that is not plugged in, perhaps
        raise Invalid(f"There is no folder {path.parent}.")
    if not os.access(path.parent, os.W_OK):
        raise Invalid(f"The folder {path.parent} is read-only. Choose another.")
    if path.exists():
        live = sqlite_file()
        if live and live.exists() and path.samefile(live):
            raise Invalid(f"{path} is the database itself. Choose another name.")
        if not _is_backup(path):
            message = f"{path} exists and is not an earlier backup, so it was left alone."
            raise Invalid(f"{message} Choose another name.")
    with restorable_copy(path.parent) as copy:
        copy.replace(path)


def back_up_before_upgrade(folder: Path) -> None:
    """Backs up the database before it is migrated.

    It skips the usual trial restore, which would run the very migrations that are about to be run.
    """
    with _temporary_copy(folder) as copy:
        copy.replace(folder / f"before-upgrade-{timestamp()}.db")
    prune(folder)


def back_up_before_restore(folder: Path) -> Path:
    """Backs up the database that a restore is about to replace, and returns the backup's path.

    One that fails the trial restore is saved too, as `damaged-…`: replacing it is what a restore is for.
    """
    with _temporary_copy(folder) as copy:
        kind = "before-restore" if _is_restorable(copy) else "damaged"
        return copy.replace(folder / f"{kind}-{timestamp()}.db")


@contextmanager
def restorable_copy(folder: Path) -> Iterator[Path]:
    """Yields a temporary copy of the database that has passed a trial restore. Raises DatabaseDamaged."""
    with _temporary_copy(folder) as copy:
        if not _is_restorable(copy):
            raise DatabaseDamaged(_DAMAGED)
        yield copy


def timestamp() -> str:
    """Returns the current time, formatted for a file's name."""
    return f"{datetime.now():%Y-%m-%d-%H%M%S-%f}"


def _is_backup(path: Path) -> bool:
    """Whether the file is an earlier backup, or empty. One with a log beside it is a live database."""
    if not path.is_file() or Path(f"{path}-wal").exists():
        return False
    try:
        with open_file(path) as connection:
            read_format(connection, str(path))
    except Refused:
        return False
    return True


@contextmanager
def _temporary_copy(folder: Path) -> Iterator[Path]:
    """Yields a temporary copy of the database, which is deleted unless the caller renames it."""
    folder.mkdir(0o700, exist_ok=True)
    handle, name = tempfile.mkstemp(prefix=".unfinished-", dir=folder)
    os.close(handle)
    copy = Path(name)
    try:
        _copy_database(copy)
        with open_file(copy) as connection:
            if not passes_integrity_check(connection):
                raise DatabaseDamaged(_DAMAGED)
        flush_to_disk(copy)
        yield copy
    finally:
        copy.unlink(missing_ok=True)


def _is_restorable(path: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        return copy_if_restorable(path, Path(folder, "trial.db"), "The database")


def _copy_database(path: Path) -> None:
    with reading() as source:
        is_postgres = source.dialect.name == "postgresql"
        if is_postgres:
            source.execution_options(isolation_level="REPEATABLE READ")
        source_format = read_format(source, "The database")
        if not source_format:
            raise Invalid("There is nothing to back up. Check the SCOREKEEPER_ settings.")
        if not is_postgres:
            copy_file(source, path)
            return
        with open_file(path) as target:
            upgrade(target, source_format)
            if not has_tables(source, read_tables(target)):
                raise DatabaseDamaged(_DAMAGED)
            replace_rows(source, target)
