"""A worker's own program: runs the calls on its standard input, and ends when that closes."""

import gc
import logging
import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO

from scorekeeper.errors import Refused, disk_refusal

Call = tuple[Callable[..., Any], tuple[Any, ...]]  # a function, and its arguments


class _Remarks(logging.Handler):
    """Keeps warnings for the server's log. WeasyPrint's are the only sign of a letter that no font has."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.lines: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.lines.append(record.getMessage())


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which we then follow
    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))
    requests, replies = _take_pipes()
    _send(os.getpid(), replies)
    calls: SimpleQueue[Call] = SimpleQueue()
    Thread(target=_listen, args=(requests, calls), daemon=True).start()
    remarks = _Remarks()
    for name in ("scorekeeper", "weasyprint"):
        logging.getLogger(name).addHandler(remarks)
    gc.set_threshold(50_000)  # a page is many small objects: sweep between calls rather than during them
    while True:
        _send((*_run(*calls.get()), remarks.lines), replies)
        remarks.lines.clear()
        gc.collect()


def _send(reply: object, replies: BinaryIO) -> None:
    pickle.dump(reply, replies)
    replies.flush()


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Moves the pipes away from the standard streams, so that no library's print can get into a reply."""
    pipes = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115 (open for the life of the process)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return pipes


def _listen(requests: BinaryIO, calls: SimpleQueue[Call]) -> None:
    """However the server ends, the system closes its end of the pipe. We stop then, even in mid-call."""
    try:
        while True:
            calls.put(pickle.load(requests))
    finally:
        os._exit(0)


def _run(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[str, Any]:
    try:
        return "done", function(*arguments)
    except Refused as refusal:
        return "refused", refusal
    except Exception as error:
        if full := disk_refusal(error):
            return "refused", full
        return "failed", traceback.format_exc()


if __name__ == "__main__":
    main()
