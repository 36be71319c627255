"""Defines an imported file as tabs of rows of text, and the limits on it."""

import re
import unicodedata
from typing import NamedTuple

from scorekeeper.errors import Invalid, Problem, TooLarge
from scorekeeper.text.names import MAX_NAME, strip_invisible

MAX_BYTES = 2 * 1024 * 1024
MAX_ROWS = 100_000
MAX_COLUMNS = 100
MAX_CELL = 1_000  # characters; normalising a huge run of accents would take minutes

# Stands for a formula that was saved without its result. No file's own text holds a NUL.
UNCALCULATED = "\0"

_ESCAPED_BREAK = re.compile("_x000[9AD]_")  # how Excel stores a tab or a line break inside a cell


class Row(NamedTuple):
    tab: int  # from 1
    tab_title: str  # blank unless the file has several tabs
    line: int
    cells: tuple[str, ...]

    @property
    def key(self) -> str:
        """What the choices call this row."""
        return f"{self.tab}:{self.line}"

    @property
    def location(self) -> str:
        return f"Tab {quoted(self.tab_title)}, line {self.line}" if self.tab_title else f"Line {self.line}"

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class Tab(NamedTuple):
    """A worksheet of a workbook, or the whole of a text file."""

    number: int  # from 1
    title: str
    rows: list[Row]  # never empty, and without the blank ones
    hidden: bool = False


class Grid(NamedTuple):
    tabs: list[Tab]
    separator: str | None = None  # None for a workbook
    encoding: str | None = None  # None unless the file is text that is not plainly Unicode


def tidy(text: str) -> str:
    """Returns a cell without its outer spaces, or the invisible marks that come with pasting."""
    if "_x" in text:
        text = _ESCAPED_BREAK.sub("\n", text)
    if text.isascii() or len(text) > MAX_CELL:
        return text.strip()[: MAX_CELL + 1]
    return unicodedata.normalize("NFC", strip_invisible(text).strip())


def quoted(text: str) -> str:
    """Returns a cell in quotation marks, printable, and cut only if it is too long to be a name."""
    shown = "".join(char if char.isprintable() else " " for char in text[:MAX_NAME])
    return f"“{shown}…”" if len(text) > MAX_NAME else f"“{shown}”"


def file_error(message: str) -> Invalid:
    return Invalid(Problem("file", message))


def too_large(what: str) -> TooLarge:
    return TooLarge(Problem("file", f"This has {what}. Split it into smaller files."))


def check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise too_large(f"more than {MAX_BYTES // 2**20} MB")


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise too_large(f"more than {MAX_ROWS:,} rows")


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise TooLarge(Problem("file", f"This has more than {MAX_COLUMNS} columns. Delete the extra ones."))
