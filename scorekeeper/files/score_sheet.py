"""Cuts a game into tables that fit the width of a page, blank or as played."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import TypeVar

from scorekeeper.rules.game import Game, Side
from scorekeeper.rules.numbers import show_number
from scorekeeper.rules.ruleset import Rules
from scorekeeper.rules.scoring import TOTAL, itemise
from scorekeeper.rules.sheet import TOTAL_ROW, Row, books_needed, rows

T = TypeVar("T")

_ROUNDS_TO_A_TARGET = 8
_COLUMN_LETTERS = 7
_PAGE_HEIGHT = 704  # points between the margins of Letter, the shorter paper
_ROW_HEIGHTS = {"roomy": 33, "medium": 27, "close": 20}  # as in print.css


def _batches(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """As few as can be, and as even as can be."""
    size = ceil(len(items) / ceil(len(items) / most)) if items else 1
    return [items[start : start + size] for start in range(0, len(items), size)]


def players_of(side: Side) -> str:
    """Nothing if the side is named after them, as in “Ann & Bo”."""
    words = f" {side.name.replace(',', ' ')} "
    return "" if all(f" {player} " in words for player in side.players) else ", ".join(side.players)


def short_name(side: Side) -> str:
    """A reminder that fits one column. The whole name stands above the table."""
    name = side.name.removeprefix("The ")
    word = name if len(name) <= _COLUMN_LETTERS else name.split()[0].rstrip(",")
    return word if len(word) <= _COLUMN_LETTERS else f"{word[: _COLUMN_LETTERS - 2]}…"


@dataclass(frozen=True)
class Grid:
    """One table of a blank sheet. Under each round the sides stand side by side, as on the phone."""

    rounds: Sequence[int]
    sides: Sequence[int]


def blank_grids(game: Game, large: bool) -> list[Grid]:
    columns = 4 if large else 8
    groups = _batches(range(len(game.sides)), columns)
    rounds = range(1, _blank_rounds(game) + 1)
    return [Grid(some, sides) for some in _batches(rounds, columns // len(groups[0])) for sides in groups]


def _blank_rounds(game: Game) -> int:
    """Play to a target has no set number: enough for most games, and for every value that the rules list."""
    rules = game.rules
    lists = [values for line in rules.lines.values() for values in (line.points, line.to_go_out)]
    listed = max(map(len, [rules.minimum_meld or (), *lists]))
    return rules.rounds or max(_ROUNDS_TO_A_TARGET, listed, game.round or 0)


def row_spacing(game: Game, title: str, qr: bool, large: bool) -> str:
    """The roomiest rows with which the first grid should still fit under the heading and the names.

    This is an estimate from counts of letters. Where it is too hopeful, the table moves whole to a new page.
    """
    line, letters = (22, 50) if large else (14, 85)
    heading = max(30 * ceil(len(title or " ") / (26 if qr else 36)) + line + 16, 92 if qr else 0)
    names = sum(
        (line + 2) * ceil((len(side.name + players_of(side)) + 6) / letters) if side.name else line / 2 + 7
        for side in game.sides
    )
    rounds = blank_grids(game, large)[0].rounds
    below = 1 + ceil(len(to_go_out(game.rules, rounds)) / letters) + bool(game.rules.minimum_meld_by_score)
    grid = _PAGE_HEIGHT - 4 * (line + 3) - below * line - 20
    labels = [ceil(len(f"{row.label} {worth(row, rounds)}") / 25) for row in rows(game.rules)] + [1] * 3

    def needed(row_height: int) -> int:
        return sum(max(row_height, lines * line + 4) for lines in labels)

    for name, row_height in _ROW_HEIGHTS.items():
        if needed(row_height) <= grid - heading - names:
            return name
    return "close" if needed(_ROW_HEIGHTS["close"]) <= grid else "overlong"


def worth(row: Row, rounds: Sequence[int]) -> str:
    values = [row.worth_in(number) for number in rounds]
    return values[0] if len(set(values)) == 1 else " / ".join(values)


def to_go_out(rules: Rules, rounds: Sequence[int]) -> str:
    needed = {number: books_needed(rules, number) for number in rounds}
    if len(set(needed.values())) == 1:
        return needed[rounds[0]]
    return "; ".join(f"{books} in round {number}" for number, books in needed.items())


@dataclass(frozen=True)
class Column:
    """One side's round as played."""

    number: int
    cells: dict[str, str]  # by row: the points, after the count if there is one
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
    """In large print, wider figures put fewer rounds in each table."""
    columns = [_column(game, number, side) for number in played_rounds(game)]
    wide = any(
        max(len(column.score), len(column.total)) > len("123,456")
        or any(len(cell) > len("(2) 1,400") for cell in column.cells.values())
        for column in columns
    )
    return _batches(columns, 2 if large and wide else 4)


def cells(row: Row, columns: Sequence[Column]) -> list[str]:
    return [column.cells.get(row.key, "") for column in columns]


def _column(game: Game, number: int, side: int) -> Column:
    record = game.record(number, side)
    entry = record.entry or {}
    items = {
        key: f"({entry[key]}) {show_number(points)}" if key in game.rules.lines else show_number(points)
        for key, points in itemise(game.rules, number, entry).items()
    }
    score = game.score(number, side)
    if score is None:
        return Column(number, items, "so far" if record.entry is not None else "", "")
    counted = number in game.counted_rounds
    return Column(
        number, items, show_number(score), show_number(game.total_after(number, side)) if counted else "—"
    )


def remarks(game: Game, side: int, columns: Sequence[Column]) -> list[str]:
    """What the figures of one table do not say."""
    found = []
    for number in (column.number for column in columns):
        record = game.record(number, side)
        if record.entry is None:
            continue
        if record.note:
            found.append(f"Round {number}: {record.note}")
        if record.partial:
            found.append(f"Round {number} is not fully scored, so it is not in the total")
        elif game.ended_early and number not in game.counted_rounds and game.final_totals is None:
            found.append(f"Round {number} was not completed, so it is not in the total")
    return found
