"""Checks the final totals that the organiser types from the tables' paper sheets."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.errors import Conflict, Invalid, Problem
from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.rules.ruleset import MAX_TOTAL, Rules
from scorekeeper.text.numbers import format_number, parse_number

TABLES_CHANGED = "The tables have changed since this page was opened. Check them."

_ARITHMETIC = re.compile(r"[0-9]\s*[-+−–]")  # a digit, then a plus or a minus
_HUGE_ROUND = 10_000  # more than nearly any side scores in one
_HUGE_LEAD = 5  # times the best other total, which is what a digit too many looks like


class TypedTotals(NamedTuple):
    totals: Sequence[int]  # empty to clear the table's totals
    seen_version: int  # of the game, when the screen was drawn


@dataclass(frozen=True)
class TableProblem(Problem):
    table_id: int | None = None
    version: int | None = None  # of the table as the message describes it, if it changed meanwhile


def changed_totals(meeting: Meeting, typed: Mapping[int, TypedTotals]) -> list[tuple[Table, Sequence[int]]]:
    """Returns each table whose totals differ from those typed for its id, with the new totals.

    Raises Conflict for a table that changed while its totals were typed, and Invalid.
    """
    tables = {table.id: table for table in meeting.tables}
    changes, stale = [], []
    for table_id, (totals, seen_version) in typed.items():
        table = tables.get(table_id)
        if not table or len(totals) not in (0, len(table.seats)):
            raise Conflict(TABLES_CHANGED)
        if list(totals) == final_totals(table):
            continue
        if table.forfeited:
            raise Conflict(f"{table.label} was forfeited. To give it totals, take the forfeit back first.")
        changes.append((table, totals))
        if table.version != seen_version:
            stale.append(_stale_table_problem(table))
    if stale:
        raise Conflict(*stale)
    return changes


def final_totals(table: Table) -> list[int]:
    """Returns the table's totals, or an empty list while it has no result."""
    return list(table.totals) if table.has_result else []


def parse_total(text: str) -> int | None:
    total = parse_number(text)
    if total is None or abs(total) > MAX_TOTAL:
        return None
    return total


def unreadable_total_message(text: str) -> str:
    if not text:
        return "Enter this total too."
    return f"“{text[:40]}” is not a total. Enter one such as 7,250."


def questions_about_totals(rules: Rules, texts: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yields the index of each typed total that may be a slip, with what to ask. Empty ones are skipped."""
    totals = {index: total for index, total in enumerate(map(parse_total, texts)) if total is not None}
    unlikely = unlikely_sides(rules, list(totals.values()))
    for side, (index, total) in enumerate(totals.items()):
        value = format_number(total)
        if _ARITHMETIC.search(texts[index]):
            message = f"“{texts[index]}” comes to {value}. Each total has a box of its own."
            yield index, f"{message} If you mean {value}, save again."
        elif side in unlikely:
            yield index, f"{value} is unusually large. If it is right, save again."


def unlikely_sides(rules: Rules, totals: Sequence[int]) -> list[int]:
    """Returns the sides whose total is more likely a typing mistake than a score."""
    if rules.target_score:
        max_likely = rules.target_score + 2 * _HUGE_ROUND
    else:
        max_likely = rules.last_round * _HUGE_ROUND
    sides = []
    for side, total in enumerate(totals):
        others = [abs(other) for index, other in enumerate(totals) if index != side]
        best_other = max(others, default=max_likely)
        if abs(total) > max_likely or abs(total) > max(_HUGE_LEAD * best_other, 2 * _HUGE_ROUND):
            sides.append(side)
    return sides


def cannot_clear_totals_error(table: Table) -> Invalid:
    """Returns the error for clearing the totals of a game that was scored round by round."""
    message = f"{table.label} was scored round by round. Open the game to correct its rounds."
    return Invalid(TableProblem(None, message, table_id=table.id))


def _stale_table_problem(table: Table) -> TableProblem:
    state = "Check its players."
    if table.started:
        state = f"It now has {' to '.join(map(format_number, table.totals))}."
    message = f"{table.label} changed while you were typing. {state} Save again to use your totals."
    return TableProblem(None, message, table_id=table.id, version=table.version)
