"""Hands PDF work to a process of its own, so that making a PDF never slows the tables."""

import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any

from scorekeeper.errors import Unavailable
from scorekeeper.printing.pdf.pango import NO_PANGO, search_paths
from scorekeeper.workers.worker import OutOfMemory, OutOfTime, Unfinished, Worker

# The limits for one call: a sheet, one chunk of a long document, or joining its chunks.
SECONDS = 90
MEGABYTES = 1_000

FAILED = "The PDF could not be made. Your scores are safe. Please try again."
_TOO_SLOW = "The PDF took too long and was stopped. Please try again in a moment."
_TOO_LARGE = "The PDF needs more memory than the server allows, and was stopped. Your scores are safe."

log = logging.getLogger(__name__)


class NoPango(Unavailable):
    """This computer cannot make PDFs."""


class PdfWorker(Worker):
    """Calls the functions of engine.py in a worker process. Every call may raise Unavailable."""

    def __init__(self) -> None:
        pango = search_paths(sys.platform, Path(sys.base_prefix), os.environ)
        super().__init__("PDF", SECONDS, MEGABYTES, low_priority=True, environment=pango)
        # Lets one chunk into the queue at a time, so that a sheet never waits for more than one.
        self._long_document_lock = Lock()
        self._found_pango: bool | None = None  # in the latest call

    def has_pango(self) -> bool:
        """Whether this computer can make PDFs. It waits for the worker only if no call has shown that yet."""
        if self._found_pango is None:
            with suppress(Unavailable):
                self.render("", "")
        return self._found_pango is not False

    def render(self, html: str, css: str) -> bytes:
        pdf: bytes = self._call_engine("render", html, css)
        return pdf

    def render_first_that_fits(self, versions: Sequence[str], css: str, most_pages: int) -> bytes:
        pdf: bytes = self._call_engine("render_first_that_fits", versions, css, most_pages)
        return pdf

    def draw_picture(self, pdf: bytes, first_page_only: bool) -> bytes:
        png: bytes = self._call_engine("draw_picture", pdf, first_page_only)
        return png

    def render_copies(self, html: str, stamps: Sequence[str], empty_html: str, css: str) -> bytes:
        pdf: bytes = self._call_engine("render_copies", html, stamps, empty_html, css)
        return pdf

    def render_chunk(self, html: str, css: str, target: Path) -> None:
        with self._long_document_lock:
            self._call_engine("render_chunk", html, css, target)

    def join_chunks(self, chunks: Sequence[Path], empty_html: str, css: str, target: Path) -> None:
        with self._long_document_lock:
            self._call_engine("join_chunks", chunks, empty_html, css, target)

    def _call_engine(self, name: str, *arguments: Any) -> Any:
        try:
            result = self.run(_run_in_engine, name, *arguments)
        except NoPango:
            self._found_pango = False
            raise
        except OutOfTime:
            raise Unavailable(_TOO_SLOW) from None
        except OutOfMemory:
            raise Unavailable(_TOO_LARGE) from None
        except Unfinished:
            raise Unavailable(FAILED) from None
        self._found_pango = True
        return result


def _run_in_engine(name: str, *arguments: Any) -> Any:
    """Calls an engine function, inside the worker process.

    The function is passed by name, since the server never imports the engine.
    """
    try:
        from scorekeeper.printing.pdf import engine
    except (OSError, ImportError) as error:
        log.warning("%s (%s)", NO_PANGO, error)
        raise NoPango(NO_PANGO) from error
    return getattr(engine, name)(*arguments)


# One for the process, however many apps it holds.
worker = PdfWorker()
