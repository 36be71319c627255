"""Judges “is this a legal meld?” and “is this a book?”."""

from collections import Counter
from dataclasses import replace

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.judge.judgement import (
    NO,
    YES,
    Fan,
    Judgement,
    Reason,
    by_ruling,
    credit_ruling,
    for_checker,
    legal_melds,
)
from scorekeeper.guide.judge.meld_reasons import (
    explain_fault,
    explain_legal,
    explain_short_book,
    meld_rulings,
)
from scorekeeper.guide.judge.reading.cards import ANY_WILD, RED_THREE, THREES, WILD, Unreadable
from scorekeeper.guide.judge.reading.melds import (
    check_laid_together,
    exact_meld,
    fitting_melds,
    group_by_rank,
)
from scorekeeper.guide.judge.reading.phrase import KINDS, NOUNS
from scorekeeper.guide.judge.reading.sentence import Sentence
from scorekeeper.guide.judge.reading.vocabulary import Cue
from scorekeeper.rules.melds import check_meld, count_wilds, rank_of
from scorekeeper.rules.ruleset import BOOK_SIZE, SMALLEST_MELD


def judge_meld(context: RulingContext, sentence: Sentence) -> Judgement:
    sentence.allow_only(Cue.LAY, Cue.START, Cue.ENOUGH, Cue.IN_HAND, Cue.INSIDE, Cue.FINISHED, *NOUNS, *KINDS)
    sentence.refuse("another", "more", "each", "turn")
    if sentence.has(Cue.IN_HAND) and not sentence.has(Cue.LAY, *NOUNS):
        raise Unreadable  # “can I have eight kings in my hand?”
    check_laid_together(sentence)
    cards = exact_meld(sentence)
    if not cards:
        return _judge_any_such_meld(context, sentence)
    names_another = any(mention.count is None and not mention.is_wild for mention in sentence.mentions)
    if not _is_asked(sentence, cards) or (names_another and sentence.says("already", "down", "have")):
        raise Unreadable

    melds = _split_into_melds(context, sentence, cards)
    question = "Is this a book?" if _asks_for_book(sentence) else "Is this a legal meld?"
    reasons = [_explain(context, sentence, meld) for meld in melds]
    reason = min(reasons, key=lambda reason: reason.verdict == YES)
    if len(melds) > 1:
        question = "Are these legal melds?"
        if reason.verdict == YES:
            reason = Reason(YES, "meld", "Each of them is a legal meld.")
    if reason.verdict == NO and _may_lay_fewer(sentence, cards):
        raise Unreadable
    if reason.verdict == YES and sentence.opened is None and sentence.has(Cue.LAY):
        reason = replace(reason, detail="To open, your melds must also reach the minimum.")
    if _asks_for_book(sentence) and rank_of(for_checker(context.rules, cards)):
        reason = credit_ruling(reason, "book")
    consulted = meld_rulings(for_checker(context.rules, cards))
    return Judgement(question, reason, [Fan("", meld) for meld in melds], consulted, melds)


def _split_into_melds(context: RulingContext, sentence: Sentence, cards: list[str]) -> list[list[str]]:
    """Raises Unreadable if the cards may be meant either as one meld or as several."""
    melds = group_by_rank(cards)
    counts = Counter(card for card in cards if card not in ANY_WILD)
    wilds = len(cards) - counts.total()
    if len(melds) == 1:
        could_be_two = min(wilds, counts.total()) >= SMALLEST_MELD and context.rules.wild_melds != "never"
        are_joined = sentence.has(Cue.WITH, *NOUNS) or all(mention.is_listed for mention in sentence.mentions)
        if could_be_two and sentence.has(Cue.LAY) and not are_joined:
            raise Unreadable  # “can I lay three kings and three jokers?”
        return melds
    if min(map(len, melds)) < SMALLEST_MELD:
        if wilds and min(counts.values()) > 1:
            raise Unreadable  # “two kings and two queens with two jokers”
        return [cards]
    sentence.refuse("a meld", "one meld", "together", "combine")
    if sentence.has(Cue.INSIDE, Cue.IS, Cue.BOOK, Cue.PILE) or not sentence.has(Cue.AND, Cue.COMMA):
        raise Unreadable
    return melds


def _may_lay_fewer(sentence: Sentence, cards: list[str]) -> bool:
    """Whether it is like “I have three kings and a five, can I make a meld?”, where some of them would do."""
    is_held = sentence.at(sentence.terms.index(sentence.mentions[0]) - 1) == Cue.HOLD
    needed = BOOK_SIZE if _asks_for_book(sentence) else SMALLEST_MELD
    return is_held and sentence.at(0) != Cue.MAY and not sentence.means_all_its_cards and len(cards) > needed


