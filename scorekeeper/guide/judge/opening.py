"""Judges “can I open with these?”."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.judge.judgement import NO, Fan, Judgement, Reason, credit_ruling, for_checker
from scorekeeper.guide.judge.meld_reasons import explain_fault, meld_rulings
from scorekeeper.guide.judge.minimum import OPENING_RULINGS, weigh_opening
from scorekeeper.guide.judge.reading.cards import ANY_WILD, NATURAL, RED_THREE, WILD, Unreadable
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
from scorekeeper.rules.melds import check_meld, check_opening, count_wilds
from scorekeeper.rules.opening import MAX_HAND, find_most_points
from scorekeeper.rules.ruleset import BOOK_SIZE, SMALLEST_MELD, WILDS

Melds = Sequence[Sequence[str]]


class Explained(NamedTuple):
    reason: Reason
    melds: Melds  # those that the reason is about


def judge_opening(context: RulingContext, sentence: Sentence) -> Judgement:
    verbs = (Cue.OPEN, Cue.LAY, Cue.START, Cue.ENOUGH)
    sentence.allow_only(Cue.MINIMUM, Cue.POINTS, Cue.IN_HAND, Cue.FINISHED, *verbs, *NOUNS, *KINDS)
    # “I have K K K and I have Q Q Q” are laid together, but not “open with K K K if I have a 4”.
    asks_first = sentence.part(0, sentence.terms.index(sentence.mentions[0])).has(Cue.OPEN)
    check_laid_together(sentence, *([] if asks_first else [Cue.HOLD]))
    if sentence.has(Cue.BOOK) and not exact_meld(sentence):
        reason, melds = _explain_any_such_book(context, sentence)
    else:
        reason, melds = _explain_named(context, sentence, group_by_rank(_read_cards(context, sentence)))

    checked = [for_checker(context.rules, meld) for meld in melds]
    consulted = _opening_rulings(checked)
    reason = credit_ruling(reason, consulted[0])
    are_legal = not any(check_meld(context.rules, cards, opened=True) for cards in checked)
    question = "Can I open with these?"
    if reason.verdict == NO and are_legal and not _is_surely_opening(sentence):
        question = "Can I lay these down?"
        text = f"It depends on whether {context.you_have} opened. If so, you may."
        reason = Reason("", reason.ruling, text, f"If not: {reason.text}")
    return Judgement(question, reason, [Fan("", meld) for meld in melds], consulted, melds)


def _opening_rulings(melds: Melds) -> list[str]:
    """Returns the rulings that the checker's word on this opening rests on, the nearest first."""
    rulings = []
    if max(map(len, melds)) >= BOOK_SIZE:
        rulings.append("open_with_book")
    if len(melds) > 1:
        rulings.append("open_several")
    if any(map(count_wilds, melds)):
        rulings.append("open_with_wilds")
    rulings += OPENING_RULINGS
    for meld in melds:
        rulings += meld_rulings(meld)
    return rulings


def _is_surely_opening(sentence: Sentence) -> bool:
    """“Are three kings enough to meld?” may be about opening, or about the size of a meld."""
    if sentence.has(Cue.MINIMUM) or sentence.minimum is not None or sentence.opened is False:
        return True
    # A player who goes down opens, but cards that go down may be any meld.
    cards_go_down = sentence.says("go down") and not sentence.says(
        "i", "we", "you", "he", "she", "to go down"
    )
    if (
        sentence.has(Cue.OPEN)
        and not cards_go_down
        and not sentence.says("as a meld", "they go down", "those go down")
    ):
        return True
    return sentence.has(Cue.ENOUGH) and (sentence.round is not None or sentence.has(Cue.POINTS))


def _read_cards(context: RulingContext, sentence: Sentence) -> list[str]:
    cards = counted_cards(sentence.mentions)
    if "red_threes_played" in context.lines:
        cards = [card for card in cards if card != RED_THREE]  # they are laid apart, and add nothing
    if NATURAL in cards or not 1 < len(cards) <= MAX_HAND:
        raise Unreadable
    if set(cards) <= set(ANY_WILD) and (len(cards) < SMALLEST_MELD or sentence.says("use")):
        raise Unreadable  # “can I use two jokers to open?” names only some of the cards
    if sentence.has(Cue.DIRTY) and not exact_meld(sentence):
        raise Unreadable
    return cards


