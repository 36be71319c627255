"""Hands calls to one process, and stops it if one takes too much time or memory."""

import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event, Thread
from time import monotonic
from typing import Any, TypeVar, TypeVarTuple

import psutil

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

_WATCH_EVERY = 0.05  # seconds

log = logging.getLogger(__name__)


class Unfinished(Exception):
    """A call gave neither a result nor a refusal. The log says why."""


class OutOfTime(Unfinished):
    pass


class OutOfMemory(Unfinished):
    pass


class Worker:
    """Starts its process on first use, and again after it has ended. The limits are for each call."""

    def __init__(
        self,
        name: str,
        seconds: float,
        megabytes: int,
        low_priority: bool,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self.name = name
        self.seconds = seconds
        self.megabytes = megabytes
        self.process: subprocess.Popen[bytes] | None = None
        self._low_priority = low_priority  # to the server, by a low priority
        self._environment = dict(environment or {})
        self._line = ThreadPoolExecutor(1, name)  # first come, first served

    def run(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Calls a module's function on copies of the arguments. Raises its refusal, or Unfinished."""
        outcome, answer, remarks = self._line.submit(self._run, (function, arguments)).result()
        for remark in dict.fromkeys(remarks):
            log.warning("%s", remark)
        if outcome == "refused":
            raise answer
        if outcome == "failed":
            log.error("The %s worker failed.\n%s", self.name, answer)
            raise Unfinished
        result: Result = answer
        return result

    def stop(self) -> None:
        if process := self.process:
            self.process = None
            process.kill()
            with suppress(OSError), process:  # closes the pipes and waits
                pass

    def _run(self, call: object) -> Any:
        for _ in range(2):  # a process that died, before the call or during it, gets one successor
            try:
                return self._exchange(call)
            except (OSError, EOFError, pickle.UnpicklingError, psutil.NoSuchProcess):
                self.stop()
            except BaseException:
                self.stop()  # half a call may be left in the pipe
                raise
        log.error("The %s worker stopped twice on one call.", self.name)
        raise Unfinished

    def _exchange(self, call: object) -> Any:
        process = self.process or self._start()
        assert process.stdin and process.stdout
        answered = Event()
        passed: list[Unfinished] = []

        def watch() -> None:
            if limit := self._limit_passed_before(answered):
                passed.append(limit)
                process.kill()

        watcher = Thread(target=watch, daemon=True)
        watcher.start()
        try:
            pickle.dump(call, process.stdin)
            process.stdin.flush()
            reply = pickle.load(process.stdout)
        finally:
            answered.set()
            watcher.join()
            if passed:
                log.warning("The %s worker was stopped at %s.", self.name, passed[0])
                raise passed[0]
        if self._megabytes_used() > self.megabytes / 2:
            self.stop()  # Python seldom gives memory back, and the next call is owed its full share
        return reply

    def _limit_passed_before(self, answered: Event) -> Unfinished | None:
        # Watched from here, since only Linux enforces a process's own limit on memory.
        deadline = monotonic() + self.seconds
        while not answered.wait(_WATCH_EVERY):
            if self._megabytes_used() > self.megabytes:
                return OutOfMemory(f"{self.megabytes} MB of memory")
            if monotonic() > deadline:
                return OutOfTime(f"{self.seconds} seconds")
        return None

    def _megabytes_used(self) -> float:
        try:
            return self._python.memory_info().rss / 1e6
        except psutil.NoSuchProcess:
            return 0

    def _start(self) -> subprocess.Popen[bytes]:
        # Not multiprocessing, whose spawn would run the server's main script a second time.
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW
            if self._low_priority:
                flags |= subprocess.BELOW_NORMAL_PRIORITY_CLASS
        path = os.pathsep.join(map(os.path.abspath, sys.path))
        self.process = process = subprocess.Popen(
            [sys.executable, "-P", "-m", "scorekeeper.workers.process", "10" if self._low_priority else "0"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | self._environment | {"PYTHONPATH": path},
            creationflags=flags,
        )
        assert process.stdout
        # It says who it is: on Windows, a virtual environment's python.exe only launches the real one.
        self._python = psutil.Process(pickle.load(process.stdout))
        return process
