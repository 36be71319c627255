"""Stores the organiser's changes to a meeting. Each loads it, calls the league's rule, and saves."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date

from sqlalchemy import update

from scorekeeper.errors import Conflict, Problem
from scorekeeper.league.meetings import tables
from scorekeeper.league.meetings.clock import Clock
from scorekeeper.league.meetings.meeting import Meeting, Seats, Table
from scorekeeper.league.meetings.paper_totals import TypedTotals, cannot_clear_totals_error, changed_totals
from scorekeeper.league.meetings.sit_outs import add_sit_out, take_back_sit_out
from scorekeeper.league.meetings.stand_ins import stand_in
from scorekeeper.league.meetings.swaps import swap
from scorekeeper.league.meetings.tables import forfeit
from scorekeeper.league.roster import add_names
from scorekeeper.league.seating.next_game import Plan, with_plan
from scorekeeper.league.seating.seat_games import cancel_from
from scorekeeper.store.games.amendments import amend, with_final_totals
from scorekeeper.store.games.game import lock_game
from scorekeeper.store.leagues.meetings.read import read_meeting
from scorekeeper.store.leagues.meetings.save import save_meeting, writing_meeting
from scorekeeper.store.leagues.models import TableRow
from scorekeeper.store.leagues.save_roster import save_roster
from scorekeeper.text.dates import check_date, format_date
from scorekeeper.text.names import parse_name


def swap_players(
    key: str, day: date, game_number: int, players: tuple[int, int], seen: Sequence[int]
) -> None:
    with writing_meeting(key, day) as (connection, league, meeting):
        changed = swap(meeting, league.roster, league.partners, game_number, players, seen)
        save_meeting(connection, league, meeting, changed)


def bring_stand_in(
    key: str, day: date, first_game: int, absentee: int, guest: str, guest_scores: bool
) -> list[int]:
    """Puts a guest in for an absentee from `first_game` on. Returns the numbers of the games that changed.

    A guest who gets the score joins the roster.
    """
    guest = parse_name(guest, "guest")
    with writing_meeting(key, day) as (connection, league, meeting):
        if guest_scores:
            league, _ = save_roster(connection, league, add_names(league.roster, [guest]))
        changed, games = stand_in(meeting, league.roster, first_game, absentee, guest, guest_scores)
        save_meeting(connection, league, meeting, changed)
        return games


def set_sitting_out(key: str, day: date, game_number: int, players: Sequence[int], sat_out: bool) -> None:
    """Adds or takes back these players' sit-out in one game. Raises Conflict, Invalid or NotFound."""
    with writing_meeting(key, day) as (connection, league, meeting):
        meeting.require_game(game_number)
        if sat_out:
            changed = add_sit_out(meeting, league.roster, game_number, players)
        else:
            changed = take_back_sit_out(meeting, game_number, players)
        save_meeting(connection, league, meeting, changed)


def set_table(key: str, day: date, table: Table, seen: Seats) -> None:
    with writing_meeting(key, day) as (connection, league, meeting):
        save_meeting(connection, league, meeting, tables.set_table(meeting, league.roster, table, seen))


def remove_table(key: str, day: date, game_number: int | None, table_number: int, seen: Seats) -> Meeting:
    """Removes a table, and returns the meeting that is left. One with no tables is no longer stored."""
    with writing_meeting(key, day) as (connection, league, meeting):
        changed = tables.remove_table(meeting, game_number, table_number, seen)
        save_meeting(connection, league, meeting, changed)
        return changed


def set_forfeit(
    key: str, day: date, game_number: int | None, table_number: int, sides: Collection[int], seen: Seats
) -> None:
    with writing_meeting(key, day) as (connection, league, meeting):
        save_meeting(connection, league, meeting, forfeit(meeting, game_number, table_number, sides, seen))


def change_clock(
    key: str, day: date, game_number: int, change: Callable[[Clock | None], Clock | None]
) -> None:
    """Replaces a game's clock with `change(clock)`, where None is no clock. Raises NotFound."""
    with writing_meeting(key, day) as (connection, league, meeting):
        meeting.require_game(game_number)
        changed = meeting.with_clock(game_number, change(meeting.clocks.get(game_number)))
        save_meeting(connection, league, meeting, changed)


def cancel_games(key: str, day: date, first_game: int) -> Meeting:
    """Removes the games from `first_game` on, and returns the meeting that is left.

    One with no tables is no longer stored.
    """
    with writing_meeting(key, day) as (connection, league, meeting):
        changed = cancel_from(meeting, first_game)
        save_meeting(connection, league, meeting, changed)
        return changed


def set_plan(key: str, day: date, plan: Plan) -> None:
    with writing_meeting(key, day) as (connection, league, meeting):
        save_meeting(connection, league, meeting, with_plan(meeting, plan))


def set_locked(key: str, day: date, locked: bool) -> Meeting:
    with writing_meeting(key, day) as (connection, league, meeting):
        changed = replace(meeting, locked=locked)
        save_meeting(connection, league, meeting, changed)
        return changed


def move_meeting(key: str, day: date, new_day: date) -> None:
    with writing_meeting(key, day) as (connection, league, meeting):
        if check_date(new_day) != day and read_meeting(connection, league, new_day).tables:
            raise Conflict(Problem("date", f"There is a meeting on {format_date(new_day)} already."))
        save_meeting(connection, league, meeting, meeting.moved_to(new_day))


def enter_totals(key: str, day: date, typed: Mapping[int, TypedTotals]) -> Meeting:
    """Stores totals from paper, given by table id, all or nothing.

    Returns the meeting as it then stands. Raises Conflict or Invalid.
    """
    with writing_meeting(key, day) as (connection, league, meeting):
        for table, totals in changed_totals(meeting, typed):
            stored = lock_game(connection, table.organiser_key or "")
            if totals:
                amend(connection, stored, with_final_totals(stored.game, totals))
            elif stored.game.final_totals:
                amend(connection, stored, replace(stored.game, final_totals=None))
            else:
                raise cannot_clear_totals_error(table)
        return read_meeting(connection, league, day)


def set_counts(
    key: str, day: date, game_number: int | None, table_number: int, counts: bool, seen: Seats
) -> None:
    """Counts one game in the standings or leaves it out, whatever the league's setting."""
    with writing_meeting(key, day) as (connection, _, meeting):
        table = meeting.require_table(game_number, table_number, seen)
        if counts and table.finished and not table.has_result:
            raise Conflict("This game was ended before any round was complete, so it has no result to count.")
        connection.execute(update(TableRow).where(TableRow.game_id == table.id).values(counts=counts))
