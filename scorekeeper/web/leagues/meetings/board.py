"""The live board, which shows a meeting's tables and standings on a projector."""

from datetime import date

from flask import Blueprint, Response, render_template, request

from scorekeeper.store.leagues.season import find_board, find_season_version
from scorekeeper.web.leagues.forms.base import redirect_to
from scorekeeper.web.leagues.meetings.winners import winners_of
from scorekeeper.web.leagues.standings_layout import standings_table
from scorekeeper.web.support.polling import not_modified

pages = Blueprint("board", __name__)


@pages.get("/leagues/<key:key>/meetings/<day:day>/board")
def show(key: str, day: date) -> Response | str:
    unchanged = not_modified(find_season_version(key))
    if unchanged:
        return unchanged
    league, current, meeting = find_board(key, day)
    if league.is_organiser:  # the address is on the wall for all to read
        return redirect_to(".show", key=league.watch_key, day=day)
    requested_game = request.args.get("game", type=int)
    return render_template(
        "league/meetings/board.html",
        league=league,
        meeting=meeting,
        requested_game=requested_game if requested_game in meeting.games else None,
        standings=standings_table(league, current.standings),
        winners=winners_of(league, meeting),
        version=current.version,
    )
