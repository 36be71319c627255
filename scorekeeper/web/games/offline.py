"""Games that a phone starts with no connection: the page that it keeps for them, and their arrival."""

from contextlib import suppress
from datetime import timedelta
from typing import Annotated, Any

from flask import Blueprint, Response, jsonify, render_template, url_for
from pydantic import Field

from scorekeeper.refusals import Conflict, Forbidden, Invalid, Missing
from scorekeeper.rules.document import read_rules, write_rules
from scorekeeper.rules.game import MAX_PLAYERS, MAX_SIDES, Side
from scorekeeper.rules.names import MAX_NAME, read_name
from scorekeeper.rules.phone_sheet import phone_sheet
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import MAX_AT_TABLE, Rules
from scorekeeper.rules.sides import generated_name
from scorekeeper.rules.switch import carried_over
from scorekeeper.store.games import create_game_once, find_game
from scorekeeper.store.house_rules import list_house_rules
from scorekeeper.store.leagues.family import list_own_families
from scorekeeper.store.leagues.joined_games import join_league
from scorekeeper.web.bodies import Body, read_body
from scorekeeper.web.device import remember, remembered
from scorekeeper.web.games import recent
from scorekeeper.web.games.game_json import game_json
from scorekeeper.web.games.game_page import NAME_WIDTHS, VIEWS, deal_words, page_id, shared_urls
from scorekeeper.web.games.new_game import OF_A_GAME, SHORTEST_TOKEN, key_for
from scorekeeper.web.guards import count_creation

pages = Blueprint("offline", __name__)
api = Blueprint("offline_api", __name__)

_LONGEST_WAIT = timedelta(days=366)


class SideAsTyped(Body):
    name: str
    players: Annotated[list[str], Field(max_length=MAX_PLAYERS)]


class OfflineGame(Body):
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
    body = read_body(OfflineGame)
    rules = read_rules(body.rules)
    sides = []
    for place, side in enumerate(body.sides):
        players = tuple(filter(None, map(_usable, side.players)))
        unnamed = generated_name(players, place, len(body.sides), body.side_size == 1)
        sides.append(Side(_usable(side.name) or unnamed, players))
    if not all(side.players for side in sides):
        rules = recent.with_side_size(rules, body.side_size)
    count_creation()
    key = key_for(body.token)
    stored = create_game_once(key, rules, sides, _believable_age(body.age))
    if body.record:
        # The game is kept all the same, and offers to join a record when it is over.
        with suppress(Invalid, Missing, Forbidden, Conflict):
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
    return jsonify(rules=write_rules(rules), side_size=rules.side_size, created=stored.created // 1000)


def _believable_age(milliseconds: int) -> timedelta:
    """No age at all if the phone's clock was reset while the game waited."""
    if 0 <= milliseconds <= _LONGEST_WAIT / timedelta(milliseconds=1):
        return timedelta(milliseconds=milliseconds)
    return timedelta()


def _usable(name: str) -> str:
    """Nobody is there to retype a name, and it must not keep the game's rounds out."""
    try:
        return read_name(name[:MAX_NAME])
    except Invalid:
        return ""


def _rules_by_choice() -> dict[str, Rules]:
    offered = list_house_rules(remembered("rules"))
    for key, preset in PRESETS.items():
        offered[key] = preset.rules
        offered[f"{key} reading"] = recent.with_alternative(key)
    games = recent.recent_games()
    for family in list_own_families(remembered("leagues"))[:1]:
        games += recent.latest_of(family)
    for game in games:
        offered[OF_A_GAME + game.key] = carried_over(game.rules)
    return offered


def _setup(rules: Rules) -> dict[str, Any]:
    return {
        "rules": write_rules(rules),
        "name": rules.name,
        "side_size": rules.side_size,
        "has_dealer": rules.dealer,
        "deals": [deal_words(rules, players) for players in range(2, MAX_AT_TABLE + 1)],
        "sheet": phone_sheet(rules),
    }
