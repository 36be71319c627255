"""Draws the game page, reusing whatever has been drawn before."""

import secrets
from typing import Any

from flask import render_template, request, session, url_for
from flask_wtf.csrf import generate_csrf
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from scorekeeper.rules.game import Game
from scorekeeper.rules.sheet import books_needed, card_groups, rows_by_key, tables
from scorekeeper.store.games import StoredGame
from scorekeeper.store.house_rules import pack_rules
from scorekeeper.web.addresses import public_url
from scorekeeper.web.drawn import drawn
from scorekeeper.web.games.game_json import game_json
from scorekeeper.web.games.race import race
from scorekeeper.web.games.round_form import RoundForm

VIEWS = ("score", "sheet", "meld", "rules", "more")

# Stands in a kept page for each visitor's own CSRF token. Random, so that no name can match it.
_TOKEN = secrets.token_hex(16)


def game_page(stored: StoredGame, view: str, asked_round: int | None) -> str:
    def draw() -> str:
        number = asked_round or stored.game.round or 1
        lines = _stored_lines(stored.game, number) if stored.can_score else ""
        return _draw(stored, view=view, number=number, asked=bool(asked_round), lines=lines, refusal=None)

    if "_flashes" in session:  # a message for this visitor alone
        return _signed(draw())
    home = request.script_root, public_url("home.show")
    return _signed(drawn(("page", stored.link, stored.version, view, asked_round, home), draw))


def refused_page(stored: StoredGame, form: RoundForm, refusal: dict[str, Any]) -> str:
    """The answer to a plain form post that was not saved."""
    lines, refusal = _lines(form), refusal | {"form": form}
    return _signed(_draw(stored, view="score", number=form.round, asked=True, lines=lines, refusal=refusal))


def itemised_sheet(stored: StoredGame) -> Markup:
    def draw() -> str:
        game = stored.game
        rows = rows_by_key(game.rules)
        return render_template("game/itemised.html", stored=stored, game=game, rows=rows, race=race(game))

    return drawn(("itemised", stored.link, stored.version, request.script_root), draw)


def _signed(html: str) -> str:
    return str(html).replace(_TOKEN, generate_csrf())


def _stored_lines(game: Game, number: int) -> Markup:
    key = ("lines", pack_rules(game.rules), game.sides, number, repr(game.round_records(number)))
    return drawn(key, lambda: _lines(RoundForm(game, number)))


def _lines(form: RoundForm) -> Markup:
    groups = card_groups(form.game.rules)
    return Markup(render_template("game/entry_lines.html", game=form.game, form=form, card_groups=groups))


def _draw(stored: StoredGame, view: str, **context: Any) -> str:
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
        "game": game_json(stored),
    }
    return render_template(
        "game/page.html",
        stored=stored,
        game=game,
        view=view,
        views=VIEWS,
        token=_TOKEN,
        urls=urls,
        script_data=script_data,
        tables=drawn(("tables", pack_rules(game.rules)), lambda: htmlsafe_json_dumps(tables(game.rules))),
        needed=game.round and books_needed(game.rules, game.round),
        card_groups=card_groups(game.rules),
        itemised=itemised_sheet(stored) if view == "sheet" else "",
        **context,
    )
