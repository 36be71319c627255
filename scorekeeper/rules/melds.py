"""Checks melds: alone, added to, and together as an opening.

static/js/rules/melds.js is the twin of `check_opening`. It looks up the results of `size_fault` in the
phone's sheet.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.rules.ruleset import BOOK_SIZE, SMALLEST_MELD, WILDS, Rules, nth

THREE = "3"


@dataclass(frozen=True)
class Remark:
    """A message about a meld, with the topic of the guide that explains it."""

    message: str
    topic: str


@dataclass(frozen=True)
class Verdict:
    """The result of checking an opening."""

    points: int
    minimum: int
    problems: list[tuple[int | None, Remark]]  # each with its meld's index, or None if the total is short
    notes: list[tuple[int, Remark]]

    @property
    def ok(self) -> bool:
        return not self.problems


REMARKS = {
    "three": Remark("Threes are never melded.", "melds"),
    "mixed": Remark("A meld is all one rank, plus wilds.", "melds"),
    "natural": Remark("Melds of this rank take no wilds.", "wilds"),
    "twice": Remark("You already have an unfinished meld of this rank. Put the two together.", "melds"),
    "book": Remark(
        "A finished book does not count toward opening. Lay six cards, then add the seventh.", "minimum_meld"
    ),
    "short": Remark("{short} short of the {minimum} needed.", "minimum_meld"),
}
WILD_TO_BOOK = Remark("A wild cannot be added to a finished book.", "wilds")


def check_opening(rules: Rules, round_number: int, score: int, melds: Sequence[Sequence[str]]) -> Verdict:
    """Checks each meld, and whether together they reach the minimum for a side with this score."""
    points = 0
    problems: list[tuple[int | None, Remark]] = []
    notes = []
    unfinished_ranks = set()
    for index, cards in enumerate(melds):
        rank = rank_of(cards)
        is_book = len(cards) >= BOOK_SIZE
        problem = check_meld(rules, cards)
        if not problem and not is_book and rank in unfinished_ranks:
            problem = REMARKS["twice"]
        if problem:
            problems.append((index, problem))
        elif is_book and rules.opening_books == "nothing":
            notes.append((index, REMARKS["book"]))
        else:
            points += card_points(rules, cards)
            if is_book:
                points += book_bonus(rules, round_number, rank, count_wilds(cards))
            else:
                unfinished_ranks.add(rank)
    minimum = rules.minimum(round_number, score)
    if points < minimum:
        short = REMARKS["short"]
        message = short.message.format(short=minimum - points, minimum=minimum)
        problems.append((None, Remark(message, short.topic)))
    return Verdict(points, minimum, problems, notes)


def check_meld(rules: Rules, cards: Sequence[str], opened: bool = False) -> Remark | None:
    """Returns the rule that these cards break as one meld, if any."""
    if THREE in cards:
        return REMARKS["three"]
    if len(set(cards).difference(WILDS)) > 1:
        return REMARKS["mixed"]
    wilds = count_wilds(cards)
    return meld_fault(rules, rank_of(cards), len(cards) - wilds, wilds, opened)


def check_addition(rules: Rules, meld: Sequence[str], added: Sequence[str]) -> Remark | None:
    """Returns the rule that adding these cards to a meld on the table breaks, if any."""
    if rank_of(added) and not rank_of(meld) and THREE not in added:
        return Remark("A meld of only wilds takes no natural cards.", "wilds")
    # Wilds are laid first, as they may be the cards that finish the book.
    wild_joins_book = count_wilds(added) and len(meld) + count_wilds(added) > BOOK_SIZE
    if wild_joins_book and not rules.wilds_join_books:
        return WILD_TO_BOOK
    return check_meld(rules, [*meld, *added], opened=True)


def rank_of(cards: Sequence[str]) -> str | None:
    """Returns the rank of a meld. A meld of only wilds has none."""
    return min(set(cards).difference(WILDS), default=None)


def count_wilds(cards: Sequence[str]) -> int:
    return sum(card in WILDS for card in cards)


def card_points(rules: Rules, cards: Sequence[str]) -> int:
    return sum(rules.card_values[card] for card in cards)


def meld_fault(
    rules: Rules, rank: str | None, naturals: int, wilds: int, opened: bool = False
) -> Remark | None:
    """Returns the rule that a meld of this rank breaks, if any."""
    own_line = rules.book_of(rank) if rank else None
    if wilds and own_line and not rules.lines[own_line].takes_wilds:
        return REMARKS["natural"]
    return size_fault(rules, naturals, wilds, opened)


def book_line(rules: Rules, rank: str | None, wilds: int) -> str:
    """Returns the key of the line that counts such a book. The rules may have no such line."""
    if not rank:
        return "wild_books"
    return rules.book_of(rank) or ("dirty_books" if wilds else "clean_books")


def book_bonus(rules: Rules, round_number: int, rank: str | None, wilds: int) -> int:
    """Returns the points that a finished book adds to an opening besides its cards."""
    if rules.opening_books != "cards_and_bonus":
        return 0
    key = book_line(rules, rank, wilds)
    return nth(rules.lines[key].points, round_number) if key in rules.lines else 0


def size_fault(rules: Rules, naturals: int, wilds: int, opened: bool = False) -> Remark | None:
    """Returns the rule that a meld with these numbers of naturals and wilds breaks, if any."""
    size = naturals + wilds
    if size < SMALLEST_MELD:
        return Remark("A meld needs at least three cards.", "melds")
    if rules.max_meld_size and size > rules.max_meld_size:
        return Remark(f"A meld stops at {rules.max_meld_size} cards.", "melds")
    if not naturals:
        if rules.wild_melds == "never":
            return Remark("These rules have no melds of only wilds.", "wilds")
        if rules.wild_melds == "after_opening" and not opened:
            return Remark("You cannot open with a meld of only wilds.", "wilds")
        if size > BOOK_SIZE:
            return WILD_TO_BOOK
        return None
    allowed = rules.wilds_allowed(size)
    if wilds > allowed:
        limit = f"at most {allowed}" if allowed else "none"
        return Remark(f"Too many wilds: a meld of this size takes {limit}.", "wilds")
    return None
