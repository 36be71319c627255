"""An organiser's slips are caught before they cost anything, and the pages say what follows from a change."""

import pytest

from tests.helpers.calls import play, post_form, put_round
from tests.helpers.databases import dump
from tests.helpers.leagues import (
    DAY,
    Club,
    hidden_fields,
    people,
    problems,
    rank_fields,
    results_csv,
    seated,
    text_of,
)

MEETING = f"/meetings/{DAY}"
NEW_LEAGUE = {"name": "Club", "rules": "classic", "minimum_games": "0"} | rank_fields("points")
PAIRS = ["Ann & Bo", "Cy & Di", "Ed & Flo"]


@pytest.fixture
def club(client):
    return Club(client, people(9))


def board(club, query=""):
    return text_of(club.client.get(f"/leagues/{club.watch_key}{MEETING}/board{query}"))


@pytest.mark.both_databases
@pytest.mark.parametrize("left_behind", [{}, {"red_threes_played": 0}])
def test_a_stray_plus_and_minus_does_not_start_a_game(client, club, left_behind):
    club = Club(client, people(9), rules="remastered-teams")
    table = club.seat(games=3)[2]["tables"][0]
    assert put_round(client, table["key"], 1, {"red_threes_played": 1}, partial=True).status_code == 200
    assert club.meeting().first_open_game_number == 4 and "Next: game 2" in board(club)
    assert put_round(client, table["key"], 1, left_behind, revision=1, partial=True).status_code == 200
    assert "Someone came or left" in club.get(MEETING).text
    again = club.seat(people(8), 3, first_game=1)
    assert again[2]["tables"][0]["key"] == table["key"]


def test_the_board_shows_the_next_games_seats_while_paper_tables_play(club):
    side = club.seat(games=2)[1]["tables"][1]["sides"][0]
    assert f" 2 {side[0]} & {side[1]} " in board(club).partition("Next: game 2")[2]
    assert "Next:" not in board(club, "?game=2")


@pytest.mark.parametrize(
    ("totals", "shown"),
    [((900, 100), "by wins, then point difference"), (None, "by wins Place Player Wins 1 ")],
)
def test_the_board_shows_every_figure_that_decided_a_place(client, totals, shown):
    club = Club(client, people(8), rank_by=["wins", "spread", "points"])
    first, second = club.seat()[0]["tables"]
    club.finish(first, 500, 400)
    if totals:
        club.finish(second, *totals)
    assert shown in board(club) and (" 1 800" in board(club)) == bool(totals)


def test_a_member_finds_their_tables(client, club):
    games = club.seat(games=2)
    (name,) = games[0]["sitting_out"]
    table = 1 + seated(games[1]).index(name) // 4
    page = text_of(client.get(f"/leagues/{club.watch_key}{MEETING}", query_string={"player": name}))
    assert f"Game 1: you sit out Game 2: table {table} , with Player" in page


def test_cancelling_asks_first_and_warns_of_paper(club):
    club.seat(games=3)
    question = club.post(f"{MEETING}/cancel", first_game="2")
    assert "removes 4 tables" in question.text and "on paper" in question.text
    assert club.meeting().last_game_number == 3
    club.change(f"{MEETING}/cancel", hidden_fields(question))
    assert club.meeting().last_game_number == 1


def test_locking_mentions_missing_results(club):
    first, second = club.seat()[0]["tables"]
    club.finish(first, 5, 10)
    assert "No result yet: game 1, table 2." in text_of(club.get(MEETING))
    club.change(f"{MEETING}/lock", locked="yes")
    assert "Results still missing: 1." in club.get(MEETING).text
    club.finish({"key": club.meeting().tables[1].organiser_key}, 5, 10)
    club.change(f"{MEETING}/lock", locked="yes")
    assert "missing" not in club.get(MEETING).text and club.game(second)["finished"]


@pytest.mark.both_databases
def test_a_swap_says_to_print_again_and_is_in_the_games_history(client, club):
    (game,) = club.seat()
    leaving, coming = seated(game)[0], game["sitting_out"][0]
    form = hidden_fields(club.get(f"{MEETING}/games/1")) | {
        "one": club.ids[leaving],
        "other": club.ids[coming],
    }
    page = client.get(club.change(f"{MEETING}/games/1/swap", form).location).text
    assert "print the packet again" in page and "Print the packet from game 1" in page
    changed, untouched = (text_of(client.get(f"/games/{table['key']}/history")) for table in game["tables"])
    assert "Seats changed by the organizer" in changed and "Seats changed" not in untouched
    assert changed.index(leaving) < changed.index("→") < changed.index(coming) and "Undo" not in changed
    # That is no score to inherit, so the printed code still serves whoever sits there next.
    assert club.seat(people(9)[5:], first_game=1)[0]["tables"][0]["key"] == game["tables"][0]["key"]


@pytest.mark.both_databases
def test_a_double_tap_makes_one_league(app, client):
    form = hidden_fields(client.get("/leagues/new")) | NEW_LEAGUE | {"names": "Ann\nBo"}
    first, second = (post_form(client, "/leagues/new", form).location for _ in range(2))
    assert first == second and len(dump(app)["players"]) == 2
    post_form(client, "/leagues/new", form | {"name": "Another club"})
    post_form(client, "/leagues/new", form | hidden_fields(client.get("/leagues/new")))
    assert len(dump(app)["leagues"]) == 3


@pytest.mark.both_databases
def test_a_league_is_deleted_whole_once_its_name_is_typed(app, client, club):
    play(client, club.seat()[0]["tables"][0]["key"], (5, 10))
    before = dump(app)
    other = Club(client, people(5))
    other.upload("results", results_csv((DAY, 1, (["Ann"], 5), (["Bo"], 10))))
    (game,) = other.seat(people(5))
    other.change(f"{MEETING}/games/1/stand-in", absentee=other.ids[seated(game)[0]], guest="Ann")
    assert "not the league's name" in problems(other.post("/delete", sure="yes", name="Friday club"))
    other.change("/delete", sure="yes", name="tuesday club")
    assert dump(app) == before and other.get().status_code == 404


