import re
from datetime import date

import pytest
from sqlalchemy import update

from scorekeeper.store.database.connection import writing
from scorekeeper.store.leagues.models import LeagueRow, PlayerRow
from scorekeeper.web import printing
from tests.helpers.calls import play
from tests.helpers.leagues import DAY, Club, people, results_csv, season_csv
from tests.helpers.papers import get_paper, require_pango

RESULTS, BULLETIN = f"/meetings/{DAY}/results.pdf", f"/meetings/{DAY}/bulletin.pdf"
FIRST = ("Christopher", "Christine", "Bartholomew", "Wilhelmina")
LAST = ("Montgomery", "MacAllister", "Vanderhoeven", "Abernathy")


@pytest.fixture(autouse=True)
def pango():
    require_pango()


def paper(club, path):
    return get_paper(club.client, f"/leagues/{club.key}{path}")


def assert_in_rank_order(club, text):
    places = [text.index(f"{row['rank'] or '–'} {row['name']} ") for row in club.json["standings"][3:]]
    assert places == sorted(places)


@pytest.mark.parametrize(
    ("players", "rank_by", "headings", "pages"),
    [
        (40, ["points", "wins"], "Points Wins Games", 1),
        (40, ["average", "wins", "spread", "best:5"], "Average Wins Point difference Best 5", 1),
        (150, ["average", "wins"], "Average Wins", 3),
    ],
)
def test_standings_show_every_ranking_figure_and_only_the_public_link(
    client, monkeypatch, players, rank_by, headings, pages
):
    club = Club(client, people(players), rank_by=rank_by, minimum_games=3)
    club.upload("results", season_csv(people(players), 90))
    codes, make = [], printing.segno.make
    monkeypatch.setattr(printing.segno, "make", lambda url, **more: codes.append(url) or make(url, **more))
    standings = paper(club, "/standings.pdf")
    assert len(standings.pages) == pages and all(f"Player {headings}" in page for page in standings.pages)
    assert "Best game" in standings.pages[-1] and min(standings.sizes) >= 11
    assert_in_rank_order(club, standings.text)
    assert [code.rsplit("/", 1)[1] for code in codes] == [club.watch_key]


def test_the_standings_have_a_champion_once_the_season_is_ended(app, client):
    club = Club(client)
    assert "Nobody is on the roster" in paper(club, "/standings.pdf").text
    club.upload("results", results_csv((DAY, 1, (["Ann"], 30), (["Bo"], 20))))
    assert "CHAMPION" not in paper(club, "/standings.pdf").text.replace(" ", "").upper()
    with app.app_context(), writing() as connection:
        connection.execute(update(LeagueRow).values(ended_on=date(2027, 2, 1)))
    assert "CHAMPIONAnn" in paper(club, "/standings.pdf").text.replace(" ", "")


@pytest.mark.parametrize(("players", "games", "pages"), [(13, 2, 1), (40, 3, 2), (80, 1, 3)])
def test_results_have_every_tables_scores(client, players, games, pages):
    club = Club(client, people(players))
    tied, waiting, *won = [table for game in club.seat(games=games) for table in game["tables"]]
    club.finish(tied, 500, 500)
    for number, table in enumerate(won):
        club.finish(table, -number, 600 + number)
    results = paper(club, RESULTS)
    assert len(results.pages) <= pages and min(results.sizes) >= 11

    def sides(table):
        return [" & ".join(side) for side in table["sides"]]

    assert "{} 500 tied {} 500".format(*sides(tied)) in results.text
    assert "{} vs. {} Not started".format(*sides(waiting)) in results.text
    for number, table in enumerate(won):
        assert f"{sides(table)[1]} {600 + number} beat {sides(table)[0]}" in results.text
    assert results.text.count("Sat out:") == games * (players % 4)
    assert "1 result still to come" in results.text and "LOW" not in results.text.replace(" ", "").upper()


@pytest.mark.parametrize("large", [0, 1])
def test_the_longest_names_and_six_digit_totals_stay_on_the_paper(client, large):
    names = ["W" * 100, "Wolfeschlegelstein " * 5 + "Smith", "Щ" * 100, "Bo"]
    club = Club(client, names, name="M" * 100, rank_by=["average", "spread", "best:1000", "wins", "points"])
    club.upload("results", results_csv((DAY, 1, (names[:2], 999_995), (names[2:], -999_995))))
    play(client, club.seat()[0]["tables"][0]["key"], *[(45_000, -45_000)] * 4)
    for path in ("/standings.pdf", RESULTS, BULLETIN):
        printed = paper(club, f"{path}?paper=a4&large={large}")
        assert printed.text.count("Щ") >= 100 and min(printed.sizes) >= (18 if large else 11), path
        assert path != RESULTS or ("−999,995" in printed.text and "−180,000" in printed.text)
        for page in printed.reader.pages:
            page.extract_text(visitor_text=assert_inside_a4)


def assert_inside_a4(text, matrix, text_matrix, font, size):
    reach = text_matrix[4] * matrix[0] + matrix[4] + text.count("W") * 0.78 * size * matrix[0]
    assert not text.strip() or reach <= 565, text


@pytest.mark.parametrize("query", ["paper=letter", "paper=a4&large=1"])
def test_no_name_is_broken_inside_a_word_or_reverses_another(app, client, query):
    players = [f"{first} {last}" for last in LAST[:3] for first in FIRST]
    club = Club(client, players, rank_by=["wins", "spread", "average"])
    for table in club.seat()[0]["tables"]:
        club.finish(table, 12_000, 9000)
    with app.app_context(), writing() as connection:  # as format 0002 allowed
        connection.execute(update(PlayerRow).values(name=PlayerRow.name + "\u202e"))
    for path in ("/standings.pdf", RESULTS, BULLETIN):
        text = paper(club, f"{path}?{query}").text
        assert FIRST[0] in text and "…" not in text and FIRST[0][::-1] not in text
        for word in FIRST + LAST:
            assert set(re.findall(" ?".join(word), text)) <= {word}, path
