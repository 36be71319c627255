"""The connection to SQLite or PostgreSQL, and the ways to use it."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, Connection, event, exc, make_url

from scorekeeper.rules.problems import Invalid, Problem, Unavailable
from scorekeeper.store.models import Base

WAIT_SECONDS = 5

db = SQLAlchemy(metadata=Base.metadata)
_log = logging.getLogger(__name__)

# SQLite's own wait polls, so a busy server starves some writers. Threads queue here instead.
_sqlite_writer = threading.Lock()
# On PostgreSQL every writer shares this lock, and a migration or a restore takes it alone.
_WRITERS = 0x48616E64


class Busy(Unavailable):
    """Someone else holds the database."""


class Damaged(Unavailable):
    """SQLite cannot make sense of its file."""


_BUSY = Busy, "The server's database is busy, so nothing was changed. Try again shortly."
_FULL = Unavailable, "The server's disk is full, so nothing was changed. Try again once there is room."
_NO_DISK = Unavailable, "The server cannot write to its disk, which may be full. Nothing was changed."
_DAMAGED = Damaged, "The server's database is damaged. Whoever runs the server can restore a backup."
_UNREACHABLE = Unavailable, "The server cannot use its database just now. Try again shortly."
# By SQLite's result code or PostgreSQL's SQLSTATE, because their messages vary with the language.
_TROUBLES: dict[int | str | None, tuple[type[Unavailable], str]] = {
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: _NO_DISK,
    sqlite3.SQLITE_READONLY: _NO_DISK,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    "55P03": _BUSY,
    "40P01": _BUSY,
    "53100": _FULL,
    "25006": _NO_DISK,
}


def connect(app: Flask, instance: Path, database_url: str | None) -> None:
    """Opens nothing yet. Raises Invalid."""
    options: dict[str, Any] = {"hide_parameters": True, "pool_size": 10, "pool_timeout": WAIT_SECONDS}
    if database_url:
        url = _postgres_url(database_url)
        options["connect_args"] = {"connect_timeout": WAIT_SECONDS, "client_encoding": "utf8"}
        options["pool_pre_ping"] = True
    else:
        url = URL.create("sqlite", database=str(instance / "scorekeeper.db"))
        options["connect_args"] = {"timeout": WAIT_SECONDS, "isolation_level": None}
    app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=options)
    db.init_app(app)
    if not database_url:
        with app.app_context():
            event.listen(db.engine, "connect", _set_pragmas)


def sqlite_file() -> Path | None:
    """The database's file, or None on PostgreSQL."""
    return Path(str(db.engine.url.database)) if db.engine.name == "sqlite" else None


@contextmanager
def reading() -> Iterator[Connection]:
    """Each statement sees what is committed when it starts. Raises Unavailable."""
    with explained(), db.engine.connect() as connection:
        yield connection


@contextmanager
def writing() -> Iterator[Connection]:
    """One transaction, durable on leaving. PostgreSQL needs FOR UPDATE on the row that guards the write."""
    with reading() as connection, _transaction(connection, "pg_advisory_xact_lock_shared"):
        yield connection


@contextmanager
def writing_alone() -> Iterator[Connection]:
    """Like `writing`, for work on whole tables: every other writer waits, in every process."""
    with reading() as connection:
        connection.detach()  # so that the setting below never returns to the pool
        if connection.dialect.name == "sqlite":
            # SQLite alters a table by copying and dropping it, and the drop would cascade.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.commit()
        with _transaction(connection, "pg_advisory_xact_lock"):
            yield connection


@contextmanager
def explained() -> Iterator[None]:
    """Turns the database's troubles into Unavailable. A fault in a statement passes unchanged."""
    try:
        yield
    except exc.TimeoutError as error:
        raise _refusal(*_BUSY) from error
    except (exc.DBAPIError, sqlite3.Error) as error:
        cause = getattr(error, "orig", error)
        code = getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if code not in _TROUBLES and not isinstance(error, exc.OperationalError | sqlite3.OperationalError):
            raise
        _log.warning("The database says: %s", cause)
        raise _refusal(*_TROUBLES.get(code, _UNREACHABLE)) from error


@contextmanager
def _transaction(connection: Connection, postgres_lock: str) -> Iterator[None]:
    if connection.dialect.name != "sqlite":
        with connection.begin():
            connection.exec_driver_sql(
                f"SELECT set_config('lock_timeout', '{WAIT_SECONDS}s', true), {postgres_lock}({_WRITERS})"
            )
            yield
        return
    if not _sqlite_writer.acquire(timeout=WAIT_SECONDS):
        raise _refusal(*_BUSY)
    try:
        with connection.begin():
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield
    finally:
        _sqlite_writer.release()


def _refusal(kind: type[Unavailable], message: str) -> Unavailable:
    return kind(Problem(None, message))


def _set_pragmas(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _postgres_url(text: str) -> URL:
    with suppress(exc.ArgumentError, ValueError):
        url = make_url(text)
        if url.get_backend_name() in ("postgres", "postgresql"):
            if not find_spec("psycopg"):
                advice = 'In Scorekeeper\'s folder, run: python -m pip install ".[postgres]"'
                raise Invalid(Problem(None, f"PostgreSQL needs psycopg, which is not installed. {advice}"))
            return url.set(drivername="postgresql+psycopg")
    example = "postgresql://user:password@host/database"
    raise Invalid(Problem(None, f"SCOREKEEPER_DATABASE_URL must look like {example}, or be left unset."))
