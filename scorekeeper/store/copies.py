"""SQLite files other than the one being served, and copying between databases."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import cast

from sqlalchemy import JSON, Connection, MetaData, NullPool, Table, create_engine, func, select

from scorekeeper.store.database import WAIT_SECONDS, explained
from scorekeeper.store.formats import VERSION_TABLE

_ROWS_AT_ONCE = 1_000


@contextmanager
def open_file(path: Path) -> Iterator[Connection]:
    """An existing file, with none of the server's settings. Reading it leaves every byte as it was."""
    # Closing a writable connection would fold a waiting log into the file; a read-only one leaves litter.
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    engine = create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect(uri, WAIT_SECONDS, uri=True),
        poolclass=NullPool,
        hide_parameters=True,
    )
    with explained(), engine.begin() as connection:
        yield connection


def copy_file(source: Connection, path: Path) -> None:
    """One moment of a SQLite database, as a single file that needs no log beside it."""
    with closing(sqlite3.connect(path)) as target:
        cast(sqlite3.Connection, source.connection.driver_connection).backup(target)
        target.execute("PRAGMA journal_mode=DELETE")


def is_sound(connection: Connection) -> bool:
    """Whether a SQLite database's pages, indexes and references all agree."""
    return (
        connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() == "ok"
        and connection.exec_driver_sql("PRAGMA foreign_key_check").first() is None
    )


def replace_rows(source: Connection, target: Connection) -> None:
    """Makes the target's rows the source's. Both have the same format, on either kind of database."""
    originals = {table.name: table for table in _tables(source)}
    tables = [table for table in _tables(target) if table.name in originals]
    for table in reversed(tables):
        target.execute(table.delete())
    for table in tables:
        original = originals[table.name]
        query = select(original).order_by(*original.primary_key).execution_options(yield_per=_ROWS_AT_ONCE)
        for rows in source.execute(query).mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in rows])
        if target.dialect.name == "postgresql" and (column := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, column.name)
            # Only ever forwards, because a sequence stays changed even if this transaction fails.
            highest = func.greatest(func.max(column), func.nextval(sequence))
            target.execute(select(func.setval(sequence, highest)))


def _tables(connection: Connection) -> list[Table]:
    """Read from the database, because the models describe only the latest format. Parents come first."""
    metadata = MetaData()
    metadata.reflect(connection)
    tables = [table for table in metadata.sorted_tables if table.name != VERSION_TABLE]
    for table in tables:
        for column in table.columns:
            if isinstance(column.type, JSON):
                column.type.none_as_null = bool(column.nullable)
    return tables
