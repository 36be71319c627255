"""The game page and its parts."""

from typing import Any, Literal

from flask import Blueprint, Response, make_response, render_template, request, url_for

from scorekeeper.rules.checks import order_errors
from scorekeeper.rules.problems import Invalid
from scorekeeper.rules.sheet import books_needed, card_groups, rows_by_key, tables
from scorekeeper.store.games import Deleted, StoredGame, find_game, require_scorer
from scorekeeper.web.addresses import public_url, qr_response
from scorekeeper.web.device import remember
from scorekeeper.web.game_json import game_json
from scorekeeper.web.race import race
from scorekeeper.web.round_form import RoundForm

pages = Blueprint("game", __name__)

VIEWS = ("score", "sheet", "meld", "rules", "more")


@pages.get("/games/<key:key>")
def show(key: str) -> Response:
    try:
        stored = find_game(key)
    except Deleted:
        return make_response(render_template("game/deleted.html", key=key), 404)
    remember("games", stored.key or key)
    number = request.args.get("round", type=int)
    if number is not None and (errors := list(order_errors(stored.game, number))):
        raise Invalid(*errors)
    form = RoundForm(stored.game, number or stored.game.round or 1) if stored.can_score else None
    view = request.args.get("view", "score")
    return make_response(render_game(stored, form, view if view in VIEWS else "score", asked=bool(number)))


@pages.get("/games/<key:key>/itemised")
def itemised(key: str) -> str:
    return _itemised(find_game(key))


@pages.get("/games/<key:key>/<any(score, watch):link>.svg")
def qr(key: str, link: Literal["score", "watch"]) -> Response:
    stored = find_game(key)
    shared = require_scorer(stored).key if link == "score" else stored.watch_key
    return qr_response(public_url("game.show", key=shared))


def render_game(
    stored: StoredGame, form: RoundForm | None, view: str, asked: bool, refusal: dict[str, Any] | None = None
) -> str:
    """`asked`: the form's round was chosen. With a `refusal`, the page is the answer to a plain form post."""
    game, link = stored.game, stored.link
    urls = {
        "game": url_for("game.show", key=link),
        "api": url_for("game_api.show", key=link),
        "sheet": url_for("game.itemised", key=link),
        "rules": url_for("guide.in_game", key=link),
        "topics": url_for("guide.topics", key=link),
        "home": url_for("home.show"),
        "worker": url_for("install.worker"),
    }
    script_data = {
        # A watcher's page keeps its own things, and so never delivers a scorer's outbox.
        "id": f"{stored.id}-{stored.created}{'' if stored.can_score else '-watch'}",
        "urls": urls,
        "dealers": game.dealers,
        "sheet": tables(game.rules),
        "game": game_json(stored),
    }
    return render_template(
        "game/page.html",
        stored=stored,
        game=game,
        form=form,
        view=view,
        views=VIEWS,
        asked=asked,
        refusal=refusal,
        urls=urls,
        script_data=script_data,
        needed=game.round and books_needed(game.rules, game.round),
        card_groups=card_groups(game.rules),
        itemised=_itemised(stored) if view == "sheet" else "",
    )


def _itemised(stored: StoredGame) -> str:
    game = stored.game
    return render_template(
        "game/itemised.html",
        stored=stored,
        game=game,
        rows=rows_by_key(game.rules),
        race=race(game),
    )
