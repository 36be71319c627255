import re
import time

import pytest

from tests.helpers.calls import play, put_round
from tests.helpers.leagues import DAY, Club, hidden_fields, people, problems, seated

pytestmark = pytest.mark.both_databases

MEETING = f"/meetings/{DAY}"


@pytest.fixture
def club(client):
    return Club(client, people(9))


def present(club, count):
    return [club.ids[name] for name in people(count)]


def seats(club, game):
    return [table.seats for table in club.meeting().games[game]]


def test_a_double_tap_seats_a_meeting_once(club):
    form = {"date": DAY, "present": present(club, 8), "games": "2"}
    club.change("/meetings/new", form)
    first = club.meeting()
    club.change("/meetings/new", form)
    other = club.post("/meetings/new", form | {"present": present(club, 9)})
    assert other.status_code == 409 and "already" in problems(other)
    assert club.meeting() == first


def test_a_refused_sign_in_keeps_its_ticks_and_adds_nobody(club):
    response = club.post("/meetings/new", date=DAY, present=present(club, 5), games="99", names="Newcomer")
    assert "1 to 64" in problems(response)
    assert response.text.count(" checked") == 5 and "Newcomer</textarea>" in response.text
    assert club.json["players"] == people(9)


def test_a_newcomer_signs_in_at_the_door(club):
    club.change("/meetings/new", date=DAY, present=present(club, 3), games="1", names="Newcomer")
    assert club.ids["Newcomer"] in club.meeting().tables[0].players


def test_a_new_pair_signs_in_at_the_door_once(client):
    club = Club(client, ["Ann & Bo", "Cy"], fixed_pairs=True)
    form = {"date": DAY, "present": "{Ann} {Bo}".format(**club.ids), "games": "1", "names": "Cy & Di"}
    asked = club.post("/meetings/new", hidden_fields(club.get("/meetings/new")) | form)
    assert "Cy is on the roster already" in problems(asked)
    for _ in range(2):
        club.change("/meetings/new", hidden_fields(asked) | form)
    assert club.json["pairs"] == [["Ann", "Bo"], ["Cy", "Di"]] and len(club.meeting().tables) == 1


def test_a_latecomer_changes_only_games_not_yet_started(client, club):
    games = club.seat(people(8), 3)
    play(client, games[0]["tables"][0]["key"], (100, 200))
    before = seats(club, 1)
    form = {"present": present(club, 9)}
    assert "Game 1 has started" in problems(club.post(f"{MEETING}/seat", form, first_game="1"))
    club.change(f"{MEETING}/seat", form, first_game="2")
    meeting = club.meeting()
    assert seats(club, 1) == before
    assert [len(meeting.present(game)) for game in (1, 2, 3)] == [8, 9, 9]
    # The printed code still opens the table, now with its new players.
    shown = [side["players"] for side in club.game(games[1]["tables"][0])["sides"]]
    assert [tuple(map(club.ids.get, side)) for side in shown] == list(meeting.games[2][0].seats)


def test_a_latecomer_plays_their_first_game(client):
    club = Club(client, people(6))
    club.seat(people(5), 5)
    assert "Player 06" in seated(club.seat()[0])


def test_other_players_inherit_no_history_at_a_table(client, club):
    table = club.seat(people(4))[0]["tables"][0]
    club.finish(table, 5000, 4000)
    club.change(f"{MEETING}/games/1/tables/1/count", club.seated(1, 1), counts="no")
    client.post(f"/api/v1/games/{table['key']}/reopen")
    again = club.seat(people(9)[5:], first_game=1)[0]["tables"][0]
    assert again["key"] != table["key"]
    club.finish(again, 7000, 6000)
    assert club.json["standings"][0]["points"] == 7000


def test_seating_again_keeps_the_later_games_or_says_that_it_does_not(club):
    club.seat(games=4)
    assert (
        'value="1"'
        not in re.search('<input[^>]* id="games"[^>]*>', club.get(f"{MEETING}/seat?more=1").text)[0]
    )
    club.change(f"{MEETING}/seat", present=present(club, 9), first_game="2")
    assert club.meeting().last_game_number == 4 and "are canceled" not in club.get(MEETING).text
    club.change(f"{MEETING}/seat", present=present(club, 9), first_game="2", games="1")
    assert "after game 2 are canceled" in club.get(MEETING).text


