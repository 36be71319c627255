"""The home page, which lists this device's games and opens a pasted link."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.errors import Invalid
from scorekeeper.store.games.game import find_game_version, list_games
from scorekeeper.web.pasted_links import url_for_pasted_link
from scorekeeper.web.support.device_cookies import remembered

pages = Blueprint("home", __name__)


@pages.get("/")
def show() -> str:
    return _render_page()


@pages.post("/")
def open_link() -> ResponseReturnValue:
    pasted = request.form.get("link", "")
    try:
        return redirect(url_for_pasted_link(pasted), 303)
    except Invalid as error:
        return _render_page(pasted, str(error)), 422


def _render_page(pasted: str = "", link_error: str = "") -> str:
    keys = remembered("games")
    games = list_games(keys)
    listed_keys = {game.key for game in games}
    # Games that the server no longer has. The phone may still hold their rounds.
    missing = [key for key in keys if key not in listed_keys and not find_game_version(key)]
    return render_template("home.html", games=games, missing=missing, pasted=pasted, link_error=link_error)
