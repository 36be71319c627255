"""The forms of a game, posted as a browser without scripts posts them."""

import html
import re

import pytest

from tests.calls import new_game, play, post_form, put_round
from tests.samples import THEM, US


@pytest.fixture
def key(client):
    return new_game(client)["key"]


def stored(client, key):
    return client.get(f"/api/v1/games/{key}").json


def totals(client, key):
    return [side["total"] for side in stored(client, key)["sides"]]


def filled(page):
    """The entry form's fields as the page holds them."""
    inputs = (
        dict(re.findall(r'(\w+)="([^"]*)"', tag)) | {"tag": tag} for tag in re.findall("<input[^>]*>", page)
    )
    return {
        it["name"]: html.unescape(it["value"])
        for it in inputs
        if re.match(r"s\d-", it.get("name", "")) and (it.get("type") != "checkbox" or " checked" in it["tag"])
    }


def post_round(client, key, number, typed, page=None):
    page = page or client.get(f"/games/{key}?round={number}").text
    return post_form(client, f"/games/{key}/rounds/{number}", filled(page) | typed)


def undo_links(client, key):
    """The newest change's first."""
    return re.findall(r'action="([^"]+/undo/\d+)"', client.get(f"/games/{key}/history").text)


def started(client, data):
    return stored(client, post_form(client, "/games/new", data).location.split("/")[-1])


def test_default_names_follow_the_rules_and_the_players(client):
    def names(data):
        return [side["name"] for side in started(client, data)["sides"]]

    assert names({"rules": "classic"}) == ["Us", "Them"]
    assert names({"rules": "remastered-singles", "count": 3}) == ["Player 1", "Player 2", "Player 3"]
    assert names({"rules": "classic", "sides-0-players": "Ann and Bo", "sides-1-team": "Aces"}) == [
        "Ann & Bo",
        "Aces",
    ]


def test_a_reading_applies_to_its_own_preset_alone(client):
    for readings, score in ((["red-black"], -300), (["remastered-teams"], -500)):
        game = started(client, {"rules": "red-black", "readings": readings})
        assert put_round(client, game["key"], 1, {"red_threes_held": 1}).json["sides"][0]["total"] == score


def test_a_name_too_long_is_named_and_kept(client):
    answer = post_form(
        client, "/games/new", {"rules": "classic", "sides-0-team": "Aces", "sides-1-team": "x" * 101}
    )
    assert answer.status_code == 422
    assert 'href="#sides-1-team"' in answer.text
    assert 'value="Aces"' in answer.text


def test_the_same_form_posted_twice_saves_once(client, key):
    page = client.get(f"/games/{key}").text
    for _ in range(2):
        assert (
            post_round(client, key, 1, {"s0-held_points": "5", "s1-held_points": "10"}, page).status_code
            == 303
        )
    assert len(undo_links(client, key)) == 1


def test_a_stale_form_leaves_the_other_side_alone(client, key):
    page = client.get(f"/games/{key}").text
    put_round(client, key, 1, THEM, first_side=1)
    assert post_round(client, key, 1, {"s0-melded_points": "100"}, page).status_code == 303
    assert totals(client, key) == [100, 1710]


def test_a_conflict_shows_both_versions_and_can_be_overruled(client, key):
    page = client.get(f"/games/{key}").text
    put_round(client, key, 1, US, THEM)
    answer = post_round(client, key, 1, {"s0-melded_points": "100"}, page)
    assert (answer.status_code, "Other phone" in answer.text, totals(client, key)) == (
        409,
        True,
        [3340, 1710],
    )
    post_round(client, key, 1, {}, answer.text)
    assert totals(client, key) == [100, 1710]


def test_a_noted_perfect_deal_is_there_at_the_count(client, key):
    post_round(client, key, 1, {"s0-perfect_deals": "1", "action": "note"})
    assert (stored(client, key)["round"], totals(client, key)) == (1, [0, 0])
    post_round(client, key, 1, {"s0-melded_points": "50", "s1-melded_points": "60"})
    assert totals(client, key) == [150, 60]


