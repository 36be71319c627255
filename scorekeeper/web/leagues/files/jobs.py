"""Runs an import or its undoing in the worker, for the pages and the API alike."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from flask import current_app

from scorekeeper.errors import NotFound, TooLarge, Unavailable
from scorekeeper.importer import Job, Outcome, run_job
from scorekeeper.spreadsheets.worker import run_limited
from scorekeeper.store.database.in_worker import with_database
from scorekeeper.store.leagues.imports.undo import PastImport, find_import, list_imports, undo_import
from scorekeeper.store.leagues.league import League

Result = TypeVar("Result")


def run_import(
    process: Callable[[Job], Outcome], league: League, job: Job
) -> tuple[Outcome | None, PastImport | None]:
    """Returns the job's outcome, and the import that it stored. Raises what `process` or the worker does.

    A worker may die just after committing. So the database says what was stored, and the outcome is None if
    only the worker's answer was lost.
    """
    try:
        outcome = _in_worker(
            partial(run_job, process, job), "Reading this", "Split it up, or save a workbook as CSV."
        )
    except (TooLarge, Unavailable):
        if stored := find_import(league, job.token):
            return None, stored
        raise
    return outcome, find_import(league, job.token)


def run_undo(league: League, import_id: int) -> None:
    """Undoes one of the league's imports. Raises NotFound."""
    was_there = any(past_import.id == import_id for past_import in list_imports(league))
    try:
        _in_worker(partial(undo_import, league.key, import_id), "Undoing this")
    except NotFound:
        if not was_there:  # otherwise the worker died just after undoing it, and began again
            raise


def _in_worker(call: Callable[[], Result], what: str, advice: str = "") -> Result:
    settings = current_app.config["SETTINGS"]
    return run_limited(partial(with_database, settings.instance, settings.database_url, call), what, advice)
