"""An uploaded file's sheets, and the records under a sheet's header."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from scorekeeper.files.delimited import read_delimited
from scorekeeper.files.encoding import decode
from scorekeeper.files.grid import MAX_CELL, UNCALCULATED, Faults, Row, Sheet, check_bytes, fault, quoted
from scorekeeper.files.headings import HEADER_ROWS, columns_in
from scorekeeper.files.workbook import read_workbook
from scorekeeper.rules.names import name_key, read_name
from scorekeeper.rules.problems import Invalid

_OTHER_KINDS = {
    (b"\xd0\xcf\x11\xe0",): "an old Excel file (.xls), or one with a password",
    (b"%PDF",): "a PDF",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "a picture",
    (b"{\\rtf",): "a formatted document",
}
_NAME_COLUMNS = {"player", "first", "last"}
_MARKUP = re.compile(r"\s*(<(\?xml|!doctype|html|table|meta)|[\[{]\s*[\[{\"])", re.IGNORECASE)
_SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|ERROR)!)")
_TOTAL = re.compile(r"(grand |sub)?totals?( players| members)?\b[:\s\d]*", re.IGNORECASE)


def read_sheets(data: bytes) -> list[Sheet]:
    """The kind of file is told from its content. Raises Invalid or TooLarge."""
    check_bytes(len(data))
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return read_workbook(data)
    for starts, kind in _OTHER_KINDS.items():
        if data.startswith(starts):
            raise fault(f"This is {kind}. Save the list as XLSX or CSV and try again.")
    text = decode(data)
    if _MARKUP.match(text):
        raise fault("This is a web page or a program's data. Save the list as XLSX or CSV and try again.")
    return read_delimited(text)


@dataclass(frozen=True)
class Table:
    header: Row
    columns: dict[str, list[int]]
    body: list[Row]

    def records(self, faults: Faults) -> Iterator["Record"]:
        """The rows, without repeats of the header or a line of totals."""
        headings = [cell.casefold() for cell in self.header.cells if cell]
        width = len(self.header.cells)
        # A stray comma pushes a cell past the header, or into an empty column of notes at its end.
        notes_last = [width - 1] not in self.columns.values()
        spill = width - 1 if notes_last and any(len(row.cells) <= width for row in self.body) else width
        for row in self.body:
            filled = [cell for cell in row.cells if cell]
            if [cell.casefold() for cell in filled] == headings or is_total(filled):
                continue
            if row.delimited and len(row.cells) > width and any(row.cells[spill:]):
                faults.add(
                    row,
                    "This has more cells than the header. "
                    'Put quotation marks around anything with a comma in it: "7,250".',
                )
                continue
            yield Record(self.columns, row)

    def check_headings(self, *columns: str) -> None:
        for column in columns:
            if len(places := self.columns.get(column, [])) > 1:
                heading = quoted(self.header.cells[places[0]])
                raise fault(f"{self.header.place}: Two columns are headed {heading}. Rename or delete one.")


@dataclass(frozen=True)
class Record:
    columns: dict[str, list[int]]
    row: Row

    def cell(self, column: str) -> str:
        """Blank where the file has no such column. Raises Invalid for a formula that gave nothing."""
        places = self.columns.get(column)
        return usable(self.row.cells[places[0]]) if places and places[0] < len(self.row.cells) else ""

    def player(self) -> str:
        """From one column, or from first and last names. Beside “Surname”, “Name” is the first name."""
        name, first = self.cell("player"), self.cell("first")
        if name and ("first" in self.columns) == ("last" in self.columns):
            return name
        last = self.cell("last")
        if name and name_key(first or last) in name_key(name) and " " in name:
            return name
        return " ".join(filter(None, (first, name, last)))


def find_table(sheet: Sheet) -> Table | None:
    """Under the first of the top rows that names the most columns, a player's among them."""
    top = sheet[:HEADER_ROWS]
    named = [(columns, row) for row in top if (columns := columns_in(row.cells)).keys() & _NAME_COLUMNS]
    named = [(columns, row) for columns, row in named if not _is_status(columns, row, top)]
    if not named:
        return None
    # A title such as “Players” may stand above the real header.
    columns, header = max(named, key=lambda found: (len(found[0]), sum(map(bool, found[1].cells))))
    return Table(header, columns, sheet[sheet.index(header) + 1 :])


def _is_status(columns: dict[str, list[int]], row: Row, rows: list[Row]) -> bool:
    """“Member” beside one name after another is no heading."""
    index = columns.get("player", [0])[0]
    return (
        len(columns) == 1
        and index > 0
        and any(
            other.cells[index : index + 1] == row.cells[index : index + 1]
            and other.cells[0] not in ("", row.cells[0])
            for other in rows
        )
    )


def is_total(filled: list[str]) -> bool:
    return bool(_TOTAL.fullmatch(filled[0])) and not any(
        char.isalpha() for cell in filled[1:] for char in cell
    )


def usable(cell: str) -> str:
    if cell == UNCALCULATED:
        raise fault(
            "A formula here has no saved result. Open the file in your spreadsheet program and save it."
        )
    if len(cell) > MAX_CELL:
        raise fault(f"{quoted(cell)} is far too long.")
    if _SPREADSHEET_ERROR.fullmatch(cell):
        raise fault(f"A formula here gave the error {cell}. Type the value in its place.")
    return cell


def read_label(text: str, what: str) -> str:
    """The name of a player, game or team. Raises Invalid."""
    if not text:
        raise fault(f"The {what} is missing.")
    try:
        return read_name(text)
    except Invalid as error:
        raise fault(f"The {what} {quoted(text)} will not do. {error}") from error


def best_spellings(names: Iterable[str]) -> dict[str, str]:
    """By name key, in order of appearance: mixed case if there is any, then the commonest, then the first."""
    counts = Counter(names)
    spellings: dict[str, list[str]] = {}
    for name in counts:
        spellings.setdefault(name_key(name), []).append(name)

    def merit(name: str) -> tuple[int, int]:
        return sum(word[0].isupper() and not word.isupper() for word in name.split()), counts[name]

    return {key: max(found, key=merit) for key, found in spellings.items()}
