"""Checks that a backup can be restored, both when it is made and before it is restored."""

from contextlib import suppress
from pathlib import Path
from sqlite3 import SQLITE_ERROR

from sqlalchemy import Connection, exc, inspect

from scorekeeper.errors import Refused
from scorekeeper.store.backups.copy import copy_file, open_file
from scorekeeper.store.database.connection import db
from scorekeeper.store.database.errors import DatabaseDamaged
from scorekeeper.store.database.formats import (
    VERSION_TABLE,
    foreign_database_error,
    formats,
    read_format,
    upgrade,
)


def copy_if_restorable(path: Path, copy: Path, name: str) -> bool:
    """Copies a backup, migrates the copy to this release's format, and returns whether it is undamaged.

    The backup itself is only ever read. Raises Invalid if it is from a newer release or another program. The
    message calls it `name`.
    """
    with path.open("rb") as file:
        if file.read(16) != b"SQLite format 3\0":
            raise foreign_database_error(name)
    with suppress(DatabaseDamaged):
        with open_file(path) as source:
            if not read_format(source, name):
                raise foreign_database_error(name)
            copy_file(source, copy)
        with open_file(copy) as connection:
            return passes_integrity_check(connection) and _upgrades_and_reads(connection)
    return False


def passes_integrity_check(connection: Connection) -> bool:
    """Whether a SQLite database's pages, indexes and references all agree."""
    return (
        connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() == "ok"
        and connection.exec_driver_sql("PRAGMA foreign_key_check").first() is None
    )


def has_data(connection: Connection) -> bool:
    """Whether anything at all is stored, in any format."""
    for table in inspect(connection).get_table_names():
        name = connection.dialect.identifier_preparer.quote(table)
        if table != VERSION_TABLE and connection.exec_driver_sql(f"SELECT 1 FROM {name} LIMIT 1").first():
            return True
    return False


def file_has_data(path: Path) -> bool:
    """Whether the file has anything to restore. A damaged one has not."""
    with suppress(Refused), open_file(path) as connection:
        return has_data(connection) and passes_integrity_check(connection)
    return False


def _upgrades_and_reads(connection: Connection) -> bool:
    """Migrates the database, and returns whether every row can then be read.

    SQLite's own check sees neither a missing column nor a garbled value.
    """
    try:
        upgrade(connection, formats()[-1])
        for table in db.metadata.tables.values():
            for _ in connection.execute(table.select()):
                pass
    except exc.OperationalError as error:
        if getattr(error.orig, "sqlite_errorcode", SQLITE_ERROR) != SQLITE_ERROR:  # the disk, not the file
            raise
        return False
    except (exc.IntegrityError, exc.NoSuchTableError, LookupError, TypeError, ValueError):
        return False
    return True
