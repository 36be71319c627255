"""Puts the app together."""

from datetime import timedelta

from flask import Flask
from flask_wtf import CSRFProtect
from jinja2 import StrictUndefined
from werkzeug.routing import BaseConverter

from scorekeeper.rules.numbers import show_number
from scorekeeper.settings import TEMPLATES, Settings
from scorekeeper.store.database import connect
from scorekeeper.store.games import moment
from scorekeeper.store.migrate import migrate
from scorekeeper.web import (
    amendments,
    assets,
    errors,
    game,
    game_api,
    guards,
    guide,
    history,
    home,
    house_rules,
    install,
    leagues,
    logs,
    new_game,
    printing,
    proxy,
    round_post,
    sheets,
)

PAGES = (
    home.pages,
    new_game.pages,
    game.pages,
    round_post.pages,
    amendments.pages,
    history.pages,
    install.pages,
    house_rules.pages,
    printing.pages,
    sheets.pages,
    guide.pages,
    *leagues.PAGES,
)
# The key in the address is the API's only credential, so a forged request gains nothing.
APIS = (
    game_api.api,
    guide.api,
    leagues.API,
)


class KeyConverter(BaseConverter):
    regex = r"[A-Za-z0-9_-]{1,64}"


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
    app.url_map.converters["key"] = KeyConverter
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
