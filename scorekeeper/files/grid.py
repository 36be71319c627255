"""An imported file as rows of text, the limits on it, and how its faults are reported."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from scorekeeper.rules.problems import Invalid, Problem, TooLarge

MAX_BYTES = 2 * 1024 * 1024
MAX_ROWS = 100_000
MAX_COLUMNS = 100
MAX_CELL = 1_000  # characters; normalising a huge run of accents would take minutes
MAX_FAULTS = 10

# Stands for a formula that was saved without its result. No file's own text holds a NUL.
UNCALCULATED = "\0"


@dataclass(frozen=True, slots=True)
class Row:
    sheet: str  # blank unless the workbook has several
    line: int
    cells: tuple[str, ...]
    delimited: bool = False  # from text, where a stray separator shifts the cells after it

    @property
    def place(self) -> str:
        return f"Sheet {quoted(self.sheet)}, line {self.line}" if self.sheet else f"Line {self.line}"


Sheet = list[Row]  # never empty, and without its blank rows


def tidy(text: str) -> str:
    """A cell without outer spaces or the invisible marks that come with pasting."""
    text = text.replace("\ufeff", "").replace("\u200b", "").strip()
    return unicodedata.normalize("NFC", text) if len(text) <= MAX_CELL else text


def quoted(text: str) -> str:
    """A cell, short and printable enough for a message."""
    shown = "".join(char if char.isprintable() else " " for char in text[:40])
    return f"“{shown}…”" if len(text) > 40 else f"“{shown}”"


def fault(message: str) -> Invalid:
    return Invalid(Problem("file", message))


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


class Faults:
    """Gathers bad rows, so that they can be mended in one go."""

    def __init__(self) -> None:
        self._first: list[Problem] = []
        self._count = 0

    def add(self, row: Row, message: str) -> None:
        self._count += 1
        if self._count <= MAX_FAULTS:
            self._first.append(Problem("file", f"{row.place}: {message}"))

    @contextmanager
    def at(self, row: Row) -> Iterator[None]:
        """Notes an Invalid against the row, and goes on."""
        try:
            yield
        except Invalid as error:
            self.add(row, str(error))

    def refuse_any(self) -> None:
        if self._count > MAX_FAULTS:
            raise Invalid(*self._first, Problem("file", f"And {self._count - MAX_FAULTS:,} more to mend."))
        if self._first:
            raise Invalid(*self._first)
