"""Reads an upload for one league, in the same way for the preview and for the API."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar, TypeVarTuple

from flask import current_app

from scorekeeper.league.imports.plan import ImportPlan
from scorekeeper.league.results import GameResult
from scorekeeper.spreadsheets.review import FileQuestion, Review
from scorekeeper.spreadsheets.worker import for_an_import, uploaded_results, uploaded_roster
from scorekeeper.store.database.in_worker import with_database
from scorekeeper.store.leagues.league import League
from scorekeeper.text.dates import format_date
from scorekeeper.text.names import name_key
from scorekeeper.web.leagues.files.upload_form import Upload

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


def read_games(upload: Upload, league: League, review: Review) -> list[GameResult]:
    """Returns the games in an uploaded results file. Raises Invalid or TooLarge."""
    names: set[str] = set()
    for player in league.roster.players.values():
        names.update(map(name_key, (player.name, *player.former_names)))
    return uploaded_results(upload.data, review, names)


def read_roster_lines(upload: Upload, league: League, review: Review) -> list[str]:
    """Returns a line for each player or pair in an uploaded roster.

    Renamed and merged players get their current names, so that an old file undoes nothing.
    """
    lines = []
    for line in uploaded_roster(upload.data, league.partners.fixed, review):
        lines.append(" & ".join(map(league.roster.current_name, league.partners.names_in(line))))
    return lines


def in_worker(function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """Calls a store function in the worker process, so that thousands of games do not slow every request."""
    settings = current_app.config["SETTINGS"]
    call = partial(function, *arguments)
    return for_an_import(partial(with_database, settings.instance, settings.database_url, call))


def ask_about_lookalikes(plan: ImportPlan, review: Review) -> None:
    """Adds a question to the review if the file has games that look like stored ones."""
    if not plan.lookalikes:
        return
    first, others = plan.lookalikes[0], len(plan.lookalikes) - 1
    shared = "the same players and scores as" if first.same_scores else "the same players or scores as"
    text = (
        f"Game “{first.game.name}” on {format_date(first.game.date)} has {shared} "
        f"game “{first.name}” on {format_date(first.day)}."
    )
    if others:
        text += f" More games like that: {others:,}."
    options = {"skip": "Already counted: leave out", "keep": "Played again: count as new"}
    review.ask(FileQuestion("lookalikes", f"{text} Is it counted twice?", options, "keep"))
