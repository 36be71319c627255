"""Lays out a ranked list for paper: in one table or two side by side, in type and rows that fill the page.

Sizes are in points, and each has its class in static/css/paper/standings.css. They are only estimates: a
table that turns out taller is tightened, or runs on.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from scorekeeper.printing.layout.page import HEIGHT, WIDTH, line_count, text_width, type_size
from scorekeeper.web.leagues.pdfs.chunks import ROWS_PER_CHUNK, split
from scorekeeper.web.leagues.standings_layout import StandingsTable
from scorekeeper.web.printing import large_print

TIGHTEST_ROW = 13.5
HEADLINE = 105  # the extra height of a podium whose first place is between laurels
_SMALL_CLUB = 12  # rows
_USUAL_ROW = 17
_ROW_HEIGHTS = (14, 15, 16, 17, 18, 20, 22, 24, 27, 30, 34, 40, 48, 60, 76)
_TYPE_SIZES = (11, 12, 13, 14, 16, 18, 20, 24)
_COLUMN_WIDTHS = (14, 20, 26, 32, 38, 44, 50, 60, 75)  # in tenths of an em
_GAP, _BOLD_GAP, _LEAST_GAP = 6, 4, 3  # between columns, in tenths of an em
_HALF_WIDTH = 0.484 * WIDTH
_LETTER_SCALE, _FIGURE_SCALE = 0.88, 0.93  # the paper's font against Arial, which `text_width` measures
_NAME_WIDTH = 9  # in ems, the least that figures leave for a name
_LATER_PAGE_ROOM = HEIGHT - 70
_SQUEEZE = 60  # the room that tightening wins from the rest of a page


class Row(NamedTuple):
    rank: int | None
    players: Sequence[str]
    cells: Sequence[str]  # one under each heading
    bold_index: int | None
    outcomes: Sequence[str] = ()  # “won”, “tied” or nothing, for those first cells that are scores


class Column(NamedTuple):
    heading: str
    cell_index: int
    width: int


class RankTable(NamedTuple):
    """As much of a list as starts on one page."""

    name_heading: str
    rank_width: int
    column_groups: Sequence[Sequence[Column]]  # figures that do not fit beside a name get a further table
    halves: Sequence[Sequence[Row]]  # one, or two to stand side by side
    type_size: int = _TYPE_SIZES[0]
    row_height: int = _USUAL_ROW

    @property
    def depth(self) -> int:
        """How many rows there are from top to bottom."""
        return len(self.halves[0]) * len(self.column_groups)


class RankedList(NamedTuple):
    name_heading: str
    headings: Sequence[str]
    rows: Sequence[Row]
    essential: int  # how many of the first headings must be shown


def ranked_list(standings: StandingsTable) -> RankedList:
    rows = []
    for standing, figures, decisive_index in standings.rows:
        rows.append(Row(standing.rank, standing.players, [figure.text for figure in figures], decisive_index))
    return RankedList(standings.name_heading, standings.headings, rows, standings.ranking_figures)


def has_room_for_headline(ranked: RankedList, room: float) -> bool:
    """Whether the list is so short that the winner's name should fill the page with it."""
    return len(ranked.rows) <= _SMALL_CLUB and room - HEADLINE > 20 * len(ranked.rows)


