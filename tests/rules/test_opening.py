"""The opening finder, against trying every way to lay a hand down."""

import pytest

from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.rules.melds import check_opening
from scorekeeper.rules.opening import find_opening
from tests.helpers.openings import assert_best, seeded_hands


def test_the_finder_agrees_with_an_exhaustive_search():
    for rules, number, hand in seeded_hands(400):
        assert_best(rules, number, hand, find_opening(rules, number, 0, hand))


@pytest.mark.parametrize(
    ("preset", "number", "hand", "points", "melds"),
    [
        ("remastered-teams", 4, "K K A A 9 9 2 2 joker", 170, ["A A joker", "K K 2", "9 9 2"]),
        ("remastered-teams", 1, "A joker A 3 2 A", 60, ["A A A"]),
        ("remastered-teams", 1, "K K K K K K K", 60, ["K K K K K K"]),
        ("remastered-teams", 1, "joker joker joker 4", 0, []),
        ("classic", 4, "joker joker joker 4", 150, ["joker joker joker"]),
        ("knee", 1, "7 7 joker 5 5 5", 15, ["5 5 5"]),
    ],
)
def test_hands(preset, number, hand, points, melds):
    rules = parse_rules(preset)
    found = find_opening(rules, number, 0, hand.split())
    assert [" ".join(meld) for meld in found] == melds
    assert check_opening(rules, number, 0, found).points == points


def test_a_book_of_sevens_brings_its_own_bonus_and_may_refuse_wilds():
    rules = parse_rules({"based_on": "knee", "opening_books": "cards_and_bonus"})
    assert check_opening(rules, 1, 0, [["7"] * 7]).points == 5035
    ((meld, remark), _) = check_opening(rules, 1, 0, [["7", "7", "joker"]]).problems
    assert (meld, remark.message) == (0, "Melds of this rank take no wilds.")


def test_the_api_takes_a_hand_of_up_to_60_cards_in_place_of_melds(client):
    def check(**body):
        return client.post("/api/v1/meld-check", json={"rules": "classic", "round": 4} | body)

    short = check(hand=["K", "4", "K", "2"]).json
    assert (short["ok"], short["points"], short["melds"]) == (False, 40, [["K", "K", "2"]])
    assert check(hand=["A"] * 30 + ["2"] * 30).json["points"] == 560
    refused = [check(hand=["A"] * 61), check(hand=["A"], melds=[]), check(), check(hand=["1"])]
    assert [answer.status_code for answer in refused] == [422] * 4
