"""Scorekeeper for Hand and Foot. `create_app` is the only name offered to other programs."""

import atexit
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app() -> "Flask":
    """The WSGI application, set up from the SCOREKEEPER_* environment variables, making daily backups."""
    # Imported late so that the PDF worker does not load the web app and the database.
    from scorekeeper.settings import Settings
    from scorekeeper.store.backups.daily import back_up_on_stopping, start_daily_backups
    from scorekeeper.web.app import build_app

    settings = Settings.from_environment()
    app = build_app(settings)
    start_daily_backups(app, settings.backups)
    atexit.register(back_up_on_stopping, app, settings.backups)
    return app
