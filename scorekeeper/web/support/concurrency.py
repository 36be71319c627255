"""Limits how many slow requests are under way at once, so that scoring always keeps threads."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore

from flask import Flask, Response, make_response, render_template, request

from scorekeeper.errors import Unavailable


class TooBusy(Unavailable):
    """Too much of one kind of slow work is under way."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"{reason} Try again in a moment.")
        self.reason = reason


class ConcurrencyLimit:
    def __init__(self, count: int, reason: str) -> None:
        self.count = count
        self._reason = reason
        self._free = BoundedSemaphore(count)

    @contextmanager
    def acquire(self) -> Iterator[None]:
        """For a block, or as a route's decorator. Never waits: raises NoPlace."""
        if not self._free.acquire(blocking=False):
            raise TooBusy(self._reason)
        try:
            yield
        finally:
            self._free.release()


_PRINTING = "Several PDFs are being made just now."
PDFS = ConcurrencyLimit(4, _PRINTING)
LONG_PDFS = ConcurrencyLimit(3, _PRINTING)  # fewer, so that they never shut out a score sheet
# Apart from imports, so that the public link cannot shut out the organiser.
EXPORTS = ConcurrencyLimit(2, "Several spreadsheets are being made just now.")
IMPORTS = ConcurrencyLimit(3, "Several files are being imported just now, so nothing was done with this one.")
SEATINGS = ConcurrencyLimit(3, "Several meetings are being seated just now, so this one was not.")

# A long PDF holds a thread of the server's only while it has a place among the PDFS too.
THREADS_HELD = PDFS.count + EXPORTS.count + IMPORTS.count + SEATINGS.count


def install(app: Flask) -> None:
    app.register_error_handler(TooBusy, _no_place)


def is_browser() -> bool:
    return "text/html" in request.accept_mimetypes.values()


def _no_place(refusal: TooBusy) -> Response:
    if is_browser():
        # A browser asks again by itself, so a person only waits a little longer. It cannot send a form again.
        asks_again = request.method == "GET"
        response = make_response(render_template("busy.html", reason=refusal.reason, asks_again=asks_again))
        if asks_again:
            response.headers["Refresh"] = "2"
    else:
        response = make_response({"errors": [{"field": None, "message": str(refusal)}], "warnings": []})
    response.status_code = 503
    response.headers["Retry-After"] = "2"
    return response
