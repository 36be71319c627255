"""A meeting's packet: who sits where, table slips, tally cards, and the changes to them."""

import re
import time

import pytest

from scorekeeper.web import printing
from tests.helpers.leagues import DAY, Club, people
from tests.helpers.papers import Paper, get_paper, require_pango

MEETING = f"/meetings/{DAY}"
PACKET = f"{MEETING}/packet.pdf"
SUITS = ("spades", "diamonds", "hearts", "clubs")


@pytest.fixture
def codes(monkeypatch):
    """The keys in the QR codes that have been drawn."""
    keys, make = [], printing.segno.make

    def record(url, **options):
        keys.append(url.rsplit("/", 1)[1])
        return make(url, **options)

    monkeypatch.setattr(printing.segno, "make", record)
    return keys


@pytest.fixture
def html_only(monkeypatch):
    """Answers with the paper's HTML, which is quick, and in which a suit can be read."""

    def refuse(*_):
        raise printing.NoPango("No Pango.")

    monkeypatch.setattr(printing.worker, "render", refuse)


def paper(club, query=""):
    require_pango()
    return get_paper(club.client, f"/leagues/{club.key}{PACKET}?{query}")


def words(club, query=""):
    """Returns the text of the packet's HTML, with each suit as its name."""
    response = club.get(f"{PACKET}?{query}")
    assert response.status_code == 503, response.text
    html = response.text.partition("<main")[2].replace("&amp;", "&")
    html = re.sub(r'<svg class="icon"[^>]*aria-label="(\w+)">', r" \1 ", html)
    return " ".join(re.sub("<[^>]+>", " ", html).split())


def seats(games):
    """Returns each player's place in each game, as the paper should give it."""
    places = {}
    for game in games:
        for number, table in enumerate(game["tables"], 1):
            for suit, side in zip(SUITS, table["sides"], strict=False):
                for name in side:
                    places.setdefault(name, []).append(f"{number} {suit}")
        for name in game["sitting_out"]:
            places.setdefault(name, []).append("Sits out")
    return places


def test_forty_players_are_on_one_page_and_their_slips_four_to_a_page(client, codes):
    club = Club(client, people(40))
    tables = [table for game in club.seat(games=3) for table in game["tables"]]
    packet = paper(club)
    assert len(packet.pages) == 9 and "Page 9 of 9" in packet.pages[-1] and min(packet.sizes) >= 11
    assert sorted(re.findall(r"Player \d\d", packet.pages[0])) == people(40)
    assert codes == [table["key"] for table in tables]
    for table, slip in zip(tables, re.split(r"Game \d, table \d+", packet.text)[1:], strict=True):
        assert all(" & ".join(side) in slip for side in table["sides"])
    a4 = paper(club, "parts=seating&paper=a4")
    assert len(a4.pages) == 1 and 16 in a4.sizes


@pytest.mark.parametrize(
    ("players", "games", "settings", "spare", "legend"),
    [
        (39, 3, {}, "sit_out", "Your partner has the same number and suit."),
        (42, 3, {}, "six", "Your partner has"),
        (400, 1, {}, "sit_out", "Your partner has"),
        (12, 2, {"rules": "remastered-singles"}, "sit_out", "The suit shows where your score goes."),
    ],
)
def test_everyone_has_their_table_and_suit(client, html_only, players, games, settings, spare, legend):
    club = Club(client, people(players), **settings)
    places = seats(club.seat(games=games, spare=spare))
    text = words(club, "parts=seating")
    assert legend in text and "dash" not in text and len(places) == players
    for name, turns in places.items():
        assert f"{name} {' '.join(turns)}" in text


def test_a_small_club_has_its_partners_named_and_many_games_run_on(client, html_only):
    club = Club(client, people(8))
    first, second = club.seat()[0]["tables"][1]["sides"][1]
    assert f"{first} 2 diamonds with {second}" in words(club, "parts=seating")
    places = seats(club.seat(games=12, first_game=1))
    early, late = words(club, "parts=seating").split("Who sits where")[1:]
    for name, turns in places.items():
        assert f"{name} {' '.join(turns[:6])}" in early and f"{name} {' '.join(turns[6:])}" in late
    assert "Game 11" not in words(club, "first_game=12")


def test_slips_and_cards_give_the_same_suits(client, html_only):
    club = Club(client, people(7))
    (game,) = club.seat(spare="six")
    text = words(club, "parts=slips,cards")
    for suit, (first, second) in zip(SUITS, game["tables"][0]["sides"], strict=False):
        assert f"{suit} {first} & {second}" in text
        assert re.search(f"{first} Tuesday club [^&]*? Score 1 1 {suit} {second} Total", text)
    assert "Minimum meld" in text and text.count("Sits out") == 1


