"""The pages that ask what a file is, preview it, import it, and undo an import."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from flask import Blueprint, Response, flash, request

from scorekeeper.errors import NotFound
from scorekeeper.importer import Job, Outcome, process_results, process_roster, reading_hash
from scorekeeper.spreadsheets.files.delimited import SEPARATORS
from scorekeeper.spreadsheets.files.encoding import ENCODINGS
from scorekeeper.spreadsheets.roles import RESULTS_ROLES, ROSTER_ROLES
from scorekeeper.store.keys import new_key
from scorekeeper.store.leagues.imports.undo import PastImport, preview_undo
from scorekeeper.store.leagues.imports.uploads import save_upload
from scorekeeper.store.leagues.league import League, find_league_as_organiser
from scorekeeper.text.phrases import pluralise
from scorekeeper.web.leagues import roster
from scorekeeper.web.leagues.files import exports
from scorekeeper.web.leagues.files.jobs import run_import, run_undo
from scorekeeper.web.leagues.files.upload_form import Upload, page_choices, previewed_upload
from scorekeeper.web.leagues.forms.base import LeagueForm, redirect_to, render_form_page
from scorekeeper.web.leagues.standings_layout import standings_table
from scorekeeper.web.support.concurrency import IMPORTS

pages = Blueprint("league_imports", __name__, url_prefix="/leagues/<key:key>")

_STEPS = ("rows", "columns", "check")


class _Attempt(NamedTuple):
    """What came of one request. It has no outcome if the file did not open, or was stored."""

    form: LeagueForm
    upload: Upload | None = None
    outcome: Outcome | None = None
    is_done: bool = False
    stored: PastImport | None = None

    @property
    def needs_another_file(self) -> bool:
        """Whether the file failed at once, in a way that no choice can help."""
        about_encoding = any(problem.field == "encoding" for problem in self.form.problems)
        return not self.upload or not (self.outcome or self.upload.key or about_encoding)


@pages.post("/import")
@IMPORTS.acquire()
def results(key: str) -> Response:
    league = find_league_as_organiser(key)
    attempt = _attempt(league, process_results)
    if attempt.is_done:
        games, players = (attempt.stored.games, attempt.stored.players) if attempt.stored else (0, 0)
        flash(f"Imported {pluralise(games, 'result')} and {pluralise(players, 'new player')}.")
        return redirect_to("league.show", key=key)
    if attempt.needs_another_file:
        return exports.files_page(league, attempt.form)
    additions = attempt.outcome.additions if attempt.outcome else None
    standings = standings_table(additions.league, additions.standings) if additions else None
    step = _next_step(attempt.outcome) if attempt.outcome else _STEPS[0]
    return _page(step, league, attempt, additions=additions, standings=standings, roles=RESULTS_ROLES)


@pages.post("/players/import")
@IMPORTS.acquire()
def players(key: str) -> Response:
    league = find_league_as_organiser(key)
    attempt = _attempt(league, process_roster)
    if attempt.is_done:
        flash(f"{attempt.stored.players if attempt.stored else 0:,} added to the roster.")
        return redirect_to("roster.index", key=key)
    if attempt.needs_another_file:
        return roster.roster_page(league, attempt.form)
    lines = attempt.outcome.lines if attempt.outcome else ()
    new_lines = [line for line in lines if not all(map(league.roster.named, league.partners.names_in(line)))]
    return _page("roster", league, attempt, new_lines=new_lines, line_count=len(lines), roles=ROSTER_ROLES)


@pages.get("/imports/<int:import_id>/undo")
def confirm_undo(key: str, import_id: int) -> Response:
    league, past_import, undo_plan = preview_undo(key, import_id)
    return render_form_page(
        "league/imports/undo.html", LeagueForm(), league=league, past_import=past_import, undo_plan=undo_plan
    )


@pages.post("/imports/<int:import_id>/undo")
@IMPORTS.acquire()
def undo(key: str, import_id: int) -> Response:
    league = find_league_as_organiser(key)
    with suppress(NotFound):  # a double tap
        run_undo(league, import_id)
    flash("That import has been undone.")
    return redirect_to("league_files.index", key=key)


def _attempt(league: League, process: Callable[[Job], Outcome]) -> _Attempt:
    """Reads the file under the page's choices, and stores it if the organiser has confirmed its preview."""
    form, upload = LeagueForm(), None
    with form.catch_errors():
        upload = previewed_upload(league)
        job = Job(
            league_key=league.key,
            data=upload.data,
            file_name=upload.name,
            token=new_key(),
            choices=page_choices(),
            is_new=not upload.key,
            store="if_shown" if upload.key and "import" in request.form else "never",
            shown=request.form.get("shown", ""),
            page=request.form.get("page", 0, type=int),
        )
        outcome, stored = run_import(process, league, job)
        return _Attempt(form, upload, outcome, bool(stored or (outcome and outcome.is_stored)), stored)
    return _Attempt(form, upload)


def _next_step(outcome: Outcome) -> str:
    """Returns the step that was asked for, unless an earlier one is unfinished."""
    layouts = outcome.preview.layouts
    if any(layout.doubts and not layout.choices.shape for layout in layouts):
        return "rows"
    step, previous = request.form.get("go") or request.form.get("step"), request.form.get("step")
    if step not in _STEPS:  # a new file, which needs no describing if the league has seen its like
        if outcome.preview.doubts:
            return "columns"
        is_ours = any(layout.is_our_export for layout in layouts)
        return "check" if outcome.is_remembered or is_ours else "rows"
    if step == "check" and previous == "columns" and outcome.preview.errors and not outcome.additions:
        return "columns"
    return step


def _page(template: str, league: League, attempt: _Attempt, **context: Any) -> Response:
    """Renders a step, and saves the upload so that the next request need not send it again."""
    assert attempt.upload
    upload = attempt.upload._replace(key=attempt.upload.key or save_upload(league, attempt.upload.data))
    context |= {"league": league, "upload": upload, "encodings": ENCODINGS, "separators": SEPARATORS}
    if attempt.outcome is None:
        return render_form_page("league/imports/unreadable.html", attempt.form, **context)
    preview = attempt.outcome.preview
    context |= {"outcome": attempt.outcome, "preview": preview, "shown": reading_hash(preview)}
    return render_form_page(f"league/imports/{template}.html", attempt.form, **context)
