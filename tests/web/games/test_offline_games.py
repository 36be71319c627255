"""A game that a phone started with no connection reaches the server."""

import re
from datetime import UTC, datetime, timedelta
from urllib.parse import urljoin

import pytest

from scorekeeper.rules.house_rules.document import rules_document
from scorekeeper.rules.presets import PRESETS
from scorekeeper.store.games.game import datetime_of, find_game

pytestmark = pytest.mark.both_databases


def send(client, token="t" * 20, rules="classic", sides=(("Us", []), ("Them", [])), side_size=2, **more):
    sides = [{"name": name, "players": players} for name, players in sides]
    body = {"token": token, "rules": rules, "sides": sides, "side_size": side_size}
    return client.post("/api/v1/offline-games", json=body | more)


def test_the_same_token_makes_one_game(client):
    first, again, other = (send(client, token).json["id"] for token in ("a" * 20, "a" * 20, "b" * 20))
    assert first == again != other
    assert send(client, "short").status_code == 422


def test_a_name_that_would_be_refused_does_not_keep_the_game_out(client):
    sides = send(client, sides=[("\u200e", ["Ann", "\x00"]), ("x" * 300, [])]).json["game"]["sides"]
    assert [(side["name"], side["players"]) for side in sides] == [("Ann", ["Ann"]), ("x" * 100, [])]


@pytest.mark.parametrize("preset", PRESETS)
def test_the_rules_that_the_phone_kept_arrive_whole(app, client, preset):
    rules = PRESETS[preset].rules
    key = send(client, rules=rules_document(rules), side_size=rules.side_size).json["game"]["key"]
    with app.app_context():
        assert find_game(key).game.rules == rules


def test_it_counts_in_the_record_that_was_chosen_and_arrives_even_if_that_is_gone(app, client):
    record = client.post("/api/v1/leagues", json={"name": "Lees", "rules": "classic"}).json["key"]
    sides = [("Ann", ["Ann"]), ("Bo", ["Bo"])]
    keys = [
        send(client, token * 20, sides=sides, record=chosen).json["game"]["key"]
        for token, chosen in (("a", record), ("a", record), ("b", "gone"))
    ]
    with app.app_context():
        assert [find_game(key).joined for key in keys] == [True, True, False]


def test_a_phone_keeps_every_file_that_its_kept_pages_load(client):
    kept = client.get("/offline.json").json
    needed = set()
    for page in kept["pages"]:
        answer = client.get(page)
        assert answer.status_code == 200
        needed.update(re.findall(r'(?:href|src)="(/static/[^"]+)"', answer.text))
    for script in [name for name in kept["files"] if name.endswith(".js")]:
        for imported in re.findall(r'(?:from|import\()"(\.[^"]+)"', client.get(script).text):
            needed.add(urljoin(script, imported))
    assert len(needed) > 10
    assert needed <= set(kept["files"])


@pytest.mark.parametrize(("days", "days_ago"), [(3, 3), (0, 0), (-2, 0), (20_000, 0), (10**20, 0)])
def test_it_is_dated_by_its_start_unless_the_phones_clock_was_reset(app, client, days, days_ago):
    key = send(client, age=days * 24 * 60 * 60 * 1000).json["game"]["key"]
    with app.app_context():
        assert (
            round((datetime.now(UTC) - datetime_of(find_game(key).created)) / timedelta(days=1)) == days_ago
        )
