"""A row of terms, which is what a question is read into. A term is a cue, or a mention of cards."""

from dataclasses import dataclass

from scorekeeper.guide.judge.reading.cards import Mention
from scorekeeper.guide.judge.reading.vocabulary import Cue

Term = Cue | Mention

KINDS = (Cue.CLEAN, Cue.DIRTY)
NOUNS = (Cue.MELD, Cue.BOOK, Cue.PILE)
OTHER_PLAYERS = (Cue.THEY, Cue.SOMEONE, Cue.PARTNER)
JOINERS = (Cue.AND, Cue.COMMA, Cue.WITH)


@dataclass(frozen=True)
class Phrase:
    terms: tuple[Term, ...]

    @property
    def mentions(self) -> list[Mention]:
        return [term for term in self.terms if isinstance(term, Mention)]

    @property
    def names_a_book(self) -> bool:
        """A pile is a book only with its color, as in “a red pile”."""
        return self.has(Cue.BOOK, Cue.FINISHED) or (self.has(Cue.PILE) and self.has(*KINDS))

    def has(self, *cues: Cue) -> bool:
        """Whether it has any of these."""
        return any(cue in self.terms for cue in cues)

    def has_pair(self, first: Cue, second: Cue) -> bool:
        """Whether the second comes straight after the first anywhere."""
        return any(term == first and self.at(index + 1) == second for index, term in enumerate(self.terms))

    def at(self, index: int) -> Term | None:
        return self.terms[index] if 0 <= index < len(self.terms) else None

    def part(self, start: int = 0, stop: int | None = None) -> "Phrase":
        return Phrase(self.terms[start:stop])

    def without(self, *cues: Cue) -> "Phrase":
        return Phrase(tuple(term for term in self.terms if term not in cues))

    def card_lists(self, *within: Cue) -> list["CardList"]:
        """Returns each stretch that names cards and has no cues but those `within`."""
        lists = []
        start = 0
        for stop, term in enumerate([*self.terms, Cue.FILLER]):
            if isinstance(term, Mention) or term in within:
                continue
            found = CardList(self.terms[start:stop], start, stop, self.at(start - 1), self.at(stop))
            if found.mentions:
                lists.append(found)
            start = stop + 1
        return lists


@dataclass(frozen=True)
class CardList(Phrase):
    """Cards that are named together, with their place in the question and the terms on either side."""

    start: int
    stop: int
    before: Term | None
    after: Term | None