def _asks_for_book(sentence: Sentence) -> bool:
    return sentence.names_a_book and not sentence.has(Cue.START)


def _is_asked(sentence: Sentence, cards: list[str]) -> bool:
    """Whether it asks about a meld. “Can I play a king?” and “Can I lay two red threes?” do not."""
    if sentence.has(Cue.INSIDE) and len(cards) < BOOK_SIZE and len(set(cards)) == 1:
        return False  # “can I have two kings in a book?”
    if set(cards) == {WILD} and sentence.has_pair(Cue.MELD, Cue.WITH):
        return False  # “a meld with three wilds” has naturals too
    if sentence.has(*NOUNS):
        return len(cards) > 1 or (cards[0] in THREES and sentence.has(Cue.MAY))
    if RED_THREE in cards or not sentence.has(Cue.MAY):
        return False
    return len(cards) >= SMALLEST_MELD or (
        len(cards) == 2 and sentence.has(Cue.LAY) and not sentence.says("play")
    )


def _explain(context: RulingContext, sentence: Sentence, named: list[str]) -> Reason:
    cards = for_checker(context.rules, named)
    if fault := check_meld(context.rules, cards, opened=sentence.opened is not False):
        return explain_fault(context, cards, fault)
    if _asks_for_book(sentence) and len(cards) < BOOK_SIZE:
        return explain_short_book(cards)
    is_of_cards = sentence.says("natural") and not sentence.has_pair(Cue.CLEAN, Cue.BOOK)  # “a natural pair”
    if sentence.has(*KINDS) and not is_of_cards:
        is_clean = sentence.has(Cue.CLEAN)
        if is_clean and context.rules.book_of(rank_of(cards) or ""):
            raise Unreadable  # a book of sevens has no wilds, but does not count as the clean book
        if is_clean == sentence.has(Cue.DIRTY) or not rank_of(cards):
            raise Unreadable
        if not is_clean and not count_wilds(cards):
            raise Unreadable  # “a dirty book of seven kings” may count its wilds as kings
        if is_clean and count_wilds(cards):
            return Reason(NO, "book", "That has a wild in it, so it is dirty and not clean.")
    if sentence.opened is None and check_meld(context.rules, cards):
        text = f"It depends on whether {context.you_have} opened. Only then may you meld wilds alone."
        return Reason("", "wild_meld", text)
    return explain_legal(context, cards)


def _is_about_any_meld(sentence: Sentence) -> bool:
    """Whether it asks what a meld may hold, and not about one that is on the table."""
    is_on_table = sentence.says("our", "my", "their", "his", "her") or sentence.has(Cue.FINISHED)
    may_be_adding = sentence.has(Cue.INSIDE) and sentence.says("put", "play", "place")
    if is_on_table or may_be_adding or not sentence.has(Cue.MAY) or not sentence.has(*NOUNS):
        return False
    if len(sentence.mentions) > 1 and all(mention.is_wild for mention in sentence.mentions):
        return not sentence.has(Cue.INSIDE, Cue.WITH)  # “twos in a wild book”
    if sentence.has(Cue.INSIDE) or not all(mention.is_wild for mention in sentence.mentions):
        return True
    # “Can I meld two jokers?” and “a book with deuces” may mean them alone, or with naturals.
    if sentence.mentions[0].count is None:
        return not sentence.has(Cue.WITH)
    return _asks_for_book(sentence)


def _judge_any_such_meld(context: RulingContext, sentence: Sentence) -> Judgement:
    """Judges “can we make a book of sevens with a joker?”, by whether any such meld is legal."""
    rules = context.rules
    is_book = _asks_for_book(sentence)
    melds = fitting_melds(sentence, range(BOOK_SIZE if is_book else SMALLEST_MELD, BOOK_SIZE + 1))
    if not melds or not _is_about_any_meld(sentence):
        raise Unreadable

    legal = legal_melds(rules, melds)
    counts_wilds = any(mention.count for mention in sentence.mentions)
    example = (legal or melds)[-1 if counts_wilds and not legal else 0]
    reason = _explain(context, sentence, example)
    if reason.ruling in ("meld_threes", "wild_meld") and reason.verdict:
        reason = by_ruling(context, reason.verdict, reason.ruling)
    elif legal and len(example) > len(melds[0]):
        text = f"It depends on the size of the meld, which must have {len(example)} cards or more."
        reason = Reason("", "wild_limit", text)
    question = "Can we make a book like this?" if is_book else "Can we make a meld like this?"
    return Judgement(
        question, reason, [Fan("For example", example)], meld_rulings(for_checker(rules, example))
    )
