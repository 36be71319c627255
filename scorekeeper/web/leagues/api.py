"""The JSON API for leagues, which docs/league-api.md describes."""

from collections.abc import Callable
from datetime import date
from typing import Annotated, Any

from flask import Blueprint, Response, jsonify, request
from pydantic import Field

from scorekeeper.errors import Invalid, Problem
from scorekeeper.importer import Job, Outcome, process_results, process_roster
from scorekeeper.league.entrants import FIXED_PAIRS, ROTATING
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.results import Exact
from scorekeeper.league.seating.seat_games import SeatingRequest
from scorekeeper.league.seating.seating_input import MAX_PRESENT
from scorekeeper.league.seating.table_of_three import SpareChoice
from scorekeeper.league.standings.credits import SitOut
from scorekeeper.league.standings.ranking import Standings
from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.store.keys import new_key
from scorekeeper.store.leagues.joined_games import join_league
from scorekeeper.store.leagues.league import League, find_league_as_organiser
from scorekeeper.store.leagues.meetings.read import find_meeting
from scorekeeper.store.leagues.meetings.seating import seat_games, seat_keeping_seats
from scorekeeper.store.leagues.season import find_season, meeting_summary
from scorekeeper.store.leagues.setup import Setup, create_league
from scorekeeper.text.names import parse_name
from scorekeeper.web.house_rules.api_warnings import with_warnings
from scorekeeper.web.leagues.files.jobs import run_import, run_undo
from scorekeeper.web.leagues.files.upload_form import api_choices, sent_upload
from scorekeeper.web.leagues.forms.fields import parse_date
from scorekeeper.web.support.concurrency import IMPORTS, SEATINGS
from scorekeeper.web.support.error_pages import refusal_json
from scorekeeper.web.support.json_body import JsonBody, parse_json_body
from scorekeeper.web.support.request_limits import limit_creation_rate
from scorekeeper.web.support.urls import public_url

api = Blueprint("league_api", __name__)


class NewLeague(JsonBody):
    name: str
    rules: Any
    rank_by: Annotated[list[str], Field(max_length=10)] = Field(default=list(Setup.rank_by))
    minimum_games: int = Setup.minimum_games
    count_ended_early: bool = Setup.count_ended_early
    fixed_pairs: bool = False
    sit_out: SitOut = Setup.sit_out


class NewMeeting(JsonBody):
    date: str
    present: Annotated[list[str], Field(max_length=MAX_PRESENT)]
    games: int = 1
    spare: SpareChoice = "sit_out"
    first_game: int | None = None
    by: str = "mix"
    keep_seats: bool = False


class JoiningGame(JsonBody):
    game: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
    date: str | None = None


@api.post("/leagues")
def create() -> tuple[Response, int]:
    body = parse_json_body(NewLeague)
    setup = Setup(
        name=body.name,
        rules=parse_rules(body.rules),
        rank_by=body.rank_by,
        minimum_games=body.minimum_games,
        count_ended_early=body.count_ended_early,
        sit_out=body.sit_out,
    )
    limit_creation_rate()
    key = create_league(setup, FIXED_PAIRS if body.fixed_pairs else ROTATING)
    return with_warnings(show(key), setup.rules), 201


@api.get("/leagues/<key:key>")
def show(key: str) -> Response:
    season = find_season(key)
    league, roster = season.league, season.league.roster
    organiser_only = {"key": key, "url": public_url("league.show", key=key)} if league.is_organiser else {}
    return jsonify(
        **organiser_only,
        watch_key=league.watch_key,
        watch_url=public_url("league.show", key=league.watch_key),
        name=league.name,
        rank_by=league.rank_by,
        minimum_games=league.minimum_games,
        count_ended_early=league.count_ended_early,
        fixed_pairs=league.partners.fixed,
        sit_out=league.sit_out,
        players=roster.names(roster.players),
        pairs=[roster.names(pair) for pair in roster.pairs],
        standings=_standings_json(season.standings),
    )


@api.post("/leagues/<key:key>/roster")
def roster(key: str) -> tuple[Response, int]:
    return _import(key, process_roster)


@api.post("/leagues/<key:key>/results")
def results(key: str) -> tuple[Response, int]:
    return _import(key, process_results)


@api.delete("/leagues/<key:key>/imports/<int:import_id>")
@IMPORTS.acquire()
def undo(key: str, import_id: int) -> Response:
    run_undo(find_league_as_organiser(key), import_id)
    return show(key)


