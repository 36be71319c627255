from dataclasses import replace

import pytest

from scorekeeper.errors import Forbidden, Invalid
from scorekeeper.league.entrants import FIXED_PAIRS
from scorekeeper.league.results import Results, SatOut, TablePosition
from scorekeeper.league.seating.seat_games import SeatingRequest
from scorekeeper.rules.presets import PRESETS
from scorekeeper.store.leagues.export import find_exported_results
from scorekeeper.store.leagues.imports.add import ImportRequest, import_results, import_roster
from scorekeeper.store.leagues.imports.choices import MAX_REMEMBERED, find_remembered_choices
from scorekeeper.store.leagues.imports.undo import find_import, undo_import
from scorekeeper.store.leagues.league import find_league
from scorekeeper.store.leagues.meetings.changes import set_forfeit, set_sitting_out
from scorekeeper.store.leagues.meetings.read import find_meeting
from scorekeeper.store.leagues.meetings.seating import seat_games
from scorekeeper.store.leagues.next_season import start_next_season
from scorekeeper.store.leagues.roster import add_players, merge_players
from scorekeeper.store.leagues.season import find_season
from scorekeeper.store.leagues.setup import Setup, create_league
from tests.helpers.databases import dump
from tests.league.by_letters import DAY
from tests.league.imports.planning import game

SETUP = Setup("Club", PRESETS["classic"].rules, sit_out="average")
FIRST_TABLE = game("1, table 1", position=TablePosition(1, 1), AB=10, CD=5)


@pytest.fixture
def key(app):
    with app.app_context():
        yield create_league(SETUP)


def add(key, games, sitting_out="", token="token", choices=None):
    """Imports the games, with these players sitting out game 1. Returns the stored import."""
    results = Results(games, [SatOut(DAY, 1, name) for name in sitting_out])
    import_results(key, results, ImportRequest("results.csv", token, choices or {}))
    return find_import(find_league(key), token)


def sitting_out(key):
    league, meeting = find_meeting(key, DAY)
    return "".join(league.roster.names(meeting.sitting_out(1)))


def test_a_request_that_is_sent_again_finds_what_it_stored(key):
    stored = add(key, [FIRST_TABLE], "E")
    assert (stored.games, stored.players, stored.sit_outs) == (1, 5, 1)
    assert add(key, [FIRST_TABLE], "E") == stored
    assert add(key, [FIRST_TABLE], "E", token="another") is None
    assert find_import(find_league(create_league(SETUP)), "token") is None
    import_roster(key, ["A", "F"], ImportRequest("names.csv", "names", {}))
    assert find_import(find_league(key), "names").players == 1


def test_the_latest_choices_are_remembered_into_the_next_season(key):
    earlier = {f"{99 - number}": [number] for number in range(MAX_REMEMBERED)}
    add(key, [], choices=earlier)
    import_roster(key, [], ImportRequest("names.csv", "names", {"99": {"a": None}}))
    add(key, [FIRST_TABLE], choices={"new": 1})
    with pytest.raises(Invalid):
        add(key, [FIRST_TABLE], "A", choices={"refused": 1})
    start_next_season(key, "Next", "next")
    expected = [*list(earlier.items())[2:], ("99", {"a": None}), ("new", 1)]
    for season in (key, "next"):
        assert list(find_remembered_choices(find_league(season)).items()) == expected
    with pytest.raises(Forbidden):
        find_remembered_choices(find_league(find_league(key).watch_key))


def test_undo_takes_its_sit_outs_from_a_game_that_stays(key):
    add(key, [FIRST_TABLE], "E")
    second = add(key, [], "EFGH", token="second")
    add_players(key, ["I", "J"])
    ids = find_league(key).roster.ids
    set_sitting_out(key, DAY, 1, [ids["I"]], sat_out=True)
    merge_players(key, ids["G"], ids["J"])
    merge_players(key, ids["H"], ids["E"])
    assert sitting_out(key) == "EFJI"
    assert undo_import(key, second.id).leaving == ["F"]
    assert sitting_out(key) == "EI"


def test_a_player_who_stays_for_another_imports_sit_out_leaves_with_it(key):
    add(key, [FIRST_TABLE])
    second = add(key, [game("North", E=1, A=2)], token="second")
    third = add(key, [], "E", token="third")
    assert [undo_import(key, stored.id).leaving for stored in (second, third)] == [[], ["E"]]


def test_an_imported_forfeit_is_stored_and_taken_back_as_any_other(app, key):
    other = create_league(SETUP, roster="ABCD")
    [seated] = seat_games(
        other, SeatingRequest(DAY, list(find_league(other).roster.players), 1)
    ).meeting.tables
    set_forfeit(other, DAY, 1, 1, [0], seated.seats)
    add(key, find_exported_results(other)[1].games)
    recorded, imported = dump(app)["games"]
    differing = {column for column in recorded if imported[column] != recorded[column]}
    assert differing == {"id", "key", "watch_key", "organiser_key", "created", "version"}

    set_forfeit(key, DAY, 1, 1, [], find_meeting(key, DAY)[1].tables[0].seats)
    assert not find_meeting(key, DAY)[1].tables[0].started and not find_season(key).result_days


def test_a_pair_that_only_sat_out_is_a_pair(key):
    pairs = create_league(SETUP, FIXED_PAIRS)
    add(pairs, [FIRST_TABLE], "EGFH")
    assert [row.name for row in find_season(pairs).standings.rows] == ["A & B", "E & G", "F & H", "C & D"]


def test_a_pair_that_only_sat_out_has_its_credit_though_one_played_with_a_guest(key):
    pairs = create_league(SETUP, FIXED_PAIRS)
    add(pairs, [FIRST_TABLE, game("2, table 1", position=TablePosition(2, 1), AB=10, EG=5)], "EF")
    assert [credit.players for credit in find_season(pairs).credits] == [("E", "F")]


def test_a_final_decides_the_season_until_another_has_a_result(key):
    tournament = create_league(replace(SETUP, tournament=True))
    next_day = DAY.replace(day=6)
    final = replace(game("2, table 1", position=TablePosition(2, 1), AB=5, CD=6), stage="final")
    add(tournament, [FIRST_TABLE, final, replace(FIRST_TABLE, date=next_day)])
    seat_games(
        tournament, SeatingRequest(next_day, list(find_league(tournament).roster.players), 1, by="final")
    )
    assert [row.name for row in find_season(tournament).standings.rows] == ["C", "D", "A", "B"]


def test_scores_with_no_opponent_are_exported_under_their_stored_names(key):
    scores = [game("", A=10), game("", B=10), game("", A=10)]
    assert add(key, scores).games == 3 and add(key, scores, token="again") is None
    exported = find_exported_results(key)[1].games
    assert [score.name for score in exported] == ["score 1", "score 2", "score 3"]
    assert add(key, exported, token="exported") is None
