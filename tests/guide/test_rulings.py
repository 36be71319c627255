"""What each ruling says under each preset, as the rule sheets have it."""

import re

import pytest

from scorekeeper.guide.answers import make_answer
from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.rulings import RULINGS
from scorekeeper.rules.presets import PRESETS

NAMES = {"remastered-teams": "teams", "remastered-singles": "singles", "red-black": "red"}
SILENT = "^These rules do not say .* add a table note.$"
ALONE = "^Everyone plays alone"

# A pattern for every preset, or one for each by name, with "*" for the others. Round 2 is being played.
SAYS = {
    "aim": {"knee": "hand, then your knee, then your foot", "pennies": "20,000", "*": "of seven.*4 rounds"},
    "canasta": "close relative of Canasta",
    "player_count": {
        "teams": "4 to 8 players",
        "singles": "2 to 8 players, each alone",
        "red": "two pairs, two teams of three, or everyone alone",
        "classic": "2 to 6",
        "knee": "two pairs",
        "pennies": "two teams of three",
    },
    "seating": {
        "singles": ALONE,
        "red": SILENT,
        "classic knee": "sit across",
        "*": "not sit next to each other",
    },
    "table_talk": {"teams": "may not discuss.*picking up your foot", "singles": ALONE, "*": SILENT},
    "player_leaves": SILENT,
    "decks": {
        "teams singles": "one deck per player, plus 1",
        "red": r"one deck per player\.",
        "classic": "5 decks",
        "knee": "6 decks",
        "pennies": "4 decks",
    },
    "hand_size": {
        "classic": "13 cards in the hand and 13 cards in the foot",
        "knee": "15 cards in the hand, 13 cards in the knee and 11 cards in the foot",
        "pennies": "13 cards in the hand and 11 cards in the foot",
        "*": "11 cards in the hand and 11 cards in the foot",
    },
    "dealing": {
        "teams singles": "no dealer.*pass the second left",
        "red": "Either two partners deal.*or all take",
        "*": "to the left.*One partner deals the hands",
    },
    "who_starts": {"teams singles": "highest card.*to the left", "*": "left of the dealer.*to the left"},
    "first_discard": {"teams singles": "three cards.*shuffle it back", "red": SILENT, "*": "top card.*bury"},
    "misdeal": SILENT,
    "perfect_deal": {
        "teams singles": "22 cards.*scores 100",
        "red": "22 cards.*300.*not when",
        "*": "no bonus",
    },
    "turn": "draw 2 cards.*melds.*discard one",
    "draw_count": "^Draw 2 cards",
    "must_discard": {"teams": "except the one", "singles red": "may go out without", "*": "even the one"},
    "draw_and_take": "never both",
    "discard_wild": {
        "teams singles": "may discard a wild.*no black three",
        "pennies": "may discard a wild.*cannot be taken",
        "*": r"may discard a wild, at no cost\.$",
    },
    "discard_choice": {
        "teams singles": "^Black threes must be discarded before any other",
        "red": "^You may discard any card",
        "pennies": "^Sevens may not be discarded until every team has a book",
        "*": "^A red three is laid down instead. Otherwise you may discard any card",
    },
    "must_meld": {"red": "may hold cards back", "*": "may hold any card but a red three back"},
    "out_of_turn": SILENT,
    "take_back": SILENT,
    "drew_wrong": SILENT,
    "exposed_card": SILENT,
    "take_pile": {
        "teams singles": "two natural cards.*meld all three.*already melded",
        "red pennies": r"two natural cards.*a three or a wild on top\.",
        "*": r"two natural cards.*a three on top\.",
    },
    "take_count": {
        "teams singles": "top 3",
        "red": "top 5.*fewer, take them all",
        "classic": "top 7.*fewer, take them all",
        "*": "whole discard pile",
    },
    "take_with_wild": "wild cannot stand in",
    "take_onto_meld": {"teams singles": "^You cannot take", "*": "^You may take.*still need the pair"},
    "take_to_open": "may take the pile to open.*under the top one do not count",
    "meld_buried": "may meld them in the same turn.*do not count toward the minimum",
    "freeze": {"pennies": "black three or a wild on top", "*": "^A black three on top.*next player only"},
    "wild_on_top": {
        "teams": "two more like it.*once your team has opened",
        "classic knee": r"two more like it, for a meld of wilds\.",
        "*": "cannot be taken",
    },
    "look_through": SILENT,
    "take_wrongly": SILENT,
    "meld": "three or more cards of one rank",
    "runs": "run is not a meld.*Suits and colors do not matter",
    "meld_threes": "never melded",
    "second_meld": "may not have two unfinished.*start that rank again",
    "partner_melds": {"singles": ALONE, "*": "any partner may add"},
    "opponent_melds": "never on an opponent",
    "both_sides_meld": {"singles": "^Each player.*may meld a rank", "*": "^Each team.*may meld a rank"},
    "move_cards": SILENT,
    "which_wilds": "^Twos and jokers are wild",
    "wild_limit": {
        "teams singles": "1 wild in 3 or 4 cards; 2 wilds in 5 or 6; 3 wilds in 7 or more.*outnumber",
        "red": "1 wild in 3 to 5 cards; 2 wilds in 6 or more.*twice as many naturals",
        "classic": "1 wild in 3 to 5 cards; 2 wilds in 6 or 7.*twice as many naturals",
        "knee": "2 wilds in 5 or 6; 3 wilds in 7.*sevens and fives take no wilds",
        "pennies": "3 wilds in 5 to 7.*at least two naturals",
    },
    "wild_to_clean": {"red classic": "may add a wild.*dirty.*2 wilds", "*": "may add a wild.*dirty.*3 wilds"},
    "wild_to_book": "^A wild may not be added to a finished book",
    "wild_meld": {
        "teams": "once your team has opened.*1,500",
        "classic": r"and jokers\. .*1,500",
        "knee": "2,500",
        "pennies": "1,000",
        "*": "no melds or books of only wilds",
    },
    "open_with_wilds": {
        "teams singles red": "^A meld of only wilds cannot open.*joker 50, a two 20",
        "*": "joker 50, a two 20.*only wilds may open",
    },
    "book": {"singles red": r"seven cards.*dirty \(black, mixed\)\.", "*": "seven cards.*a wild book"},
    "book_value": {
        "teams": "Clean.*700.*Dirty.*300.*Wild.*1,500",
        "singles": r"Clean.*700.*Dirty.*300 each\.",
        "red": r"Red piles.*500.*Black piles.*300 each\.",
        "classic": "Clean.*500.*Dirty.*300.*Wild.*1,500",
        "knee": "Clean.*500.*Dirty.*300.*Wild.*2,500.*sevens: 5,000.*fives: 3,000",
        "pennies": "Clean.*500.*Dirty.*300.*Wild.*1,000.*sevens: 1,500",
    },
    "add_to_book": {"teams singles red": "may add natural cards", "*": "nothing may be added"},
    "book_cards": "on top of the book’s bonus",
    "own_books": {
        "knee": "sevens: 5,000.*fives: 3,000.*Sevens take no wilds",
        "pennies": "sevens: 1,500.*Sevens may hold wilds",
        "*": "no special books",
    },
    "minimum": {
        "knee": "50 below 15,000; 90 from 15,000; 120 from 30,000; 150 from 50,000",
        "pennies": "50 below 500; 90 from 500; 120 from 1,000; 150 from 1,500",
        "*": "^Round 2: you need 90 to open.$",
    },
    "open_several": "may add several melds together",
    "open_partner": {"singles": ALONE, "*": "only once a round.*no minimum"},
    "open_with_book": {"teams singles": "adds nothing.*Lay six", "*": "cards.*count.*bonus does not"},
    "open_red_threes": "never count",
    "open_short": {"teams singles": "take the cards back.*−500", "*": "take the cards back.*no penalty"},
    "red_three": {"red": "cannot be laid down.*discard it", "*": "down at once.*replace it"},
    "red_three_value": {
        "red": "^Red threes left.*−500 each",
        "knee": r"100 each.*7 \(1,000 in all\).*left.*−500",
        "pennies": r"100 each.*8 \(1,000 in all\), but −100 each.*sevens.*left.*−100",
        "*": r"score 100 each\. Those left.*−100",
    },
    "red_three_unopened": {"red": "−500", "pennies": "−100 each.*sevens", "*": "100 each.*even if"},
    "black_three": {"teams singles": "discard it, before any other card", "*": r"discard it\."},
    "black_three_value": {"teams singles knee": "−100 each", "*": "−5 each"},
    "foot": {"classic": "second stack, of 13", "knee": "third stack, of 11", "*": "second stack, of 11"},
    "take_foot": {
        "knee": "hand and knee are gone",
        "pennies": "your own first book, and it joins",
        "*": "hand is gone.*melded the last card.*at once.*discarded it.*next turn",
    },
    "look_at_foot": "may not look",
    "foot_early": SILENT,
    "knee": {"knee": "13 cards.*team’s first book", "*": "only a hand and a foot"},
    "books_to_go_out": {
        "teams": "2 clean books and 3 dirty books. Every partner",
        "singles": "1 clean book and 1 dirty book. You must",
        "red": "2 red piles and 2 black piles",
        "classic": "2 clean books, 2 dirty books and 1 wild book",
        "knee": "1 clean book, 1 dirty book, 1 wild book, 1 book of sevens and 1 book of fives",
        "pennies": "1 clean book, 1 dirty book, 1 wild book and 1 book of sevens.*never discard a seven",
    },
    "last_card": {
        "teams": "must be played, not discarded",
        "singles red": "may be played or discarded",
        "pennies": "must be discarded.*not be a seven",
        "*": "must be discarded, not played.$",
    },
    "ask_partner": {
        "teams": "must ask.*only once",
        "singles": ALONE,
        "red": "is no.$",
        "*": "keep two cards",
    },
    "partner_in_foot": {"singles": ALONE, "*": "cannot go out until every partner"},
    "out_bonus": {"knee": "bonus of 200", "*": "bonus of 100"},
    "after_out": "Nobody gets another turn",
    "out_wrongly": "cannot go out without.*keep at least one card",
    "book_substitute": "must be of its own kind",
    "out_without_asking": {"singles": ALONE, "*": SILENT},
    "out_from_foot": {"singles": "may go out.*your books", "*": "may go out.*every partner"},
    "concealed": SILENT,
    "stock": "the round ends.*no bonus for going out",
    "last_draw_three": {"red": "never replaced.*Finish your turn", "*": SILENT},
    "card_value": "Joker: 50; A, 2: 20; 8 to K: 10; 4 to 7: 5",
    "scoring": "^Add your books.*subtract penalties",
    "bonuses": {
        "teams singles": "Went out: 100; Red threes played: 100 each; Perfect deals: 100 each.$",
        "red": "Went out: 100; Perfect deals: 300 each.$",
        "knee": "Went out: 200; Red threes played: 100",
        "*": "Went out: 100; Red threes played: 100",
    },
    "cards_left": {"singles": "counts against.*value.$", "*": "counts against.*partner of whoever went out"},
    "open_melds": "count for you.*no book bonus",
    "minus_score": "can go below zero",
    "penalties": {
        "teams singles": "Red.*−100.*Black.*−100.*Wrong melds: −500",
        "red": r"Red.*−500.*Black.*−5 each\.",
        "knee": r"Red.*−500.*Black.*−100 each\.",
        "*": r"Red.*−100.*Black.*−5 each\.",
    },
    "winning": {"pennies": "20,000 or more", "*": "highest total after 4 rounds"},
    "tie": "share the win",
    "behind": "highest running total",
    "layout": {
        "teams singles": "low to high.*sideways",
        "red": "red card on top if clean and a black card if dirty",
        "*": "a joker if wild.*one partner keeps the books",
    },
    "variants": "no official rules",
}


