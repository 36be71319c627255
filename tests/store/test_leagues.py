from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date

import pytest
from sqlalchemy import event

from scorekeeper.files.results_file import read_results
from scorekeeper.rules.game import Game, Record, Side
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.problems import Conflict
from scorekeeper.store.database import db, writing
from scorekeeper.store.demo import add_demo
from scorekeeper.store.games import find_game, insert_game
from scorekeeper.store.history import game_history
from scorekeeper.store.leagues import seating
from scorekeeper.store.leagues.access import list_all_leagues
from scorekeeper.store.leagues.imports import import_results
from scorekeeper.store.leagues.meetings import find_meetings
from scorekeeper.store.leagues.roster import add_players
from scorekeeper.store.leagues.season import find_season
from scorekeeper.store.leagues.seating import Request, seat_games, start_meeting
from scorekeeper.store.rounds import save_round
from tests.databases import dump
from tests.leagues import DAY, Club, people, season_csv


@contextmanager
def statements(app):
    seen = []

    def note(_connection, _cursor, statement, *_):
        seen.append(statement)

    with app.app_context():
        engine = db.engine
    event.listen(engine, "before_cursor_execute", note)
    yield seen
    event.remove(engine, "before_cursor_execute", note)


def test_importing_and_ranking_take_the_same_queries_for_any_season(app, client):
    counts = []
    for games in (20, 400):
        club = Club(client)
        with statements(app) as importing:
            club.upload("results", season_csv(people(60), games))
        with statements(app) as ranking:
            assert f"after {games} games" in club.get().text
        counts.append((len(importing), len(ranking)))
    assert counts[0] == counts[1]


def test_an_imported_game_is_stored_as_any_other(app, client):
    club = Club(client)
    scores = {(number, side): 100 * number - side for number in (1, 2, 3, 4) for side in (0, 1)}
    rows = [f"{DAY},1,{'AB'[side]},{number},{score}" for (number, side), score in scores.items()]
    club.upload("results", "\n".join(["date,game,player,round,score", *rows]).encode())
    records = {place: Record(1, {"total": score}) for place, score in scores.items()}
    game = Game(PRESETS["classic"].rules, (Side("A", ("A",)), Side("B", ("B",))), records)
    with app.app_context():
        with writing() as connection:
            usual = insert_game(connection, game, in_league=True)
        histories = [game_history(key)[1] for key in (club.meeting().tables[0].key, usual.key)]
    assert [change.revised for change in histories[0]] == [change.revised for change in histories[1]]
    imported, inserted = dump(app)["games"]
    differing = {column for column in inserted if imported[column] != inserted[column]}
    assert differing == {"id", "key", "watch_key", "organiser_key", "title", "created", "version"}


def test_many_hands_at_once_do_each_thing_once(app, client):
    club = Club(client, people(8))
    request = Request(date.fromisoformat(DAY), list(club.ids.values()), 2)
    games = read_results(season_csv(people(12), 30))

    def organise(_):
        with app.app_context():
            start_meeting(club.key, request)
            import_results(club.key, games)
            add_players(club.key, ["Zed"])

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(organise, range(6)))
    assert len(dump(app)["games"]) == 4 + 30 and club.json["players"] == [*people(12), "Zed"]


def test_a_table_that_starts_during_the_search_is_not_seated_again(app, client, monkeypatch):
    club = Club(client, people(8))
    table, search = club.seat()[0]["tables"][0], seating.seat_players

    def slow_search(*arguments, **options):
        save_round(table["key"], 1, {0: Record(0, {"total": 5})}, "first", False)
        return search(*arguments, **options)

    monkeypatch.setattr(seating, "seat_players", slow_search)
    with app.app_context(), pytest.raises(Conflict, match="Game 1 has started"):
        seat_games(club.key, Request(date.fromisoformat(DAY), list(club.ids.values())[:5], 1), 1)
    assert len(club.meeting().tables) == 2


def test_the_demo_is_a_season_under_way(app):
    with app.app_context():
        demo = add_demo()
        season, (_, meetings) = find_season(demo.league_key), find_meetings(demo.league_key)
        assert find_game(demo.game_key).game.round == 3
        assert [league.link for league in list_all_leagues()] == [demo.league_key]
    assert 0 < meetings[0].finished < meetings[0].tables and meetings[1].locked
    assert all(6_000 < side.total < 20_000 for game in season.games for side in game.sides)
    assert sum(len(game.sides[0].rounds) == 4 for game in season.games) > 20
