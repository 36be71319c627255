"""Serves the champion's certificate, which is the leader's until there is a champion."""

from collections.abc import Sequence
from dataclasses import replace

from flask import Blueprint, Response, render_template

from scorekeeper.errors import Conflict
from scorekeeper.league.meetings.finals import is_final_won
from scorekeeper.league.standings.first_place import describe_field, ranked_first
from scorekeeper.league.standings.ranking import Standing, Standings
from scorekeeper.printing.layout.page import fits
from scorekeeper.store.leagues.season import Season, find_season_and_meetings
from scorekeeper.store.leagues.season_end import champions_of
from scorekeeper.web.printing import pdf_response

pages = Blueprint("certificate", __name__, url_prefix="/leagues/<key:key>")

MAX_CERTIFICATES = 24
_MAX_NAMED, _MAX_LETTERS = 4, 120  # of those who share a place on one page
_LINE_WIDTH = 365  # inside the border, less a tenth for bold type
_SIZES_AND_LINES = ((54, 1), (44, 1), (36, 2), (28, 3), (22, 4))


@pages.get("/certificate.pdf")
def pdf(key: str) -> Response:
    season, meetings = find_season_and_meetings(key)
    league = season.league
    if not season.result_days:
        raise Conflict("There is nobody to put on a certificate yet. Enter a game's result first.")
    champions = champions_of(league, season.standings, meetings)
    if len(champions) > MAX_CERTIFICATES:
        raise Conflict(
            f"{len(champions):,} are tied for first, and at most {MAX_CERTIFICATES} get a certificate. "
            "To break the tie, rank by one more figure in Settings."
        )
    standings = _standings_with_a_leader(season)
    html = render_template(
        "pdf/league/certificate.html",
        season=season,
        standings=standings,
        champions=champions,
        leaders=ranked_first(standings),
        among=describe_field(standings, league.partners.noun),
        won_final=league.tournament and is_final_won(meetings[-1].tables),
    )
    return pdf_response(f"{league.name} {'champion' if champions else 'leader'} certificate", html)


@pages.app_template_global()
def display_size(text: str) -> int:
    """Returns the size, in points, at which a name takes about the room that a bordered page has for it."""
    for size, most_lines in _SIZES_AND_LINES:
        if fits(text, size, _LINE_WIDTH, most_lines):
            return size
    return 18


@pages.app_template_global()
def room_to_name(tied: Sequence[Standing], letters: int = _MAX_LETTERS) -> int:
    """Returns how many of those who share a place can be named in so many letters. The first always is."""
    for count in range(min(len(tied), _MAX_NAMED), 1, -1):
        if sum(len(standing.name) for standing in tied[:count]) <= letters:
            return count
    return 1


def _standings_with_a_leader(season: Season) -> Standings:
    """Returns the standings, without the minimum of games while nobody has played that many."""
    if ranked_first(season.standings):
        return season.standings
    return replace(season, league=replace(season.league, minimum_games=0)).standings
