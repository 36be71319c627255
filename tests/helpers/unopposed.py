"""Gives a league scores with no opponent."""

from datetime import date

from scorekeeper.league.results import GameResult, Results, SideResult
from scorekeeper.store.keys import new_key
from scorekeeper.store.leagues.imports.add import ImportRequest, import_results
from tests.helpers.leagues import DAY


def add_scores(app, key, *scores, day=DAY):
    """Imports scores such as ("Ann", 7000) or ("Ann & Bo", 7000). A list gives the rounds."""
    games = []
    for names, score in scores:
        rounds = tuple(score) if isinstance(score, list) else ()
        side = SideResult(tuple(names.split(" & ")), sum(rounds) if rounds else score, rounds)
        games.append(GameResult(date.fromisoformat(day), "", (side,)))
    with app.app_context():
        import_results(key, Results(games), ImportRequest("", new_key(), {}))