def test_leavers_close_a_table(client, club):
    games = club.seat(people(8), 2)
    club.change(f"{MEETING}/seat", present=present(club, 5), games="1", first_game="2")
    assert [len(tables) for tables in club.meeting().games.values()] == [2, 1]
    assert client.get(f"/api/v1/games/{games[1]['tables'][1]['key']}").status_code == 404


def test_a_player_who_must_stay_keeps_one_table(client):
    club = Club(client, people(16))
    club.change(f"/players/{club.ids['Player 07']}/edit", name="Player 07", stationary="y")
    games = club.seat(games=3) + club.seat(games=1)
    tables = {
        n
        for game in games
        for n, table in enumerate(game["tables"])
        if "Player 07" in seated({"tables": [table]})
    }
    assert len(tables) == 1


def test_a_stand_in_from_the_roster_never_gets_two_seats(club):
    (game,) = club.seat()
    (guest,), away = game["sitting_out"], club.ids[seated(game)[0]]
    club.change(f"{MEETING}/games/1/stand-in", absentee=away, guest=guest)
    assert "Sitting out:" not in club.get(MEETING).text
    assert club.client.get(f"/api/v1/leagues/{club.key}{MEETING}").json["games"][0]["sitting_out"] == []
    a, b, c, _ = club.meeting().tables[1].players
    assert "standing in" in problems(club.post(*table_form(club, 2, [a, b], [c, club.ids[guest]])))
    club.seat(games=3)
    assert list(club.meeting().stand_ins) == [1]


def test_a_swap_happens_once_and_never_at_a_started_table(client, club):
    (game,) = club.seat()
    one, other = club.ids[seated(game)[0]], club.ids[game["sitting_out"][0]]
    form = hidden_fields(club.get(f"{MEETING}/games/1")) | {"one": one, "other": other}
    for _ in range(2):
        club.change(f"{MEETING}/games/1/swap", form)
        assert (seats(club, 1)[0][0][0], club.meeting().sitting_out(1)) == (other, [one])
    play(client, game["tables"][0]["key"], (5, 5))
    form |= hidden_fields(club.get(f"{MEETING}/games/1"))
    assert "has started" in problems(club.post(f"{MEETING}/games/1/swap", form))


def test_fixed_pairs_swap_together(client):
    club = Club(client, ["Ann & Bo", "Cy & Di", "Ed & Flo"], fixed_pairs=True)
    (game,) = club.seat()
    form = {"one": club.ids[seated(game)[1]], "other": club.ids[game["sitting_out"][0]]}
    club.change(f"{MEETING}/games/1/swap", hidden_fields(club.get(f"{MEETING}/games/1")) | form)
    assert set(club.game(game["tables"][0])["sides"][0]["players"]) == set(game["sitting_out"])


def table_form(club, number, *sides):
    path = f"{MEETING}/games/1/tables/{number}"
    return path, hidden_fields(club.get(path)) | {f"side-{n}": side for n, side in enumerate(sides)}


def test_three_or_five_play_alone_at_a_table_set_up_by_hand(client):
    club = Club(client, people(8))
    club.seat(people(7))
    three = club.meeting().sitting_out(1)
    club.change(*table_form(club, 2, *([player] for player in three)))
    five = [*club.meeting().tables[0].players, club.ids["Player 08"]]
    club.change(*table_form(club, 1, *([player] for player in five)))
    meeting = club.meeting()
    assert [len(table.seats) for table in meeting.tables] == [5, 3] and not meeting.sitting_out(1)
    club.finish({"key": meeting.tables[1].key}, 10, 30, 20)
    assert club.json["standings"][0]["points"] == 30


def test_one_player_on_both_sides_or_at_two_tables_is_refused(club):
    club.seat()
    before = club.meeting()
    (a, b, c, _), (elsewhere, *_) = (table.players for table in before.tables)
    assert "at table 1, and at table 1" in problems(club.post(*table_form(club, 1, [a, b], [c, a])))
    assert "at table 1, and at table 2" in problems(club.post(*table_form(club, 1, [a, b], [c, elsewhere])))
    assert "2 to 8 teams" in problems(club.post(*table_form(club, 1, [a, b])))
    assert club.meeting() == before


