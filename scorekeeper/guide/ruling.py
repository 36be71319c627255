"""Defines a ruling: one question, and a function that decides it for any table."""

from collections.abc import Callable
from dataclasses import dataclass, field

from scorekeeper.guide.context import RulingContext


@dataclass(frozen=True)
class Decision:
    text: str  # a sentence or two that stand alone, whichever way round the question was put
    verdict: str = ""  # "Yes" or "No" to the ruling's own question, and shown only under that
    brief: str = ""  # one short sentence for the rules card
    more: tuple[str, ...] = ()  # details, shown under the text
    silent: bool = False  # the rules do not say


def says(text: str, *more: str, brief: str = "") -> Decision:
    """Makes a decision with no yes or no. `more` are its further details."""
    return Decision(text, brief=brief, more=more)


def yes(text: str, *more: str, brief: str = "") -> Decision:
    return Decision(text, verdict="Yes", brief=brief, more=more)


def no(text: str, *more: str, brief: str = "") -> Decision:
    return Decision(text, verdict="No", brief=brief, more=more)


def silent(point: str) -> Decision:
    """Makes the decision for a point that the rule sheet leaves open. No rule is made up for it."""
    return Decision(f"These rules do not say {point}. Agree at the table, and add a table note.", silent=True)


Decide = Callable[[RulingContext], Decision]


@dataclass(frozen=True)
class Ruling:
    id: str
    question: str
    topic: "Topic"
    decide: Decide


@dataclass(eq=False)
class Topic:
    id: str
    title: str
    rulings: list[Ruling] = field(default_factory=list, repr=False)

    def ruling(self, question: str) -> Callable[[Decide], Decide]:
        """Adds the function as this topic's next ruling. Its name is the id that the API gives."""

        def add(decide: Decide) -> Decide:
            self.rulings.append(Ruling(decide.__name__, question, self, decide))
            return decide

        return add
