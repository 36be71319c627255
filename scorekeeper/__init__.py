"""Scorekeeper for Hand and Foot. `create_app` is the only name offered to other programs."""

from multiprocessing.util import Finalize
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app() -> "Flask":
    """Returns the WSGI app, set up from the SCOREKEEPER_* variables, and starts its daily backups."""
    # Imported late so that the PDF worker does not load the web app and the database.
    from scorekeeper.settings import Settings
    from scorekeeper.store.backups.daily import back_up_on_stopping, start_daily_backups
    from scorekeeper.web.app import build_app

    settings = Settings.from_environment()
    app = build_app(settings)
    start_daily_backups(app, settings.backups)
    # Not atexit, which never runs in a worker that multiprocessing forked, as granian's are.
    Finalize(None, back_up_on_stopping, (app, settings.backups), exitpriority=0)
    return app
