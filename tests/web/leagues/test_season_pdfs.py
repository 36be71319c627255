"""The packet's parts, the sign-in sheet, the attendance sheet and the season book's cover."""

import re
from datetime import date, timedelta

import pytest

from scorekeeper.web import printing
from tests.helpers.leagues import DAY, Club, people, rank_fields, results_csv
from tests.helpers.papers import get_paper, require_pango

PACKET = f"/meetings/{DAY}/packet.pdf"


@pytest.fixture(autouse=True)
def pango():
    require_pango()


def paper(club, path):
    return get_paper(club.client, f"/leagues/{club.key}{path}")


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "seating slips"),
        ("parts=sheets", "sheets"),
        ("parts=cards,Seating", "seating cards"),
        ("parts=&parts=cards", "cards"),
        ("parts=slips&parts=seating", "seating slips"),
    ],
)
def test_the_packet_has_the_parts_asked_for(client, query, expected):
    club = Club(client, people(4))
    club.seat()
    text = paper(club, f"{PACKET}?{query}").text
    signs = {
        "seating": "Who sits",
        "sheets": "Running total",
        "slips": "on a phone.",
        "cards": "Table Partner",
    }
    assert [part for part, sign in signs.items() if sign in text] == expected.split()


@pytest.mark.parametrize(("parts", "message"), [("", "at least one"), ("cards,menu", "seating, sheets")])
def test_a_packet_of_no_known_part_is_refused(client, parts, message):
    club = Club(client, people(4))
    club.seat()
    response = club.get(f"{PACKET}?parts={parts}")
    assert response.status_code == 422 and message in response.text


def test_slips_bring_an_afternoon_of_28_down_to_seven_pages(client, monkeypatch):
    club = Club(client, people(28))
    tables = [table for game in club.seat(games=3) for table in game["tables"]]
    codes, make = [], printing.segno.make
    monkeypatch.setattr(printing.segno, "make", lambda url, **more: codes.append(url) or make(url, **more))
    packet = paper(club, f"{PACKET}?parts=seating,slips")
    assert len(packet.pages) == 7
    assert [code.rsplit("/", 1)[1] for code in codes] == [table["key"] for table in tables]
    for table, slip in zip(tables, re.split(r"Game \d, table \d", packet.text)[1:], strict=True):
        assert "Minimum meld" in slip and all(" & ".join(side) in slip for side in table["sides"])


@pytest.mark.parametrize(
    ("players", "query", "pages"),
    [(5, "", 1), (28, "paper=a4", 1), (55, "", 1), (70, "", 2), (55, "large=1", 2)],
)
def test_the_sign_in_sheet_fills_its_pages(client, players, query, pages):
    sheet = paper(Club(client, people(players)), f"/sign-in.pdf?{query}")
    assert re.findall(r"Player \d\d", sheet.text) == people(players)
    assert len(sheet.pages) == pages and all("Sign-in sheet" in page for page in sheet.pages)
    if players > 20:
        heights = []

        def see(text, matrix, text_matrix, *_):
            if "Player" in text:
                heights.append(text_matrix[5] * matrix[3] + matrix[5])

        sheet.reader.pages[0].extract_text(visitor_text=see)
        assert min(heights) < 85  # points from the paper's foot, of which 50 are margin


@pytest.mark.parametrize(("large", "pages"), [(0, 3), (1, 5)])
def test_attendance_over_a_long_season_names_everyone_on_every_page(client, large, pages):
    days = [date(2026, 9, 1) + timedelta(weeks=week) for week in range(30)]
    games = [(day, 1, (["Ann"], 5), (["Bo" if day.day % 2 else "Cy"], 10)) for day in days]
    club = Club(client, ["Di"])
    club.upload("results", results_csv(*games))
    sheet = paper(club, f"/attendance.pdf?large={large}")
    assert len(sheet.pages) == pages and min(sheet.sizes) >= (18 if large else 11)
    totals = {"Ann": 30, "Bo": sum(day.day % 2 for day in days), "Di": 0}
    for name, total in totals.items():
        rows = re.findall(rf"{name} ([● ]*)(\d+)", sheet.text)
        assert [int(shown) for _, shown in rows] == [total] * pages
        assert sum(marks.count("●") for marks, _ in rows) == total
    assert re.findall(r"\b[A-Z][a-z]{2} ?\d+\b", "".join(re.findall("Name(.*?)Total", sheet.text))) == [
        f"{day:%b} {day.day}" for day in days
    ]
    assert "".join(re.findall(r"How many came ([2 ]+)", sheet.text)).count("2") == 30


@pytest.mark.parametrize(
    ("settings", "scores", "expected"),
    [
        ({}, (30, 20, 10), "Champion Ann Points 30 · Wins 1 · Games 1 Second: Bo Third: Cy"),
        ({}, (30, 30, 10), "Co-champions Ann, Bo Points 30"),
        ({"minimum_games": 2}, (30, 20, 10), "No champion yet: it takes 2 games to be ranked"),
    ],
)
def test_the_season_books_cover_names_the_champion(client, settings, scores, expected):
    club = Club(client, **settings)
    club.upload("results", results_csv((DAY, 1, *zip((["Ann"], ["Bo"], ["Cy"]), scores, strict=True))))
    cover, standings, *_ = paper(club, "/season.pdf").pages
    assert expected in cover and "Tuesday club January 5, 2027" in cover and "Ranked by" in standings


def test_nobody_is_champion_in_the_middle_of_a_meeting(client):
    club = Club(client, people(4))
    club.finish(club.seat(games=2)[0]["tables"][0], 500, 100)
    assert "In the lead" in paper(club, "/season.pdf").pages[0]
    club.change(f"/meetings/{DAY}/lock", locked="yes")
    assert "Co-champions" in paper(club, "/season.pdf").pages[0]


def test_a_tournaments_champions_are_whoever_won_the_final(client):
    club = Club(client, ["Ann & Bo", "Cy & Di"], fixed_pairs=True)
    club.change(
        "/settings", rank_fields("points"), name="Cup", kind="tournament", rules="keep", minimum_games=0
    )
    for by, (ann, cy) in (("mix", (9000, 100)), ("final", (100, 200))):
        table = club.seat(by=by)[-1]["tables"][0]
        club.finish(table, *(ann if "Ann" in side else cy for side in table["sides"]))
    assert "Champions Cy & Di" in paper(club, "/season.pdf").pages[0]
