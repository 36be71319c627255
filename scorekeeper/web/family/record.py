"""The pages that anyone with a record's link can read: the record, its games and its PDF."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby
from typing import Any

from flask import Blueprint, Response, render_template

from scorekeeper.league.standings.family import best_partnerships, rivalries, winning_streaks
from scorekeeper.league.standings.highs import season_highs
from scorekeeper.league.standings.ranking import Standing
from scorekeeper.printing.layout.page import BOLD_FACTOR, WIDTH, fits
from scorekeeper.store.leagues.family import FamilyRecord, find_family, find_family_record
from scorekeeper.web.printing import large_print, one_page_response
from scorekeeper.web.support.device_cookies import remember
from scorekeeper.web.support.urls import public_url, qr_response

pages = Blueprint("record", __name__, url_prefix="/records/<key:key>")


@pages.app_template_global()
def record_url(key: str) -> str:
    return public_url("record.show", key=key)


@pages.app_template_filter()
def short_date(day: date) -> str:
    return f"{day:%b} {day.day}, {day.year}"


@pages.app_template_filter()
def average_score(standing: Standing) -> int:
    """Returns the average score to the nearest point, with halves rounded up."""
    return (2 * standing.points + standing.games) // (2 * standing.games)


@pages.get("")
def show(key: str) -> str:
    record = find_family_record(key)
    remember("leagues", key)
    return render_template("family/record.html", **_template_context(record))


@pages.get("/games")
def games(key: str) -> str:
    record = find_family_record(key)
    by_year = groupby(record.entries, key=lambda entry: entry.day.year)
    years = [(year, list(entries)) for year, entries in by_year]
    return render_template("family/games.html", league=record.season.league, years=years)


@pages.get("/share")
def share(key: str) -> str:
    return render_template("family/share.html", league=find_family(key))


@pages.get("/qr.svg")
def qr(key: str) -> Response:
    return qr_response(record_url(find_family(key).key))


@pages.get("/record.pdf")
def pdf(key: str) -> Response:
    record = find_family_record(key)
    context = _template_context(record)
    rivals = [row for row in context["standings"] if row.had_opponent][: 5 if large_print() else 8]
    html = render_template(
        "pdf/record.html", rivals=rivals, by_letter=not _names_fit_across(rivals), **context
    )
    return one_page_response(f"{record.season.league.name} record", html, most_pages=1)


def _names_fit_across(rivals: Sequence[Standing]) -> bool:
    """Whether each name can head a column of the head-to-head table."""
    size = (18 if large_print() else 12) * BOLD_FACTOR
    column_width = WIDTH / (len(rivals) + 1) - 8
    return all(fits(row.name, size, column_width, most_lines=1) for row in rivals)


def _template_context(record: FamilyRecord) -> dict[str, Any]:
    league, games = record.season.league, record.season.games
    active_names = {player.name for player in league.roster.active}
    return {
        "league": league,
        "games": games,
        "entries": record.entries,
        "standings": [row for row in record.season.standings.rows if row.games],
        "streaks": winning_streaks(games, active_names),
        "highs": season_highs(games),
        "partnerships": best_partnerships(games),
        "rivalries": rivalries(games),
    }
