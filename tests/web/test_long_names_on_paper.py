"""No paper cuts a name short, breaks one inside a word, or lets one run into the margin."""

import re

import pytest

from tests.helpers.calls import new_game, play
from tests.helpers.families import finish, tap_record
from tests.helpers.leagues import DAY, Club, results_csv
from tests.helpers.papers import get_paper, letters_outside_margins, require_pango

FIRST = ("Christopher", "Christine", "Bartholomew", "Wilhelmina")
LAST = ("Montgomery", "MacAllister", "Vanderhoeven", "Abernathy")
PLAYERS = [f"{first} {last}" for last in LAST for first in FIRST]
SIDES = [
    {"name": " & ".join(pair), "players": pair} for pair in zip(PLAYERS[::2], PLAYERS[1::2], strict=True)
]

pytestmark = pytest.mark.parametrize("query", ["?paper=letter", "?paper=a4&large=1"])


def read_whole_names(client, address):
    require_pango()
    paper = get_paper(client, address)
    assert "…" not in paper.text and FIRST[0] in paper.text
    for word in FIRST + LAST:
        assert set(re.findall(" ?".join(word), paper.text)) <= {word}, address
    return paper


@pytest.mark.parametrize("count", [2, 3, 8])
def test_a_games_sheets(client, query, count):
    key = new_game(client, sides=SIDES[:count])["key"]
    play(client, key, range(count))
    read_whole_names(client, f"/games/{key}/sheet.pdf{query}")
    blank = read_whole_names(client, f"/games/{key}/blank.pdf{query}")
    assert all("Went out" in page and set(page.split()) & set(FIRST) for page in blank.pages)


def test_a_games_longest_names_stay_inside_the_margins(client, query):
    require_pango()
    key = new_game(client, sides=[{"name": letter * 100} for letter in "WMЩ"])["key"]
    play(client, key, *[(3000, 2000, 1000)] * 4)
    for name in ("sheet", "blank"):
        assert letters_outside_margins(get_paper(client, f"/games/{key}/{name}.pdf{query}")) == []


def test_a_familys_record(client, query):
    record = "new"
    for number in range(20):
        key = new_game(client, sides=[SIDES[number % 4], SIDES[(number + 1) % 4]])["key"]
        finish(client, key, 9000, 5000)
        record = tap_record(client, key, record=record)
    assert len(read_whole_names(client, f"/records/{record}/record.pdf{query}").pages) == 1


def test_a_leagues_papers(client, query):
    name = "The Greater Vanderhoeven County Tuesday Evening Card Club"
    club = Club(client, PLAYERS[:12], name=name, rank_by=["wins", "spread", "average"])
    for table in club.seat(games=3)[0]["tables"]:
        club.finish(table, 12_000, 9000)
    meeting = (f"meetings/{DAY}/results", f"meetings/{DAY}/bulletin")
    for path in ("standings", "sign-in", "attendance", "season", "certificate", *meeting):
        read_whole_names(client, f"/leagues/{club.key}/{path}.pdf{query}")
    packet = f"/leagues/{club.key}/meetings/{DAY}/packet.pdf{query}&parts=seating,sheets,slips,cards"
    read_whole_names(client, packet)


def test_partners_whose_names_are_too_long_together_go_by_first_name_and_initial(client, query):
    club = Club(client, [f"{first} {' '.join(LAST)}" for first in FIRST])
    (table,) = club.seat()[0]["tables"]
    assert all(re.fullmatch(r"\w+ A\. & \w+ A\.", side["name"]) for side in club.game(table)["sides"])
    read_whole_names(client, f"/games/{table['key']}/sheet.pdf{query}")


@pytest.mark.parametrize("fixed_pairs", [False, True])
def test_the_longest_names_and_totals_stay_inside_the_margins_of_a_leagues_papers(client, query, fixed_pairs):
    require_pango()
    names = ["W" * 100, "Wolfeschlegelstein " * 5 + "Smith", "Щ" * 100, "Bo"]
    rank_by = ["average", "spread", "best:1000", "wins", "points"]
    club = Club(client, name="M" * 100, fixed_pairs=fixed_pairs, rank_by=rank_by)
    club.upload("results", results_csv((DAY, 1, (names[:2], 999_995), (names[2:], -999_995))))
    play(client, club.seat(games=2)[0]["tables"][0]["key"], *[(45_000, -45_000)] * 4)
    meeting = [f"meetings/{DAY}/{name}" for name in ("results", "bulletin", "packet")]
    for path in ("standings", "sign-in", "attendance", "season", "certificate", "table-sheets", *meeting):
        choices = "&tables=2&parts=seating,sheets,slips,cards"
        paper = get_paper(client, f"/leagues/{club.key}/{path}.pdf{query}{choices}")
        assert letters_outside_margins(paper) == [], path
        assert min(paper.sizes) >= (18 if "large" in query else 11), path
        assert path in ("certificate", "table-sheets") or paper.text.count("Щ") >= 100, path
        assert "results" not in path or ("−999,995" in paper.text and "−180,000" in paper.text)
