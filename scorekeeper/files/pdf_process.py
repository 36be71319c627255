"""The PDF worker's own program: runs the jobs on its standard input, and ends when that closes."""

import gc
import logging
import os
import pickle
import signal
import sys
import traceback
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO

Job = tuple[str, tuple[Any, ...]]  # a function of pdf_engine, and its arguments


class _Remarks(logging.Handler):
    """Keeps WeasyPrint's warnings, which are the only sign of a letter that no font has."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.lines: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.lines.append(record.getMessage())


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which we then follow
    if sys.platform != "win32":
        os.nice(10)
    requests, replies = _take_pipes()
    jobs: SimpleQueue[Job] = SimpleQueue()
    Thread(target=_listen, args=(requests, jobs), daemon=True).start()
    remarks = _Remarks()
    logging.getLogger("weasyprint").addHandler(remarks)
    gc.set_threshold(50_000)  # a page is many small objects: sweep between jobs rather than during them
    while True:
        pickle.dump((*_run(*jobs.get()), remarks.lines), replies)
        replies.flush()
        remarks.lines.clear()
        gc.collect()


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Moves the pipes away from the standard streams, so that no library's print can get into a reply."""
    pipes = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115 (open for the life of the process)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return pipes


def _listen(requests: BinaryIO, jobs: SimpleQueue[Job]) -> None:
    """However the server ends, the system closes its end of the pipe. We stop then, even in mid-job."""
    try:
        while True:
            jobs.put(pickle.load(requests))
    finally:
        os._exit(0)


def _run(name: str, arguments: tuple[Any, ...]) -> tuple[str, Any]:
    try:
        from scorekeeper.files import pdf_engine
    except (OSError, ImportError) as error:
        return "no pango", str(error)
    try:
        return "done", getattr(pdf_engine, name)(*arguments)
    except Exception:
        return "failed", traceback.format_exc()


if __name__ == "__main__":
    main()
