import pytest

from scorekeeper.rules.game import Game, Side
from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.rules.house_rules.listing import find_rules_key, unique_labels
from scorekeeper.rules.house_rules.options import decks_in_words, packet_in_words
from scorekeeper.rules.house_rules.switch import rules_for_next_game, switch_rules

FIRST_FOUR = ("remastered-teams", "remastered-singles", "red-black", "classic")
LATER_KEYS = {
    "knee_size",
    "deal_by_players",
    "next_packet",
    "draw_count",
    "take_with_wild",
    "open_to_take_pile",
    "wild_blocks_pile",
    "discard_ban",
}


def classic(**patch):
    return parse_rules({"based_on": "classic"} | patch)


@pytest.mark.parametrize("preset", FIRST_FOUR)
def test_a_file_without_the_later_keys_means_what_stored_rules_without_them_do(preset):
    stored = parse_rules({"based_on": preset}).model_dump(exclude_defaults=True)
    assert not LATER_KEYS & stored.keys()
    assert not any({"rank", "takes_wilds"} & line.keys() for line in stored["lines"].values())


@pytest.mark.parametrize(
    ("preset", "players", "decks", "packets"),
    [
        ("remastered-teams", 6, 7, {"hand": 11, "foot": 11}),
        ("red-black", 4, 4, {"hand": 11, "foot": 11}),
        ("classic", 4, 5, {"hand": 13, "foot": 13}),
        ("knee", 4, 6, {"hand": 15, "knee": 13, "foot": 11}),
        ("pennies", 6, 4, {"hand": 13, "foot": 11}),
    ],
)
def test_the_deal(preset, players, decks, packets):
    rules = parse_rules(preset)
    assert (rules.decks_for(players), rules.packets_for(players)) == (decks, packets)


@pytest.mark.parametrize("preset", ["classic", "red-black"])
def test_a_meld_needs_twice_as_many_naturals_as_wilds(preset):
    assert [parse_rules(preset).wilds_allowed(size) for size in range(3, 8)] == [1, 1, 1, 2, 2]


def test_the_deal_can_go_by_the_players():
    rules = classic(deal_by_players={"8": {"decks": 8}, "5": {"decks": 6, "hand_size": 11}})
    deals = [(rules.decks_for(players), rules.packets_for(players)["hand"]) for players in (4, 5, 7, 9)]
    assert deals == [(5, 13), (6, 11), (6, 11), (8, 11)]
    assert decks_in_words(rules) == "5; 6 from 5 players; 8 from 8 players"
    assert packet_in_words(rules, "hand") == "13; 11 from 5 players"


def test_cards_drawn_go_by_round():
    assert [classic(draw_count=[2, 3]).cards_drawn(number) for number in (1, 2, 4)] == [2, 3, 3]
    assert classic().cards_drawn(4) == 2


@pytest.mark.parametrize(
    ("preset", "starts"), [("knee", (15_000, 30_000, 50_000)), ("pennies", (500, 1000, 1500))]
)
def test_minimums_by_running_total(preset, starts):
    rules = parse_rules(preset)
    assert [rules.minimum(4, start - 1) for start in starts] == [50, 90, 120]
    assert [rules.minimum(1, start) for start in starts] == [90, 120, 150]


def test_minimums_by_round_replace_a_presets_by_score():
    assert parse_rules({"based_on": "knee", "minimum_meld": [60, 100]}).minimum(2) == 100


def test_a_line_kept_for_its_counts_is_no_live_rule():
    game = Game(classic(), (Side("Us"), Side("Them")))
    red_black = parse_rules("red-black")
    switched = switch_rules(game, red_black, {"red_threes_played", "wild_books"}).rules
    assert switched.lines.keys() - switched.live_lines.keys() == {"red_threes_played", "wild_books"}
    assert rules_for_next_game(switched) == red_black
    assert find_rules_key(switched, {"classic": classic(), "red-black": red_black}) == "red-black"
    assert find_rules_key(switched, {"classic": classic()}) is None


def test_a_line_worth_nothing_is_live_if_anything_hangs_on_it():
    condition = {"without": {"line": "went_out", "points": 50}}
    rules = classic(
        lines={"clean_books": {"points": 0}, "went_out": {"points": 0}, "red_threes_played": condition}
    )
    assert rules.live_lines == rules.lines


def test_rules_of_one_name_are_told_apart():
    offered = {
        "a": classic(name="Tuesday", rounds=5),
        "b": classic(name="Tuesday"),
        "c": classic(name="tuesday", decks=6),
        "d": classic(name="Friday"),
        "e": classic(name="Friday"),
        "f": classic(decks=7),
        "classic": classic(),
    }
    assert unique_labels(offered) == {
        "a": "Tuesday (Length of the game: 5 rounds)",
        "b": "Tuesday (Length of the game: 4 rounds; Decks: 5)",
        "c": "tuesday (Length of the game: 4 rounds; Decks: 6)",
        "d": "Friday",
        "e": "Friday (copy 2)",
        "f": "Classic (Decks: 7)",
        "classic": "Classic",
    }
