"""An imported file as rows of text, and the limits on it."""

import unicodedata
from dataclasses import dataclass

from scorekeeper.errors import Problem, TooLarge
from scorekeeper.text.names import strip_invisible

MAX_BYTES = 2 * 1024 * 1024
MAX_ROWS = 100_000
MAX_COLUMNS = 100
MAX_CELL = 1_000  # characters; normalising a huge run of accents would take minutes

# Stands for a formula that was saved without its result. No file's own text holds a NUL.
UNCALCULATED = "\0"


@dataclass(frozen=True, slots=True)
class FileRow:
    worksheet: str  # its title; blank unless the workbook has several
    line: int
    cells: tuple[str, ...]
    delimited: bool = False  # from text, where a stray separator shifts the cells after it

    @property
    def location(self) -> str:
        return f"Sheet {quoted(self.worksheet)}, line {self.line}" if self.worksheet else f"Line {self.line}"

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


Worksheet = list[FileRow]  # never empty, and without its blank rows


def tidy(text: str) -> str:
    """A cell without outer spaces or the invisible marks that come with pasting."""
    if text.isascii() or len(text) > MAX_CELL:
        return text.strip()
    return unicodedata.normalize("NFC", strip_invisible(text).strip())


def quoted(text: str) -> str:
    """A cell, short and printable enough for a message."""
    shown = "".join(char if char.isprintable() else " " for char in text[:40])
    return f"“{shown}…”" if len(text) > 40 else f"“{shown}”"


def too_large(what: str) -> TooLarge:
    return TooLarge(Problem("file", f"This has {what}. Split it into smaller files."))


def check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise too_large(f"more than {MAX_BYTES // 2**20} MB")


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise too_large(f"more than {MAX_ROWS:,} rows")
    if columns > MAX_COLUMNS:
        raise TooLarge(Problem("file", f"This has more than {MAX_COLUMNS} columns. Delete the spare ones."))
