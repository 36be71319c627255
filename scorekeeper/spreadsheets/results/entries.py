"""Reads each row of results into entries, which have one form whatever the file's shape."""

import re
from typing import NamedTuple

from scorekeeper.errors import Invalid
from scorekeeper.spreadsheets import export
from scorekeeper.spreadsheets.cells import is_nothing, parse_figure, read_score
from scorekeeper.spreadsheets.choices import Question
from scorekeeper.spreadsheets.columns.layouts import Column, Layout
from scorekeeper.spreadsheets.dates import find_date
from scorekeeper.spreadsheets.files.grid import Row, file_error, quoted
from scorekeeper.spreadsheets.roles import NAMED_SCORE, SIDES, of_side
from scorekeeper.spreadsheets.rows import NameColumns
from scorekeeper.text.names import name_key

_UNSCORED = (export.SAT_OUT, export.FORFEITED, export.WON_BY_FORFEIT)
_ALL_COLUMNS = -1
_STATUSES = ("", export.COUNTED, export.FINAL_TOTAL, export.NO_OPPONENT, *_UNSCORED)


class Side(NamedTuple):
    names: tuple[str, ...]  # the cells as they are written, until the names have been worked out
    figures: tuple[int, ...]  # one for each score column that is filled in


class Entry(NamedTuple):
    """What one row says about one game. Its labels are as written, and blank where it has none."""

    row: Row
    date: str
    game: str
    table: str
    round: str
    team: str
    status: str
    stage: str
    sides: tuple[Side, ...] = ()  # its own first
    error: str = ""

    @property
    def label(self) -> str:
        return f"{self.game}, table {self.table}" if self.game and self.table else self.game or self.table


def ask_about_zeros(layout: Layout) -> Question | None:
    """Asks what 0 means in a sheet that has a cell for everyone, whether or not they played."""
    columns = layout.having("score") if layout.shape == "across" else layout.having(NAMED_SCORE)
    with_zero = [column for column in columns if "0" in column.values]
    are_parts = len({column.heading.name for column in columns}) < len(columns)  # “Ann base”, “Ann count”
    if not with_zero or layout.shape == "round" or are_parts:
        return None
    text = f"There is a 0 under {quoted(with_zero[0].name)}. What does a 0 mean?"
    options = {"absent": "They did not play", "scored": "They played, and scored nothing"}
    return layout.ask(Question("zeros", text, options, "absent"))


class EntryReader:
    """Reads a layout's rows, which must be given in order."""

    def __init__(self, layout: Layout, zero_is_absent: bool) -> None:
        self._layout = layout
        self._zero_is_absent = zero_is_absent
        self._labels = []
        for role in ("date", "game", "table", "round", "team", "status", "stage"):
            self._labels.append([column.index for column in layout.having(role)])
        self._sides = []
        for side in SIDES:
            names, scores = NameColumns(layout, side), layout.having(of_side("score", side))
            if names.exist or scores:
                self._sides.append((names, scores))
        self._dates_above: dict[tuple[int, int], str] = {}  # from a row of dates, by tab and column
        self._named: dict[str, list[Column]] = {}
        for column in layout.having(NAMED_SCORE):
            self._named.setdefault(name_key(column.heading.name), []).append(column)

    def read(self, row: Row) -> list[Entry]:
        """Returns the row's entry, or one for each game across it. A row that says nothing has none."""
        if self._takes_dates_from(row):
            return []
        cells = row.cells
        # Two columns of one role, such as a week and a game, make one label.
        labels = ["-".join([cells[index] for index in indexes if cells[index]]) for indexes in self._labels]
        day, game, table, round_label, team, status, stage = labels
        day = day or self._dates_above.get((row.tab, _ALL_COLUMNS), "")
        entry = Entry(row, day, game, table, round_label, team, status.lower(), stage.lower())
        if entry.status in (export.PARTIAL, export.NOT_COUNTED):
            return []
        if self._layout.shape == "across":
            entries = [self._game_across(entry, number) for number in range(len(self._sides[0][1]))]
        else:
            entries = [self._with_sides(entry)]
        return [entry for entry in entries if entry.sides or entry.error]

    def _takes_dates_from(self, row: Row) -> bool:
        """Notes a row that only dates those below it: one date alone, or new dates across."""
        if self._layout.shape == "across":
            indexes = [column.index for column in self._sides[0][1]]
            dates = {(row.tab, index): row.cells[index] for index in indexes if row.cells[index]}
        elif row.cells.count("") == len(row.cells) - 1 and not self._labels[0]:
            dates = {(row.tab, _ALL_COLUMNS): row.filled[0]}
        else:
            return False
        if not dates or not all(parse_figure(text) is None and find_date(text) for text in dates.values()):
            return False
        self._dates_above |= {place: find_date(text) for place, text in dates.items()}
        return True

    def _with_sides(self, entry: Entry) -> Entry:
        try:
            sides = self._named_sides(entry.row) if self._named else self._listed_sides(entry)
            return entry._replace(sides=sides)
        except Invalid as error:
            return entry._replace(error=str(error))

    def _game_across(self, entry: Entry, position: int) -> Entry:
        """Returns the entry for one of a row's score columns, whose heading is its date or its game."""
        name_columns, scores = self._sides[0]
        heading = scores[position].heading
        if heading.kind == "one_date":
            above = self._dates_above.get((entry.row.tab, scores[position].index))
            entry = entry._replace(date=above or heading.date)
        else:
            written = re.search(r"\d+", heading.text) if heading.kind == "one_game" else None
            number = written[0] if written else str(position + 1)
            entry = entry._replace(game=f"{entry.game}-{number}" if entry.game else number)
        try:
            figures = self._figures(entry.row, [scores[position]])
            if not figures:
                return entry
            return entry._replace(sides=(Side(_required(name_columns.read(entry.row)), figures),))
        except Invalid as error:
            return entry._replace(error=str(error))

    def _named_sides(self, row: Row) -> tuple[Side, ...]:
        sides = []
        for columns in self._named.values():
            if figures := self._figures(row, columns):
                sides.append(Side((columns[0].heading.name,), figures))
        return tuple(sides)

    def _listed_sides(self, entry: Entry) -> tuple[Side, ...]:
        if entry.status not in _STATUSES:
            raise file_error(f"The status {quoted(entry.status)} is not one that our exports give.")
        if entry.stage and entry.stage not in export.STAGES:
            raise file_error(f"The stage {quoted(entry.stage)} is not “semi-final” or “final”.")
        sides = []
        for name_columns, scores in self._sides:
            names = name_columns.read(entry.row)
            if not names and entry.team and entry.status in (export.COUNTED, export.FINAL_TOTAL):
                names = (entry.team,)  # a game's export names a side that listed no players
            figures = (0,) if entry.status in _UNSCORED else self._figures(entry.row, scores)
            if names or figures:
                sides.append(Side(_required(names), figures))
        return tuple(sides)

    def _figures(self, row: Row, columns: list[Column]) -> tuple[int, ...]:
        """Returns the scores in these columns, less any that are blank or say “absent”. Raises Invalid."""
        cells = [row.cells[column.index] for column in columns]
        figures = tuple([read_score(cell) for cell in cells if not is_nothing(cell)])
        return () if self._zero_is_absent and not any(figures) else figures


def _required(names: tuple[str, ...]) -> tuple[str, ...]:
    if not names:
        raise file_error("The player is missing.")
    return names