def expected(ruling, preset):
    patterns = SAYS[ruling]
    if isinstance(patterns, str):
        return patterns
    for names, pattern in patterns.items():
        if NAMES.get(preset, preset) in names.split():
            return pattern
    return patterns["*"]


def test_every_ruling_is_listed_here_in_order():
    assert list(SAYS) == list(RULINGS)


@pytest.mark.parametrize("ruling", RULINGS)
def test_what_a_ruling_says_under_each_preset(ruling):
    for name, preset in PRESETS.items():
        text = RULINGS[ruling].decide(RulingContext(preset.rules, round=2)).text
        assert re.search(expected(ruling, name), text), (name, text)
        assert text.endswith(".") and text.count(". ") <= 1, "one sentence or two"
        assert not re.match(r"(Yes|No)[.,]", text), "it must stand alone"


@pytest.mark.parametrize("ruling", ["stock", "second_meld", "take_to_open", "meld_buried"])
def test_classic_states_what_the_others_borrow_from_it(ruling):
    assert make_answer(RulingContext(PRESETS["classic"].rules), ruling).interpretation == ""
    for borrower in ("remastered-teams", "knee", "pennies"):
        assert "as Classic does" in make_answer(RulingContext(PRESETS[borrower].rules), ruling).interpretation


@pytest.mark.parametrize(
    ("ruling", "preset", "words"),
    [
        ("take_wrongly", "classic", "must hold two natural cards"),
        ("foot_early", "classic", "only when your hand is gone"),
        ("foot_early", "pennies", "only after you finish your own first book"),
        ("last_draw_three", "classic", "laid down at once"),
    ],
)
def test_a_silent_ruling_adds_what_the_rules_do_say(ruling, preset, words):
    decision = RULINGS[ruling].decide(RulingContext(PRESETS[preset].rules))
    assert decision.silent
    assert words in decision.more[0]
