"""The connection to SQLite or PostgreSQL, and the two ways to use it."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, Connection, event, exc, make_url

from scorekeeper.rules.problems import Problem, Unavailable
from scorekeeper.store.models import Base

WAIT_SECONDS = 5

db = SQLAlchemy(metadata=Base.metadata)

# SQLite's own wait polls, so a busy server starves some writers. Threads queue here instead.
_sqlite_writer = threading.Lock()


def connect(app: Flask, instance: Path, database_url: str | None) -> None:
    url = (
        make_url(database_url)
        if database_url
        else URL.create("sqlite", database=str(instance / "scorekeeper.db"))
    )
    options: dict[str, Any] = {"hide_parameters": True, "pool_size": 10}
    if url.get_backend_name() == "sqlite":
        options["connect_args"] = {"timeout": WAIT_SECONDS, "isolation_level": None}
    else:
        url = url.set(drivername="postgresql+psycopg")
        options["pool_pre_ping"] = True
    app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=options)
    db.init_app(app)
    with app.app_context():
        if db.engine.name == "sqlite":
            event.listen(db.engine, "connect", _set_pragmas)


def _set_pragmas(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


@contextmanager
def reading() -> Iterator[Connection]:
    """Each statement sees what is committed when it starts. Raises Unavailable."""
    try:
        with db.engine.connect() as connection:
            yield connection
    except (exc.OperationalError, exc.TimeoutError) as error:
        raise _unavailable(str(getattr(error, "orig", ""))) from error


@contextmanager
def writing() -> Iterator[Connection]:
    """One transaction, durable on leaving. PostgreSQL needs FOR UPDATE on the row that guards the write."""
    with reading() as connection:
        if connection.dialect.name != "sqlite":
            with connection.begin():
                connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{WAIT_SECONDS}s'")
                yield connection
            return
        if not _sqlite_writer.acquire(timeout=WAIT_SECONDS):
            raise _unavailable("locked")
        try:
            with connection.begin():
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
        finally:
            _sqlite_writer.release()


def _unavailable(cause: str) -> Unavailable:
    if "full" in cause or "space" in cause:
        reason = "The server's disk is full"
    elif "lock" in cause:
        reason = "The server's database is busy"
    else:
        reason = "The server cannot use its database"
    return Unavailable(Problem(None, f"{reason}, so nothing was changed. Try again shortly."))
