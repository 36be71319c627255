"""Cuts a game into tables that fit the width of a page, blank or as played."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from scorekeeper.rules.game import Game
from scorekeeper.rules.numbers import show_number
from scorekeeper.rules.ruleset import Rules
from scorekeeper.rules.scoring import TOTAL, itemise
from scorekeeper.rules.sheet import TOTAL_ROW, Row, books_needed, rows

T = TypeVar("T")

BLANK_ROUNDS = 8  # on a blank sheet for play to a target, which has no set number


def _batches(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """As few as can be, and as even as can be."""
    count = -(-len(items) // most)
    size = -(-len(items) // count) if items else 1
    return [items[start : start + size] for start in range(0, len(items), size)]


@dataclass(frozen=True)
class Grid:
    """One table of a blank sheet. Under each round the sides stand side by side, as on the phone."""

    rounds: Sequence[int]
    sides: Sequence[int]


def blank_grids(game: Game, large: bool) -> list[Grid]:
    columns = 4 if large else 8
    groups = _batches(range(len(game.sides)), columns)
    rounds = range(1, (game.rules.rounds or BLANK_ROUNDS) + 1)
    return [Grid(some, sides) for some in _batches(rounds, columns // len(groups[0])) for sides in groups]


def by_round(values: Sequence[str], rounds: Sequence[int]) -> str:
    """One value for each of these rounds: said once if they are all the same."""
    if len(set(values)) == 1:
        return values[0]
    return "; ".join(f"round {number}: {value}" for number, value in zip(rounds, values, strict=True))


def worth(row: Row, rounds: Sequence[int]) -> str:
    values = [row.worth_in(number) for number in rounds]
    return values[0] if len(set(values)) == 1 else " / ".join(values)


def to_go_out(rules: Rules, rounds: Sequence[int]) -> str:
    return by_round([books_needed(rules, number) for number in rounds], rounds)


@dataclass(frozen=True)
class Column:
    """One side's round as played."""

    number: int
    items: dict[str, tuple[str, str]]  # by row: the count, if it is one, and the points
    score: str
    total: str


def played_rounds(game: Game) -> Sequence[int]:
    """Those entered, and while the game goes on, empty ones to fill the first table."""
    last = max(game.entered_rounds, default=0)
    return range(
        1, 1 + (last if game.finished else max(last, game.round or 0, min(game.rules.last_round, 4)))
    )


def played_rows(game: Game) -> list[Row]:
    entries = [record.entry for record in game.records.values() if record.entry is not None]
    on_paper = [TOTAL in entry for entry in entries]
    if entries and all(on_paper):
        return [TOTAL_ROW]
    return rows(game.rules) + [TOTAL_ROW] * any(on_paper)


def played_tables(game: Game, side: int, large: bool) -> list[Sequence[Column]]:
    """Wider figures put fewer rounds in each table."""
    columns = [_column(game, number, side) for number in played_rounds(game)]
    widest = max(
        (
            len(text)
            for column in columns
            for text in (column.total[3:], column.score[3:], *(points for _, points in column.items.values()))
        ),
        default=0,
    )
    most = (4 if widest <= 6 else 2) if large else (5 if widest <= 7 else 4)
    return _batches(columns, most)


def _column(game: Game, number: int, side: int) -> Column:
    record = game.record(number, side)
    entry = record.entry or {}
    items = {
        key: (str(entry[key]) if key in game.rules.lines else "", show_number(points))
        for key, points in itemise(game.rules, number, entry).items()
    }
    score = game.score(number, side)
    if score is None:
        return Column(number, items, "so far" if record.entry is not None else "", "")
    counted = number in game.counted_rounds
    return Column(
        number, items, show_number(score), show_number(game.total_after(number, side)) if counted else "—"
    )


def remarks(game: Game, side: int) -> list[str]:
    """What the figures alone do not say."""
    found = []
    for number in game.entered_rounds:
        record = game.record(number, side)
        if record.entry is None:
            continue
        if record.note:
            found.append(f"Round {number}: {record.note}")
        if record.partial:
            found.append(f"Round {number} is not fully scored, so it is not in the total.")
        elif game.ended_early and number not in game.counted_rounds and game.final_totals is None:
            found.append(f"Round {number} was not completed, so it is not in the total.")
    return found
