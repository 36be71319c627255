"""Connections to PostgreSQL that give up on a server which has stopped answering. Needs psycopg.

A paused server keeps its connections open, so neither its own timeouts nor TCP's ever fire.
"""

from time import monotonic
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from sqlalchemy import Engine, event

ANSWER_SECONDS = 8  # longer than a wait for a lock
_REST_SECONDS = 1

T = TypeVar("T")


class _Connection(psycopg.Connection[Any]):
    patience: float

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        return super().wait(self._in_time(gen), *args, **kwargs)

    def _in_time(self, steps: PQGen[T]) -> PQGen[T]:
        """psycopg resumes this several times a second, even if nothing arrives. Old releases do not."""
        deadline = monotonic() + self.patience
        try:
            awaited = next(steps)
            while True:
                ready = yield awaited
                if not ready and monotonic() > deadline:
                    break
                awaited = steps.send(ready)
        except StopIteration as done:
            answer: T = done.value
            return answer
        self.close()
        raise psycopg.OperationalError(f"PostgreSQL did not answer within {self.patience} seconds.")


def prepare(engine: Engine) -> None:
    resting_until = 0.0

    @event.listens_for(engine, "do_connect")
    def connect(_dialect: object, _record: object, args: Any, kwargs: Any) -> _Connection:
        nonlocal resting_until
        # Requests pile up behind those that wait. They are turned away together, not each after a wait.
        if monotonic() < resting_until:
            raise psycopg.OperationalError("PostgreSQL did not answer a moment ago.")
        try:
            connection = _Connection.connect(*args, **kwargs)
        except psycopg.errors.ConnectionTimeout:
            resting_until = monotonic() + _REST_SECONDS
            raise
        connection.patience = ANSWER_SECONDS
        return connection