def lay_out(ranked: RankedList, room: float, room_of_foot: float = 0) -> list[RankTable]:
    """Returns a table for each chunk of the PDF.

    `room` is the height for rows if everything is on one page. If not, the first gains `room_of_foot`.
    """
    rows = ranked.rows
    rank_width = _column_width([str(len(rows))])
    columns = _columns(ranked)

    if not large_print() and len(rows) * _USUAL_ROW > room:
        # A page is saved before the figures that nobody is ranked by.
        fewest = ranked.essential if len(rows) * TIGHTEST_ROW > room else len(columns)
        layouts = []
        for count in range(len(columns), fewest - 1, -1):
            table = RankTable(ranked.name_heading, rank_width, [columns[:count]], [rows, []])
            if _few_names_wrap(table):
                layouts.append(_in_halves(table, room, room_of_foot))
        if layouts:
            return next((layout for layout in layouts if len(layout) == 1), layouts[0])

    groups = _group_columns(columns, rank_width)
    tables = []
    for batch in split(rows, ROWS_PER_CHUNK // len(groups)) or [[]]:
        table = RankTable(ranked.name_heading, rank_width, groups, [batch])
        tables.append(_enlarged(table, room if len(batch) == len(rows) else 0))
    return tables


def lay_out_on_one_page(ranked: RankedList, room: float) -> RankTable | None:
    """Returns the list with all of its columns, in the layout that best fits the room, if any does.

    Columns may close up, and a name may take two lines that are set close.
    """
    rows, size = ranked.rows, _TYPE_SIZES[0]
    tables = []
    for gap in (_GAP, _LEAST_GAP):
        rank_width = _column_width([str(len(rows))], gap)
        whole = RankTable(ranked.name_heading, rank_width, [_columns(ranked, gap)], [rows])
        tables += [whole, _halved(whole, rows)]

    def height(table: RankTable) -> float:
        heights = []
        for half in table.halves:
            heights.append(sum(size * _name_lines(table, row, size) + 1.5 for row in half))
        return max(heights)

    def cost(table: RankTable) -> tuple[bool, int, int]:
        is_crowded = table.depth * _USUAL_ROW > room or height(table) > room
        return is_crowded, sum(_name_lines(table, row, size) for row in rows), len(table.halves)

    fitting = [table for table in tables if not _breaks_a_word(table) and height(table) <= room + _SQUEEZE]
    return _enlarged(min(fitting, key=cost), room) if fitting else None


def _in_halves(whole: RankTable, room: float, room_of_foot: float) -> list[RankTable]:
    """Shares the rows among pages, since two halves that broke across pages would read out of order."""
    rows = whole.halves[0]
    lines = [_name_lines(whole, row, whole.type_size) for row in rows]
    if ceil(sum(lines) / 2) * TIGHTEST_ROW <= room + _SQUEEZE:
        return [_enlarged(_halved(whole, rows), room)]
    tables = []
    start, page_room = 0, room + room_of_foot
    while start < len(rows):
        depth = max(int(page_room / _USUAL_ROW), 1)
        while depth > 1 and _deeper_half(lines[start:], depth) * _USUAL_ROW > page_room:
            depth -= 1
        tables.append(_halved(whole, rows[start : start + 2 * depth]))
        start, page_room = start + 2 * depth, _LATER_PAGE_ROOM
    return tables


def _deeper_half(lines: Sequence[int], depth: int) -> int:
    return max(sum(lines[:depth]), sum(lines[depth : 2 * depth]))


def _halved(table: RankTable, rows: Sequence[Row]) -> RankTable:
    middle = ceil(len(rows) / 2)
    return table._replace(halves=[rows[:middle], rows[middle:]])


def _enlarged(table: RankTable, room: float) -> RankTable:
    """Gives the table the tallest rows that fit the room, and the largest type that suits them."""
    row_room = room / max(table.depth, 1)
    height = max([height for height in _ROW_HEIGHTS if height <= row_room], default=_ROW_HEIGHTS[0])
    sizes = [size for size in _TYPE_SIZES if _names_fit(table, size, height)]
    table = table._replace(row_height=height, type_size=max(sizes, default=_TYPE_SIZES[0]))
    airy = table._replace(column_groups=[list(map(_widened, group)) for group in table.column_groups])
    size = type_size(large=True) if large_print() else table.type_size
    return airy if _most_name_lines(airy, size) == 1 else table


def _widened(column: Column) -> Column:
    return column._replace(
        width=next((width for width in _COLUMN_WIDTHS if width > column.width), column.width)
    )


def _names_fit(table: RankTable, size: int, row_height: int) -> bool:
    """Large type is not worth wrapping a name for."""
    lines = _most_name_lines(table, size)
    return lines * size * 1.33 <= row_height and (lines == 1 or size <= 14)


def _most_name_lines(table: RankTable, size: int) -> int:
    return max((_name_lines(table, row, size) for half in table.halves for row in half), default=1)


def _few_names_wrap(table: RankTable) -> bool:
    """Whether no word would be broken, and the names would take a third more lines at most."""
    rows, size = table.halves[0], table.type_size
    lines = sum(_name_lines(table, row, size) for row in rows)
    return not _breaks_a_word(table) and 3 * lines <= 4 * len(rows)


def _breaks_a_word(table: RankTable) -> bool:
    size = table.type_size
    words = " ".join(" ".join(row.players) for half in table.halves for row in half).split()
    return any(text_width(word, size) > _name_width(table, size) for word in words)


def _name_lines(table: RankTable, row: Row, size: int) -> int:
    return line_count(" & ".join(row.players), size * _LETTER_SCALE, _name_width(table, size))


def _name_width(table: RankTable, size: int) -> float:
    taken = table.rank_width + max(sum(column.width for column in group) for group in table.column_groups)
    whole = _HALF_WIDTH if len(table.halves) == 2 else WIDTH
    return max(whole - (taken / 10 + 0.5) * size, size)


def _group_columns(columns: Sequence[Column], rank_width: int) -> list[list[Column]]:
    room = 10 * (WIDTH / type_size(large_print()) - _NAME_WIDTH) - rank_width
    groups: list[list[Column]] = [[]]
    for column in columns:
        if sum(other.width for other in groups[-1]) + column.width > room:
            groups.append([])
        groups[-1].append(column)
    return groups


def _columns(ranked: RankedList, gap: int = _GAP) -> list[Column]:
    columns = []
    for index, heading in enumerate(ranked.headings):
        texts = [*heading.split(), *(row.cells[index] for row in ranked.rows)]
        has_bold = any(row.bold_index == index for row in ranked.rows)
        columns.append(Column(heading, index, _column_width(texts, max(gap, _BOLD_GAP) if has_bold else gap)))
    return columns


def _column_width(texts: Sequence[str], gap: int = _GAP) -> int:
    needed = max(text_width(text, 10) for text in texts) * _FIGURE_SCALE + gap
    return next((width for width in _COLUMN_WIDTHS if width >= needed), _COLUMN_WIDTHS[-1])
