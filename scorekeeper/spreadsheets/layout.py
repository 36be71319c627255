"""A worksheet's header, its columns, and the role of each."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from scorekeeper.errors import Invalid
from scorekeeper.spreadsheets.cells import is_nothing, is_total, is_wordy
from scorekeeper.spreadsheets.dates import possible_days
from scorekeeper.spreadsheets.faults import Faults
from scorekeeper.spreadsheets.grid import FileRow, Worksheet
from scorekeeper.spreadsheets.headings import HEADER_ROWS, ColumnHeading, listed_kinds, read_heading
from scorekeeper.spreadsheets.roles import Role, Roles
from scorekeeper.spreadsheets.scores import read_score
from scorekeeper.text.names import name_key

_SAMPLE = 400  # rows, or cells of a column, that a guess looks at
_CARD_SCORE = 100  # match points, places and counts stay below it

HeaderGuess = Callable[[list[FileRow]], FileRow | None]


@dataclass(frozen=True)
class Column:
    index: int
    heading: ColumnHeading
    sample: tuple[str, ...]  # its first cells that hold anything

    @property
    def name(self) -> str:
        """Its heading, or else its letter as a spreadsheet program shows it."""
        first, second = divmod(self.index, 26)
        return self.heading.text or f"Column {chr(64 + first) if first else ''}{chr(65 + second)}"

    def mostly(self, test: Callable[[str], object]) -> bool:
        return sum(bool(test(cell)) for cell in self.sample) * 2 > len(self.sample)

    @cached_property
    def is_wordy(self) -> bool:
        """Whether it could hold names, if only such as “P01”."""
        return self.mostly(lambda cell: is_wordy(re.sub(r"(?<=[^\W\d]) ?\d+\b", "", cell[:200])))

    @cached_property
    def numbers(self) -> list[int]:
        """Its whole numbers, if that is what it mostly holds."""
        numbers = []
        for cell in self.sample:
            with suppress(Invalid):
                numbers.append(read_score(cell))
        return numbers if len(numbers) * 2 >= len(self.sample) else []

    @property
    def is_aside(self) -> bool:
        """Telephones, notes and the like. Scores under “Tel” are somebody's."""
        in_fives = self.has_card_scores and all(number % 5 == 0 for number in self.numbers)
        return self.heading.is_aside and not (in_fives and len(set(self.numbers)) > 1)

    @cached_property
    def holds_dates(self) -> bool:
        if self.heading.kind == "date":
            return any(map(possible_days, self.sample[:10]))
        if self.heading.kind or self.numbers or not self.sample:  # a score can pass for an Excel date
            return False
        return all(map(possible_days, self.sample[:5]))

    @property
    def has_card_scores(self) -> bool:
        return any(abs(number) >= _CARD_SCORE for number in self.numbers)


@dataclass
class Layout:
    """One worksheet, or several that have the same header."""

    number: int  # of its first worksheet, from 0
    top: list[FileRow]  # the rows that could be the header
    header: FileRow | None
    body: list[FileRow]  # without totals and repeats of the header
    roles: Roles = field(default_factory=dict)

    @property
    def title(self) -> str:
        return self.top[0].worksheet

    @property
    def location(self) -> str:
        return (self.header or self.top[0]).location

    @property
    def first_rows(self) -> list[FileRow]:
        """As many as a guess looks at."""
        return self.body[:_SAMPLE]

    @cached_property
    def columns(self) -> list[Column]:
        """Those with a heading or anything in them."""
        headings = dict(enumerate(self.header.cells if self.header else ()))
        samples: dict[int, list[str]] = {index: [] for index, text in headings.items() if text}
        for row in self.body:
            for index, cell in enumerate(row.cells):
                if cell and len(samples.setdefault(index, [])) < _SAMPLE and not is_nothing(cell):
                    samples[index].append(cell)
        return [Column(i, read_heading(headings.get(i, "")), tuple(samples[i])) for i in sorted(samples)]

    def shorten(self) -> None:
        """Once the file is read, keeps only the columns and the rows that a preview may show."""
        self.columns = self.columns  # worked out from every row, while they are still here
        self.body = self.first_rows

    def choose(self, roles: Roles) -> None:
        """Takes the organiser's roles, but for any column that this reading of the file lacks."""
        self.roles = {column.index: roles[column.index] for column in self.columns if column.index in roles}

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if self.roles.get(column.index) in roles]

    def of_kind(self, *kinds: str) -> list[Column]:
        """The columns with such a role, on any side."""
        roles = [role for role in self.roles.values() if role.kind in kinds]
        return self.having(*roles)

    def rows(self, faults: Faults) -> Iterator[FileRow]:
        """The body, but for rows in which a stray separator has shifted the cells."""
        if not self.header or not self.header.delimited:
            yield from self.body
            return
        width = spill = len(self.header.cells)
        # A stray comma pushes a cell past the header, or into an empty column of notes at its end.
        if width - 1 not in self.roles and any(len(row.cells) <= width for row in self.body):
            spill = width - 1
        for row in self.body:
            if len(row.cells) > width and any(row.cells[spill:]):
                advice = 'Put quotation marks around anything with a comma in it: "7,250".'
                faults.add(row, f"This has more cells than the header. {advice}")
            else:
                yield row


