"""Backups: on request, and before anything that rewrites the database. Each is one SQLite file."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from scorekeeper.errors import Invalid, Refused
from scorekeeper.store.backups.copy import (
    copy_file,
    has_tables,
    make_durable,
    open_file,
    read_tables,
    replace_rows,
)
from scorekeeper.store.backups.retention import prune
from scorekeeper.store.backups.verify import copy_if_restorable, is_sound
from scorekeeper.store.database.connection import reading, sqlite_file
from scorekeeper.store.database.errors import DatabaseDamaged
from scorekeeper.store.database.formats import read_format, upgrade

_DAMAGED = "The database is damaged, so no backup was made. Earlier backups were left as they are."


def back_up(path: Path) -> None:
    """To a file that someone named. It may replace an earlier backup, but nothing else. Raises Refused."""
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
    with restorable_draft(path.parent) as draft:
        draft.replace(path)


def back_up_before_upgrade(folder: Path) -> None:
    """Not tried out as others are: that would be the upgrade itself."""
    with _draft(folder) as draft:
        draft.replace(folder / f"before-upgrade-{timestamp()}.db")
    prune(folder)


def back_up_before_restore(folder: Path) -> Path:
    """A garbled database is kept too, under a name that says so: replacing it is what a restore is for."""
    with _draft(folder) as draft:
        kind = "before-restore" if _is_restorable(draft) else "damaged"
        return draft.replace(folder / f"{kind}-{timestamp()}.db")


def timestamp() -> str:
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


@contextmanager
def restorable_draft(folder: Path) -> Iterator[Path]:
    """Yields a temporary copy of the database that has passed a trial restore. Raises DatabaseDamaged."""
    with _draft(folder) as draft:
        if not _is_restorable(draft):
            raise DatabaseDamaged(_DAMAGED)
        yield draft


@contextmanager
def _draft(folder: Path) -> Iterator[Path]:
    """A copy of the database, which is removed unless it is given a name."""
    folder.mkdir(0o700, exist_ok=True)
    handle, name = tempfile.mkstemp(prefix=".unfinished-", dir=folder)
    os.close(handle)
    draft = Path(name)
    try:
        _copy_database(draft)
        with open_file(draft) as connection:
            if not is_sound(connection):
                raise DatabaseDamaged(_DAMAGED)
        make_durable(draft)
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _is_restorable(path: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        return copy_if_restorable(path, Path(folder, "trial.db"), "The database")


def _copy_database(path: Path) -> None:
    with reading() as source:
        if postgres := source.dialect.name == "postgresql":
            source.execution_options(isolation_level="REPEATABLE READ")
        found = read_format(source, "The database")
        if not found:
            raise Invalid("There is nothing to back up. Check the SCOREKEEPER_ settings.")
        if postgres:
            with open_file(path) as target:
                upgrade(target, found)
                if not has_tables(source, read_tables(target)):
                    raise DatabaseDamaged(_DAMAGED)
                replace_rows(source, target)
        else:
            copy_file(source, path)
