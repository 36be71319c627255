import re
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from flask import render_template

from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.rules.presets import PRESETS
from scorekeeper.store.games.game import find_game
from scorekeeper.store.house_rules import list_all_house_rules
from scorekeeper.store.leagues.meetings.read import find_meeting
from scorekeeper.web import printing
from tests.helpers.calls import post_form
from tests.helpers.leagues import DAY, Club, people
from tests.helpers.papers import get_paper, require_pango

HOUSE_RULES = {"based_on": "classic", "name": "Palm Grove rules", "lines": {"clean_books": {"points": 750}}}


@pytest.fixture
def codes(monkeypatch):
    """The address in each QR code that is drawn."""
    addresses, make = [], printing.segno.make
    monkeypatch.setattr(
        printing.segno, "make", lambda url, **options: addresses.append(url) or make(url, **options)
    )
    return addresses


def table_sheets(club, query=""):
    require_pango()
    return get_paper(club.client, f"/leagues/{club.key}/table-sheets.pdf{query}")


def test_the_roster_gets_a_numbered_sheet_for_each_table(client, codes):
    club = Club(client, people(39), name="Palm <b>Grove</b>", rules="remastered-teams")
    paper = table_sheets(club)
    assert len(paper.pages) == 10 and min(paper.sizes) == 11
    for number, page in enumerate(paper.pages, 1):
        assert f"{number} Table {number}: Remastered, teams" in page and page.count("Name") == 4
        assert all(text in page for text in ("Palm <b>Grove</b>", "Game 1 2 3 Date", "60 to open"))
    assert "Player" not in paper.text
    assert [urlsplit(code)[2:4] for code in codes] == [("/games/new", "rules=remastered-teams")]


@pytest.mark.parametrize("preset", [key for key in PRESETS if PRESETS[key].rules.side_size > 1])
def test_two_teams_take_one_page_under_a_long_name(client, preset):
    club = Club(client, name=("The Greater Vanderhoeven County Card Club " * 3)[:100], rules=preset)
    assert len(table_sheets(club, "?paper=letter").pages) == 1


def test_playing_alone_gives_four_columns_and_every_page_its_tables_number(client):
    paper = table_sheets(Club(client, people(8), rules="remastered-singles"), "?large=1&paper=a4")
    first, second = paper.pages[: len(paper.pages) // 2], paper.pages[len(paper.pages) // 2 :]
    assert all("Table 1:" in page for page in first) and all("Table 2:" in page for page in second)
    assert first[0].count("Name") == first[-1].count("Initials") == 4 and min(paper.sizes) == 18


def test_fixed_pairs_are_two_teams_of_two_whatever_the_rules(client):
    (page,) = table_sheets(Club(client, rules="remastered-singles", fixed_pairs=True)).pages
    assert page.count("Name") == 4 and page.count("Initials") == 2


def test_a_hundred_sheets_share_one_drawing(client):
    require_pango()
    club = Club(client)
    one, hundred = (club.get(f"/table-sheets.pdf?tables={count}").data for count in (1, 100))
    assert len(hundred) < 4 * len(one) and re.search(rb"/Count 100\b", hundred)


def test_the_code_starts_a_game_under_the_clubs_rules_and_nothing_else(app, client, codes):
    club = Club(client, people(4), rules=HOUSE_RULES)
    before = club.json
    paper = table_sheets(club)
    table_sheets(club)
    assert codes[0] == codes[1]
    with app.app_context():
        ((_, rules_key),) = list_all_house_rules()
    assert urlsplit(codes[0])[2:4] == ("/games/new", f"rules={rules_key}")

    phone = app.test_client()
    form = phone.get(codes[0]).text
    assert re.search(f'<input[^>]*value="{rules_key}"[^>]*checked', form)
    game = post_form(phone, "/games/new", {"rules": rules_key}, follow_redirects=True)
    with app.app_context():
        assert find_game(game.request.path.removeprefix("/games/")).game.rules == parse_rules(HOUSE_RULES)
    post_form(phone, f"/rules/{rules_key}/forget")
    assert app.test_client().get(codes[0]).status_code == 200

    for key in (club.key, club.watch_key):
        assert key not in codes[0] + paper.text + str(paper.reader.metadata) + form + game.text
    assert club.json == before


def test_refusals(client):
    club = Club(client)
    for count in ("0", "101", "-1", "ten", "2.5", ""):
        response = club.get(f"/table-sheets.pdf?tables={count}")
        assert response.status_code == 422 and "from 1 to 100" in response.text


def test_a_seated_tables_sheet_has_its_names_game_date_and_code(client, codes):
    require_pango()
    club = Club(client, people(8), rules="remastered-teams")
    tables = club.seat()[0]["tables"]
    packet = f"/leagues/{club.key}/meetings/{DAY}/packet.pdf?parts=sheets"
    for table, page in zip(tables, get_paper(client, packet).pages, strict=True):
        assert all(" & ".join(side) in page for side in table["sides"]) and "Game 1 · January 5, 2027" in page
    assert [code.rsplit("/", 1)[1] for code in codes] == [table["key"] for table in tables]
    large = get_paper(client, f"{packet}&large=1").pages
    assert "Game 1, table 1, continued" in large[1] and "Game 1, table 2, continued" in large[3]


@pytest.mark.parametrize(("stage", "title"), [("semi_finals", "Semi-final"), ("final", "Final")])
def test_a_tournaments_last_games_are_headed_by_their_stage(app, client, stage, title):
    club = Club(client, people(4))
    club.seat()
    with app.test_request_context():
        league, meeting = find_meeting(club.key, club.meeting().day)
        table = replace(meeting.tables[0], stage=stage)
        sheets = [(meeting, table, find_game(table.watch_key).game)]
        html = render_template(
            "pdf/league/table_sheets.html", league=league, sheets=sheets, scoring_url=lambda table: "url"
        )
    assert f"<h1>{title}</h1>" in html
