import pytest
from hypothesis import given

from scorekeeper.rules.house_rules.differences import Difference, differences, differences_from_preset
from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.rules.ruleset import Deal, DiscardBan, Rules
from tests.helpers.any_rules import any_rules

WORDED = [
    ({"rounds": 5}, "Length of the game", "4 rounds", "5 rounds"),
    ({"rounds": None, "target_score": 10000}, "Length of the game", "4 rounds", "To 10,000 points"),
    (
        {"minimum_meld": 60, "minimum_meld_step": 30},
        "Minimum to open",
        "50 / 90 / 120 / 150 by round",
        "60 / 90 / 120 / 150 by round",
    ),
    (
        {"minimum_meld_by_score": [[0, 50], [2500, 90]]},
        "Minimum to open",
        "50 / 90 / 120 / 150 by round",
        "By score: 50; 90 from 2,500",
    ),
    ({"card_values": {"8": 5, "9": 5}}, "Value of 8, 9", "10", "5"),
    ({"lines": {"perfect_deals": None}}, "Perfect deals", "300", "Not scored"),
    ({"lines": {"went_out": {"points": [100, 1500]}}}, "Went out", "100", "100 / 1,500 by round"),
    ({"lines": {"went_out": {"label": "Out"}}}, "Went out", "100", "100, called “Out”"),
    (
        {"lines": {"clean_books": {"extra_at": {"7": 300}, "without": {"line": "went_out", "points": -5}}}},
        "Red piles",
        "500",
        "500, plus 300 for having 7; −5 each without “Went out”",
    ),
    (
        {"lines": {"clean_books": {"to_go_out": [1, 2]}}},
        "Books to go out",
        "2 red, 2 black",
        "Round 1: 1 red, 2 black. Round 2: 2 red, 2 black.",
    ),
    ({"extra_decks": -1}, "Decks", "One per player", "One per player, minus 1"),
    ({"discards_taken": None}, "Cards taken from the discard pile", "5", "The whole pile"),
    ({"dealer": False}, "Dealer", "There is a dealer", "There is no dealer"),
]


@pytest.mark.parametrize(("patch", "label", "before", "after"), WORDED)
def test_a_difference_is_put_in_words(patch, label, before, after):
    rules = parse_rules({"based_on": "red-black", "name": "Ours"} | patch)
    assert differences_from_preset(rules) == [Difference(label, before, after)]


def test_a_value_spelt_out_for_each_round_is_no_difference():
    assert (
        differences_from_preset(
            parse_rules({"based_on": "classic", "lines": {"went_out": {"points": [100] * 4}}})
        )
        == []
    )


def test_values_are_shown_for_the_rounds_that_are_played():
    assert (
        differences_from_preset(parse_rules({"based_on": "classic", "minimum_meld": [50, 90, 120, 150, 190]}))
        == []
    )
    rising = {"rounds": None, "target_score": 9000, "minimum_meld": 60, "minimum_meld_step": 30}
    assert (
        differences_from_preset(parse_rules({"based_on": "classic"} | rising))[1].after
        == "60, then 30 more each round"
    )
    assert differences_from_preset(parse_rules({"based_on": "classic", "rounds": 1})) == [
        Difference("Length of the game", "4 rounds", "1 round"),
        Difference("Minimum to open", "50 / 90 / 120 / 150 by round", "50"),
    ]


OTHER_VALUES = {
    "based_on": "classic",
    "name": "Ours",
    "rounds": 5,
    "target_score": 9000,
    "minimum_meld": (10,),
    "minimum_meld_step": 30,
    "minimum_meld_by_score": ((0, 50),),
    "card_values": parse_rules("red-black").card_values | {"joker": 100},
    "lines": {},
    "max_wilds": (0,),
    "max_meld_size": 9,
    "wild_melds": "always",
    "opening_books": "nothing",
    "side_size": 3,
    "hand_size": 15,
    "foot_size": 15,
    "decks": 6,
    "extra_decks": 2,
    "knee_size": 13,
    "deal_by_players": {6: Deal(hand_size=9)},
    "next_packet": "own_book",
    "draw_count": (2, 3),
    "take_with_wild": True,
    "open_to_take_pile": True,
    "wild_blocks_pile": True,
    "discard_ban": DiscardBan(rank="7"),
    "dealer": False,
    "discards_taken": 1,
    "last_card": "played",
    "notes": "No table talk.",
}


@pytest.mark.parametrize("key", Rules.model_fields)
def test_no_rule_changes_unseen(key):
    rules = parse_rules({"based_on": "red-black", "rounds": 6})
    assert differences(rules, rules.model_copy(update={key: OTHER_VALUES[key]}))


@given(any_rules())
def test_any_rules_can_be_worded_and_equal_themselves(rules):
    assert differences(rules, rules) == []
