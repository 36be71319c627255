"""Ending a season, and who is champion."""

from datetime import date

import pytest

from scorekeeper.store.leagues.season import find_season_and_meetings
from scorekeeper.store.leagues.season_end import champions_of
from tests.helpers.calls import post_form
from tests.helpers.databases import dump
from tests.helpers.families import played, tap_record
from tests.helpers.leagues import DAY, Club, hidden_fields, problems, rank_fields, results_csv, text_of

NEXT_WEEK = "2027-01-12"


@pytest.fixture
def club(client):
    return Club(client, ["Ann & Bo", "Cy & Di"], fixed_pairs=True)


def finish(club, table, ann, cy):
    club.finish(table, *(ann if "Ann" in side else cy for side in table["sides"]))


def play(club, ann, cy, **seating):
    table = club.seat(**seating)[-1]["tables"][0]
    finish(club, table, ann, cy)
    return table


def end(club):
    club.change("/end-season", hidden_fields(club.get("/end-season")))


def champions(club):
    with club.client.application.app_context():
        season, meetings = find_season_and_meetings(club.key)
        return [standing.name for standing in champions_of(season.league, season.standings, meetings)]


def make_tournament(club, minimum_games=0):
    settings = {"name": "Cup", "kind": "tournament", "rules": "keep", "minimum_games": minimum_games}
    club.change("/settings", rank_fields("points") | settings)


@pytest.mark.both_databases
def test_a_season_has_a_champion_only_while_it_is_ended(club):
    play(club, 500, 100)
    club.seat(day=NEXT_WEEK, games=2)
    club.change(f"/meetings/{DAY}/lock", locked="yes")
    before = text_of(club.get("/end-season"))
    assert "Would be champions Ann & Bo With 500 points and 1 win in 1 game" in before
    assert "January 12, 2027: 2 games" in before and champions(club) == []

    form = hidden_fields(club.get("/end-season"))
    for _ in range(2):  # a double tap
        club.change("/end-season", form)
    after = text_of(club.get("/end-season"))
    assert all(offer in after for offer in ("Print the certificate", "season book", "Start next season"))
    assert champions(club) == ["Ann & Bo"]

    club.change("/reopen-season")
    assert champions(club) == [] and club.try_seating(day="2027-01-19").status_code == 201


@pytest.mark.both_databases
def test_nobody_is_crowned_whom_the_page_did_not_name(app, club):
    table = play(club, 500, 100)
    form = hidden_fields(club.get("/end-season"))
    finish(club, table, 500, 900)
    before = dump(app)
    refused = club.post("/end-season", form)
    assert refused.status_code == 409 and "Would be champions Cy & Di" in text_of(refused)
    assert dump(app) == before


def test_after_the_end_only_the_organisers_corrections_count(app, client, club):
    table = play(club, 500, 100)
    end(club)
    before = dump(app)
    assert club.try_seating(day=NEXT_WEEK).status_code == 409
    assert club.try_seating().status_code == 409
    later_game = results_csv((NEXT_WEEK, 1, (["Ann", "Bo"], 5), (["Cy", "Di"], 9000)))
    imported = club.upload("results", later_game)
    assert imported.status_code == 409 and "season has ended" in imported.text
    from_phone = client.put(f"/api/v1/games/{table['key']}/final-totals", json={"totals": [5, 5]})
    assert from_phone.status_code in (403, 409) and dump(app) == before

    assert "can change who is champion" in club.get(f"/meetings/{DAY}/totals").text
    finish(club, table | {"key": club.meeting().tables[0].organiser_key}, 500, 900)
    assert champions(club) == ["Cy & Di"]


def test_a_final_makes_the_champion_of_a_tournament_but_not_of_a_club(club):
    play(club, 9000, 100)
    play(club, 100, 200, by="final")
    assert champions(club) == []
    make_tournament(club)
    assert champions(club) == ["Cy & Di"]
    club.seat(day=NEXT_WEEK)
    assert champions(club) == []


def test_a_tournament_waits_for_its_final(club):
    make_tournament(club)
    play(club, 9000, 100)
    club.change(f"/meetings/{DAY}/lock", locked="yes")
    assert champions(club) == []


def test_a_final_crowns_nobody_who_did_not_win_it(club):
    make_tournament(club, minimum_games=3)
    club.upload("results", results_csv((date(2026, 12, 1), 1, (["Ann", "Bo"], 5), (["Ed", "Flo"], 9))))
    present = ["Ann", "Bo", "Cy", "Di"]
    play(club, 9000, 100, present=present)
    play(club, 100, 200, present=present, by="final")
    assert club.standings["Ann & Bo"]["rank"] == 1 and champions(club) == []


def test_a_season_with_nobody_ranked_ends_without_a_champion(client):
    club = Club(client)
    assert "There would be no champion. No game has a result." in text_of(club.get("/end-season"))
    end(club)
    assert champions(club) == [] and "certificate" not in club.get("/end-season").text


def test_a_familys_record_does_not_end(client):
    key = tap_record(client, played(client, "Ann v Bo", 900, 100))
    assert "no season to end" in problems(post_form(client, f"/leagues/{key}/end-season"))
