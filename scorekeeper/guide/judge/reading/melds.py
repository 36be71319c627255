"""Reads the cards of a meld, or every meld that fits a loose description such as “our dirty kings”."""

from collections.abc import Iterable, Sequence

from scorekeeper.guide.judge.reading.cards import ANY_CARD, NATURAL, NUMBER, WILD, Mention, Unreadable
from scorekeeper.guide.judge.reading.sentence import (
    JOINERS,
    KINDS,
    NOUNS,
    Sentence,
    Term,
    mentions_in,
    split_terms,
)
from scorekeeper.guide.judge.reading.vocabulary import Cue
from scorekeeper.rules.ruleset import BOOK_SIZE, SMALLEST_MELD, WILDS

# The cues that may stand among the cards of one lay-down.
WITHIN_MELD = (*JOINERS, *KINDS, *NOUNS, Cue.FINISHED, Cue.UNFINISHED, Cue.INSIDE)


def one_lay_down(sentence: Sentence, *within: Cue) -> list[Mention]:
    """Returns the mentions, if they are all laid together. Raises Unreadable."""
    stretches = split_terms(sentence.terms, (*WITHIN_MELD, *within))
    if len(stretches) == 2:  # “I have two kings, can I meld them with a joker?”
        first, second = (mentions_in(sentence.terms[place.start : place.stop]) for place in stretches)
        between = sentence.terms[stretches[0].stop : sentence.terms.index(second[0], stretches[1].start)]
        wilds_apart = {_all_wild(first), _all_wild(second)} == {True, False}
        one_has_no_wild = not all(any(mention.is_wild for mention in part) for part in (first, second))
        is_joined = between[-1:] == (Cue.WITH,) and _all_wild(second)
        if not (is_joined and wilds_apart and one_has_no_wild):
            raise Unreadable
    elif len(stretches) != 1:
        raise Unreadable
    return sentence.mentions


def _all_wild(mentions: Sequence[Mention]) -> bool:
    return all(mention.is_wild for mention in mentions)


def cards_of(mentions: Iterable[Mention]) -> list[str]:
    """Returns the cards, if each is named and counted. Raises Unreadable."""
    cards = []
    for mention in mentions:
        if mention.count is None or not mention.is_card:
            raise Unreadable
        cards += mention.cards
    return cards


def group_by_rank(cards: Sequence[str]) -> list[list[str]]:
    """Splits cards into melds as they were said: a new rank starts the next, and wilds stay where they are."""
    melds: list[list[str]] = [[]]
    rank = None
    for card in cards:
        if card not in (*WILDS, WILD):
            if rank not in (None, card):
                melds.append([])
            rank = card
        melds[-1].append(card)
    return melds


def exact_meld(terms: Sequence[Term]) -> list[str] | None:
    """Returns the cards of the meld, if the terms name every one."""
    counted = [mention for mention in mentions_in(terms) if mention.count is not None]
    named = {mention.card for mention in mentions_in(terms)}
    if not counted or not named.isdisjoint((NUMBER, ANY_CARD)):
        return None
    uncounted = named.difference(mention.card for mention in counted)
    if uncounted and not (uncounted == {WILD} and _all_wild(counted)):  # “a wild book of seven deuces”
        return None
    cards = cards_of(counted)
    wilds = [card for card in cards if card in (*WILDS, WILD)]
    if Cue.DIRTY in terms and not wilds and len(cards) < BOOK_SIZE:
        return None  # “a dirty meld of five kings” has wilds among the five, or besides
    if wilds == cards and not uncounted and _is_part(terms, len(wilds)):
        return None
    return cards


def _is_part(terms: Sequence[Term], wilds: int) -> bool:
    """Whether wilds that are named alone are only part of a meld: “a book with three jokers”."""
    if wilds >= BOOK_SIZE:
        return False
    if wilds < SMALLEST_MELD or Cue.INSIDE in terms or Cue.DIRTY in terms:
        return True
    for index, term in enumerate(terms[:-1]):
        if (term, terms[index + 1]) in ((Cue.BOOK, Cue.WITH), (Cue.BOOK, Cue.HOLD), (Cue.MELD, Cue.HOLD)):
            return True
    return False


def fitting_melds(terms: Sequence[Term], sizes: Iterable[int], rank: str = NATURAL) -> list[list[str]]:
    """Returns every meld, legal or not, that the terms could describe. Raises Unreadable.

    `rank` is for terms that name none.
    """
    mentions = mentions_in(terms)
    naturals = [mention for mention in mentions if mention.is_card and not mention.is_wild]
    wilds = [mention for mention in mentions if mention.is_wild]
    ranks = {mention.card for mention in naturals}
    if len(ranks) > 1 or any(mention.card == NUMBER or mention.count for mention in naturals):
        raise Unreadable
    for mention in mentions:
        if mention.card == NUMBER:
            raise Unreadable
        if mention.card == ANY_CARD and not mention.place:
            sizes = [mention.count or 0]
    named_wilds = [card for mention in wilds for card in mention.cards]
    some_wilds = any(mention.count is None for mention in wilds)
    if some_wilds and not naturals and not {Cue.WITH, Cue.HOLD, Cue.INSIDE, Cue.DIRTY}.intersection(terms):
        return [[wilds[0].card] * size for size in sizes]  # “our wilds”, “a book of deuces”

    melds = []
    for size in sizes:
        counts: Sequence[int] = range(1 if some_wilds or Cue.DIRTY in terms else 0, size)
        if wilds and not some_wilds:
            counts = [len(named_wilds)]
        elif Cue.CLEAN in terms:
            counts = [0]
        for count in counts:
            if count < size and not (count and Cue.CLEAN in terms):
                melds.append([min(ranks, default=rank)] * (size - count) + (named_wilds or [WILD] * count))
    return melds
