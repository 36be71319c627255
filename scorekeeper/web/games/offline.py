"""Games that a phone starts with no connection: the page that it caches for them, and the API for upload."""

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
from scorekeeper.rules.sides import default_side_name
from scorekeeper.store.games.game import create_game_once, find_game
from scorekeeper.store.house_rules import list_house_rules
from scorekeeper.store.leagues.family import list_own_families
from scorekeeper.store.leagues.joined_games import join_league
from scorekeeper.text.names import MAX_NAME, parse_name
from scorekeeper.web.games import recent_games
from scorekeeper.web.games.game_json import game_json
from scorekeeper.web.games.new_game import GAME_RULES_PREFIX, MIN_TOKEN_LENGTH, key_for_token
from scorekeeper.web.games.page import VIEWS, describe_deal, ledger_id, shared_urls
from scorekeeper.web.support.device_cookies import remember, remembered
from scorekeeper.web.support.json_body import JsonBody, parse_json_body
from scorekeeper.web.support.request_limits import limit_creation_rate

pages = Blueprint("offline", __name__)
api = Blueprint("offline_api", __name__)

_MAX_AGE = timedelta(days=366)


class OfflineSide(JsonBody):
    name: str
    players: Annotated[list[str], Field(max_length=MAX_PLAYERS)]


class OfflineGame(JsonBody):
    token: Annotated[str, Field(min_length=MIN_TOKEN_LENGTH, max_length=100)]
    rules: Any
    side_size: Annotated[int, Field(ge=1, le=MAX_PLAYERS)]
    sides: Annotated[list[OfflineSide], Field(max_length=MAX_SIDES)]
    record: Annotated[str, Field(pattern="^[a-z0-9]{0,64}$")] = ""  # the key of a family's record, if any
    # Milliseconds since it began. Not a date, because a phone's clock may be wrong.
    age: int = 0


@pages.get("/offline-game")
def show() -> str:
    """Renders the game page with no game in it, but with every rule set that New game may offer here."""
    choices: dict[str, int] = {}  # for each choice of rules, an index into `distinct`
    distinct: list[Rules] = []
    for key, rules in _rules_by_choice().items():
        if rules not in distinct:
            distinct.append(rules)
        choices[key] = distinct.index(rules)
    offline_data = {
        "choices": choices,
        "setups": [_rule_set_json(rules) for rules in distinct],
        "urls": shared_urls() | {"arrivals": url_for("offline_api.create")},
    }
    return render_template("game/offline.html", offline_data=offline_data, views=VIEWS)


@api.post("/offline-games")
def create() -> Response:
    """Creates a phone's offline game, once for each token. Its rounds follow as any unsent rounds do."""
    body = parse_json_body(OfflineGame)
    rules = parse_rules(body.rules)
    sides = _parse_sides(body)
    if not all(side.players for side in sides):
        rules = recent_games.with_side_size(rules, body.side_size)
    limit_creation_rate()
    key = key_for_token(body.token)
    stored = create_game_once(key, rules, sides, _plausible_age(body.age))
    if body.record:
        # The game is stored all the same, and offers to join a record when it is over.
        with suppress(Invalid, NotFound, Forbidden, Conflict):
            join_league(body.record, key)
            stored = find_game(key)
    remember("games", key)
    return jsonify(
        id=ledger_id(stored),
        url=url_for("game.show", key=key),
        api=url_for("game_api.show", key=key),
        game=game_json(stored),
    )


@api.get("/games/<key:key>/spare-copy")
def recovery_data(key: str) -> Response:
    """Returns what a phone needs, besides its ledger, to create the game again if a restore removes it."""
    stored = find_game(key)
    rules = stored.game.rules
    return jsonify(rules=rules_document(rules), side_size=rules.side_size, created=stored.created // 1000)


def _parse_sides(body: OfflineGame) -> list[Side]:
    sides = []
    for index, side in enumerate(body.sides):
        names = [_valid_name_or_empty(name) for name in side.players]
        players = tuple(name for name in names if name)
        default_name = default_side_name(players, index, len(body.sides), alone=body.side_size == 1)
        sides.append(Side(_valid_name_or_empty(side.name) or default_name, players))
    return sides


def _plausible_age(milliseconds: int) -> timedelta:
    """Returns the game's age, or zero if the phone's clock was evidently reset while the game waited."""
    if 0 <= milliseconds <= _MAX_AGE / timedelta(milliseconds=1):
        return timedelta(milliseconds=milliseconds)
    return timedelta()


def _valid_name_or_empty(name: str) -> str:
    """Shortens a long name and drops an invalid one. Nobody can retype it, and the rounds must get in."""
    try:
        return parse_name(name[:MAX_NAME])
    except Invalid:
        return ""


def _rules_by_choice() -> dict[str, Rules]:
    """Returns the rules for every choice that the new-game form can send from this device."""
    offered = list_house_rules(remembered("rules"))
    for key, preset in PRESETS.items():
        offered[key] = preset.rules
        # The preset with its alternative reading checked. offline/game-page.js builds the same choice.
        offered[f"{key} reading"] = recent_games.with_alternative(key)
    games = recent_games.recent_games()
    families = list_own_families(remembered("leagues"))
    if families:
        games += recent_games.latest_family_games(families[0])
    for game in games:
        offered[GAME_RULES_PREFIX + game.key] = rules_for_next_game(game.rules)
    return offered


def _rule_set_json(rules: Rules) -> dict[str, Any]:
    return {
        "rules": rules_document(rules),
        "name": rules.name,
        "side_size": rules.side_size,
        "has_dealer": rules.dealer,
        "deals": [describe_deal(rules, players) for players in range(2, MAX_AT_TABLE + 1)],
        "sheet": phone_sheet(rules),
    }
