"""A league's plain questions, pasted pairs, and what its page offers next."""

import re
from datetime import date

import pytest

from scorekeeper.store.leagues.league import find_league, update_league, writing_league
from tests.helpers.calls import post_form
from tests.helpers.databases import dump
from tests.helpers.leagues import DAY, Club, hidden_fields, people, problems, results_csv, text_of
from tests.web.games.forms import fields, submit

PASTED = "Ann & Bo\nTom and Sue Jones\nCy Anderson"


def test_the_three_answers_are_stored_and_a_paper_club_is_offered_its_sheets(app, client):
    answers = {"seating": "draw", "rank_by": "average", "minimum_games": "6"}
    path = submit(client, "/leagues/new", {"name": "Club", "names": "\n".join(people(38))} | answers).location
    with app.app_context():
        league = find_league(path.rpartition("/")[2])
    assert (league.players_draw_seats, league.rank_by, league.minimum_games) == (True, ["average", "wins"], 6)
    page = client.get(path).text
    assert 'name="tables" value="10"' in page and "/meetings/sheets" in page and "/meetings/new" not in page
    assert "sheets" not in client.get(f"/leagues/{league.watch_key}").text

    submit(client, f"{path}/settings", {"seating": "app", "rank_by": "wins"})
    assert "/meetings/new" in client.get(path).text
    assert client.get(f"/api/v1{path}").json["rank_by"] == ["wins"]
    assert "how many best games" in problems(submit(client, f"{path}/settings", {"rank_by": "best"}))


@pytest.mark.parametrize(
    "rank_by", [["spread", "head_to_head", "points"], ["wins", "best:4"], ["best:3", "best:10", "average"]]
)
def test_saving_the_settings_keeps_the_whole_ranking(client, rank_by):
    club = Club(client, rank_by=rank_by, minimum_games=3)
    assert submit(client, f"/leagues/{club.key}/settings", {"name": "Renamed"}).status_code == 303
    assert (club.json["name"], club.json["rank_by"], club.json["minimum_games"]) == ("Renamed", rank_by, 3)


@pytest.mark.parametrize("path", ["/leagues/new", "/leagues/{}/players", "/leagues/{}/meetings/new"])
def test_pairs_pasted_where_partners_change_are_asked_about(app, client, path):
    path = path.format(Club(client).key)
    form = fields(client.get(path).text) | {"name": "Club", "names": PASTED}
    asked = post_form(client, path, form)
    assert "“Tom and Sue Jones” as Tom Jones and Sue Jones" in problems(asked) and not dump(app)["players"]
    key = post_form(client, path, form | hidden_fields(asked)).location.split("/")[2]
    players = client.get(f"/api/v1/leagues/{key}").json["players"]
    assert players == ["Ann", "Bo", "Cy Anderson", "Sue Jones", "Tom Jones"]


def test_choosing_fixed_pairs_answers_the_question(client):
    form = {"name": "Club", "names": "Ann & Bo\nCy & Di"}
    asked = submit(client, "/leagues/new", form)
    path = submit(client, "/leagues/new", form | {"partners": "fixed"}, asked.text).location
    assert client.get(f"/api/v1{path}").json["pairs"] == [["Ann", "Bo"], ["Cy", "Di"]]


def test_a_new_league_says_what_its_rules_are_like_and_where_to_change_them(client):
    path = submit(client, "/leagues/new", {"name": "Club"}).location
    page = client.get(path).text
    assert "a clean book is 700" in page and f"{path}/settings?unfold=rules" in page
    assert " open>" in client.get(f"{path}/settings?unfold=rules").text
    assert " open>" not in client.get(f"{path}/settings").text


def test_tied_partners_share_a_place_among_the_leaders(client):
    club = Club(client)
    club.upload("results", results_csv((DAY, 1, (["Ann", "Bo"], 900), (["Cy", "Di"], 100))))
    leaders = text_of(club.get()).partition("In the lead")[2].partition("Standings")[0]
    assert " ".join(re.findall(r"\w+", leaders)) == "1st Ann and Bo Points 900 3rd Cy and Di Points 100"


def test_nobody_is_champion_until_the_season_has_ended(app, client):
    club = Club(client)
    club.upload("results", results_csv((DAY, 1, (["Ann"], 900), (["Bo"], 100))))
    page = club.get()
    assert "In the lead" in text_of(page) and "Champion" not in page.text and "/end-season" in page.text
    with app.app_context(), writing_league(club.key) as (connection, league):
        update_league(connection, league, ended_on=date(2027, 1, 6))
    page = club.get()
    assert "ended on January 6, 2027. Champion: Ann" in text_of(page)
    assert "/certificate.pdf" in page.text and "/meetings/new" not in page.text
