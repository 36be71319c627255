"""Reads uploads and writes a league's exports in a process of its own, so that no file slows the tables.

A small workbook can unfold into gigabytes in more ways than could be looked for. So nothing is inspected
first: the reading is simply stopped at a limit.
"""

import pickle
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import TypeVar

from scorekeeper.errors import Problem, Refused, TooLarge, Unavailable
from scorekeeper.league.results import GameResult
from scorekeeper.spreadsheets.grid import too_large
from scorekeeper.spreadsheets.results_file import read_results, results_rows
from scorekeeper.spreadsheets.review import Review
from scorekeeper.spreadsheets.roster_file import read_roster
from scorekeeper.spreadsheets.spreadsheet import Cell, write_csv, write_xlsx
from scorekeeper.spreadsheets.workbook import MAX_UNZIPPED
from scorekeeper.workers.worker import OutOfMemory, OutOfTime, Unfinished, Worker

Found = TypeVar("Found")
Table = Sequence[Sequence[Cell]]

SECONDS = 60
MEGABYTES = 400  # the largest import that is allowed takes 250

# One for the process, however many apps it holds. Not the PDFs', so that no file holds up a score sheet.
# It keeps its priority: on a busy computer, an import that gave way would sit on the write lock.
worker = Worker("spreadsheet", SECONDS, MEGABYTES, low_priority=False)


def uploaded_results(data: bytes, review: Review, roster: Collection[str]) -> list[GameResult]:
    """As `read_results`. Raises Unavailable too."""
    return _read(partial(read_results, data, roster=roster), review)


def uploaded_roster(data: bytes, pairs: bool, review: Review) -> list[str]:
    """As `read_roster`. Raises Unavailable too."""
    return _read(partial(read_roster, data, pairs), review)


def results_csv(games: Sequence[GameResult]) -> bytes:
    """Raises TooLarge or Unavailable."""
    return _write(partial(_results_csv, games), "")


def season_xlsx(standings: Table, games: Sequence[GameResult], roster: Table) -> bytes:
    """Raises TooLarge or Unavailable."""
    advice = " Download its results and standings as CSV instead."
    return _write(partial(_season_xlsx, standings, games, roster), advice)


def for_an_import(call: Callable[[], Found]) -> Found:
    """Any other long step of an import, within the same limits. Raises TooLarge or Unavailable too."""
    try:
        return worker.run(call)
    except (OutOfTime, OutOfMemory) as limit:
        raise TooLarge(Problem("file", f"This takes more than {limit}, so it was stopped.")) from None
    except Unfinished:
        raise Unavailable("That could not be finished. Your scores are safe. Please try again.") from None


def _read(reader: Callable[..., list[Found]], review: Review) -> list[Found]:
    try:
        found, filled_in = worker.run(_read_and_review, reader, review)
    except (OutOfTime, OutOfMemory) as limit:
        message = f"Reading this takes more than {limit}. Save it as CSV, or split it into smaller files."
        raise TooLarge(Problem("file", message)) from None
    except Unfinished:
        raise Unavailable("The file could not be read, and nothing was changed. Please try again.") from None
    vars(review).update(vars(filled_in))
    if isinstance(found, Refused):
        raise found
    return found


def _write(writer: Callable[[], bytes], advice: str) -> bytes:
    try:
        return worker.run(writer)
    except (OutOfTime, OutOfMemory) as limit:
        raise TooLarge(f"Making this season's file takes more than {limit}.{advice}") from None
    except Unfinished:
        raise Unavailable("The file could not be made. Your scores are safe. Please try again.") from None


# What follows runs in the worker.


def _read_and_review(
    reader: Callable[..., list[Found]], review: Review
) -> tuple[list[Found] | Refused, Review]:
    """The review comes back with a refusal too, for the preview to show."""
    found: list[Found] | Refused
    try:
        found = reader(review=review)
    except Refused as refusal:
        found = refusal
    for layout in review.layouts:
        layout.shorten()
    if len(pickle.dumps(review)) > MAX_UNZIPPED:  # XML can swell as it is read, and the server has no limit
        raise too_large("too much text")
    return found, review


def _results_csv(games: Sequence[GameResult]) -> bytes:
    return write_csv(results_rows(games))


def _season_xlsx(standings: Table, games: Sequence[GameResult], roster: Table) -> bytes:
    return write_xlsx({"Standings": standings, "Results": results_rows(games), "Roster": roster})
