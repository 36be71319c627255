"""A day's standings, seating by results, sit-outs and head to head, through the API."""

import pytest

from tests.helpers.leagues import DAY, Club, people, results_csv, seated

PAIRS = [f"{letter}1 & {letter}2" for letter in "ABCDE"]


def day(club, date=DAY, key=None):
    return club.client.get(f"/api/v1/leagues/{key or club.key}/meetings/{date}")


def figures(rows, *names):
    return {row["name"]: tuple(row[name] for name in names) for row in rows}


def test_a_date_is_ranked_alone_and_without_the_seasons_minimum(client):
    club = Club(client, ["Absent"], minimum_games=5)
    games = [("2026-12-29", 1, ("AB", 9000), ("CD", 100)), (DAY, 1, ("AC", 50), ("BD", 60))]
    club.upload("results", results_csv(*games))
    answer = day(club).json
    expected = {"B": (1, 60), "D": (1, 60), "A": (3, 50), "C": (3, 50)}
    assert figures(answer["standings"], "rank", "points") == expected
    assert answer["standings"][0].keys() == club.json["standings"][0].keys()
    assert day(club, "2027-02-02").status_code == 404


def test_a_meetings_games_are_as_seated_and_a_watcher_gets_no_scoring_key(client):
    club = Club(client, people(9))
    games = club.seat(games=2)
    assert day(club).json["games"] == games
    for game in games:
        for table in game["tables"]:
            del table["key"]
    assert day(club, key=club.watch_key).json["games"] == games


@pytest.mark.parametrize("by", ["winners_up", "standings", "semi_finals", "final"])
def test_seating_by_results_waits_for_every_table(client, by):
    club = Club(client, people(8))
    first, second = club.seat()[0]["tables"]
    club.finish(first, 10, 5)
    refused = club.try_seating(by=by)
    assert refused.status_code == 409 and "at table 2" in refused.text
    club.finish(second, 20, 5)
    assert club.try_seating(by=by, games=2).status_code == 422
    seats = seated(club.seat(by=by)[0])
    assert club.try_seating(by=by).status_code == 409
    assert seated(club.seat(by=by, first_game=2)[0]) == seats and len(day(club).json["games"]) == 2


def test_unknown_choices_are_refused(client):
    club = Club(client, people(6))
    assert club.try_seating(by="lot").json["errors"][0]["field"] == "by"
    assert club.try_seating(by="standings", spare="six").json["errors"][0]["field"] == "spare"
    body = {"name": "Club", "rules": "classic", "sit_out": "half"}
    assert client.post("/api/v1/leagues", json=body).status_code == 422


@pytest.mark.parametrize(
    ("settings", "expected"),
    [({}, {(2, 1, 10_000), (3, 1.5, 15_000)}), ({"sit_out": "average"}, {(3, 1.5, 15_000)})],
)
def test_five_pairs_who_score_alike_finish_alike_if_sitting_out_is_credited(client, settings, expected):
    club = Club(client, PAIRS, fixed_pairs=True, **settings)
    for game in club.seat(games=3):
        for table in game["tables"]:
            club.finish(table, 5000, 5000)
    assert club.json["standings"] == day(club).json["standings"]
    assert set(figures(club.json["standings"], "games", "wins", "points").values()) == expected


def test_a_sit_out_gets_the_rounded_mean_of_its_own_game_once_that_has_a_result(client):
    club = Club(client, people(9), sit_out="average", rank_by=["spread"])
    first, second = club.seat(games=2)
    [out], [out_next] = first["sitting_out"], second["sitting_out"]
    assert club.standings[out]["games"] == 0
    club.finish(first["tables"][0], 100, 205)
    club.finish(first["tables"][1], -5, 310)
    row = club.standings[out]
    assert (row["games"], row["wins"], row["points"], row["figures"]) == (1, 0.5, 153, {"spread": 0})
    assert club.standings[out_next]["games"] == 1


def test_a_final_decides_the_day_and_missing_it_is_not_sitting_out(client):
    club = Club(client, PAIRS[:4], fixed_pairs=True, sit_out="average", rank_by=["points"])
    tables = club.seat()[0]["tables"]
    club.finish(tables[0], 9000, 3000)
    club.finish(tables[1], 4000, 2000)
    first, second, third, fourth = club.standings
    [final] = club.seat(by="final")[0]["tables"]
    assert [" & ".join(side) for side in final["sides"]] == [first, second]
    club.finish(final, 100, 200)
    rows = figures(day(club).json["standings"], "rank", "games", "points")
    assert rows == {second: (1, 2, 4200), first: (2, 2, 9100), third: (3, 1, 3000), fourth: (4, 1, 2000)}
    assert list(club.standings)[:2] == [first, second]  # a season goes by its figures


def test_head_to_head_looks_only_at_those_who_are_level(client):
    club = Club(client, fixed_pairs=True, rank_by=["wins", "head_to_head", "points"])
    games = [(("AB", 10), ("CD", 5)), (("CD", 900), ("EF", 5)), (("CD", 900), ("GH", 5))]
    games += [(("AB", 10), ("GH", 5)), (("EF", 10), ("AB", 5)), (("GH", 10), ("EF", 5))]
    club.upload("results", results_csv(*((DAY, number, *sides) for number, sides in enumerate(games, 1))))
    rows = club.json["standings"]
    assert [(row["name"], row["figures"]["head_to_head"]) for row in rows] == [
        *(("A & B", 1), ("C & D", 0), ("G & H", 1), ("E & F", 0))
    ]
    assert {row["decided_by"] for row in rows} == {"head_to_head"}


@pytest.mark.both_databases
def test_a_pair_that_has_since_parted_keeps_its_sit_out(client):
    club = Club(client, PAIRS[:3], fixed_pairs=True, sit_out="average")
    [game], [later] = club.seat(), club.seat(day="2027-01-12")
    club.finish(game["tables"][0], 500, 100)
    before = day(club).json["standings"], club.standings[" & ".join(game["sitting_out"])]
    one = game["sitting_out"][0]
    assert one in seated(later)
    club.change(f"/players/{club.ids[one]}/edit", name=one, partner=club.ids[seated(game)[0]])
    assert (day(club).json["standings"], club.standings[" & ".join(game["sitting_out"])]) == before


def test_a_pair_made_since_is_not_ranked_on_a_date_when_both_missed_the_final(client):
    club = Club(client, PAIRS[:4], fixed_pairs=True)
    for table in club.seat()[0]["tables"]:
        club.finish(table, 500, 100)
    one, _, other, _ = club.seat(by="final")[0]["sitting_out"]
    before = day(club).json["standings"]
    club.change(f"/players/{club.ids[one]}/edit", name=one, partner=club.ids[other])
    assert day(club).json["standings"] == before
