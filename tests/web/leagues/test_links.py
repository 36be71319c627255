"""Every route of a league, as its organiser, as the public and as a stranger."""

import io
import re
import zipfile
from datetime import date

import pytest

from tests.helpers.calls import play, post_form
from tests.helpers.databases import dump
from tests.helpers.leagues import DAY, Club, people
from tests.helpers.papers import Paper, require_pango

PRIVATE_PAGES = {
    *("league_setup.settings", "roster.edit", "sign_in.new", "sign_in.seat_again", "seats.show"),
    *("keep_apart.edit", "tables.edit", "totals.enter", "packet.pdf", "league_setup.delete"),
    "league_imports.confirm_undo",
    *("bulletin.edit", "bulletin.picture", "bulletin.preview"),
    "next_season.start",
    "season_end.end",
    "sit_outs.edit",
    *("typed_sheets.choose_date", "typed_sheets.enter"),
}


@pytest.fixture
def club(client):
    club = Club(client, people(8))
    play(client, club.seat()[0]["tables"][0]["key"], *[(100, 50)] * 4)
    return club


def routes(club, key, method):
    url_map = club.client.application.url_map
    values = {
        "key": key,
        "day": date.fromisoformat(DAY),
        "game": 1,
        "table": 1,
        "import_id": 1,
        "player_id": club.ids["Player 01"],
    }
    rules = [rule for rule in url_map.iter_rules() if "/leagues/<" in rule.rule and method in rule.methods]
    assert len(rules) > 15
    return {
        rule.endpoint: url_map.bind("").build(rule.endpoint, {name: values[name] for name in rule.arguments})
        for rule in rules
    }


def readable(response):
    if response.mimetype == "application/pdf":
        return Paper(response.data).text
    if response.data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(response.data)) as workbook:
            return "".join(workbook.read(name).decode() for name in workbook.namelist())
    return response.text


def test_the_public_link_reads_and_reveals_no_scoring_key(app, club):
    require_pango()
    secrets = [
        club.key,
        *(key for table in club.meeting().tables for key in (table.key, table.organiser_key)),
    ]
    for endpoint, path in routes(club, club.watch_key, "GET").items():
        response = app.test_client().get(path)
        assert response.status_code == (403 if endpoint in PRIVATE_PAGES else 200), endpoint
        assert not re.search("|".join(secrets), readable(response) + str(response.headers)), endpoint


def test_only_the_organiser_writes(app, client, club):
    before = dump(app)
    for key, status in ((club.watch_key, 403), ("stranger", 404)):
        for endpoint, path in routes(club, key, "POST").items():
            assert post_form(client, path).status_code == status, endpoint
    for endpoint, path in routes(club, "stranger", "GET").items():
        assert client.get(path).status_code == 404, endpoint
    assert dump(app) == before


@pytest.mark.parametrize("value", ["", "x\0", "-1", "0", "1", "9" * 18, "9" * 5000])
def test_no_form_draws_a_500(client, club, value):
    names = "name names date games first_game present one other seen absentee guest kept sure newest_seen"
    names += " by action minutes sides seated-0 kind sit_out players sat_out partner rules rank_by"
    form = dict.fromkeys(
        f"{names} minimum_games best upload table side-0 side-1 total-1 version-1".split(), value
    )
    for endpoint, path in routes(club, club.key, "POST").items():
        if "replace" not in endpoint:
            assert post_form(client, path, form).status_code < 500, endpoint
            assert post_form(client, path.replace("/1", f"/{'9' * 30}"), form).status_code < 500, endpoint


def test_a_new_organisers_link_takes_the_games_links_with_it(client, club):
    old = club.meeting().tables[0]
    old_key, club.key = club.key, club.change("/replace-organiser-link").location.split("/")[2]
    new = club.meeting().tables[0]
    paths = (
        f"leagues/{old_key}",
        f"games/{old.organiser_key}",
        f"games/{new.organiser_key}",
        f"games/{old.key}",
    )
    assert [client.get(f"/api/v1/{path}").status_code for path in paths] == [404, 404, 200, 200]
    club.change("/replace-public-link")
    assert client.get(f"/leagues/{club.watch_key}").status_code == 404
    assert client.get(f"/leagues/{club.json['watch_key']}").status_code == 200


def test_the_home_page_lists_only_this_devices_leagues(app, client, club):
    club.get()
    client.get(f"/leagues/{club.watch_key}")
    assert client.get("/").text.count("Tuesday club") == 1 and club.key in client.get("/").text
    assert "Tuesday club" not in app.test_client().get("/").text


def test_a_table_leads_to_its_meeting_as_the_organiser_only_on_the_organisers_device(app, client, club):
    club.get()
    table = club.meeting().tables[0]
    for key in (table.key, table.organiser_key):
        path = f"/games/{key}/meeting"
        assert path in client.get(f"/games/{key}").text
        assert client.get(path).location == f"/leagues/{club.key}/meetings/{DAY}"
        assert app.test_client().get(path).location == f"/leagues/{club.watch_key}/meetings/{DAY}"
    assert client.get(f"/games/{table.watch_key}/meeting").status_code == 403


def test_a_table_does_not_hand_out_a_public_link_that_replaced_the_one_it_knew(app, club):
    club.change("/replace-public-link")
    new, phone = club.json["watch_key"], app.test_client()
    path = f"/games/{club.meeting().tables[0].key}/meeting"
    assert phone.get(path).status_code == 403
    later = club.seat(day="2027-01-12")[0]["tables"][0]
    assert new in phone.get(f"/games/{later['key']}/meeting").location
    phone.get(f"/leagues/{new}")
    assert new in phone.get(path).location
