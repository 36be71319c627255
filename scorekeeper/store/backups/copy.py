"""SQLite files other than the one being served, and copying between databases."""

import os
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import cast
from urllib.parse import quote

from sqlalchemy import JSON, Connection, MetaData, NullPool, Table, create_engine, func, select

from scorekeeper.store.database.connection import WAIT_SECONDS
from scorekeeper.store.database.errors import translate_errors
from scorekeeper.store.database.formats import VERSION_TABLE
from scorekeeper.store.database.sqlite import DURABLE

_ROWS_AT_ONCE = 1_000
_IDS_SKIPPED = range(100_000, 1_000_000)


@contextmanager
def open_file(path: Path) -> Iterator[Connection]:
    """An existing file, with none of the server's settings. Reading it leaves every byte as it was."""
    # Closing a writable connection would fold a waiting log into the file; a read-only one leaves litter.
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    uri = f"{file_uri(path.resolve())}?mode={mode}"
    engine = create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect(uri, timeout=WAIT_SECONDS, uri=True),
        poolclass=NullPool,
        hide_parameters=True,
    )
    with translate_errors(), engine.begin() as connection:
        yield connection


def file_uri(path: PurePath) -> str:
    """Unlike `as_uri`, keeps a network drive's server in the path. SQLite refuses a URI with a host."""
    text = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{text}" if text.startswith("/") else f"file:///{text}"


def copy_file(source: Connection, path: Path) -> None:
    """One moment of a SQLite database, as a single file that needs no log beside it."""
    with closing(sqlite3.connect(path)) as target:
        cast(sqlite3.Connection, source.connection.driver_connection).backup(target)
        target.execute("PRAGMA journal_mode=DELETE")


def make_durable(path: Path) -> None:
    """Sends a finished file to the disk itself, by rewriting a value that is not used."""
    with translate_errors(), closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"{DURABLE} PRAGMA user_version=0;")


def replace_rows(source: Connection, target: Connection) -> None:
    """Makes the target's rows the source's. Both have the same format, on either kind of database."""
    originals = {table.name: table for table in read_tables(source)}
    tables = [table for table in read_tables(target) if table.name in originals]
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


def skip_ids(connection: Connection, tables: Iterable[Table]) -> None:
    """Leaves a gap before the next id. Open pages may hold ids that the backup has never heard of.

    Its size is random, because a database that was lost may have left such a gap from the same rows.
    """
    gap = secrets.choice(_IDS_SKIPPED)
    for table in tables:
        if (column := table.autoincrement_column) is None:
            continue
        if connection.dialect.name == "postgresql":
            sequence = func.pg_get_serial_sequence(table.name, column.name)
            connection.execute(select(func.setval(sequence, func.nextval(sequence) + gap)))
        else:
            forget = "DELETE FROM sqlite_sequence WHERE name = ? RETURNING seq"
            last = connection.exec_driver_sql(forget, (table.name,)).scalar() or 0
            connection.exec_driver_sql("INSERT INTO sqlite_sequence VALUES (?, ?)", (table.name, last + gap))


def has_tables(connection: Connection, tables: Iterable[Table]) -> bool:
    """Whether the database has each of these tables, with all its columns."""
    found = {table.name: set(table.columns.keys()) for table in read_tables(connection)}
    return all(found.get(table.name, set()) >= set(table.columns.keys()) for table in tables)


def read_tables(connection: Connection) -> list[Table]:
    """Read from the database, because the models describe only the latest format. Parents come first."""
    metadata = MetaData()
    metadata.reflect(connection)
    tables = [table for table in metadata.sorted_tables if table.name != VERSION_TABLE]
    for table in tables:
        for column in table.columns:
            if isinstance(column.type, JSON):
                column.type.none_as_null = bool(column.nullable)
    return tables
