"""The game page."""

from flask import Blueprint, render_template

from scorekeeper.store.games import find_game

pages = Blueprint("game", __name__)


@pages.get("/games/<key:key>")
def show(key: str) -> str:
    return render_template("base.html", stored=find_game(key))
