"""The organiser's side of a day: its winners, forfeits, the clock, keeping apart, and the kind of league."""

import re
from html import unescape

import pytest

from scorekeeper.rules.presets import PRESETS
from tests.helpers.calls import play, post_form, put_round
from tests.helpers.leagues import DAY, Club, hidden_fields, people, problems, rank_fields
from tests.helpers.papers import Paper, require_pango

PAIRS = [f"{letter}1 & {letter}2" for letter in "ABCDE"]
MEETING = f"/meetings/{DAY}"
TABLE = f"{MEETING}/games/1/tables/1"
CLOCK = f"{MEETING}/games/1/clock"
MINUTE = 60_000


def text(response):
    return " ".join(unescape(re.sub("<[^>]+>", "", response.text)).split())


def names(table):
    return [" & ".join(side) for side in table["sides"]]


def tournament(client, pairs, **settings):
    club = Club(client, pairs, fixed_pairs=True, **settings)
    form = {"name": "Open", "rules": "keep", "minimum_games": 0} | rank_fields("wins", "average")
    club.change("/settings", form, kind="tournament")
    return club


def seated_on(page):
    """Each of a table's forms has the same fields."""
    return {name: values[0] for name, values in hidden_fields(page).items()}


def forfeit(club, sides, table=TABLE):
    return club.post(f"{table}/forfeit", seated_on(club.get(table)), sides=sides)


@pytest.mark.parametrize(
    ("kind", "expected"),
    [("club", (False, "points wins")), ("tournament", (True, "wins average head_to_head"))],
)
def test_each_kind_of_league_is_offered_its_own_settings_and_credits_sitting_out(client, kind, expected):
    page = client.get(f"/leagues/new?kind={kind}")
    form = hidden_fields(page) | {"name": "Open", "minimum_games": 0}
    form |= dict(re.findall(r'name="(partners|rank_by)" value="(\w+)" checked', page.text))
    for name, options in re.findall(r'<select[^>]* name="(\w+)"[^>]*>(.*?)</select>', page.text):
        form[name] = re.search(r'selected value="([^"]*)"', options)[1]
    league = client.get(f"/api/v1{post_form(client, '/leagues/new', form).location}").json
    assert (league["fixed_pairs"], " ".join(league["rank_by"]), league["sit_out"]) == (*expected, "average")


def test_the_page_the_board_and_the_pdf_name_the_days_winners(client):
    require_pango()
    club = Club(client, ["A1 & A2", "B1 & B2", "C1 & C2", "<i>D & D2"], fixed_pairs=True)
    for table in club.seat(day="2026-12-29")[0]["tables"]:
        club.finish(table, 90_000, -9_000)
    one, two = club.seat()[0]["tables"]
    club.finish(one, 7000, -250)
    club.finish(two, 6000, 8000)
    (second, _), (third, first) = names(one), names(two)
    page, board = club.get(MEETING), client.get(f"/leagues/{club.watch_key}{MEETING}/board")
    printed = " ".join(Paper(club.get(f"{MEETING}/results.pdf").data).text.split())
    assert "<i>D" not in page.text + board.text
    for shown in (text(page), text(board)):
        assert f"High game, 8,000: {first}" in shown and "Low score" not in shown
    assert re.search(f"{first} ?8,000 points.*{second} ?7,000 points.*{third} ?6,000 points", printed)
    for shown in (page, board):
        assert re.search(f"1st\\W+{first}.*2nd\\W+{second}.*3rd\\W+{third}", text(shown))


