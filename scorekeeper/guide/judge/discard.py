"""Judges “may I discard this?”, also as the card that goes out."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.guide.context import REMASTERED, RulingContext
from scorekeeper.guide.judge.judgement import NO, YES, Fan, Judgement, Reason, by_ruling
from scorekeeper.guide.judge.reading.cards import (
    BLACK_THREE,
    NATURAL,
    NUMBER,
    RED_THREE,
    WILD,
    Mention,
    Unreadable,
)
from scorekeeper.guide.judge.reading.sentence import KINDS, Sentence, mentions_in
from scorekeeper.guide.judge.reading.vocabulary import Cue
from scorekeeper.guide.phrases import card_with_article, plural_card
from scorekeeper.rules.melds import THREE
from scorekeeper.rules.ruleset import WILDS
from scorekeeper.text.phrases import capitalise

_WHEN = (Cue.GO_OUT, Cue.TO_FOOT, Cue.LAST, Cue.LEFT, Cue.READY, Cue.ALL_BOOKS, Cue.INSTEAD)
_WHERE = (Cue.IN_HAND, Cue.ON_TOP, Cue.DOWN, Cue.BOOK, Cue.PILE, Cue.MELD, Cue.FINISHED, Cue.FINISH, *KINDS)
_NEGATIONS = (Cue.NOT, Cue.NO, Cue.NOBODY)


def judge_discard(context: RulingContext, sentence: Sentence) -> Judgement:
    players = (Cue.THEY, Cue.SOMEONE, Cue.PARTNER, Cue.EVERYONE)
    if not sentence.has(Cue.DISCARD, Cue.THREW):  # “can I put it on the discard pile?”
        terms = [Cue.DISCARD if term in (Cue.LAY, Cue.ADD) else term for term in sentence.terms]
        sentence = replace(sentence, terms=tuple(terms))
    sentence.allow_only(Cue.DISCARD, Cue.LAY, Cue.THREW, *_WHEN, *_WHERE, *_NEGATIONS, *players)
    verb = sentence.terms.index(Cue.DISCARD if sentence.has(Cue.DISCARD) else Cue.THREW)
    _check_is_asked(sentence, verb)
    thrown, others = _find_thrown(sentence, verb)
    if sentence.has(Cue.NOT) and not others and not sentence.has(Cue.BOOK):
        raise Unreadable  # it is not about the books, so it is about something unknown
    if thrown.count == 2:
        reason = Reason(NO, "must_discard", "You discard only one card in a turn.")
        return Judgement("May I discard these?", reason, [Fan("", thrown.cards)], [])

    colors = [RED_THREE, BLACK_THREE] if thrown.card == THREE else [thrown.card]
    endings = [sentence.has(Cue.GO_OUT)]
    if sentence.has(Cue.LAST, Cue.LEFT) and not sentence.has(Cue.GO_OUT, Cue.TO_FOOT):
        endings = [False, True]
    reasons = [_explain(context, sentence, card, others, goes_out) for card in colors for goes_out in endings]
    reason, other = reasons[0], reasons[-1]
    if len({reason.verdict for reason in reasons}) > 1:
        unsaid = "its color" if len(colors) > 1 else "whether that takes you out"
        refusal = reason if reason.verdict == NO else other
        reason = Reason("", refusal.ruling, f"It depends on {unsaid}. {refusal.text}")
    elif len(colors) > 1 and reason.verdict == YES:
        reason = Reason(YES, "discard_choice", "You may discard a three of either color.")

    consulted = ["discard_choice"]
    if thrown.is_wild:
        consulted.append("discard_wild")
    if True in endings:
        consulted += ["last_card", "books_to_go_out"]
    question = "May I discard this to go out?" if sentence.has(Cue.GO_OUT) else "May I discard this?"
    return Judgement(question, reason, [Fan("", [thrown.card])], consulted)


def _check_is_asked(sentence: Sentence, verb: int) -> None:
    """Raises Unreadable unless it plainly asks for leave to discard."""
    if not sentence.has(Cue.MAY) or sentence.terms.count(Cue.DISCARD) + sentence.terms.count(Cue.THREW) > 1:
        raise Unreadable
    asked_at = sentence.terms.index(Cue.MAY)
    first, last = sorted([asked_at, verb])
    if not set(_NEGATIONS).isdisjoint(sentence.terms[first : last + 1]) or sentence.at(first - 1) == Cue.NO:
        raise Unreadable
    if sentence.has(Cue.THREW) and (
        len(sentence.mentions) > 1 or sentence.at(asked_at + 1) not in (None, Cue.COMMA)
    ):
        raise Unreadable  # “she threw a king, can I meld it?”
    if Cue.MELD in sentence.terms[asked_at:verb] or (
        Cue.LAY in sentence.terms[first:] and "as" not in sentence.words
    ):
        raise Unreadable  # all but “can I use it as my discard?” ask about melding too


def _find_thrown(sentence: Sentence, verb: int) -> tuple[Mention, list[Mention]]:
    """Returns the card that is thrown, and the other mentions. Raises Unreadable."""
    place = verb + 1
    while sentence.at(place) in (Cue.LAST, Cue.IS, Cue.COMMA):
        place += 1
    thrown = sentence.at(place)
    if not isinstance(thrown, Mention) or (thrown.card, thrown.count) == (NUMBER, 1):
        # “I have a seven, can I throw it?”
        singles = [
            mention for mention in sentence.mentions if mention.is_card and (mention.count == 1 or thrown)
        ]
        singles = (
            singles if isinstance(thrown, Mention) else [mention for mention in singles if mention.count == 1]
        )
        if len(singles) != 1 or singles[0].count == 0:
            raise Unreadable
        return Mention(singles[0].card, 1), [
            mention for mention in sentence.mentions if mention is not singles[0]
        ]

    following = sentence.at(place + 2) if sentence.at(place + 1) == Cue.AND else sentence.at(place + 1)
    has_more = isinstance(following, Mention) or following in (Cue.DOWN, Cue.BOOK, Cue.MELD)
    if has_more or not thrown.is_card or thrown.card == NATURAL or thrown.count not in (None, 1, 2):
        raise Unreadable
    return thrown, mentions_in([*sentence.terms[:place], *sentence.terms[place + 1 :]])


def _explain(
    context: RulingContext, sentence: Sentence, card: str, others: Sequence[Mention], goes_out: bool
) -> Reason:
    rules = context.rules
    if card == RED_THREE and "red_threes_played" in context.lines:
        return by_ruling(context, NO, "red_three")
    if goes_out and rules.last_card == "played":
        return by_ruling(context, NO, "last_card")
    held = [mention.card for mention in others if mention.count != 0]
    if context.follows(REMASTERED) and card != BLACK_THREE:
        if THREE in held or (
            BLACK_THREE in held and sentence.has(Cue.THEY, Cue.SOMEONE, Cue.PARTNER, Cue.ON_TOP, *_NEGATIONS)
        ):
            raise Unreadable
        if BLACK_THREE in held:
            return Reason(NO, "discard_choice", "Black threes must be discarded before any other card.")
    if refusal := _explain_ban(context, sentence, card, others, goes_out):
        return refusal

    if goes_out:
        says_more = sentence.has(*KINDS, *_NEGATIONS) or any(mention.count for mention in others)
        if says_more or any(mention.count == 0 for mention in others) or sentence.opened is False:
            raise Unreadable  # something else may keep them from going out
        last_card = by_ruling(context, YES, "last_card")
        return Reason(YES, "last_card", last_card.text, "You need all the books for going out, too.")
    if card in (RED_THREE, BLACK_THREE):
        return by_ruling(context, YES, "red_three" if card == RED_THREE else "black_three")
    if card in (*WILDS, WILD):
        return by_ruling(context, YES, "discard_wild")
    proviso = "That is so long as you hold no black three." if context.follows(REMASTERED) else ""
    return Reason(YES, "discard_choice", f"You may discard {card_with_article(card)}.", proviso)


def _explain_ban(
    context: RulingContext, sentence: Sentence, card: str, others: Sequence[Mention], goes_out: bool
) -> Reason | None:
    ban = context.rules.discard_ban
    if not ban or ban.rank != (WILD if card in WILDS else card):
        return None
    ruling = "discard_wild" if ban.rank == WILD else "discard_choice"
    banned = capitalise(plural_card(ban.rank))
    if ban.ends == "never":
        return Reason(NO, ruling, f"{banned} may not be discarded.")
    if goes_out and ban.ends == "with_books_except_last_card":
        return Reason(NO, "last_card", f"{banned} may never be discarded to go out.")

    every_book = f"every {context.side_noun} has a book of {plural_card(ban.rank)}"
    about_books = sentence.has(Cue.BOOK) or any(mention.card == ban.rank for mention in others)
    has_none = any(mention.count == 0 and mention.card in (NUMBER, ban.rank) for mention in others)
    if sentence.opened is False or (about_books and (has_none or sentence.has(*_NEGATIONS))):
        return Reason(NO, ruling, f"{banned} may not be discarded until {every_book}.")
    is_plain = all(mention.card == ban.rank and mention.count in (None, 1, 7) for mention in others)
    are_books = sentence.has(Cue.BOOK, Cue.FINISHED) or not sentence.has(Cue.DOWN, Cue.MELD, Cue.IN_HAND)
    if sentence.has(Cue.EVERYONE) and others and is_plain and are_books:
        return None
    return Reason("", ruling, f"It depends on whether {every_book}. Until then you may not.")
