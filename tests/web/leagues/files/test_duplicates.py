"""No game or player is counted twice, whichever way it comes in."""

import pytest

from tests.helpers.leagues import DAY, FILES, Club, hidden_fields, people, problems, results_csv

pytestmark = pytest.mark.both_databases


def test_the_same_file_adds_nothing_after_its_meeting_has_moved(client):
    club, sides = Club(client), ((["Ann"], 5), (["Bo"], 10))
    club.upload("results", results_csv((DAY, 1, *sides)))
    club.change(f"/meetings/{DAY}/move", date="2027-01-06")
    assert club.upload("results", results_csv((DAY, 1, *sides))).status_code == 200
    assert club.standings["Ann"]["games"] == 1
    club.upload("results", results_csv((DAY, 1, (["Ann"], 50), (["Bo"], 10))))
    assert club.standings["Ann"]["games"] == 2


@pytest.mark.parametrize(
    ("game", "total", "status", "games"),
    [(1, 500, 200, 1), ("North", 500, 200, 1), (1, 505, 422, 1), (2, 505, 200, 2)],
)
def test_a_game_seated_here_is_known_under_the_clubs_own_name_for_it(client, game, total, status, games):
    club = Club(client, people(4))
    table = club.seat()[0]["tables"][0]
    club.finish(table, 500, 400)
    file = results_csv((DAY, game, *zip(table["sides"], (total, 400), strict=True)))
    assert club.upload("results", file).status_code == status
    assert club.standings["Player 01"]["games"] == games


def test_a_file_cannot_put_a_player_at_two_tables_of_one_game(client):
    club = Club(client)
    file = results_csv(*((DAY, f'"1, table {n}"', (["Ann"], 5), ([f"Bo {n}"], 10)) for n in (1, 2)))
    assert (
        "Ann would be in two places in game 1 on January 5, 2027: at table 1, and at table 2."
        in club.upload("results", file).json["errors"][0]["message"]
    )
    assert club.json["players"] == []


def test_two_who_played_the_same_game_at_different_tables_are_not_merged(client):
    club = Club(client, people(8))
    club.finish(club.seat()[0]["tables"][0], 5, 10)
    one, other = (table.players[0] for table in club.meeting().tables)
    assert "two people" in problems(club.post(f"/players/{one}/merge", kept=other, sure="yes"))


def test_a_stand_in_is_not_merged_with_someone_in_the_same_game(client):
    club = Club(client, people(5))
    club.seat(people(4))
    ids = club.ids
    club.change(f"/meetings/{DAY}/games/1/stand-in", absentee=ids["Player 01"], guest="Player 05")
    club.finish({"key": club.meeting().tables[0].key}, 5, 10)
    merge = club.post(f"/players/{ids['Player 05']}/merge", kept=ids["Player 02"], sure="yes")
    assert "two people" in problems(merge)


def test_a_merged_player_does_not_both_play_and_sit_out(client):
    club = Club(client, people(5))
    club.seat()
    (kept,), duplicate = club.meeting().sitting_out(1), club.meeting().tables[0].players[0]
    club.change(f"/players/{duplicate}/merge", kept=kept, sure="yes")
    assert club.meeting().present(1).count(kept) == 1


def test_an_old_roster_file_does_not_undo_a_rename(client):
    club, file = Club(client), (FILES / "roster.csv").read_bytes()
    club.upload("roster", file)
    club.change(f"/players/{club.ids['Ed Roy']}/edit", name="Edward Roy")
    before = club.json["players"]
    assert club.upload("roster", file).json["players"] == before
    asked = club.post("/players", names="Ed Roy")
    assert "Ed Roy is an old name of Edward Roy" in problems(asked) and club.json["players"] == before
    club.change("/players", hidden_fields(asked), names="Ed Roy")  # so it is someone new
    assert len(club.json["players"]) == len(before) + 1