@pytest.mark.both_databases
def test_a_forfeit_is_a_win_and_a_loss_with_no_score_and_can_be_taken_back(client):
    club = Club(client, PAIRS[:2], fixed_pairs=True, rank_by=["wins", "average", "spread"])
    [first], [second] = (game["tables"] for game in club.seat(games=2))
    club.finish(second, 5000, 5000)
    play(client, first["key"], (900, 100))
    before, (absent, winner) = club.standings, names(first)
    assert forfeit(club, "0").status_code == 303
    for name, wins in ((winner, 1.5), (absent, 0.5)):
        row = club.standings[name]
        assert (row["games"], row["points"]) == (2, 5000)
        assert row["figures"] == {"wins": wins, "average": 5000, "spread": 0}
    assert "2 results in" in text(club.get()) and "High game, 5,000" in text(club.get(MEETING))
    assert put_round(client, first["key"], 2, {"total": 5}).status_code == 409
    assert f"total-{club.meeting().tables[0].id}" not in club.get(f"{MEETING}/totals").text
    assert forfeit(club, "").status_code == 303
    assert club.standings == before and club.game(first)["sides"][0]["total"] == 900
    assert put_round(client, first["key"], 2, {"total": 5}).status_code == 200


def test_a_players_page_lists_what_counted_without_playing(client):
    club = Club(client, ["Ann", "Bo", "Cy", "Di", "Ed"], sit_out="average")
    [game] = club.seat()
    forfeit(club, "0")
    absent, present = (side["players"] for side in club.game(game["tables"][0])["sides"])
    [resting] = club.ids.keys() - {*absent, *present}
    pages = {name: text(club.get(f"/players/{number}")) for name, number in club.ids.items()}
    assert all("1 game counted without playing" in page for page in pages.values())
    assert re.search("Forfeited None ?Lost", pages[absent[0]])
    assert re.search(f"Forfeited by {absent[0]} & {absent[1]} None ?Won", pages[present[0]])
    assert re.search("Sat out None ?Half a win", pages[resting])


def test_a_forfeit_is_refused_for_a_result_a_changed_table_or_a_side_that_is_not_there(client):
    club = Club(client, people(4))
    [table] = club.seat()[0]["tables"]
    seen = seated_on(club.get(TABLE))
    assert forfeit(club, "2").status_code == 422
    assert club.post(f"{TABLE}/forfeit", {"seated-0": "1 2", "seated-1": "3 9"}, sides="0").status_code == 409
    club.finish(table, 10, 5)
    assert club.post(f"{TABLE}/forfeit", seen, sides="0").status_code == 409


@pytest.mark.both_databases
def test_one_tap_seats_each_game_once_and_a_forfeited_final_still_names_a_champion(client):
    club = tournament(client, PAIRS, sit_out="average")
    for number, by in enumerate(["mix", "standings", "standings"], 1):
        if number == 1:
            club.seat()
        else:
            assert f"Seat game {number} by standings" in club.get(MEETING).text
            for _ in range(2):
                club.change(f"{MEETING}/next", by=by, first_game=number)
        assert "no result yet" in problems(club.post(f"{MEETING}/next", by="final", first_game=number + 1))
        for table in club.meeting().games[number]:
            club.finish({"key": table.key}, 100 * number + 10 * table.table_number, 5 * number)
    assert re.search('primary">Seat the final', club.get(MEETING).text)
    assert club.meeting().last_game_number == 3
    first, second, *others = club.standings
    club.change(f"{MEETING}/next", by="final", first_game=4)
    forfeit(club, "0", f"{MEETING}/games/4/tables/1")
    assert list(club.standings) == [second, first, *others]
    assert f"{second} beat {first} in the final, by forfeit." in text(club.get(MEETING))
    assert "Seat the final" not in club.get(MEETING).text


def test_the_organiser_is_told_of_a_tie_for_the_last_place_in_the_final(client):
    club = tournament(client, PAIRS[:4])
    one, two = club.seat()[0]["tables"]
    club.finish(one, 90, 5)
    club.finish(two, 50, 50)
    club.change(f"{MEETING}/next", by="final", first_game=2)
    assert f"alphabetical order: {', '.join(sorted(names(two)))}." in text(club.get(MEETING))


