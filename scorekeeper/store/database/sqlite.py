"""The SQLite file being served: its settings, and the check that it is still there."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, event
from sqlalchemy.pool import ConnectionPoolEntry

from scorekeeper.store.database.errors import GONE, DatabaseGone, translate_errors

# On macOS a plain sync leaves the data in the drive's cache, which a power cut empties.
DURABLE = "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"


def create(path: Path) -> None:
    """An empty database, if there is none. Only a start makes one: a running server never starts afresh."""
    with suppress(OSError):  # SQLite's own error then names the cause
        if not path.exists():
            path.touch(0o600)  # SQLite gives its logs the same permissions
    with translate_errors(), closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode=WAL")


def prepare(engine: Engine, path: Path) -> None:
    @event.listens_for(engine, "do_connect")
    def require_file(*_: Any) -> None:
        if not path.exists() or not path.stat().st_size:
            raise DatabaseGone(GONE)

    @event.listens_for(engine, "connect")
    def set_up(connection: sqlite3.Connection, record: ConnectionPoolEntry) -> None:
        connection.executescript(f"{DURABLE} PRAGMA journal_mode=WAL; PRAGMA foreign_keys=ON;")
        connection.execute("PRAGMA cache_size=-500")  # KB, for each of many; the system caches the file too
        connection.execute("PRAGMA schema_version").fetchall()  # the first read opens the log
        record.info.update(path=path, opened=_identity(path))


def require_same_file(connection: Connection) -> None:
    """Raises DatabaseGone if the file was deleted or replaced. SQLite would go on writing to the old one."""
    if _identity(connection.info["path"]) != connection.info["opened"]:
        raise DatabaseGone(GONE)


def _identity(path: Path) -> list[int]:
    """Which files now go by the names of the database and of its log. An emptied database is none."""
    numbers = []
    with suppress(FileNotFoundError, NotADirectoryError):
        database = path.stat()
        if database.st_size:
            numbers.append(database.st_ino)
            numbers.append(Path(f"{path}-wal").stat().st_ino)
    return numbers
