"""Picks out the rows of a layout that are to be read, and fills in their merged cells."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

from scorekeeper.spreadsheets.cells import is_nothing, parse_figure
from scorekeeper.spreadsheets.choices import Question
from scorekeeper.spreadsheets.columns.layouts import Column, Layout
from scorekeeper.spreadsheets.files.grid import Row, quoted
from scorekeeper.spreadsheets.preview import RowNote
from scorekeeper.spreadsheets.roles import LABELS, NAMED_SCORE, OWN_NAMES, of_side

_SUMMARY = re.compile(
    r"((grand|season|overall|running|final|game|day|week|month|year)(ly)? |sub-?)?"
    r"(totals?|sums?|averages?|avg|wins|losses|(high|low)(est)?(?= )|games (won|played))"
    r"( (for|of|the|scores?|points|games?|day|week|season|players|members|\d+))*[\s:.\d]*",
    re.IGNORECASE,
)
_MAYBE_SUMMARY = re.compile(r"\b((?i:totals?|averages?|kitty|pot|tables|players|members)|highs?|lows?)\b")
_STRAY_SEPARATOR = "This has more cells than there are headings. A name or a score may have a comma in it."
_SUMS_UP = "This seems to sum up other rows, and is left out."


class Selection(NamedTuple):
    rows: list[Row]
    skipped: list[RowNote]
    bad: list[RowNote]


def ask_about_blanks(layout: Layout) -> dict[Column, Question]:
    """Asks about a column of names or scores that is so often blank that its cells may be merged."""
    if layout.shape not in ("player", "round") or layout.having("team", "player_2"):
        return {}
    questions = {}
    for role, other_role in (("player", "score"), ("score", "player")):
        columns, others = layout.having(role), layout.having(other_role)
        if len(columns) == len(others) == 1:
            index, other_index = columns[0].index, others[0].index
            blanks = [row for row in layout.rows if row.cell(other_index) and not row.cell(index)]
            if len(blanks) > 1 and 3 * len(blanks) >= len(layout.rows):
                text = f"Many cells under {quoted(columns[0].name)} are blank. What does a blank mean?"
                options = {"above": "The same as the cell above", "nothing": f"There is no {role}"}
                questions[columns[0]] = layout.ask(Question(f"blank_{role}", text, options, "above"))
    return questions


def select_rows(layout: Layout, left_out: Mapping[str, bool], merged: Collection[Column] = ()) -> Selection:
    """Returns the rows to read, each as wide as the layout. Totals are skipped unless they were chosen."""
    width = len(layout.columns)
    rows = []
    for row in layout.rows:
        missing = width - len(row.cells)
        rows.append(row._replace(cells=row.cells + ("",) * missing) if missing > 0 else row)
    found = [*_unlabelled_summaries(layout, rows), *_labelled_summaries(layout, rows)]
    summaries = {row.key: is_sure for row, is_sure in found}
    for column in layout.having(*LABELS):
        if _is_written_once(rows, column.index):
            rows = _fill_blanks(rows, column.index)
    for column in merged:
        rows = _fill_blanks(rows, column.index)

    selection = Selection([], [], [])
    for row in rows:
        choice = left_out.get(row.key) if left_out else None
        if choice is None and summaries and row.key in summaries:
            selection.skipped.append(RowNote(row, _SUMS_UP, is_unsure=not summaries[row.key]))
        elif not choice and len(row.cells) > width and _is_shifted(layout, row):
            selection.bad.append(RowNote(row, _STRAY_SEPARATOR))
        elif not choice:
            selection.rows.append(row)
    return selection


def _is_shifted(layout: Layout, row: Row) -> bool:
    """Whether a stray separator pushed a cell past the headings, or into an unread column at their end."""
    last = len(layout.columns) - 1
    return any(row.cells[last + 1 :]) or bool(row.cells[last] and not layout.roles[last])


def _labelled_summaries(layout: Layout, rows: list[Row]) -> Iterator[tuple[Row, bool]]:
    """Yields each row such as “Season total” or “Weekly high”, and whether it is surely no result."""
    for column, role in zip(layout.columns, layout.roles, strict=True):
        may_hold_label = role in LABELS or role in OWN_NAMES or column.index == 0
        if role == "date" or (may_hold_label and not layout.is_our_export):
            labels = {cell: False for cell in column.values if role != "team" and _MAYBE_SUMMARY.search(cell)}
            labels |= {cell: True for cell in column.values if _SUMMARY.fullmatch(cell[:100])}
            for row in rows if labels else ():
                if row.cells[column.index] in labels:
                    yield row, labels[row.cells[column.index]]


def _unlabelled_summaries(layout: Layout, rows: list[Row]) -> Iterator[tuple[Row, bool]]:
    """Does the same for a sum or a footer under the players' own columns."""
    players, numbers = layout.having(NAMED_SCORE), layout.having("game", "round")
    labels = layout.having(*LABELS)
    for _, in_tab in groupby(rows if players else (), key=lambda row: row.tab):
        added, sums, line_above = 0, [0] * len(players), 0  # since the last sum
        for row in in_tab:
            figures = [parse_figure(row.cells[column.index]) or 0 for column in players]
            is_numbered = any(row.cells[column.index][:1].isdecimal() for column in numbers)
            has_label = any(row.cells[column.index] for column in labels)
            is_footer = bool(labels) and not has_label and row.line > line_above + 1
            line_above = row.line
            if added > 1 and not is_numbered and (figures == sums or is_footer):
                yield row, figures == sums and not has_label
                added, sums = 0, [0] * len(players)
            else:
                added += 1
                sums = [so_far + figure for so_far, figure in zip(sums, figures, strict=True)]


def _is_written_once(rows: list[Row], index: int) -> bool:
    """Whether no cell of a column repeats the one above it, so that a blank must stand for that."""
    for above, row in pairwise(rows):
        if row.cells[index] and row.cells[index] == above.cells[index] and row.tab == above.tab:
            return False
    return True


def _fill_blanks(rows: list[Row], index: int) -> list[Row]:
    """Gives each blank in a column the cell above it."""
    filled: list[Row] = []
    for row in rows:
        if not row.cells[index] and filled and filled[-1].tab == row.tab:
            row = row._replace(cells=(*row.cells[:index], filled[-1].cells[index], *row.cells[index + 1 :]))
        filled.append(row)
    return filled


class NameColumns:
    """Reads the names of one side from a row."""

    def __init__(self, layout: Layout, side: int = 1) -> None:
        whole = layout.having("player", "partner") if side == 1 else layout.having(of_side("player", side))
        # The first column of first names goes with the first of last names, and so on.
        parts = zip_longest(layout.having("first_name"), layout.having("last_name")) if side == 1 else ()
        self._people = [[column.index] for column in whole]
        self._people += [[column.index for column in person if column] for person in parts]
        self._people.sort(key=min)
        self.exist = bool(self._people)

    def read(self, row: Row) -> tuple[str, ...]:
        """Returns the names as they are written. One may still be a pair, such as “Ann & Bo”."""
        names: list[str] = []
        for indexes in self._people:
            name = " ".join([row.cells[index] for index in indexes]).strip()
            if name and not (names and is_nothing(name)):  # a partner may be “TBD”
                names.append(name)
        return tuple(names)
