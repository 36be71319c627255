"""The pages that preview and import results or a roster, and undo an import."""

from collections.abc import Mapping, Sequence
from typing import Any

from flask import Blueprint, Response, flash, request

from scorekeeper.errors import NotFound, Problem
from scorekeeper.league.results import Results
from scorekeeper.league.roster import enrol
from scorekeeper.spreadsheets.encoding import ENCODINGS
from scorekeeper.spreadsheets.review import Choices, Review
from scorekeeper.spreadsheets.roles import RESULTS_ROLES, ROSTER_ROLES, Role
from scorekeeper.store.keys import new_key
from scorekeeper.store.leagues.imports.add import ImportRequest, import_results, import_roster, preview_import
from scorekeeper.store.leagues.imports.undo import find_import, preview_undo, undo_import
from scorekeeper.store.leagues.imports.uploads import save_upload
from scorekeeper.store.leagues.league import League, find_league_as_organiser
from scorekeeper.web.leagues import roster
from scorekeeper.web.leagues.files import exports
from scorekeeper.web.leagues.files.upload_form import (
    Upload,
    columns_hash,
    preview_choices,
    previewed_upload,
    sent_choices,
)
from scorekeeper.web.leagues.files.upload_reading import (
    ask_about_lookalikes,
    in_worker,
    read_games,
    read_roster_lines,
)
from scorekeeper.web.leagues.forms.base import LeagueForm, redirect_to, render_form_page
from scorekeeper.web.leagues.standings_layout import standings_table
from scorekeeper.web.support.concurrency import IMPORTS

pages = Blueprint("league_imports", __name__, url_prefix="/leagues/<key:key>")


class PreviewForm(LeagueForm):
    """Collects a preview's upload, review and problems. It declares no fields: they depend on the file."""

    def __init__(self) -> None:
        super().__init__()
        self.review = Review(preview_choices(Choices()), previewed=True)
        self.upload: Upload | None = None

    def add_problem(self, problem: Problem) -> None:
        self.problems.append(problem)  # a file's errors can be many, so they are listed in one place

    def load_upload(self, league: League) -> Upload:
        """Loads the file and the choices made about it. Raises Conflict, Invalid or TooLarge."""
        self.upload = previewed_upload(league)
        self.review.choices = preview_choices(sent_choices())
        return self.upload

    @property
    def is_confirmed(self) -> bool:
        """Whether the organiser has seen this reading of the file, and has answered every question."""
        was_shown = request.form.get("shown") == columns_hash(self.review)
        return bool(self.upload and self.upload.key) and was_shown and not self.review.unanswered

    @property
    def can_be_fixed(self) -> bool:
        """Whether a different choice in the preview may help. None does if the file cannot be opened."""
        if self.upload is None:
            return False
        about_choices = any(problem.field != "file" for problem in self.problems)
        return bool(self.upload.key or self.review.layouts or about_choices)


@pages.post("/import/preview")
def preview_results(key: str) -> Response:
    return _handle_results(key, store=False)


@pages.post("/import")
def store_results(key: str) -> Response:
    return _handle_results(key, store=True)


@pages.post("/players/preview")
def preview_roster(key: str) -> Response:
    return _handle_roster(key, store=False)


@pages.post("/players/import")
def store_roster(key: str) -> Response:
    return _handle_roster(key, store=True)


@IMPORTS.acquire()
def _handle_results(key: str, store: bool) -> Response:
    """Imports the results if `store` is set and the preview was confirmed. Otherwise renders the preview."""
    league, form = find_league_as_organiser(key), PreviewForm()
    plan = standings = None
    with form.catch_errors():
        upload = form.load_upload(league)
        results = Results(read_games(upload, league, form.review))
        skip = form.review.choices.answers.get("lookalikes") == "skip"
        plan, season = in_worker(preview_import, key, results, skip)
        ask_about_lookalikes(plan, form.review)
        if store and form.is_confirmed:
            plan = in_worker(import_results, key, results, ImportRequest(upload.name, new_key(), {}), skip)
            flash(f"Imported. New games: {len(plan.new_games):,}. New players: {len(plan.new_names):,}.")
            return redirect_to("league.show", key=key)
        standings = standings_table(season.league, season.standings)
    if not form.can_be_fixed:
        return exports.files_page(league, form)
    return _preview_page("results", league, form, RESULTS_ROLES, plan=plan, standings=standings)


@IMPORTS.acquire()
def _handle_roster(key: str, store: bool) -> Response:
    """Imports the roster if `store` is set and the preview was confirmed. Otherwise renders the preview."""
    league, form = find_league_as_organiser(key), PreviewForm()
    unchecked = set(request.form.getlist("offered")) - set(request.form.getlist("name"))
    new_lines: Sequence[str] | None = None
    lines = []
    with form.catch_errors():
        upload = form.load_upload(league)
        lines = read_roster_lines(upload, league, form.review)
        new_lines = [
            line for line in lines if not all(map(league.roster.named, league.partners.names_in(line)))
        ]
        selected = [line for line in lines if line not in unchecked]
        if store and form.is_confirmed:
            token = new_key()
            import_roster(key, selected, ImportRequest(upload.name, token, {}))
            stored = find_import(league, token)
            added = stored.players if stored else 0
            flash(f"{added:,} added to the roster.")
            return redirect_to("roster.index", key=key)
        # Raises the same errors as storing would.
        enrol(league.roster, [league.partners.names_in(line) for line in selected])
    if not form.can_be_fixed:
        return roster.roster_page(league, form)
    return _preview_page(
        "roster", league, form, ROSTER_ROLES, new_lines=new_lines, line_count=len(lines), unchecked=unchecked
    )


@pages.get("/imports/<int:import_id>/undo")
def confirm_undo(key: str, import_id: int) -> Response:
    league, past_import, undo_plan = preview_undo(key, import_id)
    return render_form_page(
        "league/imports/undo.html", LeagueForm(), league=league, past_import=past_import, undo_plan=undo_plan
    )


@pages.post("/imports/<int:import_id>/undo")
@IMPORTS.acquire()
def undo(key: str, import_id: int) -> Response:
    find_league_as_organiser(key)
    try:
        undo_plan = in_worker(undo_import, key, import_id)
        flash(f"Undone. Games taken out: {undo_plan.games:,}. Players taken out: {len(undo_plan.leaving):,}.")
    except NotFound:  # a double tap
        flash("That import has been undone.")
    return redirect_to("league_files.index", key=key)


def _preview_page(
    template: str, league: League, form: PreviewForm, roles: Mapping[Role, str], **context: Any
) -> Response:
    """Renders a preview, and saves the upload so that the next request need not send it again."""
    assert form.upload
    upload = form.upload._replace(key=form.upload.key or save_upload(league, form.upload.data))
    review = form.review
    # A missing date or date order is the next thing to ask, and not an error.
    question_fields = {"date_order"} if review.date_question else set()
    if review.needs_day:
        question_fields.add("date")
    errors = [problem for problem in form.problems if problem.field not in question_fields]
    if not errors:
        form.status = 200
    context |= {"upload": upload, "review": review, "roles": roles, "shown": columns_hash(review)}
    return render_form_page(
        f"league/imports/{template}.html",
        form,
        league=league,
        problems=[],
        errors=errors,
        encodings=ENCODINGS,
        **context,
    )
