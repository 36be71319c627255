"""Limits how many slow requests run at once, so that some threads are always free for scoring."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore

from scorekeeper.errors import Unavailable


class TooBusy(Unavailable):
    """Too many slow requests of one kind are running. The answer is a 503 with Retry-After."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"{reason} Try again in a moment.")
        self.reason = reason


class ConcurrencyLimit:
    """A semaphore that refuses a request rather than making it wait."""

    def __init__(self, count: int, reason: str) -> None:
        self.count = count
        self._reason = reason
        self._semaphore = BoundedSemaphore(count)

    @contextmanager
    def acquire(self) -> Iterator[None]:
        """Holds one slot during a block or, as a decorator, a route. Raises TooBusy if none is free."""
        if not self._semaphore.acquire(blocking=False):
            raise TooBusy(self._reason)
        try:
            yield
        finally:
            self._semaphore.release()


_PRINTING = "Several PDFs are being made right now."
PDFS = ConcurrencyLimit(4, _PRINTING)
LONG_PDFS = ConcurrencyLimit(3, _PRINTING)  # fewer, so that they never shut out a score sheet
# Separate from imports, so that the public link cannot shut out the organiser.
EXPORTS = ConcurrencyLimit(2, "Several spreadsheets are being made right now.")
IMPORTS = ConcurrencyLimit(
    3, "Several files are being imported right now, so nothing was done with this one."
)
SEATINGS = ConcurrencyLimit(3, "Several meetings are being seated right now, so this one was not.")

# LONG_PDFS adds none: a long PDF uses a server thread only while it holds a slot of PDFS too.
MAX_SLOW_REQUESTS = PDFS.count + EXPORTS.count + IMPORTS.count + SEATINGS.count
