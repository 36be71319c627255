"""Reads the cards of a meld, or every meld that fits a loose description such as “our dirty kings”."""

from collections.abc import Iterable, Sequence

from scorekeeper.guide.judge.reading.cards import (
    ANY_CARD,
    ANY_WILD,
    NATURAL,
    NUMBER,
    WILD,
    Mention,
    Unreadable,
)
from scorekeeper.guide.judge.reading.phrase import JOINERS, KINDS, NOUNS, CardList, Phrase
from scorekeeper.guide.judge.reading.vocabulary import Cue
from scorekeeper.rules.ruleset import BOOK_SIZE, SMALLEST_MELD

# The cues that may stand among the cards of a meld.
WITHIN_MELD = (*JOINERS, *KINDS, *NOUNS, Cue.FINISHED, Cue.UNFINISHED, Cue.INSIDE)


def check_laid_together(phrase: Phrase, *within: Cue) -> None:
    """Raises Unreadable unless all the cards that are named are to be laid."""
    lists = phrase.card_lists(*WITHIN_MELD, *within)
    if len(lists) == 1 or (len(lists) == 2 and _names_the_other(phrase, *lists)):
        return
    if len(lists) != 2:
        raise Unreadable
    # “I have two kings, can I meld them with a joker?”
    naturals, wilds = lists
    is_joined = wilds.at(wilds.terms.index(wilds.mentions[0]) - 1) == Cue.WITH
    if (
        not is_joined
        or not _all_wild(wilds.mentions)
        or any(mention.is_wild for mention in naturals.mentions)
    ):
        raise Unreadable


def _names_the_other(phrase: Phrase, first: CardList, second: CardList) -> bool:
    """Whether one list only names the meld of the other: “can a book of sevens be six 7s and a joker?”."""
    has_name = any(all(mention.count is None for mention in cards.mentions) for cards in (first, second))
    are_equated = phrase.terms[first.stop : second.start] in ((Cue.IS,), (Cue.AS,))
    return has_name and are_equated and exact_meld(phrase) is not None


def _all_wild(mentions: Sequence[Mention]) -> bool:
    return all(mention.is_wild for mention in mentions)


def counted_cards(mentions: Iterable[Mention]) -> list[str]:
    """Returns the cards. Raises Unreadable unless each is named and counted."""
    cards = []
    for mention in mentions:
        if mention.count is None or not mention.is_card:
            raise Unreadable
        cards += mention.cards
    return cards


def group_by_rank(cards: Sequence[str]) -> list[list[str]]:
    """Splits cards into melds as they were said: a new rank starts the next, and wilds stay put."""
    melds: list[list[str]] = [[]]
    rank = None
    for card in cards:
        if card not in ANY_WILD:
            if rank not in (None, card):
                melds.append([])
            rank = card
        melds[-1].append(card)
    return melds


def exact_meld(phrase: Phrase) -> list[str] | None:
    """Returns the cards of the meld, if the phrase names every one."""
    counted = [mention for mention in phrase.mentions if mention.count is not None]
    if not counted or not all(mention.is_card for mention in phrase.mentions):
        return None
    cards = counted_cards(counted)
    uncounted = {mention.card for mention in phrase.mentions} - {mention.card for mention in counted}
    if uncounted:
        is_wild_meld = uncounted == {WILD} and _all_wild(counted) and len(cards) >= SMALLEST_MELD
        return cards if is_wild_meld else None  # “a wild book of seven deuces”
    _check_wilds_are_apart(phrase, cards)
    if len(cards) >= BOOK_SIZE:
        return cards
    if set(cards) <= set(ANY_WILD):
        return None if len(cards) < SMALLEST_MELD or _has_wilds_inside(phrase) else cards
    if phrase.has(Cue.DIRTY) and set(cards).isdisjoint(ANY_WILD):
        return None  # “a dirty meld of five kings” has wilds among the five, or besides
    return cards


def _check_wilds_are_apart(phrase: Phrase, cards: list[str]) -> None:
    """Raises Unreadable if a count may include the wilds: “a book of seven kings with two wilds in it”."""
    naturals = [card for card in cards if card not in ANY_WILD]
    if not naturals or len(naturals) == len(cards):
        return
    if len(naturals) == BOOK_SIZE and phrase.has(Cue.BOOK):
        raise Unreadable
    for index in range(len(phrase.terms)):
        match phrase.terms[index : index + 3]:
            case (Cue.WITH, Mention(is_wild=True), Cue.INSIDE) if phrase.at(index + 3) not in NOUNS:
                raise Unreadable


def _has_wilds_inside(phrase: Phrase) -> bool:
    """Whether wilds that are named alone are only part of a meld: “a book with three jokers”."""
    if phrase.has(Cue.INSIDE, Cue.DIRTY) or phrase.has_pair(Cue.BOOK, Cue.WITH):
        return True
    return phrase.has_pair(Cue.BOOK, Cue.HOLD) or phrase.has_pair(Cue.MELD, Cue.HOLD)


def fitting_melds(phrase: Phrase, sizes: Sequence[int], rank: str = NATURAL) -> list[list[str]]:
    """Returns every meld of these sizes, legal or not, that the phrase could describe. Raises Unreadable.

    `rank` is for a phrase that names none.
    """
    ranks = set()
    wilds = []
    for mention in phrase.mentions:
        if mention.is_wild:
            wilds.append(mention)
        elif mention.card == ANY_CARD:
            sizes = [mention.count or 0]
        elif mention.card == NUMBER or mention.count is not None:
            raise Unreadable
        else:
            ranks.add(mention.card)
    if len(ranks) > 1:
        raise Unreadable
    some_wilds = any(mention.count is None for mention in wilds)
    if some_wilds and not ranks and not _has_wilds_inside(phrase) and not phrase.has_pair(Cue.MELD, Cue.WITH):
        return [[wilds[0].card] * size for size in sizes]  # “our wilds”, “a book of deuces”

    if wilds and not some_wilds:
        choices = [counted_cards(wilds)]
    else:
        fewest = 1 if some_wilds or phrase.has(Cue.DIRTY) else 0
        choices = [[WILD] * count for count in range(fewest, BOOK_SIZE)]
    melds = []
    for size in sizes:
        for choice in choices:
            if len(choice) < size and not (choice and phrase.has(Cue.CLEAN)):
                melds.append([min(ranks, default=rank)] * (size - len(choice)) + choice)
    return melds