def test_any_change_can_be_undone_and_so_can_the_undo(client, key):
    play(client, key, (100, 200), (10, 20))
    post_form(client, undo_links(client, key)[1])
    assert totals(client, key) == [10, 20]
    assert "This undid change 1" in client.get(f"/games/{key}/history").text
    post_form(client, undo_links(client, key)[0])
    assert totals(client, key) == [110, 220]


def test_undo_is_safe_against_a_second_tap_and_an_unseen_change(client, key):
    play(client, key, (100, 200))
    (link,) = undo_links(client, key)
    assert [post_form(client, link).status_code for _ in range(2)] == [303, 303]
    assert len(undo_links(client, key)) == 2
    put_round(client, key, 1, {"total": 5}, revision=2)
    assert post_form(client, link).status_code == 409
    assert totals(client, key) == [5, 0]


@pytest.mark.parametrize(
    ("path", "data", "changed"),
    [
        ("end", {}, "ended_early"),
        ("final-totals", {"totals-0": "12,450", "totals-1": "−340"}, "final_totals"),
        ("names", {"sides-0-team": "Aces", "sides-1-team": "Them"}, "sides"),
    ],
)
def test_an_amendment_is_undone_from_the_history(client, key, path, data, changed):
    before = play(client, key, (100, 200))
    post_form(client, f"/games/{key}/{path}", data)
    assert stored(client, key)[changed] != before[changed]
    post_form(client, undo_links(client, key)[0])
    assert stored(client, key) | {"version": 0} == before | {"version": 0}


def test_renaming_a_side_keeps_a_players_name_with_a_comma(client):
    key = new_game(client, sides=[{"name": "Us", "players": ["Bob Smith, Jr."]}, "Them"])["key"]
    data = {"sides-0-team": "Aces", "sides-0-players": "Bob Smith, Jr.", "sides-1-team": "Them"}
    post_form(client, f"/games/{key}/names", data)
    assert stored(client, key)["sides"][0]["players"] == ["Bob Smith, Jr."]


def test_a_deleted_game_closes_and_comes_back_whole(client, key):
    game = play(client, key, (100, 200))
    post_form(client, f"/games/{key}/delete")
    assert put_round(client, key, 2, {}).status_code == 404
    assert "bring it back" not in client.get(f"/games/{game['watch_key']}").text
    assert "bring it back" in client.get(f"/games/{key}").text
    post_form(client, f"/games/{key}/undelete")
    assert totals(client, key) == [100, 200]


def test_replaced_links_stop_working(client, key):
    old = stored(client, key)
    post_form(client, f"/games/{key}/links", {"which": "watch"})
    assert client.get(f"/games/{old['watch_key']}").status_code == 404
    location = post_form(client, f"/games/{key}/links", {"which": "both"}).location
    assert [client.get(path).status_code for path in (f"/games/{key}", location)] == [404, 200]


def test_the_home_page_lists_only_what_this_device_opened(app, client):
    mine = new_game(client, sides=("Ours", "Yours"))
    new_game(client, sides=("Secret", "Hidden"))
    client.get(f"/games/{mine['key']}")
    assert re.findall("Ours|Secret", client.get("/").text) == ["Ours"]
    assert "Ours" not in app.test_client().get("/").text


def test_names_stay_text(client):
    name = '</script><img src=x onerror="x">'
    key = new_game(client, "classic", [{"name": name, "players": [name]}] * 2)["key"]
    play(client, key, (1, 2))
    for path in ("", "?view=sheet", "/itemised", "/history", "/names", "/end", "/delete", "/final-totals"):
        page = client.get(f"/games/{key}{path}").text
        assert "&lt;img src=x" in page
        assert "<img src=x" not in page
    assert "<img src=x" not in client.get("/").text


def test_a_kept_page_gives_each_visitor_their_own_token_and_messages(app, key):
    first, second = app.test_client(), app.test_client()
    for visitor in (first, second):
        page = visitor.get(f"/games/{key}").text
        token = re.search(r'name="csrf_token" value="([^"]+)"', page)[1]
        assert visitor.post(f"/games/{key}/reopen", data={"csrf_token": token}).status_code == 303
    post_round(first, key, 1, {"s0-held_points": "5", "s1-held_points": "10"})
    assert ["Round 1 saved" in it.get(f"/games/{key}").text for it in (first, second, first)] == [
        True,
        False,
        False,
    ]