@api.post("/leagues/<key:key>/games")
def add_game(key: str) -> Response:
    find_league_as_organiser(key)
    body = parse_json_body(JoiningGame)
    day = None if body.date is None else parse_date(body.date)
    join_league(key, body.game, day)
    return show(key)


@api.post("/leagues/<key:key>/meetings")
@SEATINGS.acquire()
def seat(key: str) -> tuple[Response, int]:
    league = find_league_as_organiser(key)
    body = parse_json_body(NewMeeting)
    day = parse_date(body.date)
    present = _player_ids(league, body.present)
    seating_request = SeatingRequest(
        day, present, body.games, body.spare, first_game=body.first_game, by=body.by
    )
    if not body.keep_seats:
        league, meeting, numbers = seat_games(key, seating_request)
    elif body.first_game is None:
        raise Invalid(Problem("first_game", "With keep_seats, send first_game: the first game to change."))
    else:
        to_last_game = "games" not in body.model_fields_set
        league, meeting, numbers = seat_keeping_seats(key, seating_request, to_last_game)
    first_game = numbers[0] if numbers[0] > 1 else None
    response = jsonify(
        url=public_url("meeting.show", key=key, day=day),
        packet_url=public_url("packet.pdf", key=key, day=day, first_game=first_game),
        games=[_game_json(league, meeting, number) for number in numbers if number in meeting.games],
    )
    return response, 201


@api.get("/leagues/<key:key>/meetings/<day:day>")
def show_meeting(key: str, day: date) -> Response:
    league, meeting = find_meeting(key, day)
    return jsonify(
        games=[_game_json(league, meeting, number) for number in meeting.games],
        standings=_standings_json(meeting_summary(league, meeting).standings),
    )


@IMPORTS.acquire()
def _import(key: str, process: Callable[[Job], Outcome]) -> tuple[Response, int]:
    """Stores the sent file if nothing about it is in doubt. Otherwise answers with the choices suggested."""
    league, upload = find_league_as_organiser(key), sent_upload()
    is_new = not request.form.get("choices")
    job = Job(key, upload.data, upload.name, new_key(), api_choices(), is_new, store="if_sure")
    outcome, stored = run_import(process, league, job)
    if outcome and not outcome.is_stored:
        refusal = Invalid(*outcome.preview.obstacles(), warnings=tuple(outcome.preview.warnings))
        return jsonify(
            refusal_json(refusal) | {"choices": outcome.preview.suggested_choices().model_dump(mode="json")}
        ), 422
    warnings = outcome.preview.assumptions() if outcome else []
    if outcome and outcome.is_remembered:
        warnings.append(Problem("choices", "This is read as an earlier file with the same headings was."))
    added = {
        "import": stored.id if stored else None,
        "warnings": [{"field": problem.field, "message": problem.message} for problem in warnings],
    }
    return jsonify(show(key).get_json() | added), 200


def _standings_json(standings: Standings) -> list[dict[str, Any]]:
    rows = []
    for standing in standings.rows:
        figures = {}
        for metric, figure in zip(standings.metrics, standing.figures, strict=True):
            figures[metric.key] = _json_number(figure.value)
        rows.append(
            {
                "rank": standing.rank,
                "name": standing.name,
                "games": standing.games,
                "wins": _json_number(standing.wins.value),
                "points": standing.points,
                "figures": figures,
                "decided_by": standing.decided_by.key if standing.decided_by else None,
            }
        )
    return rows


def _game_json(league: League, meeting: Meeting, number: int) -> dict[str, Any]:
    tables = []
    for table in meeting.games[number]:
        sides = [league.roster.side_names(side) for side in table.seats]
        organiser_only = {"key": table.key} if league.is_organiser else {}
        tables.append(
            organiser_only | {"table": table.table_number, "watch_key": table.watch_key, "sides": sides}
        )
    sitting_out = league.roster.names(meeting.idle(league.roster, number))
    return {"game": number, "tables": tables, "sitting_out": sitting_out}


def _player_ids(league: League, names: list[str]) -> list[int]:
    """Returns the ids of the named players. Raises Invalid if any is not on the roster."""
    names = [parse_name(name, "present") for name in names]
    unknown = [name for name in names if not league.roster.named(name)]
    if unknown:
        raise Invalid(*(Problem("present", f"{name} is not on the roster.") for name in unknown))
    return league.roster.ids_of(names)


def _json_number(value: Exact) -> int | float:
    return int(value) if value.denominator == 1 else float(value)
