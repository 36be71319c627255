"""A league's Files page, and the spreadsheets that it offers for download."""

from flask import Blueprint, Response
from wtforms import FileField

from scorekeeper.league.roster import Roster
from scorekeeper.spreadsheets.export import TEMPLATE
from scorekeeper.spreadsheets.files.writing import write_csv
from scorekeeper.spreadsheets.worker import results_csv, season_xlsx
from scorekeeper.store.leagues.export import find_exported_results
from scorekeeper.store.leagues.imports.undo import list_imports
from scorekeeper.store.leagues.league import League, find_league
from scorekeeper.store.leagues.season import find_season
from scorekeeper.web.leagues.forms.base import LeagueForm, render_form_page
from scorekeeper.web.leagues.standings_layout import standings_rows
from scorekeeper.web.support.concurrency import EXPORTS
from scorekeeper.web.support.downloads import download

pages = Blueprint("league_files", __name__, url_prefix="/leagues/<key:key>")


class ResultsForm(LeagueForm):
    file = FileField("A CSV or Excel file", description="2 MB at most.")


@pages.get("/files")
def index(key: str) -> Response:
    return files_page(find_league(key), LeagueForm())


def files_page(league: League, submitted: LeagueForm) -> Response:
    """Renders the Files page, with the problems of any upload that was submitted."""
    imports = list_imports(league) if league.is_organiser else []
    return render_form_page(
        "league/files.html", submitted, league=league, form=ResultsForm(formdata=None), imports=imports
    )


@pages.get("/standings.csv")
def standings(key: str) -> Response:
    season = find_season(key)
    data = write_csv(standings_rows(season.league, season.standings))
    return download(data, f"{season.league.name} standings", "csv")


@pages.get("/results.csv")
@EXPORTS.acquire()
def results(key: str) -> Response:
    season, results = find_exported_results(key)
    return download(results_csv(results), f"{season.league.name} results", "csv")


@pages.get("/season.xlsx")
@EXPORTS.acquire()
def workbook(key: str) -> Response:
    season, results = find_exported_results(key)
    league = season.league
    standings = list(standings_rows(league, season.standings))
    data = season_xlsx(standings, results, _roster_rows(league.roster))
    return download(data, f"{league.name} season", "xlsx")


@pages.get("/template.csv")
def template(key: str) -> Response:
    return download(write_csv([TEMPLATE]), f"{find_league(key).name} blank results", "csv")


def _roster_rows(roster: Roster) -> list[list[str]]:
    """Returns the roster's worksheet: a header, then each pair, then each active player without a partner."""
    rows = [["Name"]]
    paired: set[int] = set()
    for pair in roster.pairs:
        rows.append([" & ".join(roster.names(pair))])
        paired.update(pair)
    for player in roster.active:
        if player.id not in paired:
            rows.append([player.name])
    return rows
