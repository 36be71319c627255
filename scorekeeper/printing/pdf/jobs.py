"""Makes a long PDF as a job, which a browser waits for and then fetches.

All of a job's state is in its folder, so any server process can serve it.
"""

import json
import os
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from threading import Event, Thread

from scorekeeper.errors import NotFound, Refused, disk_refusal
from scorekeeper.printing.pdf.worker import FAILED, worker

MAX_AGE = 3600  # seconds
_HEARTBEAT_INTERVAL = 1  # seconds between a running job's touches of its folder
_STALLED_AFTER = 10  # seconds without a touch: the server that had the job is gone
_STOPPED = "This PDF was not finished: the server was restarted, or its disk is full. Please try again."


@dataclass(frozen=True)
class Job:
    folder: Path
    title: str
    chunk_count: int
    url: str  # the one that requested it, which may hold a private key
    owner: str = ""  # identifies the browser that asked

    @property
    def pdf(self) -> Path:
        """The path of the PDF, which exists only once it is whole."""
        return self.folder / "document.pdf"

    @property
    def picture(self) -> Path:
        """The path of the PNG, for a document that was asked for as a picture."""
        return self.folder / "document.png"

    @property
    def page(self) -> Path:
        """The path of the HTML that is written instead of the PDF on a computer without Pango."""
        return self.folder / "document.html"

    @property
    def chunks_done(self) -> int:
        return len(list(self.folder.glob("*.chunk")))

    @property
    def failure(self) -> str | None:
        """The message that says why the job failed, or None if it is running or done."""
        with suppress(FileNotFoundError):
            return (self.folder / "failure.txt").read_text("utf-8")
        if not self.pdf.exists() and _age(self.folder) > _STALLED_AFTER:
            return _STOPPED
        return None

    def run(self, chunks: Iterable[str], empty_html: str, css: str) -> None:
        """Renders the chunks and joins them into the PDF, or records why that failed.

        It takes one chunk at a time, so memory does not grow with the document.
        """
        try:
            with _heartbeat(self.folder):
                self._make(chunks, empty_html, css)
        except Exception as error:
            refusal = error if isinstance(error, Refused) else disk_refusal(error)
            with suppress(OSError):  # with no room even for this, the job shows as stalled
                (self.folder / "failure.tmp").write_text(str(refusal or FAILED), "utf-8")
                (self.folder / "failure.tmp").replace(self.folder / "failure.txt")
            raise

    def _make(self, chunks: Iterable[str], empty_html: str, css: str) -> None:
        paths: list[Path] = []
        unfinished_pdf = self.folder / "document.tmp"
        rest = iter(chunks)
        try:
            first = next(rest, empty_html)  # a document with no chunks still gets a page
            for html in chain([first], rest):
                paths.append(self.folder / f"{len(paths)}.chunk")
                worker.render_chunk(html, css, paths[-1])
            worker.join_chunks(paths, empty_html, css, unfinished_pdf)
            unfinished_pdf.replace(self.pdf)
        finally:
            for path in [*paths, unfinished_pdf]:
                path.unlink(missing_ok=True)

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def new_job(root: Path, title: str, chunk_count: int, url: str, owner: str = "") -> Job:
    clear_old_jobs(root)
    job = Job(root / secrets.token_hex(16), title, chunk_count, url, owner)
    root.mkdir(0o700, exist_ok=True)
    job.folder.mkdir()
    (job.folder / "job.json").write_text(json.dumps([title, chunk_count, url, owner]))
    return job


def find_job(root: Path, name: str) -> Job:
    """Returns the job with this folder name. Raises NotFound if there is none, or it has expired."""
    with suppress(OSError, ValueError):
        if _age(root / name) <= MAX_AGE:
            fields = json.loads((root / name / "job.json").read_text())
            return Job(root / name, *fields)
    raise NotFound("This PDF was kept for an hour. Go back and ask for it again.")


def clear_old_jobs(root: Path) -> None:
    for folder in root.glob("*"):
        with suppress(FileNotFoundError):  # another server process got there first
            if _age(folder) > MAX_AGE:
                shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _heartbeat(folder: Path) -> Iterator[None]:
    """Keeps touching the folder, so every server process sees the job alive while it waits for the worker."""
    ended = Event()

    def beat() -> None:
        while not ended.wait(_HEARTBEAT_INTERVAL):
            with suppress(OSError):
                os.utime(folder)

    Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        ended.set()


def _age(folder: Path) -> float:
    return abs(time.time() - folder.stat().st_mtime)  # the clock may have been set back
