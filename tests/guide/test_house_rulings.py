"""Rulings under house rules, and in a game."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.guide.answers import make_answer, make_topics
from scorekeeper.guide.context import RulingContext, context_of_game
from scorekeeper.guide.lookup import look_up
from scorekeeper.guide.phrases import points_each
from scorekeeper.guide.rules_card import make_rules_card
from scorekeeper.guide.rulings import RULINGS
from scorekeeper.rules.game import Game, Record, Side
from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.rules.house_rules.switch import switch_rules
from scorekeeper.rules.melds import size_fault
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.scoring import itemise
from tests.helpers.any_rules import any_rules
from tests.helpers.samples import rules_documents

SIDES = (Side("Us"), Side("Them"))
FIGURE = r"(−?\d+(?:,\d{3})*)"


def text(context, ruling):
    return RULINGS[ruling].decide(context).text


def classic(**changes):
    return parse_rules({"based_on": "classic"} | changes)


def number(figure):
    return int(figure.replace(",", "").replace("−", "-"))


def game_after(rules, scores):
    records = {}
    for round_number, pair in enumerate(scores, 1):
        for side, score in enumerate(pair):
            records[round_number, side] = Record(1, {"total": score})
    return Game(rules, SIDES, records)


@pytest.mark.parametrize(
    ("change", "ruling", "words"),
    [
        ({"draw_count": 3}, "draw_count", "Draw 3 cards"),
        ({"draw_count": [2, 3, 4, 5]}, "turn", "draw 3 cards (in round 2)"),
        ({"knee_size": 9}, "knee", "9 cards, played between the hand and the foot. You pick it up when your"),
        ({"knee_size": 9}, "cards_left", "hand, knee or foot"),
        ({"knee_size": 9, "side_size": 1}, "books_to_go_out", "use up your hand, knee and foot"),
        ({"next_packet": "side_book"}, "take_foot", "after your team’s first book"),
        ({"next_packet": "own_book"}, "look_at_foot", "your own first book"),
        ({"deal_by_players": {"4": {"hand_size": 9}}}, "hand_size", "With 4 players, each gets 9 cards"),
        ({"deal_by_players": {"6": {"decks": 7}}}, "decks", "5 decks; 7 from 6 players"),
        ({"wild_blocks_pile": True}, "freeze", "A black three or a wild on top freezes"),
        ({"wild_blocks_pile": True}, "wild_on_top", "cannot be taken"),
        ({"open_to_take_pile": True}, "take_to_open", "until your team has opened"),
        ({"open_to_take_pile": True}, "take_pile", "before your team has opened"),
        ({"take_with_wild": True}, "take_with_wild", "and a wild may take the pile"),
        ({"take_with_wild": True}, "take_pile", "or one and a wild"),
        ({"discards_taken": 1}, "take_count", "only the top card"),
        ({"discards_taken": 1}, "meld_buried", "the cards under it stay there"),
        ({"discard_ban": {"rank": "wild"}}, "discard_wild", "Wilds may not be discarded."),
        ({"discard_ban": {"rank": "6"}}, "discard_choice", "Sixes may not be discarded,"),
        ({"discard_ban": {"rank": "A"}}, "last_card", "may not be an ace"),
        ({"max_meld_size": 9}, "add_to_book", "up to 9 cards"),
        ({"max_meld_size": None, "max_wilds": [1, 1, 2, 2, 3, 3, 4]}, "wild_to_book", "A wild may join"),
        ({"opening_books": "cards_and_bonus"}, "open_with_book", "its cards and its bonus"),
        ({"side_size": 1}, "ask_partner", "without asking"),
        ({"side_size": 3}, "player_count", "teams of 3"),
        ({"dealer": False}, "who_starts", "do not say who goes first"),
        ({"target_score": 9000}, "winning", "9,000 or more, or after 4 rounds"),
        ({"lines": {"went_out": {"points": [100, 200]}}}, "out_bonus", "200 in round 2"),
        ({"lines": {"clean_books": {"to_go_out": [1, 3]}}}, "books_to_go_out", "3 clean books, 2 dirty"),
        ({"lines": {"black_threes_held": {"points": 0}}}, "black_three_value", "cost nothing"),
        ({"lines": {"r": {"label": "Runs", "kind": "book", "points": 900}}}, "runs", "own “Runs”"),
        ({"lines": {"t": {"label": "Book of 3s", "kind": "book", "points": 9}}}, "meld_threes", "own “Book"),
        ({"lines": {"c": {"label": "Concealed", "kind": "bonus", "points": 70}}}, "concealed", "scores 70"),
    ],
)
def test_a_ruling_follows_a_house_rule(change, ruling, words):
    assert words not in text(RulingContext(classic(), round=2), ruling)
    assert words in text(RulingContext(classic(**change), round=2), ruling)


@pytest.mark.parametrize("label", ["Grandma’s book", "Bruno books", "Books of 13", "Three-joker books"])
def test_a_book_of_ones_own_is_not_taken_for_threes_or_runs(label):
    rules = classic(lines={"line_93c1a3f0": {"label": label, "kind": "book", "points": 900}})
    for ruling in ("meld_threes", "runs"):
        assert text(RulingContext(rules), ruling) == text(RulingContext(classic()), ruling)


def test_a_line_kept_at_no_points_is_no_rule():
    game = Game(PRESETS["remastered-teams"].rules, SIDES)
    red_black = PRESETS["red-black"].rules
    switched = switch_rules(game, red_black, ["red_threes_played", "wild_books", "wrong_melds"]).rules
    assert "red_threes_played" in switched.lines
    assert make_topics(RulingContext(switched)) == make_topics(RulingContext(red_black))
    assert make_rules_card(RulingContext(switched)) == make_rules_card(RulingContext(red_black))


@settings(max_examples=40)
@given(any_rules(), st.integers(1, 30), st.booleans())
def test_any_rules_have_every_ruling_and_a_card(rules, round_number, in_game):
    context = RulingContext(
        rules, Game(rules, SIDES) if in_game else None, min(round_number, rules.last_round)
    )
    for answers in make_topics(context).values():
        for answer in answers:
            assert answer.decision.text.endswith(".")
            assert "None" not in answer.decision.text.replace("None is needed", "")
    for sentences in make_rules_card(context).sections.values():
        assert sentences and all(re.fullmatch(r"[A-Z].* .*\.\)?", sentence) for sentence in sentences)


def points_by_the_words(words, count, has_other):
    """What a player would write down after reading them."""
    if not has_other and (instead := re.search(f"but {FIGURE}", words)):
        return count * number(instead[1])
    extras = re.findall(rf"plus {FIGURE} for having (\d+)", words)
    each = number(re.match(FIGURE, words)[1])
    return count * each + sum(number(extra) for extra, reached in extras if count >= int(reached))


@given(rules_documents(), st.integers(1, 7), st.integers(1, 9), st.booleans())
def test_scoring_by_the_words_gives_the_real_score(document, round_number, count, has_other):
    rules = parse_rules(document)
    context = RulingContext(rules, round=min(round_number, rules.last_round))
    for key, line in context.lines.items():
        entry = {key: count} | ({line.without.line: 1} if line.without and has_other else {})
        real = itemise(rules, context.round, entry)[key]
        assert points_by_the_words(points_each(context, key), count, has_other) == real


@given(rules_documents(), st.lists(st.tuples(*[st.integers(-900, 2500)] * 2), max_size=3))
def test_the_minimum_is_this_rounds(document, scores):
    game = game_after(parse_rules(document), scores)
    first_sentence = text(context_of_game(game), "minimum").split(". ")[0]
    if game.finished:
        assert first_sentence.startswith("The minimum to open")
        return
    round_number, *figures = map(number, re.findall(FIGURE, first_sentence))
    minimums = [game.minimum(game.round, side) for side in (0, 1)]
    assert round_number == game.round
    assert figures == minimums if game.rules.minimum_meld_by_score else (figures or [0]) * 2 == minimums


@given(rules_documents(), st.integers(1, 7), st.integers(-500, 4000))
def test_reading_the_ladder_gives_the_real_minimum(document, round_number, total):
    rules = parse_rules(document)
    round_number = min(round_number, rules.last_round)
    ladder = text(RulingContext(rules), "minimum")
    figures = list(map(number, re.findall(FIGURE, ladder)))
    if "your total" in ladder:
        steps = re.findall(f"{FIGURE} from {FIGURE}", ladder)
        read = [figures[0], *(number(minimum) for minimum, start in steps if total >= number(start))][-1]
    else:
        step = figures.pop() if "more each round" in ladder else 0
        read = figures[:round_number][-1] + step * max(0, round_number - len(figures))
    assert read == rules.minimum(round_number, total)


@given(rules_documents(), st.integers(3, 10))
def test_the_wilds_allowed_are_what_the_checker_takes(document, size):
    rules = parse_rules(document)
    size = min(size, rules.max_meld_size or size)
    steps = re.findall(r"(\d)(?: wilds?)? in (\d+)", text(RulingContext(rules), "wild_limit"))
    most = [int(most) for most, start in steps if size >= int(start)][-1]
    assert size_fault(rules, size - most, most) is None
    assert most + 1 == size or size_fault(rules, size - most - 1, most + 1)


def test_a_round_to_come_has_no_figure_when_minimums_go_by_score():
    context = context_of_game(game_after(classic(minimum_meld_by_score=[[0, 50], [2500, 90]]), [(3000, 100)]))
    for question, start in (
        ("how many points to open", "Round 2: you need 90 for Us and 50 for Them."),
        ("points to open in round 1", "Round 1: you need 50 for Us and 50 for Them."),
        (
            "points to open in round 3",
            "The minimum to open goes by your total before the round: 50 below 2,500",
        ),
    ):
        assert look_up(context, question).answers[0].decision.text.startswith(start)


@pytest.mark.parametrize(
    ("scores", "words"),
    [
        ([], "The teams are tied at 0."),
        ([(1670, 3255)], "In the lead: Them, with 3,255. Then Us, 1,585 behind with 1,670."),
        ([(100, -50)] * 4, "Won: Us, with 400. Then Them, 600 behind with −200."),
    ],
)
def test_the_gap_is_this_games(scores, words):
    assert text(context_of_game(game_after(classic(), scores)), "behind") == words


def test_the_deal_is_for_this_games_players():
    rules = PRESETS["red-black"].rules
    context = RulingContext(
        rules, Game(rules, (Side("Us", ("Ann", "Bo", "Cy")), Side("Them", ("Di", "Ed", "Flo")))), 2
    )
    assert "6 decks for 6 players" in text(context, "decks")
    assert "Di deals round 2" in text(context, "dealing")
    assert "Bo, in round 2" in text(context, "who_starts")


@pytest.mark.parametrize(
    ("preset", "change", "ruling"),
    [
        ("red-black", {"lines": {"red_threes_held": {"points": -300}}}, "red_three_value"),
        ("red-black", {"discards_taken": None}, "take_count"),
        ("red-black", {"card_values": {"8": 5}}, "card_value"),
        ("remastered-teams", {"opening_books": "cards"}, "open_with_book"),
        ("remastered-teams", {"max_wilds": [2]}, "wild_limit"),
        ("knee", {"draw_count": 3}, "draw_count"),
    ],
)
def test_our_reading_of_a_sheet_goes_when_a_house_rule_settles_it(preset, change, ruling):
    assert make_answer(RulingContext(parse_rules({"based_on": preset, "rounds": 5})), ruling).interpretation
    assert not make_answer(RulingContext(parse_rules({"based_on": preset} | change)), ruling).interpretation


def test_rules_with_no_lines_promise_no_points():
    context = RulingContext(classic(lines=dict.fromkeys(PRESETS["classic"].rules.lines)))
    whole = " ".join(text(context, ruling) for ruling in RULINGS)
    assert "give no bonus for going out" in whole
    assert not re.search(r"\d each", whole)


@pytest.mark.parametrize(("preset", "legal"), [("pennies", True), ("classic", False)])
def test_pictures_are_judged_by_these_rules(preset, legal):
    rules = parse_rules({"based_on": preset} | ({"max_wilds": [2, 2, 3]} if legal else {}))
    examples = make_answer(RulingContext(rules), "wild_limit").examples
    assert [example.fault is None for example in examples] == [True, False, legal]


@pytest.mark.parametrize(
    ("patch", "sentence"),
    [
        ({}, "A meld may hold 1 wild, or 2 once it has 6 cards."),
        ({"max_wilds": [0, 1, 1, 1, 0]}, "no wilds, or 1 once it has 4 cards, or none once it has 7 cards."),
        ({"based_on": "knee"}, "or 3 once it has 7 cards. Sevens and fives take no wilds."),
    ],
)
def test_the_card_gives_the_limit_on_wilds_in_plain_sentences(patch, sentence):
    card = make_rules_card(RulingContext(parse_rules({"based_on": "classic"} | patch)))
    assert sentence in " ".join(card.sections["Melds and books"])