def test_finals_are_named_and_nobody_sits_them_out(client, html_only):
    club = Club(client, [f"North {number} & South {number}" for number in range(6)], fixed_pairs=True)
    for by in ("mix", "semi_finals", "final"):
        for number, table in enumerate(club.seat(by=by)[-1]["tables"]):
            club.finish(table, 1000 + 50 * number, 500)
    text = words(club, "parts=seating,slips,cards")
    assert "Game 1 Semi-final Final" in text and "Only those who qualified" in text
    assert "Table 2 Semi-final, table 2" in text and "Table 1 Final" in text and "Sits out" not in text
    assert len(re.findall(r"Final 1 (spades|diamonds) \w+ \d Total", text)) == 4


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "seating slips"),
        ("only_tables=&only_players=", "seating slips"),
        ("parts=sheets", "sheets"),
        ("parts=cards,Seating", "seating cards"),
        ("parts=&parts=cards", "cards"),
        ("only_tables=1-1&parts=seating,slips,cards", "slips"),
        ("only_tables=1-1&parts=seating,sheets", "sheets"),
    ],
)
def test_the_packet_has_the_parts_asked_for(client, html_only, query, expected):
    club = Club(client, people(4))
    club.seat()
    response = club.get(f"{PACKET}?{query}")
    signs = {"seating": "who-sits", "sheets": "Running total", "slips": "table-slip", "cards": "tally-cards"}
    assert [part for part, sign in signs.items() if sign in response.text] == expected.split()


def test_changes_share_one_page(client, codes):
    club = Club(client, people(12))
    games = club.seat(games=3)
    changed = people(12)[3:7]
    ids = ",".join(str(club.ids[name]) for name in changed)
    (page,) = paper(club, f"only_tables=3-3,2-3,3-3&only_players={ids}").pages
    assert codes == [games[1]["tables"][2]["key"], games[2]["tables"][2]["key"]]
    assert "Seating changes" in page and "Game 2, table 3" in page and "Game 3, table 3" in page
    for size in ("letter", "a4"):  # a table that opens before the first game
        assert len(paper(club, f"only_tables=1-3,2-3,3-3&only_players={ids}&paper={size}").pages) == 1
    (cards,) = paper(club, f"only_players={ids}&parts=slips,cards").pages
    assert re.findall(r"(Player \d\d) ?Tuesday club", cards) == changed


def test_a_changed_players_stand_in_is_listed_and_nobody_else(client, html_only):
    club = Club(client, people(8))
    places = seats(club.seat(games=2))
    absentee = club.ids["Player 01"]
    club.change(f"{MEETING}/games/2/stand-in", absentee=absentee, guest="Gus")
    text = words(club, f"only_players={absentee}&first_game=2")
    assert f"Gus (for Player 01) {places['Player 01'][1]} with" in text
    assert text.endswith("Player 01 –") and text.count(" with ") == 1 and "A dash means" in text


def test_what_is_not_in_the_meeting_is_refused(client):
    club = Club(client, people(5))
    club.seat(people(4))
    for query, message in {
        "parts=": "at least one",
        "parts=cards,menu": "seating, sheets",
        "first_game=2": "Choose a first game",
        "only_tables=1-1,1-2": "no table 2 in game 1",
        "only_tables=1": "such as 2-10",
        f"only_tables=1-{'9' * 5000}": "such as 2-10",
        f"only_players={club.ids['Player 05']}": "Player 05 is not in this meeting",
        "only_players=987654321": "987654321 is not in this meeting",
        "only_players=Ann": "as a number",
        "only_tables=1-1&parts=seating": "have nothing for",
    }.items():
        response = club.get(f"{PACKET}?{query}")
        assert response.status_code == 422 and message in response.text, query


@pytest.mark.parametrize("large", [0, 1])
def test_long_names_stay_whole(client, large):
    names = ["W" * 100, "Щ" * 100, "Christopher Montgomery-Vanderhoeven", "Wilhelmina Abernathy", *people(4)]
    club = Club(client, names, name="M" * 100)
    club.seat(games=3)
    packet = paper(club, f"paper=a4&large={large}&parts=seating,slips,cards")
    assert packet.text.count("Щ") >= 500 and min(packet.sizes) >= (18 if large else 11)
    for word in ("Christopher", "Montgomery", "Vanderhoeven", "Wilhelmina"):
        assert set(re.findall(" ?".join(word), packet.text)) == {word}


def test_a_browser_is_shown_progress_and_then_the_packet(client):
    require_pango()
    club = Club(client, people(4))
    club.seat()
    started = client.get(f"/leagues/{club.key}{PACKET}?large=1", headers={"Accept": "text/html"})
    assert started.status_code == 303
    for _ in range(600):
        if (response := client.get(f"{started.location}.pdf")).mimetype != "text/html":
            break
        time.sleep(0.1)
    packet = Paper(response.data)
    assert "Game 1, table 1" in packet.text and min(packet.sizes) >= 18
