"""Whatever is sent, the API answers in JSON, never with a 500, and a refusal changes nothing."""

import copy
import json
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.rules.presets import PRESETS
from tests.helpers.calls import new_game
from tests.helpers.samples import THEM, US, rules_documents

pytestmark = pytest.mark.both_databases

EDGES = [-1, 0, 1, 2, 8, 31, 99, 100, 50_000, 50_001, 2**31, 2**63, -(2**63) - 1, 10**400]
ODD_TEXT = ["", " ", "\x00", "\ud800", "{0}", "%s", "²", "٣", "9" * 5_000, "total", "went_out", "classic"]
texts = st.sampled_from(ODD_TEXT) | st.text(max_size=8)
junk = st.recursive(
    st.none() | st.booleans() | st.sampled_from(EDGES) | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=4,
)
rules = st.sampled_from(sorted(PRESETS)) | rules_documents()
entries = st.sampled_from([None, {}, US, THEM, {"total": 50_000}, {"total": -5}, {"clean_books": 99}])


def positions(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from positions(value[key])


@st.composite
def corrupted(draw, body):
    """Draws a valid body with a few parts replaced, renamed or removed, to get past the first checks."""
    whole = {"body": copy.deepcopy(body)}
    for _ in range(draw(st.integers(0, 2))):
        parent, key = draw(st.sampled_from(list(positions(whole))[::-1]))
        how = "replace" if parent is whole else draw(st.sampled_from(["replace", "rename", "remove"]))
        if how == "replace":
            parent[key] = draw(junk)
        elif how == "rename" and isinstance(parent, dict):
            parent[draw(texts)] = parent.pop(key)
        else:
            del parent[key]
    return json.dumps(whole["body"])


def checked(response):
    assert response.status_code < 500, response.text
    if response.status_code >= 400:
        problems = response.json["errors"] + response.json["warnings"]
        assert problems and all(problem["message"] for problem in problems)
    return response


def as_stored(started):
    """Warnings are about the request, so only its own answer has them."""
    return {key: value for key, value in started.items() if key != "warnings"}


def round_body(data, game, number):
    items = []
    for side in data.draw(st.sets(st.integers(0, 1), min_size=1)):
        revisions = [saved["revision"] for saved in game["sides"][side]["rounds"] if saved["round"] == number]
        item = {"side": side, "revision": max(revisions, default=0), "entry": data.draw(entries)}
        items.append(item | {"partial": data.draw(st.integers(0, 4)) == 4, "note": "A note"})
    return {"submission": str(game["version"]), "accept_warnings": data.draw(st.booleans()), "entries": items}


@settings(max_examples=300)
@given(data=st.data())
def test_starting_a_game(client, data):
    sides = [{"name": "Us", "players": ["Ann", "Bo"]}, {"name": "Them"}]
    body = data.draw(corrupted({"rules": data.draw(rules), "sides": sides}))
    response = checked(client.post("/api/v1/games", data=body))
    if response.status_code == 201:
        assert client.get(f"/api/v1/games/{response.json['key']}").json == as_stored(response.json)


@settings(max_examples=80)
@given(data=st.data())
def test_playing_a_game(client, data):
    game = as_stored(new_game(client, data.draw(rules)))
    address = f"/api/v1/games/{game['key']}"
    for action in data.draw(st.lists(st.integers(0, 9), min_size=4, max_size=12)):
        if action == 9:
            body = data.draw(corrupted({"totals": [9000, -40]}))
            response = client.put(f"{address}/final-totals", data=body)
        elif action >= 7:
            response = client.post(f"{address}/{'end' if action == 8 else 'reopen'}")
        else:
            number = data.draw(st.sampled_from(EDGES)) if action == 6 else game["round"] or 1
            body = round_body(data, game, number)
            body = data.draw(corrupted(body)) if action >= 3 else json.dumps(body)
            response = client.put(f"{address}/rounds/{number}", data=body)
        if checked(response).status_code == 200:
            game = response.json
        assert client.get(address).json == game


@settings(max_examples=200)
@given(data=st.data())
def test_checking_melds(client, data):
    body = {"rules": data.draw(rules), "round": 1, "score": 0, "melds": [["K", "K", "2"], ["joker", "3"], []]}
    checked(client.post("/api/v1/meld-check", data=data.draw(corrupted(body))))


@given(text=texts, body=st.binary(max_size=20))
def test_odd_addresses_and_bytes(client, text, body):
    key = new_game(client)["key"]
    part = quote(text, safe="", errors="surrogatepass")
    checked(client.get(f"/api/v1/games/{part}", headers={"If-None-Match": part}))
    checked(client.get(f"/api/v1/games/{key}/lookup?q={part}"))
    checked(client.put(f"/api/v1/games/{key}/rounds/{part}", data=body))
    checked(client.put(f"/api/v1/games/{key}/rounds/1", data=body))
