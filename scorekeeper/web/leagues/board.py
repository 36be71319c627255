"""The live board, for a projector."""

from datetime import date

from flask import Blueprint, Response, render_template, request

from scorekeeper.store.leagues.season import find_board, season_stamp
from scorekeeper.web.leagues.forms import go
from scorekeeper.web.leagues.live import unchanged
from scorekeeper.web.leagues.standings_layout import lay_out
from scorekeeper.web.leagues.winners import winners_of

pages = Blueprint("board", __name__)


@pages.get("/leagues/<key:key>/meetings/<day:day>/board")
def show(key: str, day: date) -> Response | str:
    if answer := unchanged(season_stamp(key)):
        return answer
    league, current, meeting = find_board(key, day)
    if league.is_organiser:  # the address is on the wall for all to read
        return go(".show", key=league.watch_key, day=day)
    asked = request.args.get("game", type=int)
    return render_template(
        "league/board.html",
        league=league,
        meeting=meeting,
        asked=asked if asked in meeting.games else None,
        standings=lay_out(league, current.standings),
        winners=winners_of(league, meeting),
        stamp=current.stamp,
    )
