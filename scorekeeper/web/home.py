"""The home page, and the health check."""

from flask import Blueprint, render_template

from scorekeeper.store.games import list_games
from scorekeeper.web.device import remembered

pages = Blueprint("home", __name__)


@pages.get("/")
def show() -> str:
    return render_template("home.html", games=list_games(remembered("games")))


@pages.get("/healthz")
def health() -> dict[str, bool]:
    return {"ok": True}
