"""Splits text that has commas, or another separator, between its cells."""

import csv
import re
from collections.abc import Iterator
from statistics import median

from scorekeeper.spreadsheets.files.grid import (
    MAX_COLUMNS,
    Grid,
    Row,
    Tab,
    check_columns,
    check_rows,
    file_error,
    tidy,
)
from scorekeeper.spreadsheets.files.writing import unguard

NO_SEPARATOR = "none"
SEPARATORS = {",": "Commas", ";": "Semicolons", "\t": "Tabs", "|": "Bars", NO_SEPARATOR: "None: one column"}

_MARKS = "\t;|,"  # a comma comes last, since it is also in names and numbers
_MARK = re.compile(f"[{_MARKS}]")
_MARK_BETWEEN_CELLS = re.compile(f"[{_MARKS}](?! )")  # unlike one in a sentence
_SAMPLE_LINES, _SAMPLE_WIDTH = 200, 500
_STATED_SEPARATOR = re.compile(r'\s*"?sep=([^\w"\n])?"?[,;\s]*', re.IGNORECASE)  # Excel's first line
_RULED = re.compile(r"[-=_*|:+ ]{3,}|```\w*")
_NICKNAME = re.compile(r'"[^"]+" +\w')  # "Bud" Lee, whose quotation marks are his own
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff]")


def read_delimited(text: str, separator: str | None = None) -> Grid:
    """Returns a grid of one tab, or of none for an empty text. Raises Invalid or TooLarge."""
    text = text.lstrip("\ufeff").rstrip("\x1a\0")  # what old programs put at a file's end
    if _CONTROL.search(text):
        raise file_error("This is not a spreadsheet or a list. Use a CSV, XLSX or text file.")
    lines = ["\n" if _RULED.fullmatch(line) else f"{line}\n" for line in re.split(r"\r{0,2}\n|\r", text)]
    if stated := _STATED_SEPARATOR.fullmatch(lines[0]):
        separator, lines[0] = separator or stated[1], "\n"
    separator = separator or _detect_separator(lines)
    rows = []
    for line, cells in _split(lines, separator):
        if any(cells[MAX_COLUMNS:]):
            check_columns(len(cells))
        texts = tuple([_unwrap(tidy(cell)) for cell in cells[:MAX_COLUMNS]])
        if any(texts):
            rows.append(Row(1, "", line, texts))
    check_rows(len(rows))
    return Grid([Tab(1, "", rows)] if rows else [], separator)


def _detect_separator(lines: list[str]) -> str:
    """Sniffs the first full line, most often the headings. Given a title too, the sniffer gives up."""
    marked = [line[:_SAMPLE_WIDTH] for line in lines[:_SAMPLE_LINES] if _MARK.search(line)]
    if not marked:
        return NO_SEPARATOR
    counts = [len(_MARK_BETWEEN_CELLS.findall(line)) for line in marked]
    full_line = next(line for line, count in zip(marked, counts, strict=True) if count >= median(counts))
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_MARKS)
    try:
        return sniffer.sniff(full_line, _MARKS).delimiter
    except csv.Error:
        return NO_SEPARATOR


def _split(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yields each row's first line number and its cells."""
    delimiter = "\0" if separator == NO_SEPARATOR else separator
    # The added blank line comes out as a row of its own, unless an open quotation swallows it.
    reader = csv.reader([*lines, "\n"], delimiter=delimiter, skipinitialspace=delimiter != " ")
    number = 1
    try:
        for cells in reader:
            if cells and reader.line_num > len(lines):
                raise file_error(f"Line {number}: A quotation mark is opened and never closed.")
            if cells and separator == NO_SEPARATOR and _NICKNAME.match(lines[number - 1][:200]):
                cells = [lines[number - 1]]
            yield number, cells
            number = reader.line_num + 1
    except (csv.Error, ValueError) as error:
        raise file_error(
            f"Line {number}: A cell is far too long. Is there a stray quotation mark?"
        ) from error


def _unwrap(text: str) -> str:
    """Removes either of the two ways of telling Excel that a cell is text."""
    if text.startswith('="') and text.endswith('"') and text.count('"') == 2:
        return text[2:-1]
    return unguard(text)
