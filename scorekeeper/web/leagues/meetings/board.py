"""The live board, for a projector."""

from datetime import date

from flask import Blueprint, Response, render_template, request

from scorekeeper.store.leagues.season import find_board, season_version
from scorekeeper.web.leagues.forms.base import redirect_to
from scorekeeper.web.leagues.meetings.winners import winners_of
from scorekeeper.web.leagues.standings_layout import standings_table
from scorekeeper.web.support.polling import not_modified

pages = Blueprint("board", __name__)


@pages.get("/leagues/<key:key>/meetings/<day:day>/board")
def show(key: str, day: date) -> Response | str:
    if answer := not_modified(season_version(key)):
        return answer
    league, current, meeting = find_board(key, day)
    if league.is_organiser:  # the address is on the wall for all to read
        return redirect_to(".show", key=league.watch_key, day=day)
    asked = request.args.get("game", type=int)
    return render_template(
        "league/meetings/board.html",
        league=league,
        meeting=meeting,
        asked=asked if asked in meeting.games else None,
        standings=standings_table(league, current.standings),
        winners=winners_of(league, meeting),
        stamp=current.stamp,
    )
