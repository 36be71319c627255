"""Lays out a game's sheet as played. Heights are in points, and follow static/css/paper/played-sheet.css."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

from scorekeeper.printing.layout.game_story import (
    Highlight,
    News,
    complete_rounds,
    highlights,
    news,
    sole_leader,
    totals_after,
)
from scorekeeper.printing.layout.grids import MOST_COLUMNS, Grid, split_into_grids
from scorekeeper.printing.layout.page import HEIGHT, WIDTH, line_count, text_height
from scorekeeper.printing.layout.race_chart import RaceChart, race_chart
from scorekeeper.rules import sheet
from scorekeeper.rules.game import Game
from scorekeeper.rules.house_rules.switch import rules_for_next_game
from scorekeeper.rules.ruleset import nth
from scorekeeper.rules.scoring import TOTAL, WENT_OUT, itemise
from scorekeeper.rules.sides import players_besides_name
from scorekeeper.text.numbers import format_number

_ROUNDS_TO_COME = 4
_CELLS_IN_A_PART = 500
_TEXT_LINE = 13.2
_LEAST_CHART, _USUAL_CHART, _MOST_CHART = 100, 190, 230
_STORY_HEADING = 32
_KEY_HEIGHT = 17
_MOST_PADDING = 5


class Cell(NamedTuple):
    figure: str = ""  # the points; empty if nothing is entered
    working: str = ""  # “3 × 700”, or “7 × 100 + 300”
    is_ahead: bool = False


class Row(NamedTuple):
    key: str
    label: str
    cells: list[Cell]

    @property
    def has_products(self) -> bool:
        return any(cell.working for cell in self.cells)


@dataclass(frozen=True)
class PlayedTable:
    grid: Grid
    rows: list[Row]
    scores: list[Cell]
    totals: list[Cell]
    remarks: list[tuple[int, int, str]]  # the round, the side, and what the figures do not say


@dataclass(frozen=True)
class PlayedSheet:
    news: News
    cards_across: int
    parts: list[list[PlayedTable]]  # a few pages each: a long sheet at once takes hundreds of megabytes
    is_dense: bool  # the figures need smaller type, and some of the labels' room
    chart: RaceChart | None
    highlights: list[Highlight]
    story_first: bool = True  # the chart and highlights keep to the first page, ahead of tables that run on
    shows_products: bool = True  # under their workings
    padding: int = 1  # above and below each row


def played_sheet(game: Game, above: str, large: bool) -> PlayedSheet:
    """Lays out the sheet, under a line of text `above` its headline."""
    widest = _widest_figure(game)
    if large:
        most_columns = int(0.66 * WIDTH // (18 * widest + 6))
    else:
        most_columns = min(MOST_COLUMNS, int(0.81 * WIDTH // (11 * widest + 2.5)))
    tables = [_table(game, grid) for grid in split_into_grids(game, _rounds(game), most_columns, large)]
    columns = max((len(table.scores) for table in tables), default=0)
    is_dense = not large and (columns > 8 or columns * (12 * widest + 5) > 0.77 * WIDTH)

    # A game in play keeps its room for the rounds to come.
    has_story = game.finished and len(game.counted_rounds) > 1 and not game.unopposed
    chart = race_chart(game, _USUAL_CHART, large) if has_story else None
    story = highlights(game) if has_story else []
    cards_across = 2 if large or len(game.sides) in (2, 4) else 3
    if len(game.sides) <= 2 and not tables:
        cards_across = 1
    layout = PlayedSheet(news(game), cards_across, _split_into_parts(tables), is_dense, chart, story)
    if large or not tables:
        return layout
    spare = HEIGHT - _head_height(game, above, layout) - _KEY_HEIGHT
    spare -= sum(_table_height(game, table, is_dense) for table in tables)
    spare -= sum(_legend_height(game, table.grid) for table in tables[1:])
    return _fill_one_page(game, layout, tables, spare)


def _fill_one_page(game: Game, layout: PlayedSheet, tables: list[PlayedTable], spare: float) -> PlayedSheet:
    """Shares out a page's spare room: to the story, then to products, then to taller rows and chart."""
    story = list(layout.highlights)
    story_height = 0.0
    if layout.chart:
        spare -= _STORY_HEADING
        while len(story) > 1 and _story_height(story) > spare:
            story.pop()
        story_height = _story_height(story)
        spare -= story_height
    if spare < -2 * _TEXT_LINE:  # the estimates are cautious, but not by this much
        return layout

    rows = [row for table in tables for row in table.rows]
    product_height = _TEXT_LINE if game.finished else 3  # rows to write in are tall already
    products_height = product_height * sum(row.has_products for row in rows)
    shows_products = products_height <= spare
    spare = max(0, spare - products_height if shows_products else spare)
    row_count = len(rows) + 2 * len(tables)
    padding = min(_MOST_PADDING, int(spare / 3 / row_count))
    chart_height = int(min(_MOST_CHART, story_height + spare - 2 * padding * row_count))
    chart = race_chart(game, chart_height, large=False) if layout.chart else None
    return replace(
        layout,
        chart=chart,
        highlights=story,
        story_first=False,
        shows_products=shows_products,
        padding=padding,
    )


