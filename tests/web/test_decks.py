"""No page or paper sends a table off with too few cards."""

import json
import re

import pytest

from scorekeeper.rules.presets import PRESETS
from tests.helpers.calls import new_game, put_round
from tests.helpers.papers import get_paper, require_pango

NOT_COVERED = "these rules do not cover 12 players"


@pytest.fixture
def twelve(client):
    return new_game(client, "classic", "ABCDEF")["key"]


@pytest.mark.parametrize("preset", PRESETS)
def test_new_game_gives_decks_only_where_they_hold_the_deal(client, preset):
    offered = re.search(rf'value="{preset}"[^>]*data-decks="([^"]+)"', client.get("/games/new").text)
    decks, rules = json.loads(offered[1]), PRESETS[preset].rules
    assert all(decks[2:7])
    for players, count in enumerate(decks):
        assert not count or count * 54 > players * sum(rules.packets_for(players).values())


def test_the_game_its_card_and_the_lookup_say_so(client, twelve):
    for path in ("", "/rules/card"):
        assert NOT_COVERED in client.get(f"/games/{twelve}{path}").text
    four = new_game(client, "classic")["key"]
    for key, question in (
        (twelve, "how many decks"),
        (four, "how many decks for 12 players"),
        (four, "can 12 people play"),
    ):
        answer = client.get(f"/api/v1/games/{key}/lookup", query_string={"q": question}).json["answers"][0]
        assert "do not cover 12 players" in answer["text"] and "312 cards" in answer["text"]


def test_the_papers_say_so(client, twelve):
    require_pango()
    for paper in ("blank.pdf", "rules.pdf"):
        assert NOT_COVERED in get_paper(client, f"/games/{twelve}/{paper}").text


def test_threes_from_the_decks_that_the_table_added_are_not_questioned(client, twelve):
    assert put_round(client, twelve, 1, {"red_threes_played": 12}).status_code == 200
