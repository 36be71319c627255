"""A score or a credit goes to the person who earned it, whatever page was left open."""

import pytest

from tests.helpers.databases import dump
from tests.helpers.leagues import DAY, Club, people, problems, results_csv, text_of

pytestmark = pytest.mark.both_databases

MEETING = f"/meetings/{DAY}"


def test_a_merge_confirmed_in_two_tabs_leaves_the_next_player_alone(client):
    club = Club(client, ["Ann", "Bo", "Cy", "Di"])
    club.change("/players", names="Annie")
    merge = f"/players/{club.ids['Annie']}/merge", {"kept": club.ids["Ann"], "sure": "yes"}
    ticked = [club.ids[name] for name in ("Annie", "Bo", "Cy", "Di")]
    club.change(*merge)
    club.upload("results", results_csv((DAY, 1, (["Zed"], 500), (["Bo"], 100))))
    assert club.post(*merge).status_code == 404
    assert (club.standings["Zed"]["points"], club.standings["Ann"]["points"]) == (500, 0)
    assert "no longer on the roster" in problems(
        club.post("/meetings/new", date="2027-01-12", present=ticked)
    )


@pytest.mark.parametrize("button", ["count", "remove", "forfeit"])
def test_a_tables_button_does_not_reach_the_table_that_took_its_number(app, client, button):
    club = Club(client, people(8))
    club.seat(people(4))
    seen = club.seated(1, 1)
    club.seat(people(8)[4:], first_game=1)
    before = dump(app)
    assert club.post(f"{MEETING}/games/1/tables/1/{button}", seen, sides="0").status_code == 409
    assert dump(app) == before


@pytest.fixture
def club(client):
    """Seven came, so three sit out."""
    club = Club(client, people(7), sit_out="average")
    (game,) = club.seat()
    club.table, club.sitters = game["tables"][0], game["sitting_out"]
    return club


def take_back(club, name):
    return club.change(f"{MEETING}/games/1/sit-outs", players=club.ids[name], sat_out="no")


@pytest.mark.parametrize("label", ['"1, table 2"', "1", "Game 1", "01", "1-2"])
def test_an_import_seats_those_who_sat_out_only_once_their_sit_outs_are_taken_back(club, label):
    club.finish(club.table, 500, 100)
    file = results_csv((DAY, label, *(([name], 50) for name in club.sitters)))
    refused = club.upload("results", file).json["errors"]
    assert ["take the sit-out back" in error["message"] for error in refused] == [True] * 3
    for name in club.sitters:
        take_back(club, name)
    assert club.upload("results", file).status_code == 200
    assert {(club.standings[name]["games"], club.standings[name]["points"]) for name in club.sitters} == {
        (1, 50)
    }


@pytest.mark.parametrize("label", ['"1, table 2"', "1"])
def test_an_import_does_not_seat_someone_who_is_standing_in(club, label):
    club.change(f"{MEETING}/games/1/stand-in", absentee=club.ids[club.table["sides"][0][0]], guest="Gus")
    refused = club.upload("results", results_csv((DAY, label, (["gus"], 5), (["Hal"], 10))))
    assert "at table 2, and standing in" in refused.json["errors"][0]["message"]


def test_a_rename_does_not_put_a_guests_name_at_two_tables(club):
    (away, _), (other, _) = club.table["sides"]
    club.change(f"{MEETING}/games/1/stand-in", absentee=club.ids[away], guest="Gus")
    assert "GUS would be in two places" in problems(club.post(f"/players/{club.ids[other]}/edit", name="GUS"))
    assert other in club.ids


def test_a_guest_who_joined_the_roster_is_still_that_guest_after_a_rename(club):
    away = club.table["sides"][0][0]
    club.change(f"{MEETING}/games/1/stand-in", absentee=club.ids[away], guest="Gus")
    club.change("/players", names="Gus")
    club.change(f"/players/{club.ids['Gus']}/edit", name="Gustav")
    assert club.game(club.table)["sides"][0]["players"][0] == f"Gustav (for {away})"


def test_a_sit_out_can_be_taken_back_and_given_again_after_the_game_is_over(club):
    club.finish(club.table, 500, 100)
    club.change(f"{MEETING}/lock", locked="y")
    name, path = club.sitters[0], f"{MEETING}/games/1/sit-outs"
    assert path in club.get(MEETING).text and f"{name} was not here" in text_of(club.get(path))
    for _ in range(2):
        take_back(club, name)
    day = club.client.get(f"/api/v1/leagues/{club.key}{MEETING}").json["standings"]
    assert club.standings[name]["games"] == 0 and name not in [row["name"] for row in day]
    club.change(path, players=club.ids[name], sat_out="yes")
    assert club.standings[name]["points"] == 300
    seated = club.ids[club.table["sides"][0][0]]
    assert [club.post(path, players=seated, sat_out=word).status_code for word in ("yes", "no")] == [422, 409]


def test_the_organiser_is_told_of_a_leaver_who_keeps_a_sit_out(club):
    club.finish(club.table, 500, 100)
    staying = [player for name, player in club.ids.items() if name != club.sitters[0]]
    club.change(f"{MEETING}/seat", present=staying, first_game="2")
    assert f"Still credited for sitting out game 1: {club.sitters[0]}" in text_of(club.get(MEETING))


def test_a_league_with_only_a_forfeit_has_standings(club):
    club.change(f"{MEETING}/games/1/tables/1/forfeit", club.seated(1, 1), sides="0")
    page = text_of(club.get())
    assert "after 1 game" in page and club.sitters[0] in page
