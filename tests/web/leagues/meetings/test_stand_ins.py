import pytest

from tests.helpers.calls import play
from tests.helpers.leagues import DAY, Club, hidden_fields, people, problems, seated

pytestmark = pytest.mark.both_databases

MEETING = f"/meetings/{DAY}"


@pytest.fixture
def club(client):
    return Club(client, people(9))


def stand_in(club, game, away, guest, **more):
    club.change(f"{MEETING}/games/{game}/stand-in", absentee=club.ids[away], guest=guest, **more)


@pytest.mark.parametrize(("score_to", "games_played"), [("absentee", [5, None]), ("guest", [3, 2])])
def test_a_stand_in_after_game_3_does_not_block_game_4(client, score_to, games_played):
    club = Club(client, people(4))
    tables = [game["tables"][0] for game in club.seat(games=4)]
    for table in tables[:3]:
        club.finish(table, 500, 100)
    club.change(f"{MEETING}/games/1/stand-in", absentee=club.ids["Player 01"], guest="Gus", score_to=score_to)
    assert ["Gus" in str(club.game(table)["sides"]) for table in tables] == [False, False, False, True]
    play(client, tables[3]["key"], *[(100, 50)] * 4)

    club.change(f"{MEETING}/seat", present=club.meeting().present(4), games="1", first_game="5")
    fifth = {"key": club.meeting().games[5][0].key}
    assert "Gus" in str(club.game(fifth)["sides"])
    club.finish(fifth, 500, 100)
    assert [club.standings.get(name, {}).get("games") for name in ("Player 01", "Gus")] == games_played


def test_a_stand_in_needs_to_be_free_and_leaves_when_the_player_is_back(club):
    (game,) = club.seat()
    away, busy, *_ = seated(game)
    path = f"{MEETING}/games/1/stand-in"
    assert "would be in two places" in problems(club.post(path, absentee=club.ids[away], guest=busy.upper()))
    club.change(path, absentee=club.ids[away], guest="Gus")
    assert "would be in two places" in problems(club.post(path, absentee=club.ids[busy], guest="gus"))
    club.change(path, absentee=club.ids[away], guest=away)
    assert club.game(game["tables"][0])["sides"][0]["players"] == [away, busy]


def test_a_stand_in_holds_through_a_game_sat_out_a_swap_and_a_new_seating(club):
    games = club.seat(games=3)
    (away,) = games[1]["sitting_out"]
    stand_in(club, 2, away, "Zed")
    assert f"Sitting out:</b> <bdi>Zed (for {away})" in club.get(MEETING).text
    swap = {"one": club.ids[away], "other": club.ids[seated(games[1])[0]]}
    club.change(f"{MEETING}/games/2/swap", hidden_fields(club.get(f"{MEETING}/games/2")) | swap)
    assert club.game(games[1]["tables"][0])["sides"][0]["players"][0] == f"Zed (for {away})"
    club.seat(games=3, first_game=1)
    assert [list(club.meeting().stand_ins_in(game).values()) for game in (1, 2, 3)] == [[], ["Zed"], ["Zed"]]


def test_one_who_sits_out_stands_in_for_that_game_alone_and_then_sits_out_again(club):
    games = club.seat(games=2)
    (guest,), away = games[0]["sitting_out"], seated(games[0])[0]
    stand_in(club, 1, away, guest)
    assert "changed in game 1." in club.get(MEETING).text
    assert [club.meeting().stand_ins_in(game) for game in (1, 2)] == [{club.ids[away]: club.ids[guest]}, {}]
    stand_in(club, 1, away, away)
    assert club.meeting().sitting_out(1) == [club.ids[guest]]


def test_a_stand_in_follows_renames_and_merges(client):
    club = Club(client, people(7))
    table = club.seat(people(4))[0]["tables"][0]
    away, other = table["sides"][0]
    stand_in(club, 1, away, "Player 05")
    club.change(f"/players/{club.ids['Player 05']}/edit", name="Ivy")
    club.change(f"/players/{club.ids[away]}/merge", kept=club.ids["Player 06"], sure="yes")
    assert club.game(table)["sides"][0]["players"] == ["Ivy (for Player 06)", other]
    again = club.post(f"{MEETING}/games/1/stand-in", absentee=club.ids[other], guest="Ivy")
    assert "would be in two places" in problems(again)


def test_signing_in_again_names_those_in_only_some_games(club):
    club.seat(people(8), 3)
    assert "only some" not in club.get(f"{MEETING}/seat").text
    stand_in(club, 3, "Player 01", "Zed", score_to="guest")
    assert "still to play: <bdi>Player 01</bdi>, <bdi>Zed</bdi>." in club.get(f"{MEETING}/seat").text


@pytest.mark.parametrize("fixed", [True, False])
def test_one_who_sits_out_and_stands_in_keeps_the_credit_and_the_next_game(client, fixed):
    roster = ["A1 & A2", "B1 & B2", "C1 & C2"] if fixed else people(5)
    club = Club(client, roster, fixed_pairs=fixed, sit_out="average")
    (game,) = club.seat()
    (guest, *_), (away, _, opponent, _) = game["sitting_out"], seated(game)
    stand_in(club, 1, away, guest)
    assert f"Sitting out:</b> <bdi>{guest}" not in club.get(MEETING).text
    swap = {"one": club.ids[guest], "other": club.ids[opponent]}
    seen = hidden_fields(club.get(f"{MEETING}/games/1"))
    assert "and standing in" in problems(club.post(f"{MEETING}/games/1/swap", seen | swap))
    club.finish(game["tables"][0], 500, 100)
    assert club.standings[" & ".join(game["sitting_out"])]["points"] == 300
    club.change(f"{MEETING}/next", by="standings", first_game=2)
    assert club.ids[guest] in club.meeting().seated(2) and not club.meeting().stand_ins_in(2)


def test_a_stand_in_who_had_not_signed_in_leaves_with_no_sit_out(client):
    club = Club(client, ["A1 & A2", "B1 & B2", "C1 & C2"], fixed_pairs=True)
    club.seat(["A1", "A2", "B1", "B2"])
    stand_in(club, 1, "A1", "C1")
    stand_in(club, 1, "A1", "A1")
    assert club.meeting().sitting_out(1) == []
