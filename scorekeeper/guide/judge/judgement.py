"""What the judge says of some cards, and the pieces that every kind of question shares."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.judge.reading.cards import NATURAL, THREES, WILD, Unreadable
from scorekeeper.guide.rulings import RULINGS
from scorekeeper.rules.melds import REMARKS, THREE, WILD_TO_BOOK, Remark, count_wilds, rank_of
from scorekeeper.rules.ruleset import BOOK_SIZE, NATURALS, WILDS, Rules
from scorekeeper.text.phrases import pluralise

YES = "Yes"
NO = "No"


@dataclass(frozen=True)
class Reason:
    """A verdict, and why."""

    verdict: str  # YES, NO, or empty where the question has no such answer or leaves too much unsaid
    ruling: str  # the id of the ruling that decides it
    text: str
    proviso: str = ""  # what a yes takes for granted


@dataclass(frozen=True)
class Fan:
    """Cards as the question named them, to be drawn."""

    caption: str
    cards: Sequence[str]
    is_book: bool = False  # drawn as a stack, with its one card on top


@dataclass(frozen=True)
class Judgement:
    question: str  # as it was understood
    reason: Reason
    fans: Sequence[Fan]
    consulted: Sequence[str]  # the other rulings that it rests on, any of which a table note may overrule
    melds: Sequence[Sequence[str]] = ()  # to try in the Meld tab


def by_ruling(context: RulingContext, verdict: str, ruling: str) -> Reason:
    """Gives a ruling's own words as the reason."""
    return Reason(verdict, ruling, RULINGS[ruling].decide(context).text)


def for_checker(rules: Rules, cards: Iterable[str], wild: str = "2") -> list[str]:
    """Puts real cards in place of “a wild”, “a natural” and “a black three”."""
    stand_ins = {WILD: wild, NATURAL: ordinary_rank(rules), **dict.fromkeys(THREES, THREE)}
    return [stand_ins.get(card, card) for card in cards]


def ordinary_rank(rules: Rules) -> str:
    """Returns a rank whose books have no line of their own."""
    for rank in NATURALS:
        if not rules.book_of(rank):
            return rank
    return NATURALS[0]


def explain_fault(context: RulingContext, cards: Sequence[str], fault: Remark) -> Reason:
    """Says why the checker refused a meld. Raises Unreadable if one of the table's own books may allow it."""
    naturals = [card for card in cards if card not in WILDS]
    is_run = fault == REMARKS["mixed"] and len(set(naturals)) == len(naturals)
    if fault == REMARKS["three"] or is_run:
        ruling = "runs" if is_run else "meld_threes"
        if RULINGS[ruling].decide(context).verdict != NO:
            raise Unreadable
        return Reason(NO, ruling, fault.message)
    if fault == WILD_TO_BOOK:
        return Reason(NO, "wild_to_book", fault.message)
    if fault == REMARKS["twice"]:
        return Reason(NO, "second_meld", "Two unfinished melds may not have one rank. Put them together.")
    if fault.topic == "wilds":
        return Reason(NO, "wild_limit" if naturals else "wild_meld", fault.message)
    is_too_long = len(cards) > BOOK_SIZE and fault != REMARKS["mixed"]
    return Reason(NO, "add_to_book" if is_too_long else "meld", fault.message)


def explain_legal(context: RulingContext, cards: Sequence[str]) -> Reason:
    """Says why the checker allowed a meld."""
    size, wilds = len(cards), count_wilds(cards)
    noun = "book" if size >= BOOK_SIZE else "meld"
    if not rank_of(cards):
        return Reason(YES, "wild_meld", f"That makes a {noun} of {size} wilds.")
    if not wilds:
        ruling = "book" if size >= BOOK_SIZE else "meld"
        return Reason(YES, ruling, f"That makes a clean {noun} of {size} cards.")
    most = context.rules.wilds_allowed(size)
    text = f"That makes {pluralise(wilds, 'wild')} in a {noun} of {size} cards, which may hold {most}."
    return Reason(YES, "wild_limit", text)


def meld_rulings(cards: Sequence[str]) -> list[str]:
    """Returns the rulings that the checker's word on this meld rests on."""
    rulings = ["meld"]
    if not set(THREES).isdisjoint(cards):
        rulings += ["meld_threes", "black_three"]
    if count_wilds(cards):
        rulings += [
            "which_wilds",
            "own_books",
            "wild_to_clean",
            "wild_limit" if rank_of(cards) else "wild_meld",
        ]
    if len(cards) >= BOOK_SIZE:
        rulings += ["book", "own_books"]
    return rulings
