"""The certificate and the season book."""

import re

import pytest

from tests.helpers.calls import play
from tests.helpers.leagues import DAY, Club, hidden_fields, people, results_csv, season_csv
from tests.helpers.papers import get_paper, require_pango


@pytest.fixture(autouse=True)
def pango():
    require_pango()


def paper(club, path):
    return get_paper(club.client, f"/leagues/{club.watch_key}{path}")


def end(club):
    club.change("/end-season", hidden_fields(club.get("/end-season")))


def club_of_three(client, scores=(30, 20, 10), **settings):
    club = Club(client, **settings)
    club.upload("results", results_csv((DAY, 1, *zip((["Ann"], ["Bo"], ["Cy"]), scores, strict=True))))
    return club


def says_champion(printed):
    return "champion" in f"{printed.text}{printed.reader.metadata.title}".replace(" ", "").lower()


def test_the_leader_becomes_champion_when_the_season_ends(client):
    club = club_of_three(client)
    leader, book = paper(club, "/certificate.pdf"), paper(club, "/season.pdf")
    assert len(leader.pages) == 1 and "LEADER" in leader.text.replace(" ", "")
    assert "In the lead as of January 5, 2027 Ann who stands first" in leader.text
    assert not says_champion(leader) and not says_champion(book)
    assert re.search("INTHELEADAnn.*Second:BoThird:Cy", book.pages[0].replace(" ", ""))

    end(club)
    (page,) = paper(club, "/certificate.pdf?paper=a4").pages
    assert "champion Ann who finished first among 3 players, with 30 points and 1 win in 1 game." in page
    assert "Scorekeeper" not in page and "certificate" not in page  # no footer
    assert "CHAMPIONAnn" in paper(club, "/season.pdf").pages[0].replace(" ", "")


def test_tied_leaders_share_a_page_and_co_champions_have_one_each(client):
    club = club_of_three(client, (30, 30, 10))
    (page,) = paper(club, "/certificate.pdf").pages
    assert "Ann and Bo who share first place" in page
    end(club)
    ann, bo = paper(club, "/certificate.pdf").pages
    assert "co-champion Ann who shared first place" in ann and "co-champion Bo who shared" in bo
    assert "Page" not in bo


def test_somebody_leads_before_anyone_has_the_minimum_of_games(client):
    club = club_of_three(client, minimum_games=2)
    end(club)
    certificate = paper(club, "/certificate.pdf")
    assert "Ann who stands first" in certificate.text and not says_champion(certificate)
    assert "Nobody has played the 2 games" in paper(club, "/season.pdf").pages[0]


def test_no_result_and_too_wide_a_tie_are_refused(client):
    club = Club(client)
    assert club.get("/certificate.pdf").status_code == 409 and len(paper(club, "/season.pdf").pages) == 1
    games = [(DAY, number, ([name], 5), ([f"{name}b"], 5)) for number, name in enumerate(people(13), 1)]
    club.upload("results", results_csv(*games))
    end(club)
    refused = club.get("/certificate.pdf")
    assert refused.status_code == 409 and "26 are tied for first" in refused.text


@pytest.mark.parametrize(
    ("names", "title", "query"),
    [
        (["W" * 100, "Щ" * 100], "M" * 100, "large=1"),
        (["Christopher Vanderhoeven-MacAllister", "Wilhelmina Montgomery"], "Women's Club " * 5, "large=1"),
        (["Wilhelmina Abernathy", "Bartholomew Wu"], "Greater Vanderhoeven County Wednesday Card Club", ""),
    ],
)
def test_long_names_are_whole_and_inside_the_border(client, names, title, query):
    club = Club(client, name=title, fixed_pairs=True, rank_by=["average", "spread"])
    sides = (names, 999_995), (["Ann", "Bo"], -999_995), (["Cy", "Di"], 5)
    club.upload("results", results_csv((DAY, 1, *sides)))
    end(club)
    certificate, book = (paper(club, f"/{name}.pdf?{query}") for name in ("certificate", "season"))
    assert len(certificate.pages) == 1 and "at 1 meeting" in book.pages[0] and "−999,995" in book.text
    assert min(certificate.sizes | book.sizes) >= (18 if query else 11)
    for page in (certificate.text, book.pages[0]):
        assert all(name.replace(" ", "") in page.replace(" ", "") for name in names)
        assert len(names[0]) == 100 or all(word in page for word in re.findall(r"\w+", " ".join(names)))


def test_the_season_book_has_every_game(client):
    club = Club(client, people(4))
    first, second, _ = (game["tables"][0] for game in club.seat(games=3))
    play(client, first["key"], *[(1005, 500)] * 4)
    club.finish(second, 10, 7777)
    *_, sheet, totals = paper(club, "/season.pdf").pages
    losers, winners = (" & ".join(side) for side in second["sides"])
    assert "4,020" in sheet and f"2027 · Game 2 by table 1 {winners} 7,777 beat {losers} 10" in totals
    assert "Game 3" not in sheet + totals


def test_games_of_totals_alone_take_a_line_each(client):
    club = Club(client)
    club.upload("results", season_csv(people(8), 60))
    pages = [page for page in paper(club, "/season.pdf").pages if " beat " in page]
    assert len(pages) == 2 and len(re.findall(r"\d (beat|tied) Player", " ".join(pages))) == 60
