import csv
import io

import pytest

from tests.helpers.calls import play, put_round
from tests.helpers.leagues import DAY, FILES, Club, people, results_csv

pytestmark = pytest.mark.both_databases

GAME = (DAY, 1, (["Ann", "Bo"], 900), (["Cy", "Di"], 100))


def test_the_same_results_in_any_file_add_nothing(client):
    club = Club(client)
    first, *others = [club.upload("results", path.read_bytes()).json for path in FILES.glob("results*")]
    assert first["import"] and len(first["standings"]) == 8
    assert others == [first | {"import": None}] * 2


@pytest.mark.parametrize("export", ["results.csv", "season.xlsx"])
@pytest.mark.parametrize("fixed_pairs", [False, True])
def test_an_export_imports_to_the_same_standings(client, export, fixed_pairs):
    names = ["=Ann", "Bo, Jr.", "Cy", "Даша", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo"]
    roster = map(" & ".join, zip(names[::2], names[1::2], strict=True)) if fixed_pairs else names
    settings = {"rank_by": ["average", "spread"], "fixed_pairs": fixed_pairs}
    club = Club(client, [f'"{line}"' for line in roster], **settings)
    tables = [table for game in club.seat(games=2, spare="six") for table in game["tables"]]
    play(client, tables[0]["key"], *[(100, -45)] * 4)
    for number, table in enumerate(tables[1:]):
        club.finish(table, *[700, 100 * number, 700][: len(table["sides"])])
    data, standings = club.get(f"/{export}").data, club.json["standings"]
    assert club.upload("results", data).json["standings"] == standings
    fresh = Club(client, **settings)
    assert fresh.upload("results", data).json["standings"] == standings
    assert fresh.json["pairs"] == club.json["pairs"]
    assert fresh.seat()[0]["game"] == 3


@pytest.mark.parametrize("export", ["results.csv", "season.xlsx"])
def test_an_export_carries_sit_outs_forfeits_and_finals(client, export):
    club, fresh = Club(client, people(5), sit_out="average"), Club(client, sit_out="average")
    first, second, _ = (game["tables"][0] for game in club.seat(games=3))
    club.finish(first, 9000, 100)
    club.finish(second, 200, 300)
    club.change(f"/meetings/{DAY}/games/3/tables/1/forfeit", club.seated(3, 1), sides=0)
    club.finish(club.seat(by="final")[0]["tables"][0], 50, 60)
    data = club.get(f"/{export}").data
    assert fresh.upload("results", data).json["standings"] == club.json["standings"]
    days = [client.get(f"/api/v1/leagues/{it.key}/meetings/{DAY}").json["standings"] for it in (club, fresh)]
    assert days[0] == days[1] and "final" in [row["decided_by"] for row in days[1]]
    assert club.upload("results", data).json["import"] is None


def test_the_spreadsheet_has_the_screens_figures(client):
    club = Club(client, rank_by=["wins", "spread"])
    club.upload("results", results_csv(GAME, (DAY, 2, (["=Ed"], 5), (["Flo"], 0))))
    rows = list(csv.reader(io.StringIO(club.get("/standings.csv").data.decode("utf-8-sig"))))
    assert rows[0] == ["Rank", "Name", "Wins", "Point difference", "Games", "Points", "Decided by"]
    assert rows[3:5] == [
        ["3", "'=Ed", "1", "5", "1", "5", "Point difference"],
        ["4", "Flo", "0", "-5", "1", "0", "Point difference"],
    ]


def test_a_game_stored_with_other_figures_is_named_and_nothing_is_added(client):
    club = Club(client)
    club.upload("results", results_csv(GAME))
    before = club.json
    changed, new = (DAY, 1, (["Ann", "Bo"], 950), (["Cy", "Di"], 100)), (DAY, 2, (["Ed"], 1), (["Flo"], 2))
    response = club.upload("results", results_csv(new, changed))
    assert response.status_code == 422 and club.json == before
    assert "Game “1” on January 5, 2027" in response.json["errors"][0]["message"]
    assert "Ann & Bo 900" in response.json["errors"][0]["message"]


def test_a_file_with_one_player_on_both_sides_is_refused_by_line(client):
    club = Club(client)
    response = club.upload("results", results_csv(GAME, (DAY, 2, (["Ann", "Bo"], 5), (["Cy", "Ann"], 0))))
    assert response.status_code == 422 and "Line 9" in response.json["errors"][0]["message"]
    assert club.json["players"] == []


@pytest.mark.parametrize("rounds", [2, 4, 6])
def test_imported_rounds_make_an_ordinary_game_that_can_be_corrected(client, rounds):
    club = Club(client)
    rows = [
        f"{DAY},1,{name},{n},{n * points}"
        for n in range(1, rounds + 1)
        for name, points in (("Ann", 100), ("Bo", 5))
    ]
    club.upload("results", "\n".join(["date,game,player,round,score", *rows]).encode())
    key, before = club.meeting().tables[0].organiser_key, club.standings["Ann"]["points"]
    game = club.game({"key": key})
    assert game["finished"] and game["sides"][0]["total"] == before == 50 * rounds * (rounds + 1)
    assert f"Best round: {rounds * 100}" in club.get("/highs").text
    assert put_round(client, key, 1, {"total": 150}, revision=1).status_code == 200
    assert club.standings["Ann"]["points"] == before + 50


def test_imported_games_count_as_seating_history(client):
    club, (a, b, c, d) = Club(client), people(4)
    club.upload(
        "results", results_csv((DAY, 1, ([a, b], 1), ([c, d], 2)), (DAY, 2, ([a, c], 1), ([b, d], 2)))
    )
    assert [a, d] in map(sorted, club.seat(day="2027-01-12")[0]["tables"][0]["sides"])


def test_a_missing_or_oversized_file_is_refused(client):
    club = Club(client)
    assert client.post(f"/api/v1/leagues/{club.key}/roster").status_code == 422
    assert club.upload("results", b"x" * (2 * 2**20 + 1)).status_code == 413
    assert "2,000" in club.upload("roster", "\n".join(people(2001)).encode()).json["errors"][0]["message"]
