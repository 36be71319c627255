"""A document for a browser to fetch. All its state is in a folder, so any server process can serve it."""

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

KEPT = 3600  # seconds
_PULSE = 1  # a running job touches its folder this often
_STALLED = 10  # without a touch: the server that had the job is gone
_STOPPED = "This PDF was not finished: the server was restarted, or its disk is full. Please try again."


@dataclass(frozen=True)
class Job:
    folder: Path
    title: str
    chunks: int
    address: str  # where it was asked for, which may hold a private key
    owner: str = ""  # identifies the browser that asked

    @property
    def pdf(self) -> Path:
        """Exists once it is whole."""
        return self.folder / "document.pdf"

    @property
    def page(self) -> Path:
        """Exists in the PDF's place on a computer without Pango."""
        return self.folder / "document.html"

    @property
    def chunks_done(self) -> int:
        return len(list(self.folder.glob("*.chunk")))

    @property
    def failure(self) -> str | None:
        with suppress(FileNotFoundError):
            return (self.folder / "failure.txt").read_text("utf-8")
        return _STOPPED if not self.pdf.exists() and _age(self.folder) > _STALLED else None

    def run(self, chunks: Iterable[str], empty_html: str, css: str) -> None:
        """Takes one chunk at a time, so memory does not grow with the document."""
        try:
            with _pulse(self.folder):
                self._make(chunks, empty_html, css)
        except Exception as error:
            refusal = error if isinstance(error, Refused) else disk_refusal(error)
            with suppress(OSError):  # with no room even for this, the job shows as stalled
                (self.folder / "failing").write_text(str(refusal or FAILED), "utf-8")
                (self.folder / "failing").replace(self.folder / "failure.txt")
            raise

    def _make(self, chunks: Iterable[str], empty_html: str, css: str) -> None:
        paths: list[Path] = []
        binding = self.folder / "binding"
        rest = iter(chunks)
        try:
            for html in chain([next(rest, empty_html)], rest):
                paths.append(self.folder / f"{len(paths)}.chunk")
                worker.render_chunk(html, css, paths[-1])
            worker.bind(paths, empty_html, css, binding)
            binding.replace(self.pdf)
        finally:
            for path in [*paths, binding]:
                path.unlink(missing_ok=True)

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def new_job(root: Path, title: str, chunks: int, address: str, owner: str = "") -> Job:
    clear_old_jobs(root)
    job = Job(root / secrets.token_hex(16), title, chunks, address, owner)
    root.mkdir(0o700, exist_ok=True)
    job.folder.mkdir()
    (job.folder / "job.json").write_text(json.dumps([title, chunks, address, owner]))
    return job


def find_job(root: Path, name: str) -> Job:
    """Raises NotFound."""
    with suppress(OSError, ValueError):
        if _age(root / name) <= KEPT:
            return Job(root / name, *json.loads((root / name / "job.json").read_text()))
    raise NotFound("This PDF was kept for an hour. Go back and ask for it again.")


def clear_old_jobs(root: Path) -> None:
    for folder in root.glob("*"):
        with suppress(FileNotFoundError):  # another server process got there first
            if _age(folder) > KEPT:
                shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _pulse(folder: Path) -> Iterator[None]:
    """Shows every server process that the job is alive, however long it waits for the worker."""
    ended = Event()

    def beat() -> None:
        while not ended.wait(_PULSE):
            with suppress(OSError):
                os.utime(folder)

    Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        ended.set()


def _age(folder: Path) -> float:
    return abs(time.time() - folder.stat().st_mtime)  # the clock may have been set back
