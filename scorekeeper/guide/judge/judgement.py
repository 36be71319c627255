"""What the judge says of some cards, and the pieces that every kind of question shares."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.judge.reading.cards import NATURAL, THREES, WILD
from scorekeeper.guide.rulings import RULINGS
from scorekeeper.rules.melds import THREE, check_meld
from scorekeeper.rules.opening import MAX_HAND
from scorekeeper.rules.ruleset import NATURALS, Rules

YES = "Yes"
NO = "No"


@dataclass(frozen=True)
class Reason:
    """A verdict, and why."""

    verdict: str  # YES, NO, or empty where the question has no such answer or leaves too much unsaid
    ruling: str  # the id of the ruling that decides it
    text: str
    detail: str = ""  # such as what a yes takes for granted


@dataclass(frozen=True)
class Fan:
    """Cards as the question named them, to be drawn."""

    caption: str
    cards: Sequence[str]
    is_stack: bool = False  # a book or meld, of which only the top card is drawn
    is_red: bool = False  # as a clean book is marked


@dataclass(frozen=True)
class Judgement:
    question: str  # as it was understood
    reason: Reason
    fans: Sequence[Fan]
    consulted: Sequence[str]  # the rulings that it rests on, the nearest first. A table note may overrule any
    melds: Sequence[Sequence[str]] = ()  # what would be laid
    round: int | None = None  # that it was judged for

    @property
    def rulings(self) -> list[str]:
        return list(dict.fromkeys([self.reason.ruling, *self.consulted]))

    @property
    def cards(self) -> set[str]:
        return {card for fan in self.fans for card in fan.cards}

    @property
    def checkable_melds(self) -> Sequence[Sequence[str]]:
        """The melds, if the Meld tab can hold them. It has no key for “a wild”."""
        melds = [[THREE if card in THREES else card for card in meld] for meld in self.melds]
        cards = [card for meld in melds for card in meld]
        return melds if {WILD, NATURAL}.isdisjoint(cards) and len(cards) <= MAX_HAND else ()


def by_ruling(context: RulingContext, verdict: str, ruling: str) -> Reason:
    """Gives a ruling's own words as the reason."""
    return Reason(verdict, ruling, RULINGS[ruling].decide(context).text)


def credit_ruling(reason: Reason, ruling: str) -> Reason:
    """Credits the ruling that is nearest to the question. A no stays with the one that it breaks."""
    return reason if reason.verdict == NO else replace(reason, ruling=ruling)


def for_checker(rules: Rules, cards: Iterable[str], wild: str = "2") -> list[str]:
    """Puts real cards in place of “a wild”, “a natural” and “a black three”."""
    stand_ins = {WILD: wild, NATURAL: _ordinary_rank(rules), **dict.fromkeys(THREES, THREE)}
    return [stand_ins.get(card, card) for card in cards]


def legal_melds(rules: Rules, melds: Iterable[list[str]]) -> list[list[str]]:
    """Returns those that a side which has opened may have on the table."""
    return [meld for meld in melds if not check_meld(rules, for_checker(rules, meld), opened=True)]


def _ordinary_rank(rules: Rules) -> str:
    """Returns a rank whose books have no line of their own."""
    for rank in NATURALS:
        if not rules.book_of(rank):
            return rank
    return NATURALS[0]
