import time

import pytest
from sqlalchemy import update

from scorekeeper.store.database.connection import writing
from scorekeeper.store.leagues.models import PlayerRow
from scorekeeper.web import printing
from tests.helpers.calls import play
from tests.helpers.leagues import DAY, Club, people, results_csv, season_csv
from tests.helpers.papers import Paper, get_paper, require_pango

MEETING = f"/meetings/{DAY}"


@pytest.fixture(autouse=True)
def pango():
    require_pango()


def paper(club, path):
    return get_paper(club.client, f"/leagues/{club.key}{path}")


def test_the_packet_has_the_seating_a_sheet_for_each_table_and_the_cards(client, monkeypatch):
    club = Club(client, people(9))
    games = club.seat(games=2)
    codes, make = [], printing.segno.make
    monkeypatch.setattr(
        printing.segno, "make", lambda url, **options: codes.append(url) or make(url, **options)
    )
    packet = paper(club, f"{MEETING}/packet.pdf?parts=seating,sheets,cards")
    assert all(name in packet.pages[0] for name in people(9)) and packet.pages[0].count("Sits out") == 2
    tables = [table for game in games for table in game["tables"]]
    assert [code.rsplit("/", 1)[1] for code in codes] == [table["key"] for table in tables]
    for table, page in zip(tables, packet.pages[1:5], strict=True):
        assert all(" & ".join(side) in page for side in table["sides"])
    assert "".join(packet.pages[5:]).count("Total") == 9
    assert f"Page {len(packet.pages)} of {len(packet.pages)}" in packet.pages[-1]
    assert "Game 1" not in paper(club, f"{MEETING}/packet.pdf?first_game=2").text


def test_a_browser_is_shown_progress_and_then_the_packet(client):
    club = Club(client, people(4))
    club.seat()
    started = client.get(f"/leagues/{club.key}{MEETING}/packet.pdf?large=1", headers={"Accept": "text/html"})
    assert started.status_code == 303
    for _ in range(600):
        if (response := client.get(f"{started.location}.pdf")).mimetype != "text/html":
            break
        time.sleep(0.1)
    packet = Paper(response.data)
    assert "Game 1, table 1" in packet.text and min(packet.sizes) >= 18


def test_standings_repeat_their_header_and_carry_only_the_public_link(client, monkeypatch):
    club = Club(client, rank_by=["average", "wins"], minimum_games=3)
    club.upload("results", season_csv(people(60), 90))
    codes, make = [], printing.segno.make
    monkeypatch.setattr(
        printing.segno, "make", lambda url, **options: codes.append(url) or make(url, **options)
    )
    standings = paper(club, "/standings.pdf?paper=a4")
    assert len(standings.pages) == 2 and all("Rank Player Average Wins" in page for page in standings.pages)
    assert "Ranked by average, then wins" in standings.text and min(standings.sizes) >= 11
    places = [standings.text.index(f"{row['rank'] or '–'} {row['name']}") for row in club.json["standings"]]
    assert places == sorted(places)
    assert [code.rsplit("/", 1)[1] for code in codes] == [club.watch_key]


def test_the_season_book_has_every_game(client):
    club = Club(client, people(4))
    first, second, _ = (game["tables"][0] for game in club.seat(games=3))
    play(client, first["key"], *[(1005, 500)] * 4)
    club.finish(second, 7777, 10)
    book = paper(club, "/season.pdf")
    assert "Best round, 1,005" in book.pages[1] and "Round 4" in book.pages[2] and "7,777" in book.pages[3]
    assert "Game 3" not in book.text


@pytest.mark.parametrize("large", [0, 1])
def test_the_longest_name_and_six_digit_totals_fit_the_sheet(client, large):
    require_pango()
    names = ["W" * 100, "Wolfeschlegelstein " * 5 + "Smith", "Щ" * 100, "Bo"]
    club = Club(client, names, name="M" * 100, rank_by=["average", "spread", "best:1000", "wins", "points"])
    club.upload("results", results_csv((DAY, 1, (names[:2], 999_995), (names[2:], -999_995))))
    play(client, club.seat()[0]["tables"][0]["key"], *[(45_000, -45_000)] * 4)
    meeting = (f"{MEETING}/results.pdf", f"{MEETING}/packet.pdf")
    for path in ("/season.pdf", "/sign-in.pdf", "/attendance.pdf", *meeting):
        printed = paper(club, f"{path}?paper=a4&large={large}&parts=seating,sheets,slips,cards")
        assert printed.text.replace(" ", "").count("Щ") >= 100, path
        assert min(printed.sizes) >= (18 if large else 11), path
        if "season" in path or "results" in path:
            assert "−999,995" in printed.text and "−180,000" in printed.text, path
        assert_inside_margins(printed)


def assert_inside_margins(printed):
    for page in printed.reader.pages:
        width = float(page.mediabox.width)

        def see(text, matrix, text_matrix, font, size, width=width):
            # W is the widest letter, at 0.94 of the type's size.
            reach = text_matrix[4] * matrix[0] + matrix[4] + text.count("W") * 0.94 * size * matrix[0]
            assert not text.strip() or reach <= width - 30, text

        page.extract_text(visitor_text=see)


def test_an_empty_league_prints(client):
    club = Club(client)
    for name in ("standings", "sign-in", "season", "attendance"):
        assert len(paper(club, f"/{name}.pdf").pages) == 1


def test_every_page_of_a_large_print_sheet_names_its_table(client):
    club = Club(client, people(8), rules="remastered-teams")
    club.seat()
    packet = paper(club, f"{MEETING}/packet.pdf?large=1&parts=sheets")
    pages = [page for page in packet.pages if "Minimum meld" in page]
    half = len(pages) // 2
    assert half > 1 and pages[1].count("Game 1, table 1, continued") == 1
    assert all("Game 1, table 1" in page for page in pages[:half])
    assert all("Game 1, table 2" in page and "table 1" not in page for page in pages[half:])


def test_a_direction_mark_in_a_stored_name_reverses_nothing_else(app, client):
    club = Club(client, ["Ann & Bo", "Carl & Dora", "Edna & Flo"], fixed_pairs=True)
    for game in club.seat(games=3):
        club.finish(game["tables"][0], 500, 400)
    with app.app_context(), writing() as connection:  # as format 0002 allowed
        connection.execute(update(PlayerRow).where(PlayerRow.name == "Carl").values(name="Carl\u202e"))
    for path in ("/standings.pdf", f"{MEETING}/results.pdf"):
        text = paper(club, path).text
        assert "Dora" in text and "aroD" not in text, path
