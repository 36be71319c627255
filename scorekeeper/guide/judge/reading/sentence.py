"""Reads a question as a row of terms, and takes out what it says of the round and of having opened."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from scorekeeper.guide.judge.reading.cards import (
    NUMBER,
    NUMBERS,
    ORDINALS,
    Mention,
    Unreadable,
    read_mention,
)
from scorekeeper.guide.judge.reading.vocabulary import CUES, Cue, cue_of
from scorekeeper.guide.judge.reading.words import split_words

Term = Cue | Mention

MOST_WORDS = 80
_LONGEST_PHRASE = max(map(len, CUES))
_NEEDS = ("need", "needs", "minimum", "min", "for", "reach", "hit", "make", "meet")
_PLAYERS = (Cue.WE, Cue.THEY, Cue.SOMEONE, Cue.PARTNER)

KINDS = (Cue.CLEAN, Cue.DIRTY)
NOUNS = (Cue.MELD, Cue.BOOK, Cue.PILE)
JOINERS = (Cue.AND, Cue.COMMA, Cue.WITH)
# Any question may have these.
_HARMLESS = {Cue.MAY, Cue.IS, Cue.HOLD, Cue.AS, Cue.BUT, Cue.DISPUTE, *JOINERS}


@dataclass(frozen=True)
class Sentence:
    terms: tuple[Term, ...]
    words: frozenset[str]
    round: int | str | None = None  # a number, "next" or "last"
    opened: bool | None = None  # None when the question does not say
    minimum: int | None = None  # “we need 90”
    points: int | None = None  # any other large number

    def has(self, *cues: Cue) -> bool:
        """Whether it has any of these."""
        return any(cue in self.terms for cue in cues)

    @property
    def mentions(self) -> list[Mention]:
        return mentions_in(self.terms)

    def allow_only(self, *cues: Cue) -> None:
        """Raises Unreadable if the question has another cue, which the caller would not take into account."""
        for term in self.terms:
            if isinstance(term, Cue) and term not in cues and term not in _HARMLESS:
                raise Unreadable

    def at(self, index: int) -> Term | None:
        return self.terms[index] if 0 <= index < len(self.terms) else None


def mentions_in(terms: Sequence[Term]) -> list[Mention]:
    return [term for term in terms if isinstance(term, Mention)]


def split_terms(terms: Sequence[Term], within: Collection[Cue]) -> list[range]:
    """Returns the places of the stretches that have a mention, and no cues but those `within`."""
    stretches = []
    start = 0
    for index, term in enumerate([*terms, Cue.FILLER]):
        if isinstance(term, Cue) and term not in within:
            if mentions_in(terms[start:index]):
                stretches.append(range(start, index))
            start = index + 1
    return stretches


def read_sentence(question: str) -> Sentence:
    """Raises Unreadable."""
    words = split_words(question)
    if len(words) > MOST_WORDS:
        raise Unreadable
    round_named, words = _take_round(words)
    minimum, points, words = _take_points(words)
    terms = _join_lay_down(_apply_no(_not_melded_as_no(_read_out(_read_terms(words)))))
    opened, terms = _take_opened(terms)
    terms = _without_idle_prepositions(_without_players(terms))
    return Sentence(tuple(terms), frozenset(words), round_named, opened, minimum, points)


def _take_round(words: list[str]) -> tuple[int | str | None, list[str]]:
    for index in range(len(words) - 1):
        first, second = words[index : index + 2]
        before = words[index - 1] if index else ","
        named: int | str | None = None
        if first == "round" and before != "this":
            named = NUMBERS.get(second)
        elif second == "round" or (second == "hand" and before != "my"):
            named = ORDINALS.index(first) if first in ORDINALS else NUMBERS.get(first[:-2])
            named = named or {"next": "next", "last": "last", "final": "last"}.get(first)
        if named:
            return named, [*words[:index], ",", ",", *words[index + 2 :]]  # no list of cards runs across it
    return None, words


def _take_points(words: list[str]) -> tuple[int | None, int | None, list[str]]:
    """Returns the minimum that is named, any other number of points, and the remaining words."""
    minimum = points = None
    kept: list[str] = []
    for index, word in enumerate(words):
        if not (word.isascii() and word.isdigit()) or word in NUMBERS:
            kept.append(word)
            continue
        earlier, later = words[max(index - 2, 0) : index], words[index + 1 : index + 3]
        is_minimum = not set(_NEEDS).isdisjoint(earlier) or "round" in later or "minimum" in later
        if (minimum if is_minimum else points) is not None:
            raise Unreadable
        if is_minimum:
            minimum = int(word)
        else:
            points = int(word)
        kept += [",", ","]
    if minimum is not None:
        kept = [word for word in kept if word not in ("need", "needs", "round", "reach", "hit", "meet")]
    return minimum, points, kept


def _read_terms(words: list[str]) -> list[Term]:
    terms: list[Term] = []
    index = 0
    while index < len(words):
        if (
            _starts_next_item(words, index)
            and terms
            and (isinstance(terms[-1], Mention) or terms[-1] in KINDS)
        ):
            terms.append(Cue.AND)
        found, index = _read_next(words, index)
        for term in found:
            if term == Cue.DOUBT:
                raise Unreadable
            if term != Cue.FILLER and not (term == Cue.COMMA and terms[-1:] == [term]):
                terms.append(term)
    return terms


def _starts_next_item(words: list[str], index: int) -> bool:
    """Whether it is the “a” of “sevens a clean and a dirty”, which dictation leaves without a comma."""
    noun = CUES.get(tuple(words[index + 1 : index + 2]))
    return words[index] in ("a", "an") and noun in (*KINDS, Cue.BOOK)


def _read_next(words: list[str], start: int) -> tuple[list[Term], int]:
    """Returns the terms that the words from `start` make, and where those words end."""
    word = words[start]
    if word == ",":
        return [Cue.COMMA], start + 1
    for end in range(min(start + _LONGEST_PHRASE, len(words)), start + 1, -1):
        if cue := CUES.get(tuple(words[start:end])):
            # “In a book” and “open meld” name the thing too.
            noun = CUES.get((words[end - 1],))
            keeps_noun = cue in (Cue.INSIDE, Cue.FINISHED, Cue.UNFINISHED) and noun in NOUNS
            return ([cue, noun] if noun and keeps_noun else [cue]), end
    if found := read_mention(words, start):
        return [found[0]], found[1]
    if cue := cue_of(word):
        return [cue], start + 1
    raise Unreadable


def _read_out(terms: list[Term]) -> list[Term]:
    """Tells “we have three kings out, can I add…” from “two clean and two dirty, out?”."""
    is_on_table = not {Cue.ADD, Cue.LAY, Cue.FINISH, Cue.TAKE, Cue.ON_IT}.isdisjoint(terms)
    read: list[Term] = []
    for term in terms:
        if term == Cue.OUT and is_on_table and not (read and isinstance(read[-1], Mention)):
            raise Unreadable
        read.append(term if term != Cue.OUT else Cue.DOWN if is_on_table else Cue.GO_OUT)
    return read


def _not_melded_as_no(terms: list[Term]) -> list[Term]:
    """Reads “we haven't melded kings” and “kings aren't down” as “no kings down”."""
    terms = list(terms)
    for index in range(len(terms) - 2):
        first, second, third = terms[index : index + 3]
        if first == Cue.NOT and second in (Cue.DOWN, Cue.LAY) and _is_uncounted(third):
            terms[index : index + 3] = [Cue.NO, third, Cue.DOWN]
        elif _is_uncounted(first) and (second, third) == (Cue.NOT, Cue.DOWN):
            terms[index : index + 3] = [Cue.NO, first, Cue.DOWN]
        elif _is_uncounted(first) and (second, third) == (Cue.IS, Cue.NOT):
            raise Unreadable
    return terms


def _is_uncounted(term: Term) -> bool:
    return isinstance(term, Mention) and term.count is None


def _apply_no(terms: list[Term]) -> list[Term]:
    """Reads “no wilds” as none of them, and “no clean book” as a number of books."""
    applied: list[Term] = []
    for term in terms:
        if applied[-1:] != [Cue.NO]:
            applied.append(term)
        elif isinstance(term, Mention):
            if (term.count or 1) > 1:
                raise Unreadable  # “I don't have two kings” does not say how many
            applied[-1] = replace(term, count=0)
        elif term in (*KINDS, *NOUNS):
            applied[-1:] = [Mention(NUMBER, 0), term]
        elif term != Cue.WE:
            applied.append(term)
    return applied


def _join_lay_down(terms: list[Term]) -> list[Term]:
    """Drops the “down” of “lay three kings down”, so that the word is left for what is on the table."""
    kept = []
    is_laying = False
    for term in terms:
        if not (is_laying and term == Cue.DOWN):
            kept.append(term)
        if isinstance(term, Cue) and term not in (Cue.AND, Cue.WITH, Cue.WE):
            is_laying = term == Cue.LAY
    return kept


def _take_opened(terms: list[Term]) -> tuple[bool | None, list[Term]]:
    """Returns whether the asker has opened, if that is said, and the remaining terms."""
    opened = None
    kept: list[Term] = []
    for index, term in enumerate(terms):
        earlier = [term for term in kept if term not in (Cue.WE, Cue.HOLD, Cue.IS)]
        before = earlier[-1] if earlier else Cue.COMMA
        after = terms[index + 1] if index + 1 < len(terms) else Cue.COMMA
        names_cards = isinstance(after, Mention) or after in (*NOUNS, *KINDS)
        is_melded = term == Cue.DOWN and not names_cards and (kept[-1:] == [Cue.WE] or _is_subject(kept))
        is_not_yet = (
            before == Cue.NOT and term in (Cue.OPEN, Cue.LAY) and not names_cards and after != Cue.WITH
        )
        names_opening = term == Cue.OPENED and after == Cue.WITH and before != Cue.NOT
        if names_opening and not {Cue.TAKE, Cue.ADD, Cue.ON, Cue.ON_IT, Cue.DISCARD}.intersection(terms):
            kept.append(Cue.OPEN)  # “she opened with K K 2, is that enough?”
        elif term == Cue.OPENED or is_melded or is_not_yet:
            if (before in (Cue.THEY, Cue.SOMEONE) and Cue.WE in terms) or opened is not None:
                raise Unreadable
            opened = before not in (Cue.NOT, Cue.NOBODY)
            while kept and kept[-1] in (Cue.NOT, Cue.NOBODY, Cue.PARTNER, Cue.WE, Cue.HOLD, Cue.IS):
                kept.pop()
            kept += [Cue.WE, Cue.COMMA] if Cue.WE in terms else [Cue.COMMA]
        elif term == Cue.WITH and terms[index - 1] == Cue.OPENED and opened:
            kept.append(Cue.DOWN)  # “we opened with aces, can I take…”
        else:
            kept.append(term)
    return opened, kept


def _is_subject(terms: list[Term]) -> bool:
    """Whether the terms end as “we have” or “we haven't” does, and not with cards."""
    if terms[-1:] in ([Cue.NOT], [Cue.NOBODY], [Cue.PARTNER]):
        return True
    earlier = [term for term in terms if term != Cue.HOLD]
    return terms[-1:] == [Cue.HOLD] and (not earlier or earlier[-1] in (*_PLAYERS, Cue.COMMA, Cue.NOT))