@pytest.mark.parametrize("path", ["/leagues/new", "/leagues/{}/players", "/leagues/{}/meetings/new"])
@pytest.mark.parametrize(("answer", "marys"), [("Mary\nZed\nmary", 1), ("Mary S\nZed\nMary K", 2)])
def test_a_name_typed_twice_is_asked_about(app, client, club, path, answer, marys):
    form = NEW_LEAGUE | {"date": DAY, "games": "1", "present": list(club.ids.values())}
    form["newest_seen"] = max(club.ids.values())
    asked = post_form(client, path.format(club.key), form | {"names": "Mary\nZed\nmary"})
    assert "mary is listed twice" in problems(asked) and len(dump(app)["players"]) == 9
    sent = post_form(client, path.format(club.key), hidden_fields(asked) | form | {"names": answer})
    assert sent.status_code == 303 and len(dump(app)["players"]) == 10 + marys


def test_a_newcomer_with_a_members_name_is_asked_about_at_sign_in(club):
    form = {"date": DAY, "games": "1", "present": list(club.ids.values())[:4], "names": "player 09"}
    asked = club.post("/meetings/new", hidden_fields(club.get("/meetings/new")) | form)
    assert "Player 09 is on the roster already" in problems(asked) and "tell them apart" in problems(asked)
    assert club.get(MEETING).status_code == 404
    club.change("/meetings/new", hidden_fields(asked) | form | {"names": "Player 09 K"})
    assert len(club.json["players"]) == 10


def test_a_sign_in_that_does_not_say_which_roster_it_showed_is_refused(client, club):
    form = {"date": DAY, "games": "1", "present": list(club.ids.values())[:4], "names": "Player 09"}
    assert "Reload the page" in problems(post_form(client, f"/leagues/{club.key}/meetings/new", form))
    assert club.get(MEETING).status_code == 404


def test_a_double_tap_is_not_asked_about_its_own_newcomer(club):
    form = {"date": DAY, "games": "1", "present": list(club.ids.values())[:4], "names": "Zed"}
    form = hidden_fields(club.get("/meetings/new")) | form
    assert [club.post("/meetings/new", form).status_code for _ in range(2)] == [303, 303]


def test_a_pasted_name_that_is_on_the_roster_is_mentioned(club):
    club.change("/players", names="player 03\nZed")
    page = club.get("/players").text
    assert "1 added" in page and "tell them apart" in page
    assert "On the roster already: <bdi>Player 03</bdi>." in page


def test_a_merged_name_does_not_come_back_unnoticed(club):
    club.change(f"/players/{club.ids['Player 09']}/merge", kept=club.ids["Player 08"], sure="yes")
    sign_in = {"date": DAY, "games": "1", "present": list(club.ids.values())}
    for path in ("/players", "/meetings/new"):
        assert "is an old name of Player 08" in problems(club.post(path, sign_in, names="Player 09"))
    assert club.json["players"] == people(8)


def test_merging_two_unplayed_seats_says_what_to_do_and_that_works(club):
    club.seat(people(8))
    merge = f"/players/{club.ids['Player 01']}/merge", {"kept": club.ids["Player 02"]}
    assert "“Someone came or left” and uncheck Player 01" in problems(club.post(*merge))
    club.change(f"{MEETING}/seat", present=list(club.ids.values())[1:], first_game="1")
    club.change(*merge, sure="yes")


def test_a_forced_rematch_is_mentioned(client):
    club = Club(client, PAIRS[:2], fixed_pairs=True)
    club.change("/meetings/new", date=DAY, games="2", present=list(club.ids.values()))
    page = club.get(MEETING).text
    assert "could not avoid a rematch, first in game 2" in page and page.count("A rematch of game 1.") == 1


def test_pairs_keep_their_ampersand_in_standings_and_byes(client):
    club = Club(client, PAIRS, fixed_pairs=True)
    (game,) = club.seat()
    club.finish(game["tables"][0], 5, 10)
    assert all(pair in text_of(club.get()) for pair in PAIRS)
    assert f"Sitting out: {' & '.join(game['sitting_out'])}" in text_of(club.get(MEETING))


@pytest.mark.parametrize("chosen_first", [False, True])
def test_a_game_ended_with_no_complete_round_is_no_result_for_anybody(client, club, chosen_first):
    table, count = club.seat()[0]["tables"][0], f"{MEETING}/games/1/tables/1/count"
    if chosen_first:
        club.change(count, club.seated(1, 1), counts="yes")
    play(client, table["key"], (500,))
    client.post(f"/api/v1/games/{table['key']}/end")
    assert club.post(count, club.seated(1, 1), counts="yes").status_code == 409
    assert {row["games"] for row in club.json["standings"]} == {0}
    assert "Ended with no result" in club.get(MEETING).text and ", won" not in club.get(MEETING).text


@pytest.mark.both_databases
def test_games_imported_into_a_locked_meeting_are_locked(client, club):
    club.seat()
    club.change(f"{MEETING}/lock", locked="yes")
    sides = (["Ann"], 5), (["Bo"], 10)
    club.upload("results", results_csv((DAY, "North", *sides), ("2027-01-12", "North", *sides)))
    for day, status in ((DAY, 409), ("2027-01-12", 200)):
        key = club.meeting(day).tables[0].key
        assert client.put(f"/api/v1/games/{key}/final-totals", json={"totals": [1, 2]}).status_code == status
