"""Text with commas or another separator between its cells."""

import csv
import re

from scorekeeper.spreadsheets.faults import fault
from scorekeeper.spreadsheets.grid import FileRow, Worksheet, check_shape, tidy
from scorekeeper.spreadsheets.headings import HEADER_ROWS, listed_kinds
from scorekeeper.spreadsheets.spreadsheet import unguard

_SEPARATORS = ("\t", ";", ",", "|")
_STATED_SEPARATOR = re.compile(r'\s*"?sep=([^\w"\n])?"?[,;\s]*', re.IGNORECASE)
_RULED = re.compile(r"[-=_*|:+ ]{3,}|```\w*")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
# A comma before a space and a word may be part of a name: Smith, Bob or Bob Smith, Jr.
_BETWEEN_CELLS = re.compile(r",(?! +[^\W\d])|, +[^\s,]+@")


def read_delimited(text: str) -> list[Worksheet]:
    text = text.lstrip("\ufeff").rstrip("\x1a\0")  # what old programs put at a file's end
    if _CONTROL.search(text):
        raise fault("This is not a spreadsheet or a list. Use a CSV, XLSX or text file.")
    lines = ["\n" if _RULED.fullmatch(line) else f"{line}\n" for line in re.split(r"\r{0,2}\n|\r", text)]
    separator: str | None = None
    if stated := _STATED_SEPARATOR.fullmatch(lines[0]):
        separator, lines[0] = stated[1], "\n"
    if separator is None:
        separator = _find_separator([line for line in lines if line.strip(" \n\t;,|")][:HEADER_ROWS])
    rows = _split(lines, separator) if separator else _whole(lines)
    return [rows] if rows else []


def _find_separator(lines: list[str]) -> str | None:
    """The one that shows the most headings, or else the one on most lines. None for a plain list.

    csv.Sniffer is no help here: it fails under a title, and cuts “Lee, Ann” in two.
    """
    shown = {separator: _headings_shown(lines, separator) for separator in _SEPARATORS}
    best = max(_SEPARATORS, key=shown.__getitem__)
    on_most_lines = sum(best in line for line in lines) * 2 > len(lines)
    # One heading may be a word of a title, “Tuesday club, players”, above a plain list.
    if shown[best] > 1 or (shown[best] and on_most_lines):
        return best
    if listed_kinds(lines):  # a heading that is a whole line
        return None
    if shown[best]:
        return best
    rows = re.sub(r'"[^"]*"', "x", "".join(lines)).splitlines()  # a quoted cell may run over lines
    for separator in _SEPARATORS:
        if sum(_separates(separator, row) for row in rows) * 2 > len(rows):
            return separator
    return None


def _headings_shown(lines: list[str], separator: str) -> int:
    most = 0
    for line in lines:
        if separator in line:
            most = max(most, len(listed_kinds(line.replace('"', "").split(separator)[:200])))
    return most


def _separates(separator: str, unquoted: str) -> bool:
    return bool(_BETWEEN_CELLS.search(unquoted)) if separator == "," else separator in unquoted


def _whole(lines: list[str]) -> Worksheet:
    if any(line.startswith('"') and line.count('"') % 2 for line in lines):
        return _split(lines, "\t")  # a quoted name runs over two lines
    rows: Worksheet = []
    for number, line in enumerate(lines, start=1):
        text = line.strip().strip(",;|")
        if text.startswith('"') and re.fullmatch(r'"(?:[^"]|"")*"', text):
            text = text[1:-1].replace('""', '"')
        _keep(rows, number, [text])
    return rows


def _split(lines: list[str], separator: str) -> Worksheet:
    rows: Worksheet = []
    # The added blank line comes out as a row of its own, unless an open quotation swallows it.
    reader = csv.reader([*lines, "\n"], delimiter=separator, skipinitialspace=separator != " ")
    number = 1
    try:
        for cells in reader:
            if cells and reader.line_num > len(lines):
                raise fault(f"Line {number}: A quotation mark is opened and never closed.")
            _keep(rows, number, cells)
            number = reader.line_num + 1
    except (csv.Error, ValueError) as error:
        raise fault(f"Line {number}: A cell is far too long. Look for a stray quotation mark.") from error
    return rows


def _keep(rows: Worksheet, number: int, cells: list[str]) -> None:
    if not any(cells):
        return
    texts = tuple(_unwrap(tidy(cell)) for cell in cells)
    if filled := [index for index, text in enumerate(texts, start=1) if text]:
        rows.append(FileRow("", number, texts, delimited=True))
        check_shape(len(rows), filled[-1])


def _unwrap(text: str) -> str:
    """Without either of the two ways of telling Excel that a cell is text."""
    wrapped = re.fullmatch(r'="([^"]*)"', text)
    return wrapped[1] if wrapped else unguard(text)
