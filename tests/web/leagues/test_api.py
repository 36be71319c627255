from collections import Counter
from datetime import date, timedelta
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers.calls import play
from tests.helpers.leagues import DAY, FILES, Club, people, results_csv, seated

pytestmark = pytest.mark.both_databases


def sides(games):
    return [frozenset(side) for game in games for table in game["tables"] for side in table["sides"]]


def test_the_sample_results_rank_by_points(client):
    club = Club(client, rank_by=["points"])
    league = club.upload("results", (FILES / "results.csv").read_bytes()).json
    assert [(row["rank"], row["name"], row["wins"], row["points"]) for row in league["standings"]] == [
        (1, "Dee Wu", 1.5, 13125),
        (1, "Mary-Jo Kay", 1.5, 13125),
        (3, "José Peña", 1, 7250),
        (4, "Zoë Müller", 1, 6910),
        (5, "Åsa Lind", 0, 6100),
        (6, "Ann O'Neil", 0, 5760),
        (7, "Bob Smith, Jr.", 0.5, 5000),
        (7, "Ed Roy", 0.5, 5000),
    ]
    assert league["players"][:3] == ["Ann O'Neil", "Åsa Lind", "Bob Smith, Jr."]


def test_averages_of_73_over_7_and_83_over_8_are_not_tied(client):
    club = Club(client, rank_by=["average"], minimum_games=7)
    scores = [("Ann", score) for score in [10] * 6 + [13]] + [("Bo", score) for score in [10] * 7 + [13]]
    games = [(DAY, n, ([name], score), ([f"Guest {n}"], 500)) for n, (name, score) in enumerate(scores)]
    standings = club.upload("results", results_csv(*games)).json["standings"]
    assert [(row["rank"], row["name"]) for row in standings[:3]] == [(1, "Ann"), (2, "Bo"), (None, "Guest 0")]
    assert "<b>10.43</b>" in club.get().text and "<b>10.38</b>" in club.get().text


def test_only_finished_games_count(client):
    club = Club(client, people(4))
    table = club.seat()[0]["tables"][0]
    play(client, table["key"], *[(1000, 500)] * 3)
    assert {row["games"] for row in club.standings.values()} == {0}
    client.put(
        f"/api/v1/games/{table['key']}/rounds/4",
        json={
            "submission": "last",
            "entries": [{"side": n, "revision": 0, "entry": {"total": 5}} for n in (0, 1)],
        },
    )
    assert [club.standings[name]["points"] for side in table["sides"] for name in side] == [
        3005,
        3005,
        1505,
        1505,
    ]


@pytest.mark.parametrize("per_meeting", [12, 3, 1])
def test_five_players_share_the_sit_outs_of_twelve_games(client, per_meeting):
    club = Club(client, people(5))
    days = [f"2027-01-{day + 1:02}" for day in range(12 // per_meeting)]
    games = [game for day in days for game in club.seat(games=per_meeting, day=day)]
    sat_out = Counter(name for game in games for name in game["sitting_out"])
    assert sorted(sat_out.values()) == [2, 2, 2, 3, 3]


def test_seating_remembers_the_season(client):
    club, random = Club(client, people(20)), Random(3)
    days = [str(date(2027, 1, 5) + timedelta(weeks=week)) for week in range(6)]
    games = [game for day in days for game in club.seat(random.sample(people(20), 16), 2, day)]
    assert len(set(sides(games))) == len(sides(games)) == 96


def test_two_spare_players_make_a_table_of_six(client):
    (game,) = Club(client, people(11)).seat(spare="six")
    assert [len(table["sides"]) for table in game["tables"]] == [2, 3]
    assert sorted(seated(game) + game["sitting_out"]) == people(11)


def test_rules_for_playing_alone_seat_each_alone(client):
    (game,) = Club(client, people(4), rules="remastered-singles").seat()
    assert sorted(game["tables"][0]["sides"]) == [[name] for name in people(4)]


def test_fixed_pairs_play_a_round_robin_and_rank_as_pairs(client):
    pairs = ["Ann & Bo", "Cy & Di", "Ed & Flo", "Gus & Hal"]
    club = Club(client, pairs, fixed_pairs=True)
    games = [game for day in (5, 12, 19) for game in club.seat(day=f"2027-01-{day:02}")]
    met = [sorted(map(" & ".join, map(sorted, table["sides"]))) for game in games for table in game["tables"]]
    assert sorted(map(tuple, met)) == list(combinations(pairs, 2))
    club.finish(games[0]["tables"][0], 900, 100)
    assert sorted(club.standings) == pairs
    refused = club.try_seating(["Ann", "Bo", "Cy", "Di", "Ed"])
    assert refused.status_code == 422 and "Ed" in refused.json["errors"][0]["message"]


def test_the_same_date_gets_more_games_and_first_game_seats_anew(client):
    club = Club(client, people(9))
    first, _ = club.seat(people(8), 2)
    assert [game["game"] for game in club.seat(people(8))] == [3]
    club.finish(first["tables"][0], 5, 10)
    assert club.try_seating(first_game=1).status_code == 409
    again = club.seat(games=2, first_game=2)
    assert club.seat(games=2, first_game=2) == again
    assert list(club.meeting().games) == [1, 2, 3]
    assert "Player 09" in seated(again[0])


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"present": people(3)}, "present"),
        ({"present": [*people(4), "player 01"]}, "present"),
        ({"present": [*people(4), "Stranger"]}, "present"),
        ({"date": "2027-02-30"}, "date"),
        ({"date": "1/5/2027"}, "date"),
        ({"date": "0001-01-01"}, "date"),
        ({"games": 0}, "games"),
        ({"games": 10**30}, "games"),
        ({"spare": "five"}, "spare"),
        ({"first_game": 2}, "first_game"),
    ],
)
def test_a_bad_meeting_is_refused_by_field(client, change, field):
    club = Club(client, people(4))
    response = club.try_seating(**change)
    assert (response.status_code, response.json["errors"][0]["field"]) == (422, field)
    assert club.get(f"/meetings/{DAY}").status_code == 404


_ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(st.characters()), st.lists, max_leaves=5
)


def test_no_body_draws_a_500(client):
    club = Club(client, people(4))
    league = {"name": "A", "rules": "classic", "rank_by": ["wins"], "minimum_games": 0, "fixed_pairs": False}
    meeting = {"date": DAY, "present": people(4), "games": 1, "spare": "six", "first_game": 1}

    @settings(max_examples=100)
    @given(st.sampled_from([*league, *meeting]), _ANYTHING)
    def send(field, value):
        path, body = ("", league) if field in league else (f"/{club.key}/meetings", meeting)
        assert client.post(f"/api/v1/leagues{path}", json=body | {field: value}).status_code in (201, 422)

    send()
