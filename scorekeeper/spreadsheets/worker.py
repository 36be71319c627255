"""Reads uploads and writes a league's exports in a process of its own, so that no file slows the tables.

A small workbook can unfold into gigabytes in more ways than could be looked for. So nothing is inspected
first: the reading is simply stopped at a limit.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from scorekeeper.errors import Problem, TooLarge, Unavailable
from scorekeeper.league.results import Results
from scorekeeper.spreadsheets.export import results_rows
from scorekeeper.spreadsheets.files.writing import Cell, write_csv, write_xlsx
from scorekeeper.workers.worker import OutOfMemory, OutOfTime, Unfinished, Worker

Result = TypeVar("Result")
Table = Sequence[Sequence[Cell]]

SECONDS = 60
MEGABYTES = 400  # the largest import that is allowed takes 250

# One for the process, however many apps it holds. Not the PDFs', so that no file holds up a score sheet.
# It keeps its priority: on a busy computer, an import that gave way would sit on the write lock.
worker = Worker("spreadsheet", SECONDS, MEGABYTES, low_priority=False)


def run_limited(call: Callable[[], Result], what: str, advice: str = "") -> Result:
    """Runs a call in the worker. Raises its errors, or TooLarge or Unavailable, which say `what` it was."""
    try:
        return worker.run(call)
    except (OutOfTime, OutOfMemory) as limit:
        raise TooLarge(Problem("file", f"{what} takes more than {limit}. {advice}".strip())) from None
    except Unfinished:
        raise Unavailable(f"{what} could not be finished. Your scores are safe. Please try again.") from None


def results_csv(results: Results) -> bytes:
    return run_limited(partial(_results_csv, results), "Making this season's file")


def season_xlsx(standings: Table, results: Results, roster: Table) -> bytes:
    advice = "Download its results and standings as CSV instead."
    return run_limited(partial(_season_xlsx, standings, results, roster), "Making this season's file", advice)


def _results_csv(results: Results) -> bytes:
    return write_csv(results_rows(results))


def _season_xlsx(standings: Table, results: Results, roster: Table) -> bytes:
    return write_xlsx({"Standings": standings, "Results": results_rows(results), "Roster": roster})
