"""Reads a list of books: “two clean and a wild”, “red piles of kings and 7s, and dirty nines”."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from scorekeeper.guide.judge.reading.cards import NATURAL, NUMBER, THREES, WILD, Mention, Unreadable
from scorekeeper.guide.judge.reading.sentence import KINDS, Term
from scorekeeper.guide.judge.reading.vocabulary import Cue
from scorekeeper.rules.ruleset import BOOK_SIZE, SMALLEST_MELD, WILDS, Rules

_BOOK_NOUNS = (Cue.BOOK, Cue.PILE, Cue.FINISHED)


@dataclass
class Books:
    """One item of the list. It names so many books of a kind, or one book for each of its ranks."""

    count: int | None = None
    kind: Cue | None = None
    ranks: list[str] = field(default_factory=list)
    cards: list[str] = field(default_factory=list)  # where they are counted out
    has_noun: bool = False
    kind_is_last: bool = False  # “kings and queens clean”


def read_books(rules: Rules, terms: Sequence[Term]) -> list[Books]:
    """Raises Unreadable."""
    items: list[Books] = []
    for phrase in _split_phrases(terms):
        item = _read_phrase(phrase)
        _check_order(rules, item)
        last = items[-1] if items else None
        if last and last.cards and item.cards and set(item.cards) <= {*WILDS, WILD} and _fits(last, item):
            last.cards += item.cards  # “five kings and two jokers”
        elif last and _is_bare_rank(rules, item) and not item.has_noun and _takes_rank(rules, last):
            last.ranks += item.ranks
        else:
            while item.kind_is_last and items and _is_bare_rank(rules, items[-1]):
                item.ranks = items.pop().ranks + item.ranks
            items.append(item)
    for kind in KINDS:
        of_kind = [item for item in items if item.kind == kind and item.count != 0]
        if len({bool(item.ranks or item.cards) for item in of_kind}) > 1:
            raise Unreadable  # “one red pile…, and the red pile is kings” names a book twice
    return items


def _check_order(rules: Rules, item: Books) -> None:
    """Raises Unreadable for “fives clean” or “clean wilds”, which may be one book or two."""
    if not item.kind or not item.ranks:
        return
    if item.ranks[0] == WILD or (item.kind_is_last and rules.book_of(item.ranks[0])):
        raise Unreadable


def _is_bare_rank(rules: Rules, item: Books) -> bool:
    """Whether it is only a rank, whose book may be clean or dirty."""
    if item.kind or item.count is not None or not item.ranks:
        return False
    return item.ranks[0] != WILD and not rules.book_of(item.ranks[0])


def _fits(book: Books, wilds: Books) -> bool:
    return len(book.cards) + len(wilds.cards) <= BOOK_SIZE


def _takes_rank(rules: Rules, item: Books) -> bool:
    """Whether a bare rank that follows goes with this item: “dirty sixes and sevens”, “two clean, kings…”."""
    if not item.kind or item.cards or item.count == 0 or item.kind_is_last:
        return False
    if item.count is None:
        return bool(item.ranks) or item.has_noun
    return len(item.ranks) < item.count


def _split_phrases(terms: Sequence[Term]) -> list[list[Term]]:
    """Splits at commas and other words, and also where dictation left them out."""
    phrases: list[list[Term]] = [[]]
    for index, term in enumerate(terms):
        phrase = phrases[-1]
        has_rank = any(isinstance(part, Mention) and part.card != NUMBER for part in phrase)
        after = terms[index + 1] if index + 1 < len(terms) else None
        if term == Cue.IS and after in KINDS and len(phrase) == 1 and has_rank:
            continue  # “our kings are a clean book”
        if isinstance(term, Mention):
            goes_on = (
                term.is_listed and phrase[-1:] and isinstance(phrase[-1], Mention) and phrase[-1].is_listed
            )
            has_kind = not set(KINDS).isdisjoint(phrase)
            is_count = term.count is not None and term.count < SMALLEST_MELD and not term.is_listed
            starts_phrase = not goes_on and (
                has_rank or term.card == NUMBER or is_count or (has_kind and term.is_wild)
            )
        elif term in KINDS:
            leads = after in _BOOK_NOUNS or (isinstance(after, Mention) and after.card != NUMBER)
            leads = leads and terms[index - 1] != Cue.IS
            starts_phrase = not set(KINDS).isdisjoint(phrase) or (has_rank and leads)
            ends_with_kind = terms[index + 2 :][:1] in ([Cue.CLEAN], [Cue.DIRTY]) and terms[-1] in KINDS
            if has_rank and leads and ends_with_kind:
                raise Unreadable  # “kings clean queens dirty”
        elif term in _BOOK_NOUNS:
            starts_phrase = term in phrase or (
                has_rank and isinstance(after, Mention) and after.count is None
            )
        else:
            phrases.append([])
            continue
        if starts_phrase:
            phrases.append([])
        phrases[-1].append(term)
    return [phrase for phrase in phrases if phrase]


def _read_phrase(phrase: Sequence[Term]) -> Books:
    item = Books(has_noun=not set(_BOOK_NOUNS).isdisjoint(phrase))
    for term in phrase:
        if isinstance(term, Cue):
            item.kind = term if term in KINDS else item.kind
        elif term.card == NUMBER:
            item.count = term.count
        elif not term.is_card or term.card in THREES or term.place:
            raise Unreadable
        elif term.card == NATURAL and (term.count or 0) < BOOK_SIZE:
            item.count, item.kind = term.count, Cue.CLEAN  # “two naturals”
        elif term.count:
            item.cards += term.cards
        else:
            item.ranks.append(WILD if term.is_wild else term.card)
            item.count = 0 if term.count == 0 else item.count
    item.kind_is_last = (
        bool(item.ranks and item.kind) and isinstance(phrase[0], Mention) and phrase[0].card != NUMBER
    )
    return item
