"""Judges “is this a legal meld?” and “is this a book?”."""

from dataclasses import replace

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.judge.judgement import (
    NO,
    YES,
    Fan,
    Judgement,
    Reason,
    by_ruling,
    explain_fault,
    explain_legal,
    for_checker,
    meld_rulings,
)
from scorekeeper.guide.judge.reading.cards import RED_THREE, THREES, Unreadable
from scorekeeper.guide.judge.reading.melds import exact_meld, fitting_melds, group_by_rank, one_lay_down
from scorekeeper.guide.judge.reading.sentence import KINDS, NOUNS, Sentence
from scorekeeper.guide.judge.reading.vocabulary import Cue
from scorekeeper.rules.melds import check_meld, count_wilds, rank_of
from scorekeeper.rules.ruleset import BOOK_SIZE, SMALLEST_MELD


def judge_meld(context: RulingContext, sentence: Sentence) -> Judgement:
    sentence.allow_only(Cue.LAY, Cue.START, Cue.ENOUGH, Cue.IN_HAND, Cue.INSIDE, Cue.FINISHED, *NOUNS, *KINDS)
    one_lay_down(sentence)
    is_book = sentence.has(Cue.BOOK, Cue.FINISHED) or (sentence.has(Cue.PILE) and sentence.has(*KINDS))
    is_book = is_book and not sentence.has(Cue.START)
    question = "Is this a book?" if is_book else "Is this a legal meld?"
    cards = exact_meld(sentence.terms)
    if not cards:
        return _judge_loosely(context, sentence, is_book)
    if not _is_asked(sentence, cards):
        raise Unreadable

    melds = group_by_rank(cards)
    if is_book or min(map(len, melds)) < SMALLEST_MELD:
        melds = [cards]
    elif len(melds) > 1:
        question = "Are these legal melds?"
        if sentence.has(Cue.INSIDE, Cue.IS) or not sentence.has(Cue.AND, Cue.COMMA):
            raise Unreadable  # they may be meant as one
    reasons = [_explain(context, sentence, meld, is_book) for meld in melds]
    reason = min(reasons, key=lambda reason: reason.verdict == YES)
    if len(melds) > 1 and reason.verdict == YES:
        reason = Reason(YES, "meld", "Each of them is a legal meld.")
    if reason.verdict == YES and sentence.opened is None and sentence.has(Cue.LAY):
        reason = replace(reason, proviso="To open, your melds must also reach the minimum.")
    consulted = meld_rulings(for_checker(context.rules, cards))
    return Judgement(question, reason, [Fan("", meld) for meld in melds], consulted, melds)


def _is_asked(sentence: Sentence, cards: list[str]) -> bool:
    """Whether it asks about a meld. “Can I play a king?” and “Can I lay two red threes?” do not."""
    if sentence.has(Cue.INSIDE) and len(cards) < BOOK_SIZE and len(set(cards)) == 1:
        return False  # “can I have two kings in a book?”
    if sentence.has(Cue.MELD, Cue.BOOK, Cue.PILE):
        return len(cards) > 1 or (cards[0] in THREES and sentence.has(Cue.MAY))
    if RED_THREE in cards or not sentence.has(Cue.MAY):
        return False
    return len(cards) >= SMALLEST_MELD or (len(cards) == 2 and sentence.has(Cue.LAY))


def _explain(context: RulingContext, sentence: Sentence, named: list[str], is_book: bool) -> Reason:
    rules = context.rules
    cards = for_checker(rules, named)
    if fault := check_meld(rules, cards, opened=sentence.opened is not False):
        return explain_fault(context, cards, fault)
    if is_book and len(cards) < BOOK_SIZE:
        return Reason(
            NO, "book", f"That is a legal meld of {len(cards)} cards, but a book takes {BOOK_SIZE}."
        )
    if sentence.has(*KINDS):
        if sentence.has(Cue.CLEAN) == sentence.has(Cue.DIRTY) or not rank_of(cards):
            raise Unreadable
        if sentence.has(Cue.DIRTY) and not count_wilds(cards):
            raise Unreadable  # “seven dirty kings” may count the wilds
        if sentence.has(Cue.CLEAN) and count_wilds(cards):
            return Reason(NO, "book", "That has a wild in it, so it is dirty and not clean.")
    if sentence.opened is None and check_meld(rules, cards):
        text = f"It depends on whether {context.you_have} opened. Only then may you meld wilds alone."
        return Reason("", "wild_meld", text)
    return explain_legal(context, cards)


def _judge_loosely(context: RulingContext, sentence: Sentence, is_book: bool) -> Judgement:
    """Judges “can we make a book of sevens with a joker?”, by whether any such meld is legal."""
    rules = context.rules
    if not sentence.has(Cue.MAY) or not sentence.has(*NOUNS):
        raise Unreadable
    melds = fitting_melds(sentence.terms, [BOOK_SIZE] if is_book else range(SMALLEST_MELD, BOOK_SIZE + 1))
    has_rank = any(mention.is_card and not mention.is_wild for mention in sentence.mentions)
    if not melds or not (
        has_rank or is_book or sentence.has(Cue.INSIDE) or sentence.mentions[0].count is None
    ):
        raise Unreadable
    legal = [meld for meld in melds if not check_meld(rules, for_checker(rules, meld), opened=True)]
    example = legal[0] if legal else melds[-1]
    cards = for_checker(rules, example)
    reason = _explain(context, sentence, example, is_book)
    if reason.ruling in ("meld_threes", "wild_meld"):
        reason = by_ruling(context, reason.verdict, reason.ruling)
    elif legal and len(legal[0]) > len(melds[0]):
        text = f"It depends on the size of the meld, which must have {len(example)} cards or more."
        reason = Reason("", "wild_limit", text)
    question = "Can we make a book like this?" if is_book else "Can we make a meld like this?"
    return Judgement(question, reason, [Fan("For example", example)], meld_rulings(cards))
