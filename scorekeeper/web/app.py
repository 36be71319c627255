"""Puts the app together."""

from datetime import date, timedelta

from flask import Flask
from flask_wtf import CSRFProtect
from jinja2 import StrictUndefined
from werkzeug.routing import BaseConverter, ValidationError

from scorekeeper.rules.numbers import show_number
from scorekeeper.settings import TEMPLATES, Settings
from scorekeeper.store.database import connect
from scorekeeper.store.games import moment
from scorekeeper.store.migrate import migrate
from scorekeeper.web import (
    assets,
    errors,
    games,
    guards,
    guide,
    home,
    install,
    leagues,
    logs,
    printing,
    proxy,
)
from scorekeeper.web.house_rules import editor

PAGES = (home.pages, install.pages, printing.pages, guide.pages, editor.pages, *games.PAGES, *leagues.PAGES)
# The key in the address is the API's only credential, so a forged request gains nothing.
APIS = (games.API, guide.api, leagues.API)


class KeyConverter(BaseConverter):
    regex = r"[A-Za-z0-9_-]{1,64}"


class DayConverter(BaseConverter):
    regex = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        try:
            return date.fromisoformat(value)
        except ValueError as error:
            raise ValidationError from error


def build_app(settings: Settings) -> Flask:
    logs.hide_keys()
    settings.instance.mkdir(0o700, parents=True, exist_ok=True)
    app = Flask(
        "scorekeeper", instance_path=str(settings.instance), template_folder=TEMPLATES, static_folder=None
    )
    app.config.update(
        SETTINGS=settings,
        SECRET_KEY=settings.secret(),
        SESSION_COOKIE_NAME="scorekeeper",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        WTF_CSRF_TIME_LIMIT=None,  # a game outlasts the default hour
        WTF_CSRF_SSL_STRICT=False,  # some browsers send no referrer; the token is the guard
    )
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.url_map.converters.update(key=KeyConverter, day=DayConverter)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.add_template_filter(show_number, "number")
    app.add_template_filter(moment)

    proxy.install(app, settings)
    guards.install(app)
    assets.install(app)
    errors.install(app)
    csrf = CSRFProtect(app)
    for blueprint in PAGES:
        app.register_blueprint(blueprint)
    for blueprint in APIS:
        app.register_blueprint(csrf.exempt(blueprint), url_prefix="/api/v1")

    connect(app, settings.instance, settings.database_url)
    with app.app_context():
        migrate(settings.backups)
    return app
