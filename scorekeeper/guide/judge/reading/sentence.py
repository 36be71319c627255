"""Reads a question into a sentence: its terms, and what it says of the round and of having opened."""

from dataclasses import dataclass

from scorekeeper.guide.judge.reading.cards import Mention, Unreadable, read_mention
from scorekeeper.guide.judge.reading.figures import take_points, take_round
from scorekeeper.guide.judge.reading.grammar import simplify
from scorekeeper.guide.judge.reading.phrase import JOINERS, KINDS, NOUNS, Phrase, Term
from scorekeeper.guide.judge.reading.vocabulary import CUES, Cue, cue_of
from scorekeeper.guide.judge.reading.words import split_words

_LONGEST_PHRASE = max(map(len, CUES))
_ALWAYS_ALLOWED = (Cue.MAY, Cue.IS, Cue.HOLD, Cue.AS, Cue.BUT, Cue.DISPUTE, *JOINERS)


@dataclass(frozen=True)
class Sentence(Phrase):
    words: tuple[str, ...]
    round: int | str | None  # a number, "next" or "last"
    opened: bool | None  # None when the question does not say
    minimum: int | None  # “we need 90”
    points: int | None  # any other large number

    def says(self, *phrases: str) -> bool:
        """Whether it has any of these very words or phrases."""
        text = f" {' '.join(self.words)} "
        return any(f" {phrase} " in text for phrase in phrases)

    @property
    def means_all_its_cards(self) -> bool:
        """Whether it asks about all the cards that it named: “…, can I meld them?”."""
        return self.says("them", "those", "these", "they", "that", "this", "both", "is it")

    def refuse(self, *phrases: str) -> None:
        """Raises Unreadable if it has any of these. They are harmless in other questions, but not in this."""
        if self.says(*phrases):
            raise Unreadable

    def allow_only(self, *cues: Cue) -> None:
        """Raises Unreadable if it has another cue, which the caller would not take into account."""
        if any(isinstance(term, Cue) for term in self.without(*cues, *_ALWAYS_ALLOWED).terms):
            raise Unreadable


def read_sentence(question: str) -> Sentence:
    """Raises Unreadable."""
    round_named, words = take_round(split_words(question))
    minimum, points, words = take_points(words)
    phrase, opened = simplify(_read_terms(words))
    return Sentence(phrase.terms, tuple(words), round_named, opened, minimum, points)


def _read_terms(words: list[str]) -> Phrase:
    terms: list[Term] = []
    index = 0
    while index < len(words):
        if terms and _starts_next_book(terms[-1], words[index : index + 2]):
            terms.append(Cue.AND)
        found, index = _read_next(words, index)
        if found == [Cue.DOUBT]:
            raise Unreadable
        if found != [Cue.FILLER] and not found == terms[-1:] == [Cue.COMMA]:
            terms += found
    return Phrase(tuple(terms))


def _starts_next_book(last: Term, words: list[str]) -> bool:
    """Whether the words are “a clean” in “sevens a clean and a dirty”, dictated without a comma."""
    ends_a_book = isinstance(last, Mention) or last in KINDS
    return ends_a_book and words[0] in ("a", "an") and CUES.get(tuple(words[1:])) in (*KINDS, Cue.BOOK)


def _read_next(words: list[str], start: int) -> tuple[list[Term], int]:
    """Returns the terms that the words from `start` make, and where those words end."""
    if words[start] == ",":
        return [Cue.COMMA], start + 1
    for end in range(min(start + _LONGEST_PHRASE, len(words)), start + 1, -1):
        if cue := CUES.get(tuple(words[start:end])):
            noun = CUES.get((words[end - 1],))
            if noun in NOUNS and cue in (Cue.INSIDE, Cue.FINISHED, Cue.UNFINISHED):
                return [cue, noun], end  # “an open meld” names the meld too
            return [cue], end
    if found := read_mention(words, start):
        mention, end = found
        return [mention], end
    if cue := cue_of(words[start]):
        return [cue], start + 1
    raise Unreadable
