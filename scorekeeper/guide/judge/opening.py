"""Judges “can I open with these?”."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.judge.judgement import (
    NO,
    Fan,
    Judgement,
    Reason,
    explain_fault,
    for_checker,
    meld_rulings,
)
from scorekeeper.guide.judge.minimum import weigh_opening
from scorekeeper.guide.judge.reading.cards import NATURAL, RED_THREE, WILD, Unreadable
from scorekeeper.guide.judge.reading.melds import (
    cards_of,
    exact_meld,
    fitting_melds,
    group_by_rank,
    one_lay_down,
)
from scorekeeper.guide.judge.reading.sentence import KINDS, NOUNS, Sentence
from scorekeeper.guide.judge.reading.vocabulary import Cue
from scorekeeper.rules.melds import THREE, check_meld, check_opening, rank_of
from scorekeeper.rules.opening import MAX_HAND, find_most_points
from scorekeeper.rules.ruleset import BOOK_SIZE, SMALLEST_MELD, WILDS

OPENING_RULINGS = ("minimum", "open_several", "card_value")

Melds = Sequence[Sequence[str]]


def judge_opening(context: RulingContext, sentence: Sentence) -> Judgement:
    judgement = _judge(context, sentence)
    reason = judgement.reason
    says_opening = (
        sentence.has(Cue.OPEN, Cue.MINIMUM) or sentence.minimum is not None or sentence.opened is False
    )
    if says_opening or (sentence.has(Cue.ENOUGH) and sentence.round) or reason.verdict != NO:
        return judgement
    if any(
        check_meld(context.rules, for_checker(context.rules, meld), opened=True) for meld in judgement.melds
    ):
        return judgement
    text = f"It depends on whether {context.you_have} opened. If so, you may lay them. If not: {reason.text}"
    return replace(judgement, question="Can I lay these down?", reason=Reason("", reason.ruling, text))


def _judge(context: RulingContext, sentence: Sentence) -> Judgement:
    cues = (
        Cue.OPEN,
        Cue.ENOUGH,
        Cue.MINIMUM,
        Cue.POINTS,
        Cue.LAY,
        Cue.START,
        Cue.IN_HAND,
        Cue.FINISHED,
        *NOUNS,
        *KINDS,
    )
    sentence.allow_only(*cues)
    mentions = one_lay_down(sentence, Cue.HOLD)
    if sentence.has(Cue.BOOK) and not exact_meld(sentence.terms):
        return _judge_book(context, sentence)

    cards = cards_of(mentions)
    if "red_threes_played" in context.lines:
        cards = [card for card in cards if card != RED_THREE]  # they are laid apart, and add nothing
    only_wilds = not rank_of(for_checker(context.rules, cards))
    is_part = only_wilds and (
        len(cards) < SMALLEST_MELD or "use" in sentence.words
    )  # “can I use two jokers?”
    if is_part or NATURAL in cards or not 1 < len(cards) <= MAX_HAND:
        raise Unreadable
    if sentence.has(Cue.DIRTY) and not exact_meld(sentence.terms):
        raise Unreadable

    written = group_by_rank(cards)
    if WILD not in cards:
        reason, melds = _explain(context, sentence, [for_checker(context.rules, meld) for meld in written])
        return _judgement(context, reason, melds or written)
    outcomes = []
    for wild in WILDS:
        outcomes.append(
            _explain(context, sentence, [for_checker(context.rules, meld, wild) for meld in written])
        )
    (with_jokers, _), (with_twos, _) = outcomes
    if with_jokers.verdict != with_twos.verdict:
        text = f"It depends on which wilds. With jokers: {with_jokers.text} With twos: {with_twos.text}"
        return _judgement(context, Reason("", "open_with_wilds", text), written)
    reason, wilds = (with_jokers, "jokers") if with_jokers.verdict == NO else (with_twos, "twos")
    if with_jokers != with_twos:
        reason = replace(reason, proviso=f"That counts the wilds as {wilds}.")
    return _judgement(context, reason, written)


def _judgement(context: RulingContext, reason: Reason, melds: Melds) -> Judgement:
    consulted = [*OPENING_RULINGS]
    for meld in melds:
        cards = for_checker(context.rules, meld)
        consulted += meld_rulings(cards)
        if len(cards) >= BOOK_SIZE:
            consulted.append("open_with_book")
        if not set(WILDS).isdisjoint(cards):
            consulted.append("open_with_wilds")
    return Judgement("Can I open with these?", reason, [Fan("", meld) for meld in melds], consulted, melds)


def _explain(context: RulingContext, sentence: Sentence, written: Melds) -> tuple[Reason, Melds]:
    """Judges the melds as they were said. Returns other melds too, if the reason is about those."""
    as_written = _explain_as_laid(context, sentence, written)
    cards = [card for meld in written for card in meld]
    best = find_most_points(context.rules, context.round or 1, [card for card in cards if card != THREE])
    if not best or as_written.ruling == "minimum":
        return as_written, ()

    rearranged = weigh_opening(context, sentence, best)
    uses_all = sum(map(len, best)) == len(cards)
    is_hand = sentence.has(Cue.HOLD, Cue.IN_HAND) and not sentence.has(*NOUNS) and not _opens_with(sentence)
    wilds_unplaced = uses_all and min(map(len, written)) < SMALLEST_MELD  # “K K, Q Q and two jokers”
    if wilds_unplaced or (is_hand and len(written) > 2):
        return rearranged, best
    is_spelt_out = all(mention.is_listed for mention in sentence.mentions) and (
        len(written) == 1 or sentence.has(Cue.AND, Cue.COMMA)
    )
    if rearranged.verdict != NO and (is_hand or (uses_all and not is_spelt_out)):
        text = (
            f"It depends on how you lay them. As you said them: {as_written.text} As shown: {rearranged.text}"
        )
        return Reason("", as_written.ruling, text), best
    return as_written, ()


def _opens_with(sentence: Sentence) -> bool:
    """Whether it says “open with them”, and so means every card that it names."""
    return any(
        term == Cue.OPEN and sentence.at(index + 1) == Cue.WITH for index, term in enumerate(sentence.terms)
    )


def _explain_as_laid(context: RulingContext, sentence: Sentence, melds: Melds) -> Reason:
    checked = check_opening(context.rules, context.round or 1, 0, melds)
    for index, fault in checked.problems:
        if index is not None:
            reason = explain_fault(context, melds[index], fault)
            return replace(reason, ruling="open_with_wilds") if reason.ruling == "wild_meld" else reason
    reason = weigh_opening(context, sentence, melds)
    if checked.notes and reason.verdict == NO:
        return Reason(NO, "open_with_book", checked.notes[0][1].message)
    return reason


def _judge_book(context: RulingContext, sentence: Sentence) -> Judgement:
    """Judges “can I open with a book of kings?”, if every such book gives the same answer."""
    rules = context.rules
    books = fitting_melds(sentence.terms, [BOOK_SIZE])
    reasons = []
    for book in books:
        for wild in WILDS:
            cards = for_checker(rules, book, wild)
            if not check_meld(rules, cards, opened=True):
                reasons.append((_explain_as_laid(context, sentence, [cards]), cards))
    if len({reason.verdict for reason, _ in reasons}) != 1 or NATURAL in books[0]:
        raise Unreadable
    reason, example = reasons[0]
    return _judgement(context, reason, [example])
