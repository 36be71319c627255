"""The API for leagues."""

from typing import Annotated, Any

from flask import Blueprint, Response, jsonify
from pydantic import Field

from scorekeeper.files.results_file import read_results
from scorekeeper.files.roster_file import read_roster
from scorekeeper.league.metrics import Exact
from scorekeeper.league.seating import MAX_PLAYERS, Spare
from scorekeeper.rules.document import read_rules
from scorekeeper.rules.names import name_key, read_name
from scorekeeper.rules.problems import Invalid, Problem
from scorekeeper.store.leagues.access import League
from scorekeeper.store.leagues.imports import import_results
from scorekeeper.store.leagues.meetings import find_meeting
from scorekeeper.store.leagues.roster import add_players, as_now_named
from scorekeeper.store.leagues.season import find_season
from scorekeeper.store.leagues.seating import Request, seat_games
from scorekeeper.store.leagues.setup import Setup, create_league
from scorekeeper.web.addresses import public_url
from scorekeeper.web.bodies import Body, read_body
from scorekeeper.web.guards import count_creation
from scorekeeper.web.leagues.files import date_order
from scorekeeper.web.leagues.forms import own_league, read_day, uploaded

api = Blueprint("league_api", __name__)


class NewLeague(Body):
    name: str
    rules: Any
    rank_by: Annotated[list[str], Field(max_length=10)] = Field(default=list(Setup.rank_by))
    minimum_games: int = Setup.minimum_games
    count_ended_early: bool = Setup.count_ended_early
    fixed_pairs: bool = False


class NewMeeting(Body):
    date: str
    present: Annotated[list[str], Field(max_length=MAX_PLAYERS)]
    games: int = 1
    spare: Spare = "sit_out"
    first_game: int | None = None


@api.post("/leagues")
def create() -> tuple[Response, int]:
    body = read_body(NewLeague)
    setup = Setup(body.name, read_rules(body.rules), body.rank_by, body.minimum_games, body.count_ended_early)
    count_creation()
    return show(create_league(setup, body.fixed_pairs)), 201


@api.get("/leagues/<key:key>")
def show(key: str) -> Response:
    season = find_season(key)
    league, metrics = season.league, season.standings.metrics
    private = {"key": league.key, "url": public_url("league.show", key=league.key)} if league.key else {}
    standings = [
        {
            "rank": row.rank,
            "name": row.name,
            "games": row.games,
            "wins": _number(row.wins),
            "points": row.points,
            "figures": {
                metric.key: _number(figure.value) for metric, figure in zip(metrics, row.figures, strict=True)
            },
            "decided_by": row.decided_by and row.decided_by.key,
        }
        for row in season.standings.rows
    ]
    return jsonify(
        **private,
        watch_key=league.watch_key,
        watch_url=public_url("league.show", key=league.watch_key),
        name=league.name,
        rank_by=league.rank_by,
        minimum_games=league.minimum_games,
        count_ended_early=league.count_ended_early,
        fixed_pairs=league.fixed_pairs,
        players=league.names(league.players),
        pairs=[league.names(pair) for pair in league.pairs],
        standings=standings,
    )


@api.post("/leagues/<key:key>/roster")
def roster(key: str) -> Response:
    league = own_league(key)
    add_players(key, as_now_named(key, read_roster(uploaded(), league.fixed_pairs)))
    return show(key)


@api.post("/leagues/<key:key>/results")
def results(key: str) -> Response:
    own_league(key)
    import_results(key, read_results(uploaded(), date_order()))
    return show(key)


@api.post("/leagues/<key:key>/meetings")
def seat(key: str) -> tuple[Response, int]:
    league = own_league(key)
    body = read_body(NewMeeting)
    day = read_day(body.date)
    numbers = seat_games(
        key, Request(day, _ids(league, body.present), body.games, body.spare), body.first_game
    )
    league, meeting = find_meeting(key, day)
    games = [
        {
            "game": number,
            "tables": [
                {
                    "key": table.key,
                    "watch_key": table.watch_key,
                    "sides": list(map(league.names, table.seats)),
                }
                for table in meeting.games.get(number, ())
            ],
            "sitting_out": league.names(meeting.out_of(number)),
        }
        for number in numbers
    ]
    packet = public_url("papers.packet", key=key, day=day, first_game=numbers[0] if numbers[0] > 1 else None)
    return jsonify(url=public_url("meeting.show", key=key, day=day), packet_url=packet, games=games), 201


def _ids(league: League, names: list[str]) -> list[int]:
    names = [read_name(name, "present") for name in names]
    if unknown := [name for name in names if name_key(name) not in league.ids]:
        raise Invalid(*(Problem("present", f"{name} is not on the roster.") for name in unknown))
    return [league.ids[name_key(name)] for name in names]


def _number(value: Exact) -> int | float:
    return int(value) if value.denominator == 1 else float(value)
