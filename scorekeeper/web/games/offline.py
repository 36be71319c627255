"""Games that a phone starts with no connection: the page that it keeps for them, and their arrival."""

from contextlib import suppress
from datetime import timedelta
from typing import Annotated, Any

from flask import Blueprint, Response, jsonify, render_template, url_for
from pydantic import Field

from scorekeeper.errors import Conflict, Forbidden, Invalid, NotFound
from scorekeeper.rules.game import MAX_PLAYERS, MAX_SIDES, Side
from scorekeeper.rules.house_rules.document import parse_rules, rules_document
from scorekeeper.rules.house_rules.switch import rules_for_next_game
from scorekeeper.rules.phone_sheet import phone_sheet
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import MAX_AT_TABLE, Rules
from scorekeeper.rules.sides import generated_name
from scorekeeper.store.games.game import create_game_once, find_game
from scorekeeper.store.house_rules import list_house_rules
from scorekeeper.store.leagues.family import list_own_families
from scorekeeper.store.leagues.joined_games import join_league
from scorekeeper.text.names import MAX_NAME, parse_name
from scorekeeper.web.games import recent_games
from scorekeeper.web.games.game_json import game_json
from scorekeeper.web.games.new_game import OF_A_GAME, SHORTEST_TOKEN, key_for
from scorekeeper.web.games.page import NAME_WIDTHS, VIEWS, deal_words, page_id, shared_urls
from scorekeeper.web.support.device_cookies import remember, remembered
from scorekeeper.web.support.json_body import JsonBody, parse_json_body
from scorekeeper.web.support.security import limit_creation_rate

pages = Blueprint("offline", __name__)
api = Blueprint("offline_api", __name__)

_LONGEST_WAIT = timedelta(days=366)


class SideAsTyped(JsonBody):
    name: str
    players: Annotated[list[str], Field(max_length=MAX_PLAYERS)]


class OfflineGame(JsonBody):
    token: Annotated[str, Field(min_length=SHORTEST_TOKEN, max_length=100)]
    rules: Any
    side_size: Annotated[int, Field(ge=1, le=MAX_PLAYERS)]
    sides: Annotated[list[SideAsTyped], Field(max_length=MAX_SIDES)]
    record: Annotated[str, Field(pattern="^[a-z0-9]{0,64}$")] = ""  # the family's that it counts in
    # Milliseconds since it began. Not a date, because a phone's clock may be wrong.
    age: int = 0


@pages.get("/offline-game")
def show() -> str:
    """The game page with no game in it, and every rule set that New game may offer this device."""
    choices: dict[str, int] = {}
    distinct: list[Rules] = []
    for key, rules in _rules_by_choice().items():
        if rules not in distinct:
            distinct.append(rules)
        choices[key] = distinct.index(rules)
    kit = {
        "choices": choices,
        "setups": [_setup(rules) for rules in distinct],
        "name_widths": NAME_WIDTHS,
        "urls": shared_urls() | {"arrivals": url_for("offline_api.arrive")},
    }
    return render_template("game/offline.html", kit=kit, views=VIEWS)


@api.post("/offline-games")
def arrive() -> Response:
    """Makes the game, once. Its rounds follow as any unsent rounds do."""
    body = parse_json_body(OfflineGame)
    rules = parse_rules(body.rules)
    sides = []
    for place, side in enumerate(body.sides):
        players = tuple(filter(None, map(_usable, side.players)))
        unnamed = generated_name(players, place, len(body.sides), body.side_size == 1)
        sides.append(Side(_usable(side.name) or unnamed, players))
    if not all(side.players for side in sides):
        rules = recent_games.with_side_size(rules, body.side_size)
    limit_creation_rate()
    key = key_for(body.token)
    stored = create_game_once(key, rules, sides, _believable_age(body.age))
    if body.record:
        # The game is kept all the same, and offers to join a record when it is over.
        with suppress(Invalid, NotFound, Forbidden, Conflict):
            join_league(body.record, key)
            stored = find_game(key)
    remember("games", key)
    return jsonify(
        id=page_id(stored),
        url=url_for("game.show", key=key),
        api=url_for("game_api.show", key=key),
        game=game_json(stored),
    )


@api.get("/games/<key:key>/spare-copy")
def spare_copy(key: str) -> Response:
    """What a phone needs besides its ledger to make the game again, should a restore take it away."""
    stored = find_game(key)
    rules = stored.game.rules
    return jsonify(rules=rules_document(rules), side_size=rules.side_size, created=stored.created // 1000)


def _believable_age(milliseconds: int) -> timedelta:
    """No age at all if the phone's clock was reset while the game waited."""
    if 0 <= milliseconds <= _LONGEST_WAIT / timedelta(milliseconds=1):
        return timedelta(milliseconds=milliseconds)
    return timedelta()


def _usable(name: str) -> str:
    """Nobody is there to retype a name, and it must not keep the game's rounds out."""
    try:
        return parse_name(name[:MAX_NAME])
    except Invalid:
        return ""


def _rules_by_choice() -> dict[str, Rules]:
    offered = list_house_rules(remembered("rules"))
    for key, preset in PRESETS.items():
        offered[key] = preset.rules
        offered[f"{key} reading"] = recent_games.with_alternative(key)
    games = recent_games.recent_games()
    for family in list_own_families(remembered("leagues"))[:1]:
        games += recent_games.latest_of(family)
    for game in games:
        offered[OF_A_GAME + game.key] = rules_for_next_game(game.rules)
    return offered


def _setup(rules: Rules) -> dict[str, Any]:
    return {
        "rules": rules_document(rules),
        "name": rules.name,
        "side_size": rules.side_size,
        "has_dealer": rules.dealer,
        "deals": [deal_words(rules, players) for players in range(2, MAX_AT_TABLE + 1)],
        "sheet": phone_sheet(rules),
    }
