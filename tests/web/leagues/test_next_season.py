import re

import pytest
from sqlalchemy import select

from scorekeeper.league.next_season import next_season_name
from scorekeeper.store.all_links import list_all_leagues
from scorekeeper.store.database.connection import reading
from scorekeeper.store.leagues.keep_apart import add_keep_apart, find_keep_apart
from scorekeeper.store.leagues.league import find_league
from scorekeeper.store.leagues.models import LeagueRow
from tests.helpers.calls import post_form
from tests.helpers.databases import dump
from tests.helpers.families import played, tap_record
from tests.helpers.leagues import Club, hidden_fields, people, problems, text_of


def start_next(club, **fields):
    """A Club for the new season."""
    following = Club.__new__(Club)
    following.client = club.client
    following.key = club.change("/next-season", {"name": "Spring"} | fields).location.split("/")[2]
    return following


def league_names(app):
    with app.app_context():
        return [league.name for league in list_all_leagues()]


@pytest.mark.both_databases
def test_the_next_season_has_every_setting_and_no_result(app, client):
    club = Club(
        client, people(4), rules="pennies", rank_by=["best:3", "spread"], minimum_games=2, sit_out="average"
    )
    club.finish(club.seat()[0]["tables"][0], 500, 100)
    before = club.json
    following = start_next(club)
    with app.app_context(), reading() as connection:
        old, new = (row._asdict() for row in connection.execute(select(LeagueRow).order_by(LeagueRow.id)))
    differing = {name for name in old if old[name] != new[name]}
    assert differing == {"id", "key", "watch_key", "version", "name", "next_watch_key"}
    assert [row["games"] for row in following.json["standings"]] == [0] * 4
    assert club.json == before
    assert "links of its own" in following.get().text and "Spring" in client.get("/").text
    assert ">Pennies from Heaven (as now)<" in following.get("/settings").text


@pytest.mark.both_databases
def test_the_roster_comes_with_its_pairs_and_marks_and_is_then_apart(app, client):
    club = Club(client, fixed_pairs=True)
    club.change("/players", names="Ann & Bo\nCy & Di\nEd & Flo")
    ids = club.ids
    club.change(f"/players/{ids['Ann']}/edit", name="Annie", partner=ids["Bo"], stationary="y")
    club.change(f"/players/{ids['Ed']}/edit", name="Ed", partner=ids["Flo"], retired="y")
    following = start_next(club)
    with app.app_context():
        roster = find_league(following.key).roster
    assert [roster.names(pair) for pair in roster.pairs] == [["Annie", "Bo"], ["Cy", "Di"]]
    assert roster.once_named("Ann").stationary and roster.named("Ed").retired
    following.change(f"/players/{roster.ids['Bo']}/remove")
    assert club.ids["Bo"] == ids["Bo"] and "Annie & Bo" in club.standings


@pytest.mark.both_databases
def test_players_who_were_kept_apart_still_are(app, client):
    club = Club(client, ["Zed"])
    club.change("/players", names="Ann\nBo")  # so that the order of their ids changes
    with app.app_context():
        add_keep_apart(club.key, (club.ids["Zed"], club.ids["Ann"]), whole_table=True)
    following = start_next(club)
    with app.app_context():
        league, [apart] = find_keep_apart(following.key)
        assert league.roster.names(apart.players) == ["Ann", "Zed"] and apart.whole_table
        assert len(find_keep_apart(club.key)[1]) == 1


@pytest.mark.both_databases
def test_the_old_season_leads_to_the_new_and_gives_away_no_organisers_link(app, client):
    club = Club(client, people(4))
    following = start_next(club)
    new_public = following.json["watch_key"]
    assert f'/leagues/{following.key}"' in following.get().text and following.key in club.get().text
    for old in (club.key, club.json["watch_key"]):
        page = app.test_client().get(f"/leagues/{old}").text
        assert "Next season: <bdi>Spring" in page and new_public in page and following.key not in page
    following.change("/delete", sure="y")
    assert "Next season:" not in club.get().text


