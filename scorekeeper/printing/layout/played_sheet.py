"""Lays out a game's sheet as played: a table for each side, with its rounds across."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.printing.layout.page import HEIGHT, WIDTH, batches, text_height, text_width, type_size
from scorekeeper.rules import sheet
from scorekeeper.rules.game import Game
from scorekeeper.rules.house_rules.switch import rules_for_next_game
from scorekeeper.rules.ruleset import Rules, nth
from scorekeeper.rules.scoring import TOTAL, WENT_OUT, Entry, itemise
from scorekeeper.text.numbers import format_number

_MOST_ACROSS = 5
_PAGES_IN_A_PART = 6
_ROOMY_PADDING = 5  # points more for each row, as in print.css
_COLUMN_WIDTHS = {1: 0.26, 2: 0.26, 3: 0.22, 4: 0.17, 5: 0.148}  # by rounds across, as in print.css


@dataclass(frozen=True)
class PlayedTable:
    side: int
    rounds: Sequence[int]
    lines: list[tuple[str, list[str]]]  # each one's label, and a cell for each round
    scores: list[str]
    totals: list[str]
    remarks: list[str]  # what the figures do not say
    height: float  # an estimate

    @property
    def stays_whole(self) -> bool:
        """Whether the table is short enough to keep on one page.

        Moving a tall one to the next page would leave much of this one empty.
        """
        return self.height < HEIGHT / 3


def played_tables(game: Game, large: bool) -> list[PlayedTable]:
    size, rounds, sides = type_size(large), _rounds(game), range(len(game.sides))
    unsplit_tables = [_table(game, side, rounds, size) for side in sides]
    across = _rounds_across(unsplit_tables, size)
    tables = []
    for side in sides:
        for batch in batches(rounds, across):
            tables.append(_table(game, side, batch, size))
    return tables


def split_into_parts(tables: list[PlayedTable], large: bool) -> list[list[PlayedTable]]:
    """Splits the tables into parts of a few pages each.

    Rendering a long sheet at once takes hundreds of megabytes.
    """
    parts: list[list[PlayedTable]] = [[]]
    height = 0.0
    for table in tables:
        if height > _PAGES_IN_A_PART * HEIGHT:
            parts.append([])
            height = 0
        parts[-1].append(table)
        height += table.height + text_height(" ".join(table.remarks), type_size(large), WIDTH)
    return parts


def has_room_to_spare(game: Game, tables: list[PlayedTable], large: bool) -> bool:
    """Whether the sheet is still one page with its rows set further apart."""
    size = type_size(large)
    height = 10.0 * size  # the heading and the result
    for side in game.sides:
        # Each name stands over its tables, and again in the result or the list of totals.
        height += 2 * text_height(" ".join([side.name, *side.players]), 1.3 * size, WIDTH)
    for table in tables:
        height += table.height + (len(table.lines) + 4) * _ROOMY_PADDING
        height += sum(text_height(remark, size, WIDTH) for remark in table.remarks)
    return height < HEIGHT


def _rounds(game: Game) -> Sequence[int]:
    """Returns the rounds to print: those entered and, while the game goes on, enough to fill one table."""
    last = max(game.entered_rounds, default=0)
    if game.round:
        last = max(last, min(game.rules.last_round, _MOST_ACROSS))
    return range(1, last + 1)


def _rounds_across(tables: list[PlayedTable], size: int) -> int:
    """Returns how many rounds fit across a table with the widest figure.

    Only large print ever has fewer than the most.
    """
    widest = 0.0
    for table in tables:
        figures = table.scores + table.totals
        for _label, cells in table.lines:
            for cell in cells:
                figures += cell.replace(" ×", "×").split(" + ")  # spaces are narrow, and a sum may wrap
        for figure in figures:
            widest = max(widest, text_width(figure, size))
    across = _MOST_ACROSS
    while across > 2 and widest + 5 > _COLUMN_WIDTHS[across] * WIDTH:
        across -= 1
    return across


def _table(game: Game, side: int, rounds: Sequence[int], size: int) -> PlayedTable:
    entries = [game.record(number, side).entry or {} for number in rounds]
    always_shown = set()
    if not game.finished and not all(map(game.is_complete, rounds)):
        # The rounds to come may be entered with a pencil, so the lines still empty are kept for them.
        always_shown = {row.key for row in sheet.rows(rules_for_next_game(game.rules))}
    lines = []
    for key, row in sheet.rows_by_key(game.rules).items():
        cells = [_cell(game.rules, number, entry, key) for number, entry in zip(rounds, entries, strict=True)]
        if any(cells) or key in always_shown:
            lines.append((row.label, cells))

    scores, totals = [], []
    for number in rounds:
        score = game.score(number, side)
        if score is None:
            scores.append("so far" if game.record(number, side).partial else "")
            totals.append("")
        elif number in game.counted_rounds:
            scores.append(format_number(score))
            totals.append(format_number(game.total_after(number, side)))
        else:
            scores.append(format_number(score))
            totals.append("—")

    label_width = WIDTH * (1 - len(rounds) * _COLUMN_WIDTHS.get(len(rounds), 0))
    height = sum(text_height(label, size, label_width) + 2 for label, _ in lines) + 4 * 1.4 * size
    return PlayedTable(side, rounds, lines, scores, totals, _remarks(game, side, rounds), height)


def _cell(rules: Rules, number: int, entry: Entry, key: str) -> str:
    """Words one cell, as points or as a count and what each is worth: “3 × 700”, “7 × 100 + 300”."""
    count = entry.get(key, 0)
    if not count:
        return "0" if key == TOTAL and key in entry else ""
    points = itemise(rules, number, entry)[key]
    line = rules.lines.get(key)
    if not line or key == WENT_OUT:
        return format_number(points)
    if line.without and not entry.get(line.without.line):
        each = line.without.points
    else:
        each = nth(line.points, number)
    product = f"{count} × {format_number(each)}"
    extra = points - count * each
    return f"{product} + {format_number(extra)}" if extra else product


def _remarks(game: Game, side: int, rounds: Sequence[int]) -> list[str]:
    remarks = []
    for number in rounds:
        record = game.record(number, side)
        if record.entry is None:
            continue
        if record.note:
            remarks.append(f"Round {number}: {record.note}")
        if record.partial:
            remarks.append(f"Round {number} is not fully scored, so it is not in the total")
        elif game.ended_early and number not in game.counted_rounds and game.final_totals is None:
            remarks.append(f"Round {number} was not completed, so it is not in the total")
    return remarks
