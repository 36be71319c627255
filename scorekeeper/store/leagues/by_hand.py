"""The organiser's own changes to the seating: swaps, and tables set up by hand."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from sqlalchemy import Connection

from scorekeeper.rules.game import MAX_PLAYERS, MAX_SIDES, MIN_SIDES
from scorekeeper.rules.names import name_key
from scorekeeper.rules.problems import Conflict, Invalid, Missing, Problem
from scorekeeper.store.leagues.access import League, changing
from scorekeeper.store.leagues.meetings import (
    Meeting,
    claim_meeting,
    drop_meeting,
    require_meeting,
    require_unlocked,
    update_meeting,
)
from scorekeeper.store.leagues.seating import LAST_GAME
from scorekeeper.store.leagues.tables import (
    Seats,
    Table,
    drop_tables,
    replace_table,
    with_players,
    write_tables,
)

_STALE = Problem(None, "The seating has changed since this page was opened. Check it, and try again.")


def swap_players(link: str, day: date, game_number: int, one: int, other: int, seen: Sequence[int]) -> None:
    """In one game. `seen` is who sat where on the screen, so that a second tap cannot swap them back."""
    with changing(link) as (connection, league):
        meeting = require_meeting(claim_meeting(connection, league, day))
        present = meeting.present(game_number)
        if one == other or not {one, other}.issubset(present):
            raise Invalid(Problem("other", "Choose two different players from this game."))
        swaps = {one: other, other: one}
        if league.fixed_pairs:
            first, second = (_side_of(league, meeting, game_number, player) for player in (one, other))
            if len(first) != len(second) or set(first) == set(second):
                raise Invalid(Problem("other", "Choose two different pairs."))
            swaps = dict(zip((*first, *second), (*second, *first), strict=True))
        if present == [swaps.get(player, player) for player in seen]:
            return
        if present != list(seen):
            raise Conflict(_STALE)
        tables = [table for table in meeting.games[game_number] if not swaps.keys().isdisjoint(table.players)]
        if started := [table for table in tables if table.started]:
            raise Conflict(
                Problem(None, f"{started[0].label} has started, so its players cannot be swapped.")
            )
        stand_ins = meeting.stand_ins(game_number)
        write_tables(connection, league, [with_players(table, swaps, stand_ins) for table in tables])
        out = [swaps.get(player, player) for player in meeting.out_of(game_number)]
        update_meeting(connection, meeting.id, sitting_out={**meeting.sitting_out, game_number: out})


def set_table(link: str, day: date, game_number: int, table_number: int, seats: Seats, seen: Seats) -> None:
    """Sets up a table, or corrects who played at one. `seen` is who was there on the organiser's screen."""
    with changing(link) as (connection, league):
        meeting = require_meeting(claim_meeting(connection, league, day))
        old = meeting.table(game_number, table_number)
        if old and old.seats == seats:
            return
        if (old.seats if old else ()) != seen:
            raise Conflict(_STALE)
        stand_ins = meeting.stand_ins(game_number)
        exchanged = _exchanged(meeting, old, seats) if old and old.started else {}
        after = replace(meeting, tables=[exchanged.get(table.id, table) for table in meeting.tables])
        _check_seats(league, after, game_number, seats, old)
        update_meeting(connection, meeting.id, standing_in={**meeting.standing_in, game_number: stand_ins})
        if old and len(seats) == len(old.seats):
            changed = with_players(replace(old, seats=seats), {}, stand_ins)
            write_tables(connection, league, [changed, *exchanged.values()])
        elif old and old.started:
            raise Conflict(
                Problem(None, f"This game has scores for {len(old.seats)} sides, so it keeps that many.")
            )
        else:
            require_unlocked(meeting)
            if not (1 <= game_number <= min(meeting.last_game + 1, LAST_GAME) and table_number >= 1):
                raise Missing(Problem(None, "This meeting has no such game."))
            replace_table(
                connection, league, old, meeting.placing(game_number, table_number, seats, stand_ins)
            )
        _sit_out(connection, meeting, old, game_number, [player for side in seats for player in side])


def remove_table(link: str, day: date, game_number: int, table_number: int) -> bool:
    """Only one that has not started. Returns whether the meeting is left."""
    with changing(link) as (connection, league):
        meeting = require_meeting(claim_meeting(connection, league, day))
        if not (table := meeting.table(game_number, table_number)):
            return True
        if table.started:
            raise Conflict(
                Problem(None, "This game has scores. You can leave it out of the standings instead.")
            )
        drop_tables(connection, [table])
        if len(meeting.tables) == 1:
            drop_meeting(connection, meeting)
        elif len(meeting.games[game_number]) == 1:
            update_meeting(connection, meeting.id, sitting_out={**meeting.sitting_out, game_number: []})
        else:
            _sit_out(connection, meeting, table, game_number, [])
        return len(meeting.tables) > 1


def _side_of(league: League, meeting: Meeting, game_number: int, player: int) -> Sequence[int]:
    sides = [side for table in meeting.games[game_number] for side in table.seats if player in side]
    pair = (player, league.players[player].partner_id)
    return sides[0] if sides else [other for other in meeting.out_of(game_number) if other in pair]


def _exchanged(meeting: Meeting, old: Table, seats: Seats) -> dict[int, Table]:
    """By id, the other tables with scores that a player is taken from, each with the player replaced."""
    staying = {player for side in seats for player in side}
    instead = {
        new: was
        for before, after in zip(old.seats, seats, strict=False)
        for was, new in zip(before, after, strict=False)
        if was not in staying and new not in old.players
    }
    return {
        table.id: with_players(table, instead, meeting.stand_ins(old.game_number))
        for table in meeting.games[old.game_number]
        if old.game_number and table.started and not instead.keys().isdisjoint(table.players)
    }


def _check_seats(league: League, meeting: Meeting, game_number: int, seats: Seats, old: Table | None) -> None:
    if not MIN_SIDES <= len(seats) <= MAX_SIDES or not all(1 <= len(side) <= MAX_PLAYERS for side in seats):
        raise Invalid(Problem(None, f"A table has {MIN_SIDES} to {MAX_SIDES} sides, each with a player."))
    times = Counter(league.player(player) for side in seats for player in side)
    problems = [
        Problem(None, f"{player.name} is at this table twice.") for player, n in times.items() if n > 1
    ]
    # Imported games without a number were played at any time of the day, so they cannot clash.
    others = [table for table in meeting.games.get(game_number, ()) if game_number and table is not old]
    problems += [
        Problem(None, f"{player.name} is at table {table.table_number} in this game. Take them off it first.")
        for player in times
        for table in others
        if player.id in table.players and not (old and player.id in old.players)
    ]
    guests = set(map(name_key, meeting.stand_ins(game_number).values()))
    problems += [
        Problem(None, f"{player.name} is standing in for someone in this game.")
        for player in times
        if name_key(player.name) in guests
    ]
    if problems:
        raise Invalid(*problems)


def _sit_out(
    connection: Connection, meeting: Meeting, old: Table | None, game_number: int, seated: Sequence[int]
) -> None:
    """Whoever lost a seat in a game still to play sits out, and whoever took one no longer does."""
    freed = old.players if old and game_number and not old.started else []
    out = [player for player in (*meeting.out_of(game_number), *freed) if player not in seated]
    update_meeting(connection, meeting.id, sitting_out={**meeting.sitting_out, game_number: out})
