"""Chooses melds and books to show, which are legal under the rules in play."""

from dataclasses import dataclass
from typing import Literal

from scorekeeper.rules.melds import meld_fault
from scorekeeper.rules.ruleset import BOOK_SIZE, Rules

Cards = tuple[str, ...]

FACE_DOWN = ""
# Narrow figures come first, since they can be read in a tight fan.
_RANKS = ("8", "9", "6", "4", "J", "7", "5", "K", "Q", "A", "10")


@dataclass(frozen=True)
class Figure:
    """Some cards with a caption, as templates/cards.html draws them."""

    cards: Cards
    caption: str
    look: Literal["fan", "stack", "books", "crossed"] = "fan"  # in "books", each card is the top of a book
    suits: str = "shcd"  # by initial, repeated along the cards
    sign: str = ""  # stands before the cards: "+", "→" or "="


def plain_ranks(rules: Rules) -> list[str]:
    """Returns every rank, starting with those that have no book of their own and may be discarded."""
    banned = rules.discard_ban.rank if rules.discard_ban else None
    return sorted(_RANKS, key=lambda rank: (rank == banned, bool(rules.book_of(rank))))


def meld_with_a_wild(rules: Rules) -> Cards | None:
    """Returns the smallest meld that may hold a wild, if any up to a book may."""
    for naturals in range(2, BOOK_SIZE):
        for rank in ("K", *_RANKS):
            if not meld_fault(rules, rank, naturals, wilds=1):
                return (rank,) * naturals + ("2",)
    return None


def book_for(rules: Rules, key: str, rank: str) -> Cards | None:
    """Returns a book that scores on this line, of this rank if the line leaves the rank open.

    Returns None if no such book can be made, or if only its label says what it is, as with a book of runs.
    """
    if own_rank := rules.lines[key].rank:
        return (own_rank,) * BOOK_SIZE
    if key == "wild_books" and rules.wild_melds != "never":
        return ("2",) * (BOOK_SIZE - 2) + ("joker",) * 2
    if rules.book_of(rank):
        return None
    if key == "clean_books":
        return (rank,) * BOOK_SIZE
    wilds = min(2, rules.wilds_allowed(BOOK_SIZE))
    if key == "dirty_books" and wilds:
        return (rank,) * (BOOK_SIZE - wilds) + ("2",) * wilds
    return None


def stacked_books(rules: Rules, key: str, count: int, caption: str) -> Figure:
    """Shows books of one kind as they lie on the table: red on top if clean, and black if dirty."""
    ranks = plain_ranks(rules)
    book = book_for(rules, key, ranks[1] if key == "dirty_books" else ranks[0])
    top = FACE_DOWN
    if book:
        top = "joker" if key == "wild_books" else book[0]
    return Figure((top,) * count, caption, look="books", suits="sc" if key == "dirty_books" else "hd")
