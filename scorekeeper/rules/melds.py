"""Checks the melds of an opening.

static/js/rules/melds.js is its twin, which looks up the results of `size_fault` in the phone's sheet.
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


def check_opening(rules: Rules, round_number: int, score: int, melds: Sequence[Sequence[str]]) -> Verdict:
    """Checks each meld, and whether together they reach the minimum for a side with this score."""
    points = 0
    problems: list[tuple[int | None, Remark]] = []
    notes = []
    unfinished_ranks = set()
    for index, cards in enumerate(melds):
        ranks = set(cards).difference(WILDS)
        rank = min(ranks, default=None)
        wilds = sum(card in WILDS for card in cards)
        is_book = len(cards) >= BOOK_SIZE
        problem = _rank_fault(ranks) or meld_fault(rules, rank, len(cards) - wilds, wilds)
        if not problem and not is_book and rank in unfinished_ranks:
            problem = REMARKS["twice"]
        if problem:
            problems.append((index, problem))
        elif is_book and rules.opening_books == "nothing":
            notes.append((index, REMARKS["book"]))
        else:
            points += sum(rules.card_values[card] for card in cards)
            if is_book:
                points += book_bonus(rules, round_number, rank, wilds)
            else:
                unfinished_ranks.add(rank)
    minimum = rules.minimum(round_number, score)
    if points < minimum:
        short = REMARKS["short"]
        message = short.message.format(short=minimum - points, minimum=minimum)
        problems.append((None, Remark(message, short.topic)))
    return Verdict(points, minimum, problems, notes)


def meld_fault(rules: Rules, rank: str | None, naturals: int, wilds: int) -> Remark | None:
    """Returns the rule that a meld of this rank breaks in an opening, if any. A meld of wilds has no rank."""
    own_line = rules.book_of(rank) if rank else None
    if wilds and own_line and not rules.lines[own_line].takes_wilds:
        return REMARKS["natural"]
    return size_fault(rules, naturals, wilds)


def book_bonus(rules: Rules, round_number: int, rank: str | None, wilds: int) -> int:
    """Returns the points that a finished book adds to an opening besides its cards."""
    if rules.opening_books != "cards_and_bonus":
        return 0
    key = "wild_books"
    if rank:
        key = rules.book_of(rank) or ("dirty_books" if wilds else "clean_books")
    return nth(rules.lines[key].points, round_number) if key in rules.lines else 0


def _rank_fault(ranks: set[str]) -> Remark | None:
    if THREE in ranks:
        return REMARKS["three"]
    return REMARKS["mixed"] if len(ranks) > 1 else None


def size_fault(rules: Rules, naturals: int, wilds: int) -> Remark | None:
    """Returns the rule that a meld with these numbers of naturals and wilds breaks in an opening, if any."""
    size = naturals + wilds
    if size < SMALLEST_MELD:
        return Remark("A meld needs at least three cards.", "melds")
    if rules.max_meld_size and size > rules.max_meld_size:
        return Remark(f"A meld stops at {rules.max_meld_size} cards.", "melds")
    if not naturals:
        if rules.wild_melds == "never":
            return Remark("These rules have no melds of only wilds.", "wilds")
        if rules.wild_melds == "after_opening":
            return Remark("You cannot open with a meld of only wilds.", "wilds")
        if size > BOOK_SIZE:
            return Remark("A wild cannot be added to a finished book.", "wilds")
        return None
    allowed = rules.wilds_allowed(size)
    if wilds > allowed:
        limit = f"at most {allowed}" if allowed else "none"
        return Remark(f"Too many wilds: a meld of this size takes {limit}.", "wilds")
    return None
