"""How a file's faults are reported."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from scorekeeper.errors import Invalid, Problem
from scorekeeper.spreadsheets.grid import FileRow, quoted

MAX_FAULTS = 10


def fault(message: str) -> Invalid:
    return Invalid(Problem("file", message))


def listed(texts: Iterable[str]) -> str:
    """The first few cells, quoted for a message."""
    every = list(texts)
    shown = ", ".join(map(quoted, every[:MAX_FAULTS]))
    return f"{shown} and {len(every) - MAX_FAULTS:,} more" if len(every) > MAX_FAULTS else shown


class Faults:
    """Gathers bad rows, so that they can be mended in one go."""

    def __init__(self) -> None:
        self._first: list[Problem] = []
        self._count = 0

    def add(self, row: FileRow, message: str) -> None:
        self._count += 1
        if self._count <= MAX_FAULTS:
            self._first.append(Problem("file", f"{row.location}: {message}"))

    @contextmanager
    def at(self, row: FileRow) -> Iterator[None]:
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
