"""Stores the organiser's word on results: totals from paper, and whether a game counts."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from sqlalchemy import update

from scorekeeper.league.meeting import Meeting, Seats
from scorekeeper.league.totals import TypedTotals, rounds_cannot_be_emptied, tables_to_total
from scorekeeper.refusals import Conflict
from scorekeeper.store.amendments import amend, with_final_totals
from scorekeeper.store.games import claim_game
from scorekeeper.store.leagues.meetings import read_meeting
from scorekeeper.store.leagues.models import TableRow
from scorekeeper.store.leagues.saving import changing_meeting


def enter_totals(key: str, day: date, typed: Mapping[int, TypedTotals]) -> Meeting:
    """By table id, all or nothing. Returns the meeting as it then stands. Raises Conflict or Invalid."""
    with changing_meeting(key, day) as (connection, league, meeting):
        for table, totals in tables_to_total(meeting, typed):
            stored = claim_game(connection, table.organiser_key or "")
            if totals:
                amend(connection, stored, with_final_totals(stored.game, totals))
            elif stored.game.final_totals:
                amend(connection, stored, replace(stored.game, final_totals=None))
            else:
                raise rounds_cannot_be_emptied(table)
        return read_meeting(connection, league, day)


def set_counts(
    key: str, day: date, game_number: int | None, table_number: int, counts: bool, seen: Seats
) -> None:
    """Counts one game in the standings or leaves it out, whatever the league's setting."""
    with changing_meeting(key, day) as (connection, _, meeting):
        table = meeting.require_table(game_number, table_number, seen)
        if counts and table.finished and not table.has_result:
            raise Conflict("This game was ended before any round was complete, so it has no result to count.")
        connection.execute(update(TableRow).where(TableRow.game_id == table.id).values(counts=counts))
