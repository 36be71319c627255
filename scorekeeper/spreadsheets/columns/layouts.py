"""Groups a file's tabs by their headings, and splits each group into columns."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from statistics import median

from scorekeeper.spreadsheets.cells import is_nothing, is_wordy, parse_figure
from scorekeeper.spreadsheets.choices import Choices, LayoutChoices, Question
from scorekeeper.spreadsheets.columns.headings import HEADING_ROWS, Heading, find_heading_row, read_heading
from scorekeeper.spreadsheets.dates import is_date
from scorekeeper.spreadsheets.files.grid import UNCALCULATED, Grid, Row, Tab
from scorekeeper.spreadsheets.roles import LEFT_OUT, Shape
from scorekeeper.text.names import name_key

_EXAMPLES = 3  # rows
_SAMPLE = 400  # different cells of a column, from which its kind of content is told


@dataclass(frozen=True, eq=False)
class Column:
    index: int
    heading: Heading
    values: list[str]  # its different cells, less those that say nothing

    @property
    def name(self) -> str:
        """Its heading, or else its letter as a spreadsheet program shows it."""
        first, second = divmod(self.index, 26)
        return self.heading.text or f"Column {chr(64 + first) if first else ''}{chr(65 + second)}"

    @cached_property
    def figures(self) -> list[int]:
        """Its first different whole numbers, if that is what it mostly holds."""
        sample = [parse_figure(cell) for cell in self.values[:_SAMPLE]]
        figures = [figure for figure in sample if figure is not None]
        return figures if 2 * len(figures) >= len(sample) else []

    @property
    def typical_figure(self) -> float:
        return median(map(abs, self.figures)) if self.figures else 0

    @cached_property
    def holds_dates(self) -> bool:
        return not self.figures and bool(self.values) and all(map(is_date, self.values[:3]))

    @cached_property
    def holds_words(self) -> bool:
        sample = self.values[:_SAMPLE]
        return 2 * sum(map(is_wordy, sample)) > len(sample) and not self.holds_dates


@dataclass(frozen=True)
class Layout:
    """The tabs that have the same headings, and so share their choices."""

    number: int  # of its first tab
    tabs: list[Tab]
    heading_row: Row | None  # in its first tab
    titles: list[Row]  # the rows above the headings
    rows: list[Row]  # those below them, in the tabs that are not left out
    columns: list[Column]  # one for every index, though it may be empty
    choices: LayoutChoices
    # The rest is filled in from the choices, or else suggested.
    shape: Shape = "nothing"
    roles: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()  # about what was suggested
    is_our_export: bool = False

    @property
    def title(self) -> str:
        return self.tabs[0].title

    @property
    def location(self) -> str:
        return (self.heading_row or self.tabs[0].rows[0]).location

    @property
    def heading_line(self) -> int:
        return self.heading_row.line if self.heading_row else 0

    @property
    def hidden(self) -> bool:
        return self.tabs[0].hidden

    @cached_property
    def heading_keys(self) -> set[str]:
        return {name_key(column.heading.text).rstrip(":") for column in self.columns if column.heading.text}

    def having(self, *roles: str) -> list[Column]:
        """Returns the columns that have any of these roles."""
        return [column for column, role in zip(self.columns, self.roles, strict=False) if role in roles]

    def headed(self, *kinds: str) -> list[Column]:
        """Returns the columns that hold anything, under a heading of any of these kinds."""
        return [column for column in self.columns if column.values and column.heading.kind in kinds]

    def excerpt(self) -> "Layout":
        """Returns the layout with only as many rows as it takes to show what it is like."""
        first, *others = self.tabs
        tabs = [first._replace(rows=first.rows[:HEADING_ROWS]), *(tab._replace(rows=[]) for tab in others)]
        columns = [replace(column, values=column.values[:1]) for column in self.columns]
        return replace(self, tabs=tabs, titles=[], rows=self.rows[:_EXAMPLES], columns=columns)

    def ask(self, question: Question) -> Question:
        """Returns a question about this layout, with its answer if there is one."""
        return question._replace(layout=self.number).answered_from(self.choices.answers)

    def as_roles(self, roles: Mapping[Column, str]) -> tuple[str, ...]:
        return tuple(roles.get(column, LEFT_OUT) for column in self.columns)

    def chosen_roles(self, offered: Mapping[str, str]) -> tuple[str, ...]:
        """Returns the organiser's role for each column. Any that is not on offer leaves its column out."""
        roles = [role if role in offered else LEFT_OUT for role in self.choices.roles or ()]
        return self.as_roles(dict(zip(self.columns, roles, strict=False)))


def find_layouts(grid: Grid, choices: Choices) -> list[Layout]:
    """Returns the grid's layouts, each under the headings that were chosen or found. None has roles yet."""
    groups: dict[object, list[tuple[Tab, Row | None]]] = {}
    for tab in grid.tabs:
        found = find_heading_row(tab.rows)
        headings = _keys(found) if found else len(tab.rows[0].cells)
        groups.setdefault((headings, tab.hidden), []).append((tab, found))
    return [_layout(group, choices, is_text=grid.separator is not None) for group in groups.values()]


def _layout(group: list[tuple[Tab, Row | None]], choices: Choices, is_text: bool) -> Layout:
    number = group[0][0].number
    chosen = choices.layouts.get(number, LayoutChoices())
    first_found = group[0][1]
    heading_rows, titles, rows = [], [], []
    for tab, heading_row in group:
        # Other tabs keep their own line, unless the organiser has corrected the first's.
        if chosen.heading_line not in (None, first_found.line if first_found else 0):
            heading_row = next((row for row in tab.rows if row.line == chosen.heading_line), None)
        heading_rows.append(heading_row)
        start = tab.rows.index(heading_row) if heading_row else 0
        titles += tab.rows[:start]
        if not choices.left_out.get(str(tab.number)):
            rows += [row for row in tab.rows[start:] if not _repeats(row, heading_row)]
    columns = _columns(heading_rows[0], rows, is_text)
    return Layout(number, [tab for tab, _ in group], heading_rows[0], titles, rows, columns, chosen)


def _columns(heading_row: Row | None, rows: list[Row], is_text: bool) -> list[Column]:
    headings = heading_row.cells if heading_row else ()
    cells_by_column = list(zip_longest(headings, *(row.cells for row in rows), fillvalue=""))
    if is_text and headings:  # a cell beyond them was pushed there by a stray separator
        del cells_by_column[len(headings) :]
    columns = []
    for index, (text, *cells) in enumerate(cells_by_column):
        values = [cell for cell in dict.fromkeys(cells) if cell != UNCALCULATED and not is_nothing(cell)]
        columns.append(Column(index, read_heading(text), values))
    return columns


def _keys(row: Row) -> tuple[str, ...]:
    last = max(index for index, cell in enumerate(row.cells) if cell)
    return tuple(map(name_key, row.cells[: last + 1]))


def _repeats(row: Row, heading_row: Row | None) -> bool:
    """Whether the row is the headings, which a long sheet may have on each of its pages."""
    if heading_row is None or row.cells[0].lower() != heading_row.cells[0].lower():
        return False
    return _keys(row) == _keys(heading_row)
