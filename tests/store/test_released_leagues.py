"""Leagues that format 0002 stored, with stand-ins, a merge, imports and moved meetings.

formats/0002-leagues.db was made by that format's release, and the JSON beside it is what that release read.
"""

import json

import pytest
from sqlalchemy import delete
from sqlalchemy.exc import IntegrityError

from scorekeeper.store.backups.restore import restore
from scorekeeper.store.database.connection import writing
from scorekeeper.store.leagues.meetings.read import find_meeting, find_meeting_listings
from scorekeeper.store.leagues.models import PlayerRow
from tests.helpers.databases import dump
from tests.helpers.leagues import DAY, Club
from tests.store.make_format import FORMATS
from tests.store.samples import install_sample, known_part

SAMPLE = FORMATS / "0002-leagues.db"
THEN = json.loads(SAMPLE.with_suffix(".json").read_text(encoding="utf-8"))


@pytest.fixture
def upgraded(make_app, instance, database_url):
    install_sample(SAMPLE, "0002", instance, database_url)
    return make_app()


def club_of(app, then):
    club = Club.__new__(Club)
    club.client, club.key = app.test_client(), then["league"]["key"]
    return club


def meetings_of(app, key):
    found = {}
    with app.app_context():
        for listing in find_meeting_listings(key)[1]:
            league, meeting = find_meeting(key, listing.day)
            roster = league.roster
            found[str(meeting.day)] = {
                "locked": meeting.locked,
                "tables": {
                    t.name: [t.key, meeting.names_at(roster, t), t.totals_in_standings]
                    for t in meeting.tables
                },
                "sitting_out": {
                    str(n): meeting.shown_names(roster, n, meeting.sitting_out(n)) for n in meeting.games
                },
            }
    return found


def assert_as_then(app):
    for then in THEN:
        club = club_of(app, then)
        assert known_part(club.json, then["league"]) == then["league"]
        assert meetings_of(app, club.key) == then["meetings"]
        assert all(club.get(f"/meetings/{day}").status_code == 200 for day in then["meetings"])
        # Its own export, and the file that it once imported, hold nothing new.
        for file in (then["results"], then.get("imported", then["results"])):
            assert club.upload("results", file.encode()).status_code == 200
            assert meetings_of(app, club.key) == then["meetings"]


def test_they_read_the_same_after_the_upgrade(upgraded):
    assert_as_then(upgraded)
    assert club_of(upgraded, THEN[0]).get(f"/meetings/{DAY}").location.endswith("2027-01-06")


def test_they_read_the_same_after_a_restore(app, instance):
    with app.app_context():
        restore(SAMPLE, instance / "backups")
    assert_as_then(app)


def test_their_ids_are_rows_with_foreign_keys(upgraded):
    rows = dump(upgraded)
    names = {player["id"]: player["name"] for player in rows["players"]}
    guests = {(names.get(row["guest_id"]), row["guest_name"]) for row in rows["stand_ins"]}
    assert guests == {("Zoë M", None), (None, "Gus"), (None, "Lou"), (None, "Tom")}
    assert {table["game_number"] for table in rows["meeting_tables"]} == {None, 1, 2, 3, 4}
    with pytest.raises(IntegrityError), upgraded.app_context(), writing() as connection:
        connection.execute(delete(PlayerRow).where(PlayerRow.id == rows["seats"][0]["player_id"]))


def test_they_carry_on(upgraded):
    club, meeting = club_of(upgraded, THEN[0]), "/meetings/2027-01-06"
    club.change(f"{meeting}/games/0/tables/1/count", club.seated(None, 1, "2027-01-06"), counts="yes")
    assert club.meeting("2027-01-06").tables[0].totals_in_standings
    club.change(f"/players/{club.ids['Zoë M']}/edit", name="Zoë")
    club.change(f"{meeting}/seat", present=club.meeting("2027-01-06").present(4), first_game="5")
    assert list(club.meeting("2027-01-06").stand_ins_in(5).values()).count(club.ids["Zoë"]) == 1
    assert "Zoë (for Cy)" in club.get(meeting).text
