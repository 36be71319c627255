"""The pages that anyone with a league's link can read: standings, season highs and each player's games."""

from collections.abc import Sequence
from fractions import Fraction

from flask import Blueprint, Response, render_template

from scorekeeper.errors import NotFound
from scorekeeper.league.standings.highs import season_highs
from scorekeeper.league.standings.player_season import player_season
from scorekeeper.store.games.game import find_game, require_scorer
from scorekeeper.store.leagues.league import LeagueListing, list_leagues
from scorekeeper.store.leagues.meetings.read import meeting_of_game
from scorekeeper.store.leagues.next_season import find_next_season
from scorekeeper.store.leagues.season import find_overview, find_season
from scorekeeper.text.dates import format_date
from scorekeeper.web.leagues.forms.base import redirect_to
from scorekeeper.web.leagues.setup import new
from scorekeeper.web.leagues.standings_layout import standings_table
from scorekeeper.web.support.device_cookies import remember, remembered
from scorekeeper.web.support.urls import public_url

pages = Blueprint("league", __name__)

TREND_WIDTH, TREND_HEIGHT = 600, 160


pages.add_app_template_filter(format_date, "date")
pages.add_url_rule("/leagues/new", view_func=new, methods=["GET", "POST"])


@pages.app_template_global()
def leagues_on_this_device() -> list[LeagueListing]:
    keys = remembered("leagues")
    return list_leagues(keys) if keys else []


@pages.app_template_global()
def league_url(key: str) -> str:
    return public_url("league.show", key=key)


@pages.get("/leagues/<key:key>")
def show(key: str) -> Response | str:
    league, current, meetings = find_overview(key)
    if league.family:
        return redirect_to("record.show", key=key)
    remember("leagues", key)
    return render_template(
        "league/show.html",
        league=league,
        games=current.games,
        standings=standings_table(league, current.standings),
        meetings=meetings,
        next_season=find_next_season(league, remembered("leagues")),
    )


@pages.get("/games/<key:key>/meeting")
def from_game(key: str) -> Response:
    """For scorers only: a replaced public link had shown every game's watch link."""
    league_key, day = meeting_of_game(require_scorer(find_game(key)), remembered("leagues"))
    return redirect_to("meeting.show", key=league_key, day=day)


@pages.get("/leagues/<key:key>/highs")
def highs(key: str) -> str:
    season = find_season(key)
    return render_template("league/highs.html", league=season.league, highs=season_highs(season.games))


@pages.get("/leagues/<key:key>/players/<int:player_id>")
def player(key: str, player_id: int) -> str:
    season = find_season(key)
    league = season.league
    if player_id not in league.roster.players:
        raise NotFound("This league has no such player.")
    player = league.roster.players[player_id]
    played = player_season(season.games, player.name, season.credits)
    standings = standings_table(league, season.standings)
    return render_template(
        "league/player.html",
        league=league,
        player=player,
        season=played,
        standings=standings,
        row=next((row for row in standings.rows if player.name in row.standing.players), None),
        trend=_trend([game.score for game in played.games], played.trend),
    )


def _trend(scores: Sequence[int], averages: Sequence[Fraction]) -> dict[str, list[tuple[int, int]]] | None:
    """Where each game's score, and the average so far, fall on the chart."""
    if len(scores) < 2:
        return None
    low, span = min(scores), max(scores) - min(scores) or 1

    def points(values: Sequence[int | Fraction]) -> list[tuple[int, int]]:
        found = []
        for index, value in enumerate(values):
            across = TREND_WIDTH * index // (len(values) - 1)
            found.append((across, TREND_HEIGHT - round(TREND_HEIGHT * (value - low) / span)))
        return found

    return {"scores": points(scores), "averages": points(averages)}
