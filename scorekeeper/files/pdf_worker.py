"""Hands PDF jobs to one low-priority process, so that making a PDF never slows the tables."""

import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Lock, Timer
from typing import Any

from scorekeeper.rules.problems import Problem, Unavailable

TIME_LIMIT = 90  # seconds, for a sheet or for one chunk of a long document

NO_PANGO = Problem(
    None,
    "PDFs need Pango, which is not installed on the computer that runs Scorekeeper.\n"
    "Debian or Ubuntu: "
    "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-liberation\n"
    "macOS: brew install pango\n"
    "Windows: install MSYS2, then in its window run pacman -S mingw-w64-x86_64-pango\n"
    "Then start Scorekeeper again.",
)
FAILED = Problem(None, "The PDF could not be made. Your scores are safe. Please try again.")
_TOO_SLOW = Problem(None, "The PDF took too long and was stopped. Please try again in a moment.")

log = logging.getLogger(__name__)


class NoPango(Unavailable):
    """This computer cannot make PDFs."""


class Worker:
    """Starts its process on first use, and again after it has died. Every job may raise Unavailable."""

    def __init__(self, time_limit: float = TIME_LIMIT) -> None:
        self.time_limit = time_limit
        self.process: subprocess.Popen[bytes] | None = None
        self._line = ThreadPoolExecutor(1, "pdf")  # first come, first served
        self._long_turn = Lock()  # one chunk in line at most, so a sheet never waits for more than that

    def render(self, html: str, css: str) -> bytes:
        pdf: bytes = self._ask("render", html, css)
        return pdf

    def render_chunk(self, html: str, css: str, target: Path) -> None:
        with self._long_turn:
            self._ask("render_chunk", html, css, target)

    def bind(self, chunks: Sequence[Path], empty_html: str, css: str, target: Path) -> None:
        with self._long_turn:
            self._ask("bind", chunks, empty_html, css, target)

    def stop(self) -> None:
        if process := self.process:
            self.process = None
            process.kill()
            with suppress(OSError), process:  # closes the pipes and waits
                pass

    def _ask(self, name: str, *arguments: Any) -> Any:
        outcome, result, remarks = self._line.submit(self._run, (name, arguments)).result()
        for remark in dict.fromkeys(remarks):
            log.warning("%s", remark)
        if outcome == "no pango":
            log.warning("%s (%s)", NO_PANGO.message, result)
            raise NoPango(NO_PANGO)
        if outcome == "failed":
            log.error("A PDF failed.\n%s", result)
            raise Unavailable(FAILED)
        return result

    def _run(self, job: object) -> Any:
        for _ in range(2):  # a process that died, before the job or during it, gets one successor
            with suppress(OSError, EOFError, pickle.UnpicklingError):
                return self._exchange(job)
            self.stop()
        log.error("The PDF worker stopped twice on one job.")
        raise Unavailable(FAILED)

    def _exchange(self, job: object) -> Any:
        process = self.process = self.process or _spawn()
        assert process.stdin and process.stdout
        late = False

        def give_up() -> None:
            nonlocal late
            late = True
            process.kill()

        alarm = Timer(self.time_limit, give_up)
        alarm.start()
        try:
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        finally:
            alarm.cancel()
            if late:
                self.stop()
                raise Unavailable(_TOO_SLOW)


def _spawn() -> subprocess.Popen[bytes]:
    # Not multiprocessing, whose spawn would run the server's main script a second time.
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "scorekeeper.files.pdf_process"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        creationflags=flags,
    )


# One for the process, however many apps it holds.
worker = Worker()
