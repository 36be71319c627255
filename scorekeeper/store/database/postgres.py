"""Makes PostgreSQL connections give up on a server that has stopped answering. Needs psycopg.

No setting can do this. A paused server cannot enforce its own `statement_timeout`, and its kernel still
acknowledges packets, so keepalives and `tcp_user_timeout` never fire either.
"""

from time import monotonic
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from psycopg.pq import TransactionStatus
from sqlalchemy import Engine, event

ANSWER_SECONDS = 8  # longer than a wait for a lock
_RETRY_SECONDS = 1

T = TypeVar("T")


class _Connection(psycopg.Connection[Any]):
    """Gives psycopg's own time-out, which it uses only when cancelling, to every wait for the server."""

    answer_seconds: float = ANSWER_SECONDS

    def wait(self, gen: PQGen[T], interval: float = 0.1, timeout: float | None = None) -> T:
        try:
            return super().wait(gen, interval, timeout or self.answer_seconds)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status == TransactionStatus.ACTIVE:
                self.close()  # the answer may still come, and be taken for the next statement's
            raise


def prepare(engine: Engine) -> None:
    """Makes the engine use these connections, and fail at once for a moment after one has timed out."""
    retry_at = 0.0

    @event.listens_for(engine, "do_connect")
    def connect(_dialect: object, _record: object, args: Any, kwargs: Any) -> _Connection:
        nonlocal retry_at
        # Requests pile up behind those that wait. They are turned away together, not each after a wait.
        if monotonic() < retry_at:
            raise psycopg.OperationalError("PostgreSQL did not answer a moment ago.")
        try:
            return _Connection.connect(*args, **kwargs)
        except psycopg.errors.ConnectionTimeout:
            retry_at = monotonic() + _RETRY_SECONDS
            raise