@pytest.mark.both_databases
def test_every_change_of_clock_reaches_the_games_poll(client, monkeypatch):
    club = Club(client, people(8))
    first, second = club.seat(games=2)
    table = first["tables"][1]

    def change(minute, action, **fields):
        monkeypatch.setattr(
            "scorekeeper.web.leagues.meetings.clock.now_microseconds", lambda: minute * MINUTE * 1000
        )
        version = club.game(table)["version"]
        club.change(CLOCK, hidden_fields(club.get(MEETING)) | fields, action=action)
        answer = client.get(f"/api/v1/games/{table['key']}", headers={"If-None-Match": f'"{version}"'})
        return answer.json["clock"] if answer.status_code == 200 else "unchanged"

    assert change(100, "start", minutes="60") == {"minutes": 60, "ends": 160 * MINUTE, "paused": None}
    assert change(101, "start", minutes="60") == "unchanged"
    assert change(110, "pause")["paused"] == 110 * MINUTE
    assert change(120, "resume") == {"minutes": 60, "ends": 170 * MINUTE, "paused": None}
    seen = hidden_fields(club.get(MEETING))["seen"]
    assert change(121, "extend")["ends"] == 175 * MINUTE
    assert change(121, "extend", seen=seen) == "unchanged"
    assert change(200, "extend")["ends"] == 205 * MINUTE
    assert club.game(second["tables"][0])["clock"] is None
    assert {club.game(again)["clock"]["ends"] for again in club.seat(games=2, first_game=1)[0]["tables"]} == {
        205 * MINUTE
    }
    assert change(201, "remove") is None


def test_the_next_games_clock_moves_the_board_on(client):
    club = Club(client, people(4))
    club.seat(games=2)
    for minutes in ("", "0", "601", "soon"):
        assert club.post(CLOCK, action="start", minutes=minutes).status_code == 422
    club.change(f"{MEETING}/games/2/clock", action="start", minutes="30")
    board = client.get(f"/leagues/{club.watch_key}{MEETING}/board").text
    assert "<h2>Game 2</h2>" in board and "30 minutes left" in board


@pytest.mark.both_databases
def test_players_stay_apart_through_a_merge_and_only_the_organiser_hears_of_it(client):
    club = Club(client, people(9))
    one, other, duplicate = (club.ids[f"Player 0{number}"] for number in (1, 2, 9))
    assert club.post("/apart", one=one, other=one).status_code == 422
    club.change("/apart", one=duplicate, other=one, whole_table="yes")
    club.change(f"/players/{duplicate}/merge", kept=other, sure="yes")
    assert "Player 01 and Player 02: never at one table" in text(club.get("/apart"))
    club.seat(games=7)
    assert not any({one, other} <= set(table.players) for table in club.meeting().tables)
    club.seat(people(4), day="2027-01-12")
    assert "keep Player 01 and Player 02 apart" in text(club.get("/meetings/2027-01-12"))
    assert "apart" not in text(client.get(f"/leagues/{club.watch_key}/meetings/2027-01-12"))
    club.change("/apart", one=one, other=other, remove="yes")
    assert "Kept apart" not in club.get("/apart").text


@pytest.mark.parametrize("alone", [False, True])
def test_players_go_through_semi_finals_to_one_champion(client, alone):
    rules = next(key for key, preset in PRESETS.items() if (preset.rules.side_size == 1) == alone)
    club = Club(client, people(9), rules=rules, sit_out="average")
    for number, by in enumerate(["mix", "winners_up", "standings", "semi_finals", "final"]):
        [game] = club.seat(by=by)
        for table in game["tables"]:
            club.finish(table, *(100 * number + 5 * side for side in range(len(table["sides"]))))
    standings = client.get(f"/api/v1/leagues/{club.key}{MEETING}").json["standings"]
    last_side_first = [set(side) for side in reversed(table["sides"])]
    assert all(
        row["name"] in last_side_first[place * len(last_side_first) // 4]
        for place, row in enumerate(standings[:4])
    )
    assert re.search(f"Champions?\\W+{standings[0]['name']}", text(club.get(MEETING)))
