"""The organiser's word on results: totals from paper, and whether a game counts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from sqlalchemy import update

from scorekeeper.rules.numbers import show_number
from scorekeeper.rules.problems import Conflict, Invalid, Problem
from scorekeeper.store.amendments import amend, with_final_totals
from scorekeeper.store.games import claim_game
from scorekeeper.store.leagues.access import changing
from scorekeeper.store.leagues.meetings import claim_meeting, read_meeting, require_meeting
from scorekeeper.store.leagues.models import TableRow
from scorekeeper.store.leagues.tables import Table


class Typed(NamedTuple):
    totals: Sequence[int]  # none takes the table's totals back
    seen_version: int  # of the game, when the screen was drawn


def enter_totals(link: str, day: date, typed: Mapping[int, Typed]) -> None:
    """By table id, all or nothing. Raises Conflict for a table that changed while its totals were typed."""
    with changing(link) as (connection, league):
        tables = {table.id: table for table in require_meeting(claim_meeting(connection, league, day)).tables}
        if any(
            t not in tables or len(new.totals) not in (0, len(tables[t].seats)) for t, new in typed.items()
        ):
            raise Conflict(Problem(None, "The tables have changed since this page was opened. Check them."))
        changes = [(tables[table], new) for table, new in typed.items() if not _holds(tables[table], new)]
        if stale := [_changed(table) for table, new in changes if table.version != new.seen_version]:
            raise Conflict(*stale)
        for table, new in changes:
            stored = claim_game(connection, table.organiser_key or "")
            if new.totals:
                amend(connection, stored, with_final_totals(stored.game, new.totals))
            elif stored.game.final_totals:
                amend(connection, stored, replace(stored.game, final_totals=None))
            else:
                message = f"{table.label} was scored round by round. Open the game to correct its rounds."
                raise Invalid(Problem(f"total-{table.id}-0", message))


def set_counts(link: str, day: date, game_number: int, table_number: int, counts: bool) -> None:
    """Counts one game in the standings or leaves it out, whatever the league's setting."""
    with changing(link) as (connection, league):
        table = require_meeting(read_meeting(connection, league, day)).require_table(
            game_number, table_number
        )
        connection.execute(update(TableRow).where(TableRow.game_id == table.id).values(counts=counts))


def _holds(table: Table, typed: Typed) -> bool:
    return (table.totals if table.finished else []) == list(typed.totals)


def _changed(table: Table) -> Problem:
    state = (
        f"It now has {' to '.join(map(show_number, table.totals))}."
        if table.started
        else "Check its players."
    )
    message = f"{table.label} changed while you were typing. {state} Save again to use your totals."
    return Problem(f"total-{table.id}-0", message)
