"""History, and the pages whose changes it lists."""

import html
import re
from dataclasses import replace

import pytest

from scorekeeper.rules.game import Game, Side
from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.rules.presets import PRESETS
from scorekeeper.store.database.connection import writing
from scorekeeper.store.games import amendments
from scorekeeper.store.games.game import find_game, insert_game
from tests.helpers.calls import new_game, play, post_form, put_round


@pytest.fixture
def key(app, client):
    with app.app_context():
        yield new_game(client, "classic")["key"]


def visible_text(page):
    return " ".join(html.unescape(re.sub("<.*?>", "", page)).split())


def changes(client, key):
    """Returns the text of each listed change, the newest first."""
    page = client.get(f"/games/{key}/history").text
    return [visible_text(section) for section in re.findall("<section.*?</section>", page, re.S)]


def undo_links(client, key):
    return re.findall(r'action="([^"]+/undo/\d+)"', client.get(f"/games/{key}/history").text)


def test_an_undo_is_listed_as_one_and_can_be_undone(client, key):
    play(client, key, (100, 200))
    put_round(client, key, 1, {"total": 150}, revision=1)
    post_form(client, undo_links(client, key)[0])
    assert find_game(key).game.totals == (100, 200)
    undone, corrected, saved = changes(client, key)
    assert undone.startswith("3. Undo of change 2") and "Us 150 → became 100" in undone
    assert corrected.startswith("2. Round 1 corrected") and saved.startswith("1. Round 1 saved")
    post_form(client, undo_links(client, key)[0])
    assert find_game(key).game.totals == (150, 200)


def test_undo_is_safe_against_a_second_tap_and_an_unseen_change(client, key):
    play(client, key, (100, 200))
    (link,) = undo_links(client, key)
    assert [post_form(client, link).status_code for _ in range(2)] == [303, 303]
    assert len(undo_links(client, key)) == 2
    put_round(client, key, 1, {"total": 5}, revision=2)
    assert post_form(client, link).status_code == 409
    assert find_game(key).game.totals == (5, 0)


def test_each_entry_is_scored_by_the_rules_of_its_time(client, key):
    for number, points in enumerate((600, 700), 1):
        put_round(client, key, number, {"clean_books": 2}, {"wild_books": 1}, accept_warnings=True)
        lines = {"clean_books": {"points": points}, "wild_books": None}
        rules = parse_rules({"based_on": "classic", "lines": lines})
        amendments.change_rules(key, rules, find_game(key).version)
    put_round(client, key, 1, {"clean_books": 3}, revision=1, accept_warnings=True)
    latest, _, second, _, first = changes(client, key)
    assert "Us 1,000 Them 1,500 Scored by the rules of that time" in first
    assert "Us 1,200 Them 0 Scored by the rules of that time" in second
    assert "Us 1,400 → became 2,100" in latest and "that time" not in latest


@pytest.mark.parametrize(
    ("path", "typed", "listed"),
    [
        ("end", {}, "Game ended early"),
        ("final-totals", {"totals-0": "12,450", "totals-1": "−340"}, "Us 12,450 Them −340"),
        ("names", {"sides-0-team": "Aces", "sides-1-team": ""}, "Us → became Aces"),
    ],
)
def test_an_amendment_is_listed_and_undone(client, key, path, typed, listed):
    play(client, key, (100, 200))
    before = find_game(key)
    post_form(client, f"/games/{key}/{path}", typed)
    assert listed in changes(client, key)[0] and find_game(key).game != before.game
    post_form(client, undo_links(client, key)[0])
    assert replace(find_game(key), version=before.version) == before
    assert changes(client, key)[0].startswith("3. Undo of change 2")


def test_ending_before_a_round_is_complete_promises_no_result(client, key):
    put_round(client, key, 1, {"total": 100})
    page = visible_text(client.get(f"/games/{key}/end").text)
    assert "No result" in page and "Shared win" not in page
    put_round(client, key, 1, {"total": 100}, first_side=1)
    assert "Shared win: Us and Them" in visible_text(client.get(f"/games/{key}/end").text)


def test_stored_names_stay_text_and_turn_nothing_round(client, key):
    name = '\u2069\u202e</script><img src=x onerror="x">'
    with writing() as connection:
        game = Game(PRESETS["classic"].rules, (Side(name, (name,)), Side("Them")))
        key = insert_game(connection, game).key
    play(client, key, (2, 1))
    client.get(f"/games/{key}")
    paths = ("history", "names", "end", "delete", "final-totals", "new-partners")
    for path in ("/", "/games/new", *(f"/games/{key}/{path}" for path in paths)):
        page = client.get(path).text
        assert "&lt;img src=x" in page and "<img src=x" not in page and "\u202e" not in page, path
