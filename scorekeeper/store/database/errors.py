"""Translates database errors into messages for the user."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

from scorekeeper import errors
from scorekeeper.errors import Unavailable

_log = logging.getLogger(__name__)


class DatabaseBusy(Unavailable):
    """Another connection has the database locked."""


class DatabaseDamaged(Unavailable):
    """The database, or a value in it, is corrupt."""


class DatabaseGone(Unavailable):
    """The database that the server opened is no longer there."""


BUSY = "The server's database is busy, so nothing was changed. Try again shortly."
GONE = (
    "The server's database has been deleted, emptied or moved, so nothing was changed. "
    "Whoever runs the server must put it back or restore a backup, then start it again."
)
_NO_DISK = "The server cannot write to its disk, which may be full. Nothing was changed."
_DAMAGED = "The server's database is damaged. Whoever runs the server can restore a backup."
_NOT_ALLOWED = (
    "The server is not allowed to change its database, so nothing was changed. "
    "Whoever runs the server must give it that right in PostgreSQL."
)
_UNREACHABLE = "The server cannot use its database right now. Try again shortly."
# By SQLite's result code or PostgreSQL's SQLSTATE, because their messages vary with the language.
_ERRORS_BY_CODE: dict[int | str | None, tuple[type[Unavailable], str]] = {
    sqlite3.SQLITE_BUSY: (DatabaseBusy, BUSY),
    sqlite3.SQLITE_FULL: (Unavailable, errors.DISK_FULL),
    sqlite3.SQLITE_IOERR: (Unavailable, _NO_DISK),
    sqlite3.SQLITE_READONLY: (Unavailable, errors.DISK_READ_ONLY),
    sqlite3.SQLITE_CANTOPEN: (Unavailable, errors.DISK_READ_ONLY),
    sqlite3.SQLITE_PERM: (Unavailable, errors.DISK_READ_ONLY),
    sqlite3.SQLITE_CORRUPT: (DatabaseDamaged, _DAMAGED),
    sqlite3.SQLITE_NOTADB: (DatabaseDamaged, _DAMAGED),
    "55P03": (DatabaseBusy, BUSY),
    "40P01": (DatabaseBusy, BUSY),
    "53100": (Unavailable, errors.DISK_FULL),
    "25006": (Unavailable, _NOT_ALLOWED),
    "42501": (Unavailable, _NOT_ALLOWED),
    "42P01": (DatabaseGone, GONE),  # no such table
}


@contextmanager
def translate_errors() -> Iterator[None]:
    """Raises Unavailable in place of a database failure. An error in the SQL itself passes unchanged."""
    try:
        yield
    except exc.TimeoutError as error:
        raise DatabaseBusy(BUSY) from error
    except (exc.DBAPIError, sqlite3.Error) as error:
        cause = getattr(error, "orig", error)
        code = _error_code(cause)
        is_operational = isinstance(error, exc.OperationalError | sqlite3.OperationalError)
        if code not in _ERRORS_BY_CODE and not is_operational:
            raise
        _log.warning("The database says: %s", cause)
        error_class, message = _ERRORS_BY_CODE.get(code, (Unavailable, _UNREACHABLE))
        raise error_class(message) from error


def _error_code(error: object) -> int | str:
    """Returns PostgreSQL's SQLSTATE, or SQLite's primary result code: the low byte of the extended one."""
    return getattr(error, "sqlstate", None) or getattr(error, "sqlite_errorcode", 0) & 0xFF
