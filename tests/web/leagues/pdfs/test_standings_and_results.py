import re
from collections import defaultdict
from datetime import date

import pytest
from sqlalchemy import update

from scorekeeper.store.database.connection import writing
from scorekeeper.store.leagues.models import LeagueRow, PlayerRow
from scorekeeper.web import printing
from tests.helpers.leagues import DAY, Club, people, results_csv, season_csv
from tests.helpers.papers import get_paper, require_pango
from tests.web.leagues.meetings.test_tournament_pages import forfeit

RESULTS, BULLETIN = f"/meetings/{DAY}/results.pdf", f"/meetings/{DAY}/bulletin.pdf"
FIRST = ("Christopher", "Christine", "Bartholomew", "Wilhelmina")
LAST = ("Montgomery", "MacAllister", "Vanderhoeven", "Abernathy")
SURNAMES = [
    "Fitzgerald",
    "Thompson",
    "Kowalski",
    "Anderson",
    "Olsen",
    "Park",
    "Sullivan",
    "Novak",
    "Johnston",
    "Álvarez",
]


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


def test_the_standings_call_those_tied_for_first_co_champions(app, client):
    club = Club(client)
    club.upload("results", results_csv((DAY, 1, (["Ann"], 30), (["Bo"], 30))))
    with app.app_context(), writing() as connection:
        connection.execute(update(LeagueRow).values(ended_on=date(2027, 2, 1)))
    assert "CO-CHAMPIONSAnnandBo" in paper(club, "/standings.pdf").text.replace(" ", "")


@pytest.mark.parametrize(("players", "games", "pages"), [(13, 2, 1), (44, 6, 4), (100, 1, 4)])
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


@pytest.mark.parametrize(("size", "fixed_pairs"), [("letter", False), ("a4", False), ("letter", True)])
def test_forty_players_results_take_one_page_with_each_score_beside_its_player(client, size, fixed_pairs):
    names = [f"{first} {last}" for last in SURNAMES for first in ("Barbara", "Jim", "Mary Ann", "Walt")]
    pairs = [" & ".join(pair) for pair in zip(names[::2], names[1::2], strict=True)]
    club = Club(client, pairs if fixed_pairs else names, fixed_pairs=fixed_pairs, rank_by=["wins", "points"])
    scores = defaultdict(list)
    for number, table in enumerate(table for game in club.seat(games=3) for table in game["tables"]):
        totals = (12_000 + 35 * number, 11_000 + 100 * number)
        club.finish(table, *totals)
        for side, total in zip(table["sides"], totals, strict=True):
            for name in side:
                scores[name].append(total)
    results = paper(club, f"{RESULTS}?paper={size}")
    assert len(results.pages) == 1 and min(results.sizes) >= 11 and "A win is underlined." in results.text
    assert "forfeit" not in results.text
    for row in club.json["standings"]:
        own = scores[row["name"].split(" & ")[0]]
        line = f"{row['rank']} {row['name']} {own[0]:,} {own[1]:,} {own[2]:,} {row['wins']} {sum(own):,}"
        assert line.replace(" ", "") in results.text.replace(" ", "")


def test_one_page_of_results_marks_and_explains_every_game_without_a_plain_score(client):
    club = Club(client, people(39))
    *played, tied, forfeited, waiting = [table for game in club.seat(games=3) for table in game["tables"]]
    for table in played:
        club.finish(table, 12_000, 9000)
    club.finish(tied, 10_505, 10_505)
    forfeit(club, "0", f"/meetings/{DAY}/games/3/tables/8")
    (page,) = paper(club, RESULTS).pages
    for mark, players in (
        ("10,505", tied["sides"][1]),
        ("F", forfeited["sides"][0]),
        ("Won", forfeited["sides"][1]),
        (r"\?", waiting["sides"][0]),
    ):
        assert all(re.search(rf"{name} \S+ \S+ {mark} ", page) for name in players), mark
    assert page.count(" Out ") == 9
    assert all(words in page for words in ("“Out”", "“F”", "“Won”", "“?”", "mark a shared win"))


def test_ten_pairs_with_long_names_have_one_page_of_results(client):
    players = [f"{first} {last}" for last in (*LAST, "Featherstone") for first in FIRST]
    pairs = [" & ".join(pair) for pair in zip(players[::2], players[1::2], strict=True)]
    club = Club(client, pairs, fixed_pairs=True)
    for game in club.seat(games=3):
        for table in game["tables"]:
            club.finish(table, 12_000, 9000)
    (page,) = paper(club, RESULTS).pages
    assert all(pair in page for pair in pairs) and page.count("9,000") >= 15


def test_large_print_keeps_every_table_and_names_the_club_on_each_page(client):
    club = Club(client, people(16), name="Palm Grove Hand & Foot")
    for game in club.seat(games=3):
        for table in game["tables"]:
            club.finish(table, 12_000, 9000)
    results = paper(club, f"{RESULTS}?large=1")
    assert results.text.count(" beat ") == 12
    assert all("Palm Grove Hand & Foot results" in page for page in results.pages)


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
