"""The home page."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.errors import Invalid
from scorekeeper.store.games.game import game_version, list_games
from scorekeeper.web.pasted_links import address_in
from scorekeeper.web.support.device_cookies import remembered

pages = Blueprint("home", __name__)


@pages.get("/")
def show() -> str:
    return _page()


@pages.post("/")
def open_link() -> ResponseReturnValue:
    pasted = request.form.get("link", "")
    try:
        return redirect(address_in(pasted), 303)
    except Invalid as refusal:
        return _page(pasted, str(refusal)), 422


def _page(pasted: str = "", fault: str = "") -> str:
    keys = remembered("games")
    games = list_games(keys)
    listed = {game.key for game in games}
    missing = [key for key in keys if key not in listed and not game_version(key)]
    return render_template("home.html", games=games, missing=missing, pasted=pasted, fault=fault)
