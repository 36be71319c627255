"""Whether a file is a backup that can be restored. Making one and restoring one both ask."""

from contextlib import suppress
from pathlib import Path
from sqlite3 import SQLITE_ERROR

from sqlalchemy import Connection, exc, inspect

from scorekeeper.errors import Refused
from scorekeeper.store.backups.copy import copy_file, open_file
from scorekeeper.store.database.connection import db
from scorekeeper.store.database.errors import DatabaseDamaged
from scorekeeper.store.database.formats import VERSION_TABLE, formats, not_ours, read_format, upgrade


def copy_if_restorable(path: Path, copy: Path, name: str) -> bool:
    """Leaves a sound copy in this release's format, so that the backup itself is only ever read.

    False if it is damaged. Raises Invalid, about `name`, if it is newer or someone else's.
    """
    with path.open("rb") as file:
        if file.read(16) != b"SQLite format 3\0":
            raise not_ours(name)
    with suppress(DatabaseDamaged):
        with open_file(path) as source:
            if not read_format(source, name):
                raise not_ours(name)
            copy_file(source, copy)
        with open_file(copy) as connection:
            return is_sound(connection) and _upgrades_and_reads(connection)
    return False


def is_sound(connection: Connection) -> bool:
    """Whether a SQLite database's pages, indexes and references all agree."""
    return (
        connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() == "ok"
        and connection.exec_driver_sql("PRAGMA foreign_key_check").first() is None
    )


def holds_data(connection: Connection) -> bool:
    """Whether anything at all is stored, in any format."""
    for table in inspect(connection).get_table_names():
        name = connection.dialect.identifier_preparer.quote(table)
        if table != VERSION_TABLE and connection.exec_driver_sql(f"SELECT 1 FROM {name} LIMIT 1").first():
            return True
    return False


def file_holds_data(path: Path) -> bool:
    """False too for a file that is damaged, since it would bring nothing back."""
    with suppress(Refused), open_file(path) as connection:
        return holds_data(connection) and is_sound(connection)
    return False


def _upgrades_and_reads(connection: Connection) -> bool:
    """SQLite's own check sees neither a missing column nor a garbled value."""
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
