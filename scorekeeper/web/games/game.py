"""The addresses of the game page and its parts."""

from typing import Literal

from flask import Blueprint, Response, make_response, render_template, request

from scorekeeper.refusals import Invalid, Missing
from scorekeeper.rules.checks import order_errors
from scorekeeper.store.games import Deleted, find_game, require_scorer
from scorekeeper.web.addresses import public_url, qr_response
from scorekeeper.web.device import remember
from scorekeeper.web.games.game_page import VIEWS, game_page

pages = Blueprint("game", __name__)


@pages.get("/games/<key:key>")
def show(key: str) -> Response:
    try:
        stored = find_game(key)
    except Deleted:
        return make_response(render_template("game/deleted.html", key=key), 404)
    except Missing as missing:
        return make_response(render_template("game/missing.html", key=key, reason=str(missing)), 404)
    remember("games", stored.scoring_key or key)
    number = request.args.get("round", type=int)
    if number is not None and (errors := list(order_errors(stored.game, number))):
        raise Invalid(*errors)
    view = request.args.get("view", "score")
    return make_response(game_page(stored, view if view in VIEWS else "score", number))


@pages.get("/games/<key:key>/itemised")
def itemised(key: str) -> str:
    return render_template("game/itemised.html", game=find_game(key).game)


@pages.get("/games/<key:key>/<any(score, watch):link>.svg")
def qr(key: str, link: Literal["score", "watch"]) -> Response:
    stored = find_game(key)
    shared = require_scorer(stored).scoring_key if link == "score" else stored.watch_key
    return qr_response(public_url("game.show", key=shared))
