import pytest

from scorekeeper.rules.checks import round_warnings
from scorekeeper.rules.game import Game, Record, Side
from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.rules.melds import check_opening
from scorekeeper.rules.scoring import score
from scorekeeper.text.numbers import parse_number
from tests.helpers.samples import cases

SIDES = (Side("Us"), Side("Them"))


def warnings(rules, *entries, sides=SIDES):
    game = Game(
        parse_rules(rules), sides, {(1, side): Record(1, entry) for side, entry in enumerate(entries)}
    )
    return [warning.field for warning in round_warnings(game, 1, range(len(entries)))]


@pytest.mark.parametrize("case", cases("rounds"), ids=lambda case: case["name"])
def test_round(case):
    assert score(parse_rules(case["rules"]), 1, case["entry"]) == case["score"]
    assert bool(warnings(case["rules"], case["entry"])) == case["warns"]


@pytest.mark.parametrize("case", cases("melds"), ids=lambda case: case["name"])
def test_opening(case):
    verdict = check_opening(parse_rules(case["rules"]), case["round"], 0, case["melds"])
    assert (verdict.ok, verdict.points) == (case["ok"], case["points"])


def test_a_book_bonus_can_count_toward_opening():
    rules = parse_rules({"based_on": "classic", "opening_books": "cards_and_bonus"})
    assert check_opening(rules, 1, 0, [["4"] * 6 + ["2"]]).points == 350


def test_threes_are_counted_across_the_table():
    assert warnings("classic", {"red_threes_played": 6}, {"red_threes_held": 4}) == []
    assert warnings("classic", {"red_threes_played": 6}, {"red_threes_held": 5}) == ["red_threes_played"]


def test_warnings_follow_the_number_of_players():
    out = {"clean_books": 2, "dirty_books": 2, "went_out": 1, "melded_points": 400, "held_points": 5}
    alone = (Side("Ann", ("Ann",)), Side("Bo", ("Bo",)))
    assert warnings("red-black", out | {"perfect_deals": 2}) == []
    assert warnings("red-black", out | {"perfect_deals": 2}, sides=alone) == ["perfect_deals", "held_points"]


def test_card_points_follow_the_card_values():
    no_fives = {"based_on": "classic", "card_values": dict.fromkeys("4567", 15)}
    assert warnings(no_fives, {"held_points": 5}) == ["held_points"]
    assert warnings(no_fives, {"held_points": 25}) == []


@pytest.mark.parametrize(
    ("text", "value"),
    [("685", 685), ("1,250", 1250), (" 120 + 85+60 ", 265), ("−50", -50), ("100-5", 95), ("007", 7)]
    + [
        (bad, None)
        for bad in ("", "12,50", "1.250", "1 250", "5+", "--5", "1e3", "٣", "9" * 30, "0,250", "5\n")
    ],
)
def test_typed_numbers(text, value):
    assert parse_number(text) == value