def _without_players(terms: list[Term]) -> list[Term]:
    """Drops the asker, and whoever only threw a card. If nobody says “I”, then “she” is asked about."""
    kept = []
    for index, term in enumerate(terms):
        only_threw = term in _PLAYERS[1:] and terms[index + 1 : index + 2] in ([Cue.THREW], [Cue.ON_TOP])
        if not only_threw:
            kept.append(term)
    askers = [Cue.WE]
    if Cue.WE not in kept:
        askers = [Cue.SOMEONE, Cue.PARTNER] if {Cue.SOMEONE, Cue.PARTNER}.intersection(kept) else [Cue.THEY]
    return [term for term in kept if term not in askers]


def _without_idle_prepositions(terms: list[Term]) -> list[Term]:
    """Keeps “on” and “to” only where cards follow: “add it to our kings”, but not “enough to open”."""
    kept: list[Term] = []
    for index, term in enumerate(terms):
        after = terms[index + 1] if index + 1 < len(terms) else None
        is_target = isinstance(after, Mention) or after in (*KINDS, Cue.BOOK, Cue.PILE, *_PLAYERS)
        is_target = is_target or after in (Cue.MELD, Cue.FINISHED, Cue.UNFINISHED)
        if term in (Cue.ON, Cue.ON_IT) and (Cue.OPEN in kept[-1:] or Cue.GO_OUT in kept[-2:]):
            kept.append(Cue.WITH)
        elif term != Cue.ON or is_target:
            kept.append(term)
    return kept
