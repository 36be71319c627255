"""Text with commas or another separator between its cells."""

import csv
import re

from scorekeeper.files.grid import Row, Sheet, check_shape, fault, tidy
from scorekeeper.files.headings import HEADER_ROWS, columns_in
from scorekeeper.files.spreadsheet import unguard

_SEPARATORS = ("\t", ";", ",", "|")
_STATED_SEPARATOR = re.compile(r'\s*"?sep=([^\w"])"?[,;\s]*', re.IGNORECASE)
_RULED = re.compile(r"[-=_*|:+ ]{3,}|```\w*")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
# A comma before a space and a word may be part of a name: Smith, Bob or Bob Smith, Jr.
_BETWEEN_CELLS = re.compile(r",(?! +[^\W\d])|, +[^\s,]+@")


def read_delimited(text: str) -> list[Sheet]:
    text = text.lstrip("\ufeff").rstrip("\x1a\0")  # what old programs put at a file's end
    if _CONTROL.search(text):
        raise fault("This is not a spreadsheet or a list. Use a CSV, XLSX or text file.")
    lines = ["\n" if _RULED.fullmatch(line) else f"{line}\n" for line in re.split(r"\r{0,2}\n|\r", text)]
    separator: str | None
    if stated := _STATED_SEPARATOR.fullmatch(lines[0]):
        separator, lines[0] = stated[1], "\n"
    else:
        separator = _find_separator([line for line in lines if line.strip(" \n\t;,|")][:HEADER_ROWS])
    rows = _split(lines, separator) if separator else _whole(lines)
    return [rows] if rows else []


def _find_separator(lines: list[str]) -> str | None:
    """The one that shows the most headings, or else the one on most lines. None for a plain list."""

    def headings(separator: str) -> int:
        split = (line.replace('"', "").split(separator)[:200] for line in lines if separator in line)
        return max((len(columns_in(cells)) for cells in split), default=0)

    best = max(_SEPARATORS, key=headings)
    alone = any(columns_in([line]) for line in lines)
    # One heading may be a word of a title, “Tuesday club, players”, above a plain list.
    if headings(best) > 1 or (headings(best) and sum(best in line for line in lines) * 2 > len(lines)):
        return best
    if alone:
        return None
    if headings(best):
        return best
    bare = [re.sub(r'"[^"]*"', "x", line) for line in lines]
    for separator in _SEPARATORS:
        found = [_BETWEEN_CELLS.search(line) if separator == "," else separator in line for line in bare]
        if sum(map(bool, found)) * 2 > len(lines):
            return separator
    return None


def _whole(lines: list[str]) -> Sheet:
    if any(line.startswith('"') and line.count('"') % 2 for line in lines):
        return _split(lines, "\t")  # a quoted name runs over two lines
    rows: Sheet = []
    for number, line in enumerate(lines, start=1):
        text = line.strip().strip(",;|")
        if text.startswith('"') and re.fullmatch(r'"(?:[^"]|"")*"', text):
            text = text[1:-1].replace('""', '"')
        _keep(rows, number, [text])
    return rows


def _split(lines: list[str], separator: str) -> Sheet:
    rows: Sheet = []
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


def _keep(rows: Sheet, number: int, cells: list[str]) -> None:
    if not any(cells):
        return
    texts = tuple(_unwrap(tidy(cell)) for cell in cells)
    if filled := [index for index, text in enumerate(texts, start=1) if text]:
        rows.append(Row("", number, texts, delimited=True))
        check_shape(len(rows), filled[-1])


def _unwrap(text: str) -> str:
    """Without either of the two ways of telling Excel that a cell is text."""
    wrapped = re.fullmatch(r'="([^"]*)"', text)
    return wrapped[1] if wrapped else unguard(text)
