"""Answers “what is this worth?”."""

from dataclasses import replace

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.judge.judgement import Fan, Judgement, Reason, for_checker, legal_melds
from scorekeeper.guide.judge.meld_reasons import explain_fault, explain_legal, meld_rulings
from scorekeeper.guide.judge.reading.cards import BLACK_THREE, NATURAL, RED_THREE, THREES, WILD, Unreadable
from scorekeeper.guide.judge.reading.melds import (
    check_laid_together,
    counted_cards,
    exact_meld,
    fitting_melds,
    group_by_rank,
)
from scorekeeper.guide.judge.reading.phrase import KINDS, NOUNS
from scorekeeper.guide.judge.reading.sentence import Sentence
from scorekeeper.guide.judge.reading.vocabulary import Cue
from scorekeeper.guide.phrases import books_known_by_label, varies_by_round
from scorekeeper.rules.melds import THREE, book_line, card_points, check_meld, count_wilds, rank_of
from scorekeeper.rules.ruleset import BOOK_SIZE, SMALLEST_MELD, WILDS, nth
from scorekeeper.rules.scoring import score
from scorekeeper.text.numbers import format_number


def judge_worth(context: RulingContext, sentence: Sentence) -> Judgement:
    held = (Cue.LEFT, Cue.IN_HAND)
    sentence.allow_only(Cue.WORTH, Cue.POINTS, Cue.DOWN, Cue.FINISHED, *held, *NOUNS, *KINDS)
    sentence.refuse("each", "left on")
    cards = _read_cards(context, sentence)
    # The rulings on card values and on threes say it all for one card, and for threes.
    if sentence.has(Cue.MAY) or len(cards) < 2 or NATURAL in cards or set(cards) <= set(THREES):
        raise Unreadable
    if sentence.has(*held):
        return _describe_held(context, cards)
    if not set(THREES).isdisjoint(cards):
        raise Unreadable
    if len(cards) < SMALLEST_MELD and not sentence.has(Cue.WORTH, Cue.POINTS):
        raise Unreadable  # “a pair of kings” may be about the pile
    melds = group_by_rank(cards)
    if len(cards) >= BOOK_SIZE and len(melds) == 1:
        reason = _explain_book(context, cards)
    elif not sentence.has(Cue.WORTH, Cue.POINTS) and len(melds) == 1:
        return _describe_meld(context, cards)
    elif max(map(len, melds)) < BOOK_SIZE:
        reason = Reason("", "card_value", f"Those cards are worth {_points(context, cards)}.")
    else:
        raise Unreadable
    fans = [Fan("", meld) for meld in melds]
    return Judgement("What is this worth?", reason, fans, ["card_value"], melds)


def _describe_held(context: RulingContext, named: list[str]) -> Judgement:
    """Counts cards that are left in a hand, where threes have lines of their own."""
    if THREE in named or WILD in named:
        raise Unreadable
    entry = {"held_points": card_points(context.rules, [card for card in named if card not in THREES])}
    for three, key in ((RED_THREE, "red_threes_held"), (BLACK_THREE, "black_threes_held")):
        line = context.lines.get(key)
        if line and three in named:
            if line.without or (not context.round and varies_by_round(context.rules, line.points)):
                raise Unreadable
            entry[key] = named.count(three)
    points = format_number(-score(context.rules, context.round or 1, entry))
    reason = Reason("", "cards_left", f"Left in a hand, those count {points} against you.")
    return Judgement("What is this worth?", reason, [Fan("", named)], ["card_value"])


def _describe_meld(context: RulingContext, named: list[str]) -> Judgement:
    """Answers cards that come with no question. Nothing was asked, so there is no Yes or No."""
    cards = for_checker(context.rules, named)
    worth = f"The cards are worth {_points(context, named)}."
    reason = replace(explain_legal(context, cards), verdict="", detail=worth)
    if fault := check_meld(context.rules, cards, opened=True):
        refusal = explain_fault(context, cards, fault)
        reason = Reason("", refusal.ruling, f"That is not a meld. {refusal.text}", worth)
    return Judgement("What do these cards make?", reason, [Fan("", named)], meld_rulings(cards), [named])


def _read_cards(context: RulingContext, sentence: Sentence) -> list[str]:
    rules = context.rules
    check_laid_together(sentence, Cue.HOLD)
    is_book = sentence.has(Cue.BOOK, Cue.PILE)
    exact = exact_meld(sentence)
    if exact or not is_book:
        cards = exact or counted_cards(sentence.mentions)
        if sentence.has(Cue.DIRTY) and not count_wilds(for_checker(rules, cards)):
            raise Unreadable
        if is_book and len(cards) < BOOK_SIZE:
            raise Unreadable
        return cards
    legal = legal_melds(rules, fitting_melds(sentence, [BOOK_SIZE]))
    if len(legal) != 1:
        raise Unreadable
    return legal[0]


def _points(context: RulingContext, cards: list[str], bonus: int = 0) -> str:
    """Words the points, as a range if the question does not say which wilds."""
    totals = {bonus + card_points(context.rules, for_checker(context.rules, cards, wild)) for wild in WILDS}
    return " to ".join(map(format_number, sorted(totals)))


def _explain_book(context: RulingContext, named: list[str]) -> Reason:
    rules = context.rules
    cards = for_checker(rules, named)
    if fault := check_meld(rules, cards, opened=True):
        reason = explain_fault(context, cards, fault)
        return Reason("", reason.ruling, f"That is not a book. {reason.text}")
    if books_known_by_label(context):
        raise Unreadable  # it may be one of those
    key = book_line(rules, rank_of(cards), count_wilds(cards))
    if key not in context.lines:
        return Reason("", "book_value", f"The cards are worth {_points(context, named)}, with no bonus.")
    line = context.lines[key]
    if line.without or (not context.round and varies_by_round(rules, line.points)):
        raise Unreadable
    bonus = nth(line.points, context.round or 1)
    parts = f"{format_number(bonus)} for the book, and {_points(context, named)} for its cards"
    text = f"That is worth {_points(context, named, bonus)}: {parts}."
    return Reason("", "own_books" if line.rank else "book_value", text)
