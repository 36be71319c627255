"""The game page: a frame that its scripts draw the game in."""

import secrets
from typing import Any

from flask import get_flashed_messages, render_template, request, url_for
from flask_wtf.csrf import generate_csrf
from jinja2.utils import htmlsafe_json_dumps

from scorekeeper.rules.choices import decks_to_shuffle
from scorekeeper.rules.labels import short_labels
from scorekeeper.rules.phone_sheet import phone_sheet
from scorekeeper.rules.ruleset import Rules
from scorekeeper.store.games import StoredGame
from scorekeeper.web.addresses import public_url
from scorekeeper.web.family.counting import record_offer
from scorekeeper.web.games.game_json import game_json, setup_of
from scorekeeper.web.html_cache import cached_html

VIEWS = ("score", "sheet", "meld", "rules", "more")

# By the number of sides, the letters that fit a side's tab on a small phone.
NAME_WIDTHS = {2: 14, 3: 9, 4: 7, 5: 9, 6: 9, 7: 7, 8: 7}
# Stands in a kept frame for what each visit adds. Random, so that no name can match it.
_VISIT = secrets.token_hex(16)


def game_page(stored: StoredGame, view: str, asked_round: int | None) -> str:
    home = request.script_root, public_url("home.show")
    frame = cached_html(("game", stored.key, setup_of(stored), home), lambda: _frame(stored))
    visit = {
        "game": game_json(stored),
        "view": view,
        "round": asked_round,
        "token": generate_csrf(),
        "said": get_flashed_messages(),
        "record": record_offer(stored),
    }
    return str(frame).replace(_VISIT, htmlsafe_json_dumps(visit))


def _frame(stored: StoredGame) -> str:
    game = stored.game
    names = [side.name for side in game.sides]
    page = {
        "id": page_id(stored),
        "created": stored.created // 1000,
        "title": stored.title,
        "scores": stored.can_score and not stored.locked,
        "locked": stored.can_score and stored.locked,
        "short_names": short_labels(names, NAME_WIDTHS[len(names)]),
        "dealers": game.dealers,
        "deal": deal_words(game.rules, game.player_count),
        "rules_name": game.rules.name,
        "sheet": phone_sheet(game.rules),
        "urls": _urls(stored),
    }
    return render_template(
        "game/page.html",
        stored=stored,
        game=game,
        page=page,
        visit=_VISIT,
        views=VIEWS,
        plain_url=url_for("plain_page.show", key=stored.key),
        public_url=public_url,
    )


def page_id(stored: StoredGame) -> str:
    """What a phone keeps the game's ledger under. A watcher's differs, so it never delivers a scorer's."""
    return f"{stored.id}-{stored.created}{'' if stored.can_score else '-watch'}"


def deal_words(rules: Rules, players: int) -> str:
    """“5 decks. Hand of 11, foot of 11.”"""
    sizes = ", ".join(f"{packet} of {size}" for packet, size in rules.packets_for(players).items())
    return f"{decks_to_shuffle(rules, players).capitalize()}. {sizes.capitalize()}."


def _urls(stored: StoredGame) -> dict[str, Any]:
    endpoints = {
        "game": "game.show",
        "api": "game_api.show",
        "rules": "guide.in_game",
        "rules_tab": "guide.tab",
        "pdf": "sheets.played",
        "history": "history.show",
    }
    if stored.can_score:
        endpoints["reopen"] = "amendments.reopen"
        if stored.in_league:
            endpoints["league"] = "league.from_game"
        else:
            endpoints |= {"rematch": "new_game.rematch", "new_partners": "new_game.new_partners"}
    urls = {name: url_for(endpoint, key=stored.key) for name, endpoint in endpoints.items()}
    return urls | shared_urls()


def shared_urls() -> dict[str, str]:
    return {
        "home": url_for("home.show"),
        "new_game": url_for("new_game.form"),
        "worker": url_for("install.worker"),
        "static": url_for("static", filename="js").removesuffix("js"),
    }
