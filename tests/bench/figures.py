"""Timing, and the lines of the report."""

import re
from pathlib import Path
from statistics import median
from time import perf_counter

import psutil


def ratio(work, seconds, baseline, target=None):
    times = seconds / baseline
    verdict = f"{target}x | {'met' if times <= target else 'MISSED'}" if target else "|"
    return f"| {work} | {_duration(seconds)} | {_duration(baseline)} | {times:.2f}x | {verdict} |"


def amount(work, value, unit, limit=None):
    if value is None:
        return unmeasured(work, "it needs Linux")
    verdict = "|" if limit is None else f"{limit} {unit} | {'met' if value <= limit else 'MISSED'}"
    return f"| {work} | | | {value:.3g} {unit} | {verdict} |"


def unmeasured(work, remedy):
    return f"| {work} | | | not measured: {remedy} | | |"


def _duration(seconds):
    return f"{seconds * 1000:.3g} ms" if seconds < 1 else f"{seconds:.3g} s"


def timed(work):
    start = perf_counter()
    work()
    return perf_counter() - start


def medians(*works, turns=10, each=30):
    """Takes turns, so that a busy moment falls on all alike. A work is a call, or (prepare, call)."""
    times = [[] for _ in works]
    for turn in range(turns + 1):
        for work, kept in zip(works, times, strict=True):
            prepare, call = work if isinstance(work, tuple) else (lambda: None, work)
            for _ in range(each):
                prepare()
                seconds = timed(call)
                if turn:  # the first turn warms up
                    kept.append(seconds)
    return [median(kept) for kept in times]


def peak_megabytes(pid):
    status = Path(f"/proc/{pid}/status")
    return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) * 1024 / 1e6 if status.exists() else None


def children_of(pid):
    return [child.pid for child in psutil.Process(pid).children()]
