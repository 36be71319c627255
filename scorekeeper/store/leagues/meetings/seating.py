"""Seats a meeting's games, in the light of the season so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, and_, exists

from scorekeeper.errors import Conflict, Problem
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.roster import Roster
from scorekeeper.league.seating.seat_games import (
    SEATING_METHODS,
    SeatingRequest,
    admit_players,
    as_single_player_sides,
    first_game_of,
    games_before,
    is_seated_already,
    make_seating_input,
    seat_from,
    with_stored_ids,
)
from scorekeeper.league.seating.seating_input import Seating
from scorekeeper.store.leagues.keep_apart import read_keep_apart
from scorekeeper.store.leagues.league import League, plan_then_write
from scorekeeper.store.leagues.meetings.read import read_meeting, read_seats, read_sit_outs
from scorekeeper.store.leagues.meetings.save import lock_games, save_meeting
from scorekeeper.store.leagues.models import MeetingRow, SitOutRow, TableRow
from scorekeeper.store.leagues.save_roster import save_roster
from scorekeeper.store.leagues.season import meeting_summary
from scorekeeper.text.dates import format_date


@dataclass(frozen=True)
class _SeatingPlan:
    day: date
    roster: Roster  # with the newcomers, who are not stored until their seats are
    first_game: int
    games: Sequence[Seating]


class Seated(NamedTuple):
    league: League
    meeting: Meeting
    games: range  # the numbers of those that were seated


def start_meeting(key: str, request: SeatingRequest) -> Seated:
    """Seats a new meeting's games.

    The same request twice seats them once. Raises Conflict if the date has a different meeting.
    """

    def make_plan(connection: Connection, league: League) -> _SeatingPlan | None:
        meeting = read_meeting(connection, league, request.day)
        if not meeting.games:
            return _plan_seating(connection, league, meeting, request)
        _, present = admit_players(league.roster, league.partners, request)
        if is_seated_already(meeting, present, request.games):
            return None
        message = f"There is a meeting on {format_date(request.day)} already. Open it to seat more games."
        raise Conflict(Problem("date", message))

    def write_plan(connection: Connection, league: League, plan: _SeatingPlan | None) -> Seated:
        if plan:
            return _save_plan(connection, league, plan)
        return Seated(league, read_meeting(connection, league, request.day), range(0))

    return plan_then_write(key, make_plan, write_plan)


def seat_games(key: str, request: SeatingRequest) -> Seated:
    """Seats more games after the meeting's last, or seats again from the request's first game."""

    def make_plan(connection: Connection, league: League) -> _SeatingPlan:
        meeting = read_meeting(connection, league, request.day)
        return _plan_seating(connection, league, meeting, request)

    return plan_then_write(key, make_plan, _save_plan)


def _plan_seating(
    connection: Connection, league: League, meeting: Meeting, request: SeatingRequest
) -> _SeatingPlan:
    roster, present = admit_players(league.roster, league.partners, request)
    history = _read_history(connection, league, request.day)
    standings = meeting_summary(league, games_before(meeting, request)).standings
    apart = read_keep_apart(connection, league)
    seating_input = make_seating_input(
        meeting, roster, league.partners, request, present, history, standings, apart
    )
    games = SEATING_METHODS[request.by](seating_input)
    if league.plays_alone:
        games = [as_single_player_sides(game) for game in games]
    first_game = first_game_of(meeting, request)
    return _SeatingPlan(day=request.day, roster=roster, first_game=first_game, games=games)


def _read_history(connection: Connection, league: League, day: date) -> list[Seating]:
    """Returns the seatings of the meetings on other dates.

    All their tables are in one Seating, since seating needs only who met and who sat out.
    """
    other_days = and_(MeetingRow.league_id == league.id, MeetingRow.day != day)
    history = [Seating(tuple(read_seats(connection, other_days).values()))]
    in_a_final = exists().where(
        TableRow.meeting_id == SitOutRow.meeting_id,
        TableRow.game_number == SitOutRow.game_number,
        TableRow.stage.is_not(None),
    )
    for by_game in read_sit_outs(connection, other_days & ~in_a_final).values():
        history += [Seating((), tuple(players)) for players in by_game.values()]
    return history


def _save_plan(connection: Connection, league: League, plan: _SeatingPlan) -> Seated:
    """Stores the plan's newcomers and seatings."""
    league, stored_ids = save_roster(connection, league, plan.roster)
    games = [with_stored_ids(game, stored_ids) for game in plan.games]
    lock_games(connection, league, plan.day)
    meeting = read_meeting(connection, league, plan.day)  # again: a table may have started meanwhile
    save_meeting(connection, league, meeting, seat_from(meeting, league.roster, plan.first_game, games))
    numbers = range(plan.first_game, plan.first_game + len(games))
    return Seated(league, read_meeting(connection, league, plan.day), numbers)