def test_two_who_sat_at_each_others_tables_change_places(client):
    club = Club(client, people(8), rules="remastered-singles")
    for table, totals in zip(club.seat()[0]["tables"], ((1, 2, 3, 4), (5, 6, 7, 8)), strict=True):
        club.finish(table, *totals)
    (one, *first), (other, *second) = seats(club, 1)
    club.change(*table_form(club, 1, *map(list, (other, *first))))
    assert seats(club, 1) == [(other, *first), (one, *second)]
    assert [table.totals[0] for table in club.meeting().tables] == [1, 5]


def test_only_games_without_scores_can_be_taken_away(client, club):
    games = club.seat(games=3)
    play(client, games[0]["tables"][0]["key"], (5, 5))
    assert club.post(f"{MEETING}/cancel", first_game="1").status_code == 409
    assert club.post(f"{MEETING}/games/1/tables/1/remove", club.seated(1, 1)).status_code == 409
    club.change(f"{MEETING}/cancel", sure="yes", first_game="2")
    club.change(f"{MEETING}/games/1/tables/2/remove", club.seated(1, 2))
    assert (len(club.meeting().tables), len(club.meeting().sitting_out(1))) == (1, 5)
    put_round(client, games[0]["tables"][0]["key"], 1, None, None, revision=1)
    club.change(f"{MEETING}/cancel", sure="yes", first_game="1")
    assert club.get(MEETING).status_code == 404


def test_a_lock_stops_the_tables_but_not_the_organiser(client, club):
    table = club.seat()[0]["tables"][0]
    version = club.game(table)["version"]
    club.change(f"{MEETING}/lock", locked="yes")
    assert club.game(table)["version"] > version
    assert put_round(client, table["key"], 1, {"total": 5}).status_code == 409
    organiser_key = club.meeting().tables[0].organiser_key
    assert organiser_key in club.get(f"{MEETING}/games/1/tables/1").text
    assert put_round(client, organiser_key, 1, {"total": 5}).status_code == 200
    assert club.try_seating().status_code == 409
    club.change(f"{MEETING}/lock", locked="no")
    assert put_round(client, table["key"], 1, {"total": 5}, first_side=1).status_code == 200


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows cannot change a process's time zone")
@pytest.mark.parametrize("zone", ["WEST+12", "EAST-14"])
def test_a_date_does_not_shift_with_the_time_zone(club, monkeypatch, zone):
    club.finish(club.seat()[0]["tables"][0], 5, 10)
    try:
        with monkeypatch.context() as patch:
            patch.setenv("TZ", zone)
            time.tzset()
            club.finish(club.seat(day="2027-01-01")[0]["tables"][0], 5, 10)
            days = {line.split(",")[0] for line in club.get("/results.csv").text.splitlines()[1:]}
            assert days == {DAY, "2027-01-01"}
            assert "January 5, 2027" in club.get().text and "January 1, 2027" in club.get().text
    finally:
        time.tzset()


def test_a_meeting_moves_to_a_free_date(client, club):
    table = club.seat()[0]["tables"][0]
    club.seat(day="2027-01-12")
    assert club.post(f"{MEETING}/move", date="2027-01-12").status_code == 409
    club.change(f"{MEETING}/move", date="2027-01-06")
    assert "January 6, 2027" in client.get(f"/games/{table['key']}").text
    # A form that was open meanwhile is sent on, with what was typed.
    stale = club.post(f"{MEETING}/totals?a=b")
    assert (stale.status_code, stale.location) == (307, f"/leagues/{club.key}/meetings/2027-01-06/totals?a=b")


def test_the_board_is_sent_again_only_after_a_change(client, club):
    table = club.seat()[0]["tables"][0]
    address = club.get(f"{MEETING}/board").location
    assert club.watch_key in address

    def version():
        return client.get(address).text.split('data-version="')[1].split('"')[0]

    for change in (lambda: play(client, table["key"], (5, 5)), lambda: club.change("/players", names="Zed")):
        seen = {"If-None-Match": f'"{version()}"'}
        assert client.get(address, headers=seen).status_code == 304
        change()
        assert client.get(address, headers=seen).status_code == 200
