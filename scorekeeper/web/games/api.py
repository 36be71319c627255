"""The API for games and meld checks."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from flask import Blueprint, Response, jsonify, request
from pydantic import Field

from scorekeeper.errors import Invalid, Problem, Refused
from scorekeeper.rules.game import MAX_SIDES, Record, Side
from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.rules.melds import Remark, check_opening
from scorekeeper.rules.opening import MAX_HAND, find_opening
from scorekeeper.rules.ruleset import MAX_ROUNDS, Total
from scorekeeper.store.games import amendments, rounds
from scorekeeper.store.games.game import StoredGame, create_game, find_game, find_game_version, require_scorer
from scorekeeper.text.names import MAX_NAME
from scorekeeper.web.games.game_json import game_json
from scorekeeper.web.house_rules.api_warnings import with_warnings
from scorekeeper.web.support.json_body import JsonBody, parse_json_body
from scorekeeper.web.support.polling import not_modified
from scorekeeper.web.support.request_limits import limit_creation_rate

api = Blueprint("game_api", __name__)

Card = Literal["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "joker"]


class NewSide(JsonBody):
    name: str
    players: list[str] | None = None


class NewGame(JsonBody):
    rules: Any
    sides: list[NewSide]


class SideEntry(JsonBody):
    side: int
    revision: Annotated[int, Field(ge=0)]
    entry: dict[str, Any] | None
    partial: bool = False
    note: str = ""
    name: Annotated[str, Field(max_length=MAX_NAME)] | None = None


class RoundEntries(JsonBody):
    submission: Annotated[str, Field(min_length=1)]
    accept_warnings: bool = False
    undo: bool = False
    entries: Annotated[list[SideEntry], Field(min_length=1, max_length=MAX_SIDES)]


class FinalTotals(JsonBody):
    totals: list[int]


class Opening(JsonBody):
    rules: Any
    round: Annotated[int, Field(ge=1, le=MAX_ROUNDS)]
    score: Total = 0
    melds: Annotated[list[Annotated[list[Card], Field(max_length=100)]], Field(max_length=50)] | None = None
    hand: Annotated[list[Card], Field(max_length=MAX_HAND)] | None = None


@api.post("/games")
def create() -> tuple[Response, int]:
    body = parse_json_body(NewGame)
    rules = parse_rules(body.rules)
    limit_creation_rate()
    sides = [Side(side.name, tuple(side.players or ())) for side in body.sides]
    return with_warnings(_game_response(create_game(rules, sides)), rules), 201


@api.get("/games/<key:key>")
def show(key: str) -> Response:
    # A poll of an unchanged game reads only its version.
    if request.if_none_match:
        version = find_game_version(key)
        unchanged = not_modified(str(version)) if version else None
        if unchanged:
            return unchanged
    return _game_response(find_game(key))


@api.put("/games/<key:key>/rounds/<int(signed=True):number>")
def save_round(key: str, number: int) -> Response:
    try:
        body = parse_json_body(RoundEntries)
    except Refused:
        # A wrong link matters more than a wrong body.
        require_scorer(find_game(key))
        raise
    records = {item.side: Record(item.revision, item.entry, item.partial, item.note) for item in body.entries}
    if len(records) < len(body.entries):
        raise Invalid(Problem("side", "Give each team once."))
    seen_names = {item.side: item.name for item in body.entries if item.name is not None}
    saved = rounds.save_round(
        key, number, records, body.submission, body.accept_warnings, seen_names, body.undo
    )
    return _game_response(saved)


@api.post("/games/<key:key>/end")
def end(key: str) -> Response:
    return _game_response(amendments.end_game(key))


@api.post("/games/<key:key>/reopen")
def reopen(key: str) -> Response:
    return _game_response(amendments.reopen_game(key))


@api.put("/games/<key:key>/final-totals")
def final_totals(key: str) -> Response:
    require_scorer(find_game(key))
    return _game_response(amendments.set_final_totals(key, parse_json_body(FinalTotals).totals))


@api.post("/meld-check")
def meld_check() -> Response:
    body = parse_json_body(Opening)
    rules = parse_rules(body.rules)
    if body.round > rules.last_round:
        raise Invalid(Problem("round", f"These rules have rounds 1 to {rules.last_round}."))
    if (body.melds is None) == (body.hand is None):
        raise Invalid(Problem("melds", "Give either melds or a hand."))
    melds = body.melds or find_opening(rules, body.round, body.score, body.hand or [])
    verdict = check_opening(rules, body.round, body.score, melds)
    result: dict[str, Any] = {
        "ok": verdict.ok,
        "points": verdict.points,
        "minimum": verdict.minimum,
        "problems": _remarks_json(verdict.problems),
        "notes": _remarks_json(verdict.notes),
    }
    if body.hand is not None:
        result["melds"] = melds
    return with_warnings(jsonify(result), rules)


def _remarks_json(remarks: Iterable[tuple[int | None, Remark]]) -> list[dict[str, Any]]:
    return [{"meld": meld, "message": remark.message, "topic": remark.topic} for meld, remark in remarks]


def _game_response(stored: StoredGame) -> Response:
    response = jsonify(game_json(stored))
    response.set_etag(str(stored.version))
    return response
