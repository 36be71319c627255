"""A long PDF in the making. All its state is in a folder, so any server process can report on it."""

import json
import secrets
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from scorekeeper.files.pdf_worker import FAILED, TIME_LIMIT, worker
from scorekeeper.rules.problems import Missing, Problem, Refused

KEPT = 3600  # seconds
_STALLED = 2 * TIME_LIMIT  # without a new chunk: the server that had the job is gone


@dataclass(frozen=True)
class Job:
    folder: Path
    title: str
    chunks: int
    address: str  # where it was asked for

    @property
    def pdf(self) -> Path:
        """Exists once it is whole."""
        return self.folder / "document.pdf"

    @property
    def chunks_done(self) -> int:
        return len(list(self.folder.glob("*.chunk")))

    @property
    def failure(self) -> str | None:
        with suppress(FileNotFoundError):
            return (self.folder / "failure.txt").read_text("utf-8") or FAILED.message
        return FAILED.message if not self.pdf.exists() and _age(self.folder) > _STALLED else None

    def run(self, chunks: Iterable[str], empty_html: str, css: str) -> None:
        """Takes one chunk at a time, so memory does not grow with the document."""
        paths: list[Path] = []
        rest = iter(chunks)
        try:
            for html in chain([next(rest, empty_html)], rest):
                paths.append(self.folder / f"{len(paths)}.chunk")
                worker.render_chunk(html, css, paths[-1])
            worker.bind(paths, empty_html, css, self.folder / "binding")
            (self.folder / "binding").replace(self.pdf)
        except Exception as error:
            message = str(error) if isinstance(error, Refused) else FAILED.message
            (self.folder / "failure.txt").write_text(message, "utf-8")
            raise
        finally:
            for path in paths:
                path.unlink(missing_ok=True)

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def new_job(root: Path, title: str, chunks: int, address: str) -> Job:
    clear_old_jobs(root)
    job = Job(root / secrets.token_hex(16), title, chunks, address)
    job.folder.mkdir(parents=True)
    (job.folder / "job.json").write_text(json.dumps([title, chunks, address]))
    return job


def find_job(root: Path, name: str) -> Job:
    """Raises Missing."""
    with suppress(OSError):
        if _age(root / name) <= KEPT:
            return Job(root / name, *json.loads((root / name / "job.json").read_text()))
    raise Missing(Problem(None, "This PDF was kept for an hour. Go back and ask for it again."))


def clear_old_jobs(root: Path) -> None:
    for folder in root.glob("*"):
        with suppress(FileNotFoundError):  # another server process got there first
            if _age(folder) > KEPT:
                shutil.rmtree(folder, ignore_errors=True)


def _age(folder: Path) -> float:
    return time.time() - folder.stat().st_mtime
