"""Lets a worker process call the store, without the rest of the app."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from flask import Flask

from scorekeeper.store.database.connection import connect, db

Result = TypeVar("Result")


def with_database(instance: Path, database_url: str | None, call: Callable[[], Result]) -> Result:
    with _app(instance, database_url).app_context():
        try:
            return call()
        finally:
            db.engine.dispose()  # an idle worker must not keep open a file that a restore may replace


@lru_cache(maxsize=1)
def _app(instance: Path, database_url: str | None) -> Flask:
    app = Flask("scorekeeper", instance_path=str(instance))
    connect(app, instance, database_url)
    return app