@pytest.mark.both_databases
def test_a_double_tap_makes_one_season(app, client):
    club = Club(client, people(4))
    submission = hidden_fields(club.get("/next-season"))["submission"]
    assert start_next(club, submission=submission).key == start_next(club, submission=submission).key
    assert league_names(app) == ["Tuesday club", "Spring"]


def leads_to(club, following):
    return following.json["watch_key"] in club.client.get(f"/leagues/{club.watch_key}").text


def offered_to_replace(page):
    """Returns what the box that asks for another season sends. It is never checked for the organiser."""
    return re.search(r'name="replaces" value="([^"]+)">', page.text)[1]


@pytest.mark.both_databases
def test_another_next_season_needs_a_yes_to_the_one_that_stands(app, client):
    club = Club(client, people(4))
    spring = start_next(club)
    page = club.get("/next-season")
    assert "Next season: Spring" in text_of(page) and "no longer to Spring" in text_of(page)
    stale_tab = club.post("/next-season", name="Summer")
    assert stale_tab.status_code == 409 and 'value="Summer"' in stale_tab.text
    assert league_names(app) == ["Tuesday club", "Spring"] and leads_to(club, spring)

    summer = start_next(club, name="Summer", replaces=offered_to_replace(stale_tab))
    assert leads_to(club, summer) and spring.get().status_code == 200
    asked_about_spring = club.post("/next-season", name="Fall", replaces=offered_to_replace(page))
    assert asked_about_spring.status_code == 409
    assert offered_to_replace(asked_about_spring) == summer.json["watch_key"]
    assert len(league_names(app)) == 3


@pytest.mark.parametrize("change", ["/delete", "/replace-public-link"])
def test_a_next_season_that_cannot_be_found_is_still_asked_about(client, change):
    club = Club(client, people(4))
    start_next(club).change(change, sure="y")
    page = club.get("/next-season")
    assert "deleted, or its public link was replaced" in page.text and "Next season:" not in page.text
    assert club.post("/next-season", name="Summer").status_code == 409
    assert leads_to(club, start_next(club, name="Summer", replaces=offered_to_replace(page)))


@pytest.mark.parametrize("ends", ["", "y"])
def test_this_season_ends_only_if_the_organiser_says_so(app, client, ends):
    club = Club(client, ["Ann & Bo", "Cy & Di"], fixed_pairs=True)
    table = club.seat()[0]["tables"][0]
    club.finish(table, *(500 if "Cy" in side else 100 for side in table["sides"]))
    page = club.get("/next-season")
    assert "That makes Cy & Di champions" in text_of(page)
    following = start_next(club, ends_season=ends, seen_first=hidden_fields(page)["seen_first"])
    with app.app_context():
        assert bool(find_league(club.key).ended_on) == bool(ends)
        assert find_league(following.key).ended_on is None


def test_the_name_is_needed_and_the_old_one_is_asked_about_once(app, client):
    club = Club(client)
    assert 'value="Tuesday club, season 2"' in club.get("/next-season").text
    assert "Enter a name" in problems(club.post("/next-season", name=" "))
    asked = club.post("/next-season", name="tuesday club")
    assert "same name" in problems(asked) and len(league_names(app)) == 1
    start_next(club, name="tuesday club", asked=hidden_fields(asked)["asked"])
    assert len(league_names(app)) == 2


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Club", "Club, season 2"),
        ("Club, season 9", "Club, season 10"),
        ("Club 2026", "Club 2027"),
        ("Club 2026–27", "Club 2027–28"),
        ("2098/99 Club", "2099/00 Club"),
        ("Club 2026-2027", "Club 2027-2028"),
        ("Lodge 4410", "Lodge 4410, season 2"),
        ("M" * 100, "M" * 90 + ", season 2"),
    ],
)
def test_the_name_suggested(name, expected):
    assert next_season_name(name) == expected


def test_a_familys_record_has_no_next_season(app, client):
    record = tap_record(client, played(client, "Ann v Bo", 5, 0))
    assert post_form(client, f"/leagues/{record}/next-season", {"name": "Again"}).status_code == 409
    assert len(dump(app)["leagues"]) == 1
