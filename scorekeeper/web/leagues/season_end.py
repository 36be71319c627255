"""The page that ends a league's season, or reopens it."""

from datetime import date
from typing import Any

from flask import Blueprint, Response, flash

from scorekeeper.league.standings.first_place import describe_figures, ranked_first
from scorekeeper.store.leagues.league import require_organiser
from scorekeeper.store.leagues.next_season import find_next_season
from scorekeeper.store.leagues.season import find_season_and_meetings
from scorekeeper.store.leagues.season_end import champions_of, end_season, first_place_ids, reopen_season
from scorekeeper.web.leagues.forms.base import LeagueForm, redirect_to, render_form_page
from scorekeeper.web.leagues.forms.fields import NumbersField
from scorekeeper.web.support.device_cookies import remembered

pages = Blueprint("season_end", __name__, url_prefix="/leagues/<key:key>")
pages.add_app_template_global(describe_figures)


class EndSeasonForm(LeagueForm):
    seen_first = NumbersField()


@pages.route("/end-season", methods=["GET", "POST"])
def end(key: str) -> Response:
    form = EndSeasonForm()
    if form.validate_on_submit():
        with form.catch_errors():
            end_season(key, date.today(), form.seen_first.data)
            return redirect_to("season_end.end", key=key)
    return render_form_page("league/end_season.html", form, **season_end_context(key))


@pages.post("/reopen-season")
def reopen(key: str) -> Response:
    reopen_season(key)
    flash("The season is open again. Its meetings stay locked until you unlock them.")
    return redirect_to("league.show", key=key)


def season_end_context(key: str) -> dict[str, Any]:
    """Returns what a page shows before or after the season's end. Raises Forbidden or NotFound."""
    season, meetings = find_season_and_meetings(key)
    league = require_organiser(season.league)
    return {
        "league": league,
        "season": season,
        "first": ranked_first(season.standings),
        "first_ids": first_place_ids(league, season.standings),
        "champions": champions_of(league, season.standings, meetings),
        "unfinished": [meeting for meeting in meetings if meeting.unfinished],
        "next_season": find_next_season(league, remembered("leagues")),
    }
