"""The pages that anyone with a league's link can read: standings, season highs and each player's games."""

from collections.abc import Sequence
from fractions import Fraction

from flask import Blueprint, Response, render_template

from scorekeeper.league.records import player_record, season_highs
from scorekeeper.rules.problems import Missing, Problem
from scorekeeper.store.games import find_game, require_scorer
from scorekeeper.store.leagues.access import LeagueListing, list_leagues
from scorekeeper.store.leagues.meetings import meeting_of_game
from scorekeeper.store.leagues.season import find_overview, find_season
from scorekeeper.store.leagues.tables import spell_date
from scorekeeper.web.addresses import public_url
from scorekeeper.web.device import remember, remembered
from scorekeeper.web.leagues.forms import go
from scorekeeper.web.leagues.ranking import ranking
from scorekeeper.web.leagues.setup import new

pages = Blueprint("league", __name__)

TREND_WIDTH, TREND_HEIGHT = 600, 160


pages.add_app_template_filter(spell_date, "spelt")
pages.add_url_rule("/leagues/new", view_func=new, methods=["GET", "POST"])


@pages.app_template_global()
def leagues_on_this_device() -> list[LeagueListing]:
    links = remembered("leagues")
    return list_leagues(links) if links else []


@pages.app_template_global()
def league_url(key: str) -> str:
    return public_url("league.show", key=key)


@pages.get("/leagues/<key:key>")
def show(key: str) -> str:
    league, ranked, meetings = find_overview(key)
    remember("leagues", key)
    table = ranking(league, ranked.standings)
    return render_template(
        "league/show.html", league=league, games=ranked.games, ranking=table, meetings=meetings
    )


@pages.get("/games/<key:key>/meeting")
def from_game(key: str) -> Response:
    """For scorers only: a replaced public link had shown every game's watch link."""
    link, day = meeting_of_game(require_scorer(find_game(key)).id, remembered("leagues"))
    return go("meeting.show", key=link, day=day)


@pages.get("/leagues/<key:key>/highs")
def highs(key: str) -> str:
    season = find_season(key)
    return render_template("league/highs.html", league=season.league, highs=season_highs(season.games))


@pages.get("/leagues/<key:key>/players/<int:player_id>")
def player(key: str, player_id: int) -> str:
    season = find_season(key)
    if not (found := season.league.players.get(player_id)):
        raise Missing(Problem(None, "This league has no such player."))
    record, table = player_record(season.games, found.name), ranking(season.league, season.standings)
    return render_template(
        "league/player.html",
        league=season.league,
        player=found,
        record=record,
        ranking=table,
        line=next((line for line in table.lines if found.name in line.row.players), None),
        trend=_trend([played.score for played in record.games], record.trend),
    )


def _trend(scores: Sequence[int], averages: Sequence[Fraction]) -> dict[str, list[tuple[int, int]]] | None:
    """Where each game's score, and the average so far, fall on the chart."""
    if len(scores) < 2:
        return None
    low, span = min(scores), max(scores) - min(scores) or 1

    def points(values: Sequence[int | Fraction]) -> list[tuple[int, int]]:
        return [
            (
                TREND_WIDTH * index // (len(values) - 1),
                TREND_HEIGHT - round(TREND_HEIGHT * (value - low) / span),
            )
            for index, value in enumerate(values)
        ]

    return {"scores": points(scores), "averages": points(averages)}
