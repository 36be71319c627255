"""A league's spreadsheets: results in, with a preview first, and standings and results out."""

from typing import cast, get_args

from flask import Blueprint, Response, flash, render_template, request
from wtforms import FileField, Form

from scorekeeper.files.dates import AmbiguousDates, DateOrder
from scorekeeper.files.grid import check_bytes
from scorekeeper.files.results_file import read_results, results_rows
from scorekeeper.files.spreadsheet import Rows, write_csv, write_xlsx
from scorekeeper.rules.problems import Invalid, Missing, Problem, Refused
from scorekeeper.store.leagues import imports
from scorekeeper.store.leagues.access import League, find_league
from scorekeeper.store.leagues.season import find_season
from scorekeeper.web.downloads import named
from scorekeeper.web.leagues.forms import MENDABLE, form_page, go, own_league, uploaded
from scorekeeper.web.leagues.ranking import standings_rows

pages = Blueprint("league_files", __name__, url_prefix="/leagues/<key:key>")

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class ResultsForm(Form):
    file = FileField(
        "A CSV or Excel file", description="2 MB at most. You see what it holds before anything is stored."
    )


@pages.get("/files")
def index(key: str) -> Response:
    return _files_page(find_league(key))


@pages.post("/import/preview")
def preview(key: str) -> Response | str:
    league, upload = own_league(key), request.form.get("upload")
    try:
        data = imports.held_upload(key, upload) if upload else uploaded()
        check_bytes(len(data))
        try:
            context: dict[str, object] = {
                "found": imports.preview_import(key, read_results(data, date_order()))
            }
        except AmbiguousDates as question:
            context = {"question": question}
    except (*MENDABLE, Missing) as refusal:
        return _files_page(league, refusal)
    upload = upload or imports.hold_upload(key, data)
    return render_template("league/import.html", league=league, upload=upload, order=date_order(), **context)


@pages.post("/import")
def confirm(key: str) -> Response:
    league = own_league(key)
    try:
        data = imports.held_upload(key, request.form.get("upload", ""))
        found = imports.import_results(key, read_results(data, date_order()))
    except (*MENDABLE, Missing) as refusal:
        return _files_page(league, refusal)
    flash(f"Imported. New games: {len(found.new_games):,}. New players: {len(found.new_names):,}.")
    return go("league.show", key=key)


@pages.get("/standings.csv")
def standings(key: str) -> Response:
    season = find_season(key)
    return _csv(standings_rows(season), f"{season.league.name} standings")


@pages.get("/results.csv")
def results(key: str) -> Response:
    season = find_season(key)
    return _csv(results_rows(season.games), f"{season.league.name} results")


@pages.get("/season.xlsx")
def workbook(key: str) -> Response:
    season = find_season(key)
    league = season.league
    paired = {player for pair in league.pairs for player in pair}
    entrants = [*league.pairs, *([player.id] for player in league.active if player.id not in paired)]
    roster = [["Name"], *([" & ".join(league.names(entrant))] for entrant in entrants)]
    data = write_xlsx(
        {"Standings": standings_rows(season), "Results": results_rows(season.games), "Roster": roster}
    )
    return named(Response(data, mimetype=_XLSX), f"{league.name} season", "xlsx")


def date_order() -> DateOrder | None:
    """The answer to a question about a file's dates, if one was sent. Raises Invalid."""
    order = request.values.get("date_order") or None
    if order not in (None, *get_args(DateOrder)):
        raise Invalid(Problem("date_order", "The date order is day_first or month_first."))
    return cast(DateOrder | None, order)


def _csv(rows: Rows, title: str) -> Response:
    return named(Response(write_csv(rows), mimetype="text/csv"), title, "csv")


def _files_page(league: League, refusal: Refused | None = None) -> Response:
    # A file's faults can be many, so they are listed at the top alone.
    return form_page("files", refusal, league=league, form=ResultsForm())
