"""Importing results or a roster through a preview, and taking an import back."""

from collections.abc import Mapping, Sequence
from typing import Any

from flask import Blueprint, Response, flash, request

from scorekeeper.errors import NotFound, Problem
from scorekeeper.league.roster import enrol
from scorekeeper.spreadsheets.encoding import ENCODINGS
from scorekeeper.spreadsheets.review import Choices, Review
from scorekeeper.spreadsheets.roles import RESULTS_ROLES, ROSTER_ROLES, Role
from scorekeeper.store.leagues.imports.add import import_results, import_roster, preview_import
from scorekeeper.store.leagues.imports.undo import preview_undo, undo_import
from scorekeeper.store.leagues.imports.uploads import save_upload
from scorekeeper.store.leagues.league import League, find_league_as_organiser
from scorekeeper.web.leagues import roster
from scorekeeper.web.leagues.files import exports
from scorekeeper.web.leagues.files.upload_form import (
    Upload,
    columns_mark,
    preview_choices,
    previewed_upload,
    sent_choices,
)
from scorekeeper.web.leagues.files.upload_reading import (
    ask_about_lookalikes,
    games_in,
    in_worker,
    roster_lines,
)
from scorekeeper.web.leagues.forms.base import LeagueForm, redirect_to, render_form_page
from scorekeeper.web.leagues.standings_layout import standings_table
from scorekeeper.web.support.concurrency import IMPORTS

pages = Blueprint("league_imports", __name__, url_prefix="/leagues/<key:key>")


class PreviewForm(LeagueForm):
    """Has no fields of its own, since its inputs depend on the file. It gathers what they turn up."""

    def __init__(self) -> None:
        super().__init__()
        self.review = Review(preview_choices(Choices()), previewed=True)
        self.upload: Upload | None = None

    def show(self, problem: Problem) -> None:
        self.problems.append(problem)  # a file's faults can be many, so they are listed in one place

    def open(self, league: League) -> Upload:
        """Raises Conflict, Invalid or TooLarge."""
        self.upload = previewed_upload(league)
        self.review.choices = preview_choices(sent_choices())
        return self.upload

    @property
    def is_confirmed(self) -> bool:
        """Whether the organiser has seen this reading of the file, and has answered every question."""
        shown = request.form.get("shown") == columns_mark(self.review)
        return bool(self.upload and self.upload.key) and shown and not self.review.unanswered

    @property
    def can_be_mended(self) -> bool:
        """Whether another choice may help, as it cannot with a file that does not open."""
        if self.upload is None:
            return False
        about_choices = any(problem.field != "file" for problem in self.problems)
        return bool(self.upload.key or self.review.layouts or about_choices)


@pages.post("/import/preview")
def preview_results(key: str) -> Response:
    return _results(key, store=False)


@pages.post("/import")
def store_results(key: str) -> Response:
    return _results(key, store=True)


@pages.post("/players/preview")
def preview_roster(key: str) -> Response:
    return _roster(key, store=False)


@pages.post("/players/import")
def store_roster(key: str) -> Response:
    return _roster(key, store=True)


@IMPORTS.acquire()
def _results(key: str, store: bool) -> Response:
    """Stores the file if asked and confirmed, and otherwise shows it."""
    league, form = find_league_as_organiser(key), PreviewForm()
    found = standings = None
    with form.refusals():
        upload = form.open(league)
        games = games_in(upload, league, form.review)
        skip = form.review.choices.answers.get("lookalikes") == "skip"
        found, season = in_worker(preview_import, key, games, skip)
        ask_about_lookalikes(found, form.review)
        if store and form.is_confirmed:
            found, _ = in_worker(import_results, key, games, upload.name, skip)
            flash(f"Imported. New games: {len(found.new_games):,}. New players: {len(found.new_names):,}.")
            return redirect_to("league.show", key=key)
        standings = standings_table(season.league, season.standings)
    if not form.can_be_mended:
        return exports.files_page(league, form)
    return _preview_page("results", league, form, RESULTS_ROLES, found=found, standings=standings)


@IMPORTS.acquire()
def _roster(key: str, store: bool) -> Response:
    league, form = find_league_as_organiser(key), PreviewForm()
    unticked = set(request.form.getlist("offered")) - set(request.form.getlist("name"))
    new: Sequence[str] | None = None
    lines = []
    with form.refusals():
        upload = form.open(league)
        lines = roster_lines(upload, league, form.review)
        new = [line for line in lines if not all(map(league.roster.named, league.partners.names_in(line)))]
        wanted = [line for line in lines if line not in unticked]
        if store and form.is_confirmed:
            added, _ = import_roster(key, wanted, upload.name)
            flash(f"{added:,} added to the roster.")
            return redirect_to("roster.index", key=key)
        enrol(league.roster, [league.partners.names_in(line) for line in wanted])  # refuses as storing would
    if not form.can_be_mended:
        return roster.roster_page(league, form)
    return _preview_page("roster", league, form, ROSTER_ROLES, new=new, listed=len(lines), unticked=unticked)


@pages.get("/imports/<int:import_id>/undo")
def ask_undo(key: str, import_id: int) -> Response:
    league, past, undoing = preview_undo(key, import_id)
    return render_form_page(
        "league/imports/undo.html", LeagueForm(), league=league, past=past, undoing=undoing
    )


@pages.post("/imports/<int:import_id>/undo")
@IMPORTS.acquire()
def undo(key: str, import_id: int) -> Response:
    find_league_as_organiser(key)
    try:
        undoing = in_worker(undo_import, key, import_id)
        flash(f"Undone. Games taken out: {undoing.games:,}. Players taken out: {len(undoing.leaving):,}.")
    except NotFound:  # a double tap
        flash("That import has been undone.")
    return redirect_to("league_files.index", key=key)


def _preview_page(
    template: str, league: League, form: PreviewForm, roles: Mapping[Role, str], **context: Any
) -> Response:
    assert form.upload
    upload = form.upload._replace(key=form.upload.key or save_upload(league, form.upload.data))
    review = form.review
    # A missing date or date order is the next thing to ask, and no fault.
    asked = {"date_order"} if review.date_question else set()
    if review.needs_day:
        asked.add("date")
    faults = [problem for problem in form.problems if problem.field not in asked]
    if not faults:
        form.status = 200
    context |= {"upload": upload, "review": review, "roles": roles, "shown": columns_mark(review)}
    return render_form_page(
        f"league/imports/{template}.html",
        form,
        league=league,
        problems=[],
        faults=faults,
        encodings=ENCODINGS,
        **context,
    )
