"""The game page's frame, and the plain page posted as a browser without scripts posts it."""

import html
import json
import re
from io import BytesIO

import pytest

from tests.helpers.calls import new_game, play, post_form, put_round
from tests.helpers.leagues import DAY, people
from tests.helpers.samples import THEM, US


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
    page = page or client.get(f"/games/{key}/plain?round={number}").text
    return post_form(client, f"/games/{key}/rounds/{number}", filled(page) | typed)


def undo_links(client, key):
    """Returns the undo addresses, the newest change's first."""
    return re.findall(r'action="([^"]+/undo/\d+)"', client.get(f"/games/{key}/history").text)


def test_the_same_form_posted_twice_saves_once(client, key):
    page = client.get(f"/games/{key}/plain").text
    for _ in range(2):
        assert (
            post_round(client, key, 1, {"s0-held_points": "5", "s1-held_points": "10"}, page).status_code
            == 303
        )
    assert len(undo_links(client, key)) == 1


def test_a_stale_form_leaves_the_other_side_alone(client, key):
    page = client.get(f"/games/{key}/plain").text
    put_round(client, key, 1, THEM, first_side=1)
    assert post_round(client, key, 1, {"s0-melded_points": "100"}, page).status_code == 303
    assert totals(client, key) == [100, 1710]


def test_a_conflict_shows_both_versions_and_can_be_overruled(client, key):
    page = client.get(f"/games/{key}/plain").text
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


def test_a_table_seated_again_is_not_credited_with_a_stale_form_unasked(client):
    league = client.post("/api/v1/leagues", json={"name": "Club", "rules": "classic"}).json["key"]
    roster = {"file": (BytesIO("\n".join(people(8)).encode()), "roster.csv")}
    client.post(f"/api/v1/leagues/{league}/roster", data=roster)

    def seat(names):
        body = {"date": DAY, "present": names, "first_game": 1}
        return client.post(f"/api/v1/leagues/{league}/meetings", json=body).json["games"][0]["tables"][0][
            "key"
        ]

    key = seat(people(4))
    page = client.get(f"/games/{key}/plain").text
    assert seat(people(8)[4:]) == key
    answer = post_round(client, key, 1, {"s0-melded_points": "100", "s1-melded_points": "50"}, page)
    assert (answer.status_code, totals(client, key)) == (409, [0, 0])
    assert "but the organizer now has" in answer.text
    post_round(client, key, 1, {"action": "reseated"}, answer.text)
    assert totals(client, key) == [100, 50]


def test_a_form_without_its_sides_names_is_shown_again_with_its_counts(client, key):
    answer = post_round(client, key, 1, {"s0-melded_points": "100", "s1-melded_points": "50", "s1-_name": ""})
    assert (answer.status_code, totals(client, key)) == (422, [0, 0])
    post_round(client, key, 1, {}, answer.text)
    assert totals(client, key) == [100, 50]


def test_the_final_totals_page_shows_those_entered_before(client, key):
    post_form(client, f"/games/{key}/final-totals", {"totals-0": "12,450", "totals-1": "-340"})
    page = client.get(f"/games/{key}/final-totals").text
    shown = dict(re.findall(r'name="(totals-\d)"[^>]* value="([^"]*)"', page))
    assert shown == {"totals-0": "12,450", "totals-1": "−340"}


def test_names_stay_text(client):
    name = '</script><img src=x onerror="x">'
    key = new_game(client, "classic", [{"name": name, "players": [name]}] * 2)["key"]
    play(client, key, (1, 2))
    for path in ("", "/plain", "/history", "/names", "/end", "/delete", "/final-totals"):
        page = client.get(f"/games/{key}{path}").text
        assert "&lt;img src=x" in page
        assert "<img src=x" not in page
    assert "<img src=x" not in client.get("/").text


def page_data(client, key, name):
    return json.loads(re.search(f'id="{name}">(.*?)</script>', client.get(f"/games/{key}").text)[1])


def test_the_page_follows_the_scores_and_the_names(client, key):
    assert page_data(client, key, "page")["short_names"] == ["Us", "Them"]
    play(client, key, (100, 200))
    assert page_data(client, key, "visit")["game"]["round"] == 2
    post_form(client, f"/games/{key}/names", {"sides-0-team": "Aces", "sides-1-team": "Them"})
    assert page_data(client, key, "page")["short_names"] == ["Aces", "Them"]
    assert "<bdi>Aces</bdi></legend>" in client.get(f"/games/{key}/plain").text


def test_the_page_gives_each_visitor_their_own_token_and_messages(app, key):
    first, second = app.test_client(), app.test_client()
    for visitor in (first, second):
        token = page_data(visitor, key, "visit")["token"]
        assert visitor.post(f"/games/{key}/reopen", data={"csrf_token": token}).status_code == 303
        visitor.get(f"/games/{key}")
    post_round(first, key, 1, {"s0-held_points": "5", "s1-held_points": "10"})
    said = [page_data(visitor, key, "visit")["messages"] for visitor in (second, first, first)]
    assert ["Round 1 saved" in str(words) for words in said] == [False, True, False]
