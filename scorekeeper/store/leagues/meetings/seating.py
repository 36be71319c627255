"""Seats a meeting's games, in the light of the season so far."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, and_, exists

from scorekeeper.errors import Conflict, Problem
from scorekeeper.league.meetings.meeting import SEATING_CHANGED, Meeting
from scorekeeper.league.meetings.started_tables import refuse_started
from scorekeeper.league.seating.keep_seats import TableShapes, keep_seats
from scorekeeper.league.seating.next_game import Plan, with_plan
from scorekeeper.league.seating.seat_changes import SeatChanges
from scorekeeper.league.seating.seat_games import (
    SeatingRequest,
    admit_players,
    cancel_from,
    choose_seats,
    first_game_of,
    games_before,
    is_seated_already,
    make_seating_input,
    seat_from,
    with_seating_method,
)
from scorekeeper.league.seating.seating_input import Seating
from scorekeeper.league.seating.table_of_three import SpareChoice
from scorekeeper.store.leagues.keep_apart import read_keep_apart
from scorekeeper.store.leagues.league import League, plan_then_write, reading_league, require_organiser
from scorekeeper.store.leagues.meetings.read import read_meeting, read_seats, read_sit_outs
from scorekeeper.store.leagues.meetings.save import lock_games, save_meeting
from scorekeeper.store.leagues.models import MeetingRow, SitOutRow, TableRow
from scorekeeper.store.leagues.save_roster import save_roster
from scorekeeper.store.leagues.season import meeting_summary
from scorekeeper.text.dates import format_date


class Seated(NamedTuple):
    league: League
    meeting: Meeting
    games: range  # the numbers of those that were seated


def start_meeting(key: str, request: SeatingRequest, plan: Plan | None = None) -> Seated:
    """Seats a new meeting's games, and stores a tournament's plan.

    The same request twice seats them once. Raises Conflict if the date has a different meeting.
    """

    def make_changes(connection: Connection, league: League) -> SeatChanges:
        meeting = read_meeting(connection, league, request.day)
        if not meeting.games:
            changes = _seat_anew(connection, league, meeting, request)
            return replace(changes, after=with_plan(changes.after, plan)) if plan else changes
        _, present = admit_players(league.roster, league.partners, request)
        if is_seated_already(meeting, present, request.games):
            return SeatChanges(
                meeting, with_plan(meeting, plan) if plan else meeting, league.roster, range(0)
            )
        message = f"There is a meeting on {format_date(request.day)} already. Open it to seat more games."
        raise Conflict(Problem("date", message))

    return plan_then_write(key, make_changes, _save_new_seats)


def seat_games(key: str, request: SeatingRequest) -> Seated:
    """Seats more games after the meeting's last, or seats again from the request's first game."""

    def make_changes(connection: Connection, league: League) -> SeatChanges:
        return _seat_anew(connection, league, read_meeting(connection, league, request.day), request)

    return plan_then_write(key, make_changes, _save_new_seats)


def seat_keeping_seats(
    key: str, request: SeatingRequest, to_last_game: bool = True, offered: str | None = None
) -> Seated:
    """Fits those present into the seated games from the request's first on, and seats any more as usual.

    `to_last_game` takes in every seated game, however few the request has. `offered` is the fingerprint of
    the outcome that the organiser agreed to. Raises Conflict if the outcome would be another.
    """

    def make_changes(connection: Connection, league: League) -> SeatChanges:
        changes = _keep_seats(connection, league, request, to_last_game)
        if offered not in (None, changes.fingerprint):
            raise Conflict(SEATING_CHANGED)
        return changes

    return plan_then_write(key, make_changes, _save_kept_seats)


def find_smallest_changes(
    key: str, request: SeatingRequest, spares: Iterable[SpareChoice]
) -> dict[SpareChoice, SeatChanges]:
    """Returns what `seat_keeping_seats` would do for each choice about spare players, and stores nothing."""
    with reading_league(key) as (connection, league):
        require_organiser(league)
        changes = {}
        for spare in spares:
            changes[spare] = _keep_seats(connection, league, replace(request, spare=spare), to_last_game=True)
        return changes


def _seat_anew(
    connection: Connection, league: League, meeting: Meeting, request: SeatingRequest
) -> SeatChanges:
    roster, present = admit_players(league.roster, league.partners, request)
    history = _read_history(connection, league, request.day)
    standings = meeting_summary(league, games_before(meeting, request)).standings
    apart = read_keep_apart(connection, league)
    inputs = make_seating_input(meeting, roster, league.partners, request, present, history, standings, apart)
    games = choose_seats(request, inputs, league.plays_alone)
    first_game = first_game_of(meeting, request)
    seated = with_seating_method(seat_from(meeting, roster, first_game, games), first_game, request.by)
    return SeatChanges(meeting, seated, roster, range(first_game, first_game + len(games)))


def _keep_seats(
    connection: Connection, league: League, request: SeatingRequest, to_last_game: bool
) -> SeatChanges:
    meeting = read_meeting(connection, league, request.day)
    first_game, after_last = first_game_of(meeting, request), meeting.last_game_number + 1
    if first_game == after_last:
        return _seat_anew(connection, league, meeting, request)
    end = max(first_game + request.games, after_last if to_last_game else 0)
    first_game_of(meeting, replace(request, games=end - first_game))  # refuses too many tables

    roster, present = admit_players(league.roster, league.partners, request)
    history = _read_history(connection, league, request.day)
    apart = read_keep_apart(connection, league)
    mixing = replace(request, by="mix")  # no result is needed to keep a seat
    inputs = make_seating_input(meeting, roster, league.partners, mixing, present, history, apart=apart)
    shapes = TableShapes(league.partners, league.plays_alone, request.spare)
    changed = keep_seats(meeting, roster, range(first_game, end), inputs, shapes)
    if end > after_last:
        rest = replace(request, present=present, newcomers=(), first_game=after_last, games=end - after_last)
        changed = _seat_anew(connection, replace(league, roster=roster), changed, rest).after
    return SeatChanges(meeting, changed, roster, range(first_game, end))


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


def _save_new_seats(connection: Connection, league: League, changes: SeatChanges) -> Seated:
    meeting = _lock_and_read(connection, league, changes.before.day)
    if changes.games:
        cancel_from(meeting, changes.games[0])  # refuses if a table has started meanwhile
    return _save(connection, league, meeting, changes)


def _save_kept_seats(connection: Connection, league: League, changes: SeatChanges) -> Seated:
    meeting = _lock_and_read(connection, league, changes.before.day)
    positions = {(change.game_number, change.table_number) for change in changes.tables}
    changed = [table for table in meeting.tables if table.position in positions]
    refuse_started(changed, "It started just now, so nothing was changed.")
    return _save(connection, league, meeting, changes)


def _lock_and_read(connection: Connection, league: League, day: date) -> Meeting:
    lock_games(connection, league, day)
    return read_meeting(connection, league, day)


def _save(connection: Connection, league: League, meeting: Meeting, changes: SeatChanges) -> Seated:
    """Stores the newcomers, who are not on the roster until they have their seats, and then the seats."""
    league, stored_ids = save_roster(connection, league, changes.roster)
    save_meeting(connection, league, meeting, changes.after.with_players(stored_ids))
    return Seated(league, read_meeting(connection, league, meeting.day), changes.games)