def _rounds(game: Game) -> Sequence[int]:
    """Returns the rounds to print: those entered and, while the game goes on, some to come."""
    last = max(game.entered_rounds, default=0)
    if game.round:
        last = max(last, game.round, min(game.rules.last_round, _ROUNDS_TO_COME))
    return range(1, last + 1)


def _widest_figure(game: Game) -> float:
    """Returns the width in ems of the widest figure or product, neither of which may be split."""
    figures = ["1 × 1,000"]  # room enough for a pencil
    for (number, side), record in game.records.items():
        figures.append(format_number(game.total_after(number, side)))
        figures.append(format_number(game.score(number, side) or 0))
        for key in record.entry or {}:
            cell = _cell(game, number, side, key)
            figures += [cell.figure, " ".join(cell.working.split()[:3])]
    widths = {",": 0.27, " ": 0.1}
    return max(sum(widths.get(letter, 0.52) for letter in figure) for figure in figures)


def _table(game: Game, grid: Grid) -> PlayedTable:
    always_shown = set()
    if not game.finished and not all(map(game.is_complete, grid.rounds)):
        # The rounds to come may be entered with a pencil, so the lines still empty are kept for them.
        always_shown = {row.key for row in sheet.rows(rules_for_next_game(game.rules))}
    rows = []
    for key, row in sheet.rows_by_key(game.rules).items():
        cells = [_cell(game, number, side, key) for number, side in grid.columns]
        if key in always_shown or any(cell.figure not in ("", "–") for cell in cells):
            rows.append(Row(key, row.label, _without_plain_workings(cells)))

    scores, totals, remarks = [], [], []
    for number, side in grid.columns:
        score = game.score(number, side)
        unscored = "so far" if game.record(number, side).partial else ""
        scores.append(Cell(unscored if score is None else format_number(score)))
        totals.append(Cell() if score is None else _running_total(game, number, side))
        remarks += [(number, side, remark) for remark in _remarks(game, number, side)]
    return PlayedTable(grid, rows, scores, totals, remarks)


def _without_plain_workings(cells: list[Cell]) -> list[Cell]:
    """Leaves only the points on a line that has no sum to do, as “1 × 100” has none."""
    if all(cell.working in ("", f"1 × {cell.figure}") for cell in cells):
        return [Cell(cell.figure) for cell in cells]
    return cells


