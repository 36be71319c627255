"""Opens SQLite files other than the live one, and copies data between databases."""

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
from scorekeeper.store.database.sqlite import FULL_SYNC_PRAGMAS

_BATCH_SIZE = 1_000
_ID_GAP_SIZES = range(100_000, 1_000_000)


@contextmanager
def open_file(path: Path) -> Iterator[Connection]:
    """Connects to an existing SQLite file, with none of the server's settings.

    Reading it leaves every byte as it was.
    """
    # Closing a writable connection would merge a waiting log into the file.
    # Where there is no log, a read-only connection would leave stray files behind.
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
    """Returns the path as a `file:` URI for SQLite.

    Unlike `as_uri`, it leaves a network drive's server in the path, because SQLite refuses a URI with a host.
    """
    text = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{text}" if text.startswith("/") else f"file:///{text}"


def copy_file(source: Connection, path: Path) -> None:
    """Writes a snapshot of a SQLite database, as a single file that needs no log beside it."""
    with closing(sqlite3.connect(path)) as target:
        cast(sqlite3.Connection, source.connection.driver_connection).backup(target)
        target.execute("PRAGMA journal_mode=DELETE")


def flush_to_disk(path: Path) -> None:
    """Flushes a finished SQLite file to the disk, by rewriting a value that is not used."""
    with translate_errors(), closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"{FULL_SYNC_PRAGMAS} PRAGMA user_version=0;")


def replace_rows(source: Connection, target: Connection) -> None:
    """Replaces all the target's rows with the source's.

    Both must have the same format. Either may be SQLite or PostgreSQL.
    """
    originals = {table.name: table for table in read_tables(source)}
    tables = [table for table in read_tables(target) if table.name in originals]
    for table in reversed(tables):
        target.execute(table.delete())
    for table in tables:
        original = originals[table.name]
        query = select(original).order_by(*original.primary_key).execution_options(yield_per=_BATCH_SIZE)
        for rows in source.execute(query).mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in rows])
        column = table.autoincrement_column
        if target.dialect.name == "postgresql" and column is not None:
            sequence = func.pg_get_serial_sequence(table.name, column.name)
            # Only ever forwards, because a sequence stays changed even if this transaction fails.
            highest = func.greatest(func.max(column), func.nextval(sequence))
            target.execute(select(func.setval(sequence, highest)))


def skip_ids(connection: Connection, tables: Iterable[Table]) -> None:
    """Leaves a gap before each table's next id, because open pages may have ids that the backup lacks.

    Its size is random, because a database that was lost may have left such a gap from the same rows.
    """
    gap = secrets.choice(_ID_GAP_SIZES)
    for table in tables:
        column = table.autoincrement_column
        if column is None:
            continue
        if connection.dialect.name == "postgresql":
            sequence = func.pg_get_serial_sequence(table.name, column.name)
            connection.execute(select(func.setval(sequence, func.nextval(sequence) + gap)))
        else:
            delete_counter = "DELETE FROM sqlite_sequence WHERE name = ? RETURNING seq"
            last_id = connection.exec_driver_sql(delete_counter, (table.name,)).scalar() or 0
            connection.exec_driver_sql(
                "INSERT INTO sqlite_sequence VALUES (?, ?)", (table.name, last_id + gap)
            )


def has_tables(connection: Connection, tables: Iterable[Table]) -> bool:
    """Whether the database has each of these tables, with all its columns."""
    columns = {table.name: set(table.columns.keys()) for table in read_tables(connection)}
    return all(columns.get(table.name, set()) >= set(table.columns.keys()) for table in tables)


def read_tables(connection: Connection) -> list[Table]:
    """Returns the database's tables, parents first.

    They are reflected from the database, because the models describe only the latest format.
    """
    metadata = MetaData()
    metadata.reflect(connection)
    tables = [table for table in metadata.sorted_tables if table.name != VERSION_TABLE]
    for table in tables:
        for column in table.columns:
            if isinstance(column.type, JSON):
                column.type.none_as_null = bool(column.nullable)
    return tables