def _explain_named(context: RulingContext, sentence: Sentence, named: Melds) -> Explained:
    """Tries “a wild” both as a joker and as a two."""
    if not any(WILD in meld for meld in named):
        return _explain_rearranged(context, sentence, named, "2")
    with_jokers = _explain_rearranged(context, sentence, named, "joker").reason
    with_twos = _explain_rearranged(context, sentence, named, "2").reason
    if with_jokers == with_twos:
        reason = with_jokers
    elif with_jokers.verdict != with_twos.verdict:
        detail = f"With jokers: {with_jokers.text} With twos: {with_twos.text}"
        reason = Reason("", "open_with_wilds", "It depends on which wilds they are.", detail)
    elif with_jokers.verdict == NO:
        reason = replace(with_jokers, detail="That counts each wild as a joker.")
    else:
        reason = replace(with_twos, detail="That counts each wild as a two.")
    return Explained(reason, named)


def _explain_rearranged(context: RulingContext, sentence: Sentence, named: Melds, wild: str) -> Explained:
    """Judges the melds as they were said, unless the question leaves room to lay the cards a better way."""
    melds = [for_checker(context.rules, meld, wild) for meld in named]
    as_said = _explain_as_laid(context, sentence, melds)
    if as_said.ruling == "minimum":  # the melds are legal, so no other way counts more
        return Explained(as_said, named)
    cards = [card for meld in melds for card in meld]
    best = find_most_points(context.rules, context.round or 1, cards)
    if not best:
        return Explained(as_said, named)

    rearranged = weigh_opening(context, sentence, best)
    uses_all = sum(map(len, best)) == len(cards)
    wilds_were_apart = uses_all and min(map(len, melds)) < SMALLEST_MELD  # “K K, Q Q and two jokers”
    if wilds_were_apart or (_is_a_hand(sentence) and len(melds) > 2):
        return Explained(rearranged, best)
    may_rearrange = _is_a_hand(sentence) or (uses_all and not _spells_out_melds(sentence, melds))
    if may_rearrange and rearranged.verdict != NO:
        text = f"It depends on how you lay them. As shown: {rearranged.text}"
        return Explained(Reason("", as_said.ruling, text, f"As you said them: {as_said.text}"), best)
    return Explained(as_said, named)


def _is_a_hand(sentence: Sentence) -> bool:
    """Whether it is like “I have these, can I open?”, which need not lay them all."""
    means_all = sentence.has(*NOUNS) or sentence.has_pair(Cue.OPEN, Cue.WITH)
    return sentence.has(Cue.HOLD, Cue.IN_HAND) and not means_all


def _spells_out_melds(sentence: Sentence, melds: Melds) -> bool:
    """Whether it is like “K K 2 2 and Q Q Q”, which leaves no doubt where each wild goes."""
    is_listed = all(mention.is_listed for mention in sentence.mentions)
    return is_listed and (len(melds) == 1 or sentence.has(Cue.AND, Cue.COMMA))


def _explain_as_laid(context: RulingContext, sentence: Sentence, melds: Melds) -> Reason:
    checked = check_opening(context.rules, context.round or 1, 0, melds)
    for index, fault in checked.problems:
        if index is not None:
            reason = explain_fault(context, melds[index], fault)
            return replace(reason, ruling="open_with_wilds") if reason.ruling == "wild_meld" else reason
    reason = weigh_opening(context, sentence, melds)
    if checked.notes and reason.verdict == NO:
        _, note = checked.notes[0]
        return Reason(NO, "open_with_book", note.message)
    return reason


def _explain_any_such_book(context: RulingContext, sentence: Sentence) -> Explained:
    """Judges “can I open with a book of kings?”, if every such book gives the same answer."""
    books = []
    for book in fitting_melds(sentence, [BOOK_SIZE]):
        for wild in WILDS:
            cards = for_checker(context.rules, book, wild)
            if NATURAL not in book and not check_meld(context.rules, cards, opened=True):
                books.append(cards)
    reasons = [_explain_as_laid(context, sentence, [book]) for book in books]
    if len({reason.verdict for reason in reasons}) != 1:
        raise Unreadable
    return Explained(reasons[0], books[:1])