def _cell(game: Game, number: int, side: int, key: str) -> Cell:
    record = game.record(number, side)
    entry = record.entry or {}
    count = entry.get(key, 0)
    if not count:
        if key == TOTAL and key in entry:
            return Cell("0")
        return Cell("–" if record.is_final else "")
    points = itemise(game.rules, number, entry)[key]
    line = game.rules.lines.get(key)
    if not line or key == WENT_OUT:
        return Cell(format_number(points))
    if line.without and not entry.get(line.without.line):
        each = line.without.points
    else:
        each = nth(line.points, number)
    working = f"{count} × {format_number(each)}"
    extra = points - count * each
    if extra:
        working += f" {'+' if extra > 0 else '−'} {format_number(abs(extra))}"
    return Cell(format_number(points), working)


def _running_total(game: Game, number: int, side: int) -> Cell:
    if number not in game.counted_rounds:
        return Cell("–")
    totals = totals_after(game, number)
    is_ahead = number in complete_rounds(game) and sole_leader(totals) == side
    return Cell(format_number(totals[side]), is_ahead=is_ahead)


def _remarks(game: Game, number: int, side: int) -> list[str]:
    record = game.record(number, side)
    if record.entry is None:
        return []
    remarks = [record.note] if record.note else []
    if record.partial:
        remarks.append("Not fully scored, so it is not in the total")
    elif game.ended_early and number not in game.counted_rounds and game.final_totals is None:
        remarks.append("Not completed, so it is not in the total")
    return remarks


def _split_into_parts(tables: list[PlayedTable]) -> list[list[PlayedTable]]:
    parts: list[list[PlayedTable]] = [[]]
    cells = 0
    for table in tables:
        if cells > _CELLS_IN_A_PART:
            parts.append([])
            cells = 0
        parts[-1].append(table)
        for row in table.rows:
            cells += len(row.cells) + len(row.label) // 10  # a long label wraps to many lines
        cells += 4 * len(table.scores) + sum(len(text) // 30 for _, _, text in table.remarks)
    return parts


def _head_height(game: Game, above: str, layout: PlayedSheet) -> float:
    """Estimates the height of the headline and the sides' cards."""
    headline, detail = layout.news
    letters = len(headline)
    title_size = 44 if letters <= 18 else 34 if letters <= 23 else 26 if letters <= 54 else 20
    height = text_height(above.upper(), 12, 420) + text_height(detail, 13.5, 420)
    height += line_count(headline, title_size, 430) * title_size * 1.08 + 6

    across = layout.cards_across
    card = 0.0
    for side in game.sides:
        width = WIDTH / across - 66
        name = text_height(side.name, 16 if len(side.name) <= 26 else 13, width)
        players = " & ".join(players_besides_name(side))
        card = max(card, name + (text_height(players, 11, width) if players else 0))
    return max(88, height) + ceil(len(game.sides) / across) * (card + 73) + 8


def _table_height(game: Game, table: PlayedTable, is_dense: bool) -> float:
    """Estimates the height of a table without products or padding, and of the remarks under it."""
    label_width = 104 if is_dense else 112
    height = 88.0  # the headings and the two sums
    if table.grid.has_names and any(len(side.name) > len("Them") for side in game.sides):
        height += _TEXT_LINE
    for row in table.rows:
        has_extra = any(cell.working.count(" ") > 2 for cell in row.cells)
        lines = max(line_count(row.label, 11, label_width), 2 if has_extra else 1)
        height += max(lines * _TEXT_LINE + 3, 0 if game.finished else 27)
    remarks = " ".join(f"Round {number}, MM Them: {text}" for number, _, text in table.remarks)
    return height + (text_height(remarks, 11, WIDTH) if remarks else 0)


def _legend_height(game: Game, grid: Grid) -> float:
    if grid.has_names:
        return 0
    names = " ".join(f"MM {game.sides[side].name}" for side in grid.sides)
    return 12 + text_height(names, 11, 0.8 * WIDTH)  # a line breaks only between teams


def _story_height(story: list[Highlight]) -> float:
    heights = [26 + text_height(f"{item.figure}00 {item.detail}", 11, 175) for item in story]
    return max(_LEAST_CHART, sum(heights))