def texts_in(row: FileRow, columns: list[Column]) -> tuple[str, ...]:
    """Equal for two rows of a worksheet that say the same in these columns."""
    return (row.worksheet, *(name_key(row.cell(column.index)[:200]) for column in columns))


def find_layouts(
    worksheets: list[Worksheet], header_lines: Mapping[int, int], guess_header: HeaderGuess
) -> list[Layout]:
    """Each worksheet under the header that was chosen or guessed. No column has a role yet."""
    layouts: dict[object, Layout] = {}
    for number, worksheet in enumerate(worksheets):
        top = worksheet[:HEADER_ROWS]
        if number in header_lines:
            header = next((row for row in top if row.line == header_lines[number]), None)
        else:
            header = guess_header(top)
        layout = layouts.setdefault(header.cells if header else number, Layout(number, top, header, []))
        layout.body += _rows_under(header, worksheet)
    return list(layouts.values())


def _rows_under(header: FileRow | None, worksheet: Worksheet) -> Iterator[FileRow]:
    headings = "\t".join(header.filled).casefold() if header else None
    for row in worksheet:
        if header and row.line <= header.line:
            continue
        filled = row.filled
        is_rule = len(filled) > 1 and set(filled) == {"-"}
        if "\t".join(filled).casefold() != headings and not is_total(filled) and not is_rule:
            yield row


def known_header(top: list[FileRow]) -> FileRow | None:
    """The row whose headings are known, with one for names among them."""
    header, best = None, (0, 0)
    for row in top:
        kinds = listed_kinds(row.cells)
        merit = len(kinds), len(row.filled)
        if kinds & {"player", "first", "last"} and merit > best and not _is_status(row, top):
            header, best = row, merit
    if best[0] > 1:
        return header
    # A title such as “Players” may stand above “Player 1, Player 2”.
    least_cells, most_known = best[1] + 1, 1
    for row in top[:-1]:
        known = [index for index, cell in enumerate(row.cells) if cell and read_heading(cell).kind]
        if len(known) <= most_known or len(row.filled) < least_cells or has_figures(row):
            continue
        if not any(_recurs(row, index, top) for index in known):
            header, most_known = row, len(known)
    return header


def has_figures(row: FileRow) -> bool:
    """Whether any cell is a number, a date or the like, as a heading seldom is."""
    return any(re.fullmatch(r"\W*\d[\d\W]*", cell[:100]) for cell in row.cells)


def _is_status(row: FileRow, top: list[FileRow]) -> bool:
    """“Member” beside one name after another is no heading."""
    if listed_kinds(row.cells) != {"player"}:
        return False
    index = next(index for index, cell in enumerate(row.cells) if listed_kinds([cell]))
    return _recurs(row, index, top)


def _recurs(row: FileRow, index: int, top: list[FileRow]) -> bool:
    """Whether this cell comes again in its column, on a row that starts differently."""
    return any(
        other.cell(index) == row.cell(index) and other.cell(0) not in ("", row.cell(0)) for other in top
    )
