"""No paper cuts a name short, or breaks one inside a word."""

import re

import pytest

from tests.helpers.calls import new_game, play
from tests.helpers.families import finish, tap_record
from tests.helpers.leagues import DAY, Club
from tests.helpers.papers import get_paper, require_pango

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
