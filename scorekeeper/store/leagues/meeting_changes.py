"""Stores the organiser's changes to a meeting. Each loads it, calls the league's rule, and saves."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from datetime import date

from scorekeeper.league import by_hand
from scorekeeper.league.clock import Clock
from scorekeeper.league.days import check_day, spell_date
from scorekeeper.league.forfeits import forfeit
from scorekeeper.league.meeting import Meeting, Seats, Table
from scorekeeper.league.roster import add_names
from scorekeeper.league.sign_in import cancel_from
from scorekeeper.league.sit_outs import add_sit_out, take_back_sit_out
from scorekeeper.league.stand_ins import stand_in
from scorekeeper.league.swaps import swap
from scorekeeper.refusals import Conflict, Problem
from scorekeeper.rules.names import read_name
from scorekeeper.store.leagues.meetings import read_meeting
from scorekeeper.store.leagues.saving import changing_meeting, save_meeting, save_roster


def swap_players(
    key: str, day: date, game_number: int, players: tuple[int, int], seen: Sequence[int]
) -> None:
    with changing_meeting(key, day) as (connection, league, meeting):
        changed = swap(meeting, league.roster, league.partners, game_number, players, seen)
        save_meeting(connection, league, meeting, changed)


def bring_stand_in(
    key: str, day: date, first_game: int, absentee: int, guest: str, guest_scores: bool
) -> list[int]:
    """Returns the numbers of the games that changed. A guest who gets the score joins the roster."""
    guest = read_name(guest, "guest")
    with changing_meeting(key, day) as (connection, league, meeting):
        if guest_scores:
            league, _ = save_roster(connection, league, add_names(league.roster, [guest]))
        changed, games = stand_in(meeting, league.roster, first_game, absentee, guest, guest_scores)
        save_meeting(connection, league, meeting, changed)
        return games


def set_sitting_out(key: str, day: date, game_number: int, players: Sequence[int], sat_out: bool) -> None:
    """Raises Conflict, Invalid or Missing."""
    with changing_meeting(key, day) as (connection, league, meeting):
        meeting.require_game(game_number)
        if sat_out:
            changed = add_sit_out(meeting, league.roster, game_number, players)
        else:
            changed = take_back_sit_out(meeting, game_number, players)
        save_meeting(connection, league, meeting, changed)


def set_table(key: str, day: date, table: Table, seen: Seats) -> None:
    with changing_meeting(key, day) as (connection, league, meeting):
        save_meeting(connection, league, meeting, by_hand.set_table(meeting, league.roster, table, seen))


def remove_table(key: str, day: date, game_number: int | None, table_number: int, seen: Seats) -> Meeting:
    """Returns what is left, which is no longer stored if it has no tables."""
    with changing_meeting(key, day) as (connection, league, meeting):
        changed = by_hand.remove_table(meeting, game_number, table_number, seen)
        save_meeting(connection, league, meeting, changed)
        return changed


def set_forfeit(
    key: str, day: date, game_number: int | None, table_number: int, sides: Collection[int], seen: Seats
) -> None:
    with changing_meeting(key, day) as (connection, league, meeting):
        save_meeting(connection, league, meeting, forfeit(meeting, game_number, table_number, sides, seen))


def change_clock(
    key: str, day: date, game_number: int, change: Callable[[Clock | None], Clock | None]
) -> None:
    """`change` is given the game's clock, if it has one. Raises Missing."""
    with changing_meeting(key, day) as (connection, league, meeting):
        meeting.require_game(game_number)
        changed = meeting.with_clock(game_number, change(meeting.clocks.get(game_number)))
        save_meeting(connection, league, meeting, changed)


def cancel_games(key: str, day: date, first_game: int) -> Meeting:
    """Returns what is left, which is no longer stored if it has no tables."""
    with changing_meeting(key, day) as (connection, league, meeting):
        changed = cancel_from(meeting, first_game)
        save_meeting(connection, league, meeting, changed)
        return changed


def set_locked(key: str, day: date, locked: bool) -> Meeting:
    with changing_meeting(key, day) as (connection, league, meeting):
        changed = replace(meeting, locked=locked)
        save_meeting(connection, league, meeting, changed)
        return changed


def move_meeting(key: str, day: date, new_day: date) -> None:
    with changing_meeting(key, day) as (connection, league, meeting):
        if check_day(new_day) != day and read_meeting(connection, league, new_day).tables:
            raise Conflict(Problem("date", f"There is a meeting on {spell_date(new_day)} already."))
        save_meeting(connection, league, meeting, meeting.moved_to(new_day))
