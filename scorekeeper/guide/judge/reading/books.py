"""Reads a list of books: “two clean and a wild”, “red piles of kings and 7s, and dirty nines”."""

from dataclasses import dataclass, field

from scorekeeper.guide.judge.reading.cards import ANY_WILD, NATURAL, NUMBER, THREES, WILD, Mention, Unreadable
from scorekeeper.guide.judge.reading.phrase import KINDS, Phrase, Term
from scorekeeper.guide.judge.reading.vocabulary import Cue
from scorekeeper.rules.ruleset import BOOK_SIZE, SMALLEST_MELD, Rules

_BOOK_NOUNS = (Cue.BOOK, Cue.PILE, Cue.FINISHED)


@dataclass
class ListItem:
    """So many books of a kind, or one book for each of some ranks, or one book that is counted out."""

    count: int | None = None
    kind: Cue | None = None
    ranks: list[str] = field(default_factory=list)
    cards: list[str] = field(default_factory=list)
    has_noun: bool = False
    kind_is_last: bool = False  # “kings and queens clean”


def read_book_list(rules: Rules, phrase: Phrase) -> list[ListItem]:
    """Raises Unreadable."""
    items: list[ListItem] = []
    for part in _split(phrase):
        item = _read_item(rules, part)
        if items and _are_wilds_of(items[-1], item):
            items[-1].cards += item.cards
        elif items and _takes_rank(items[-1]) and _is_bare_rank(rules, item) and not item.has_noun:
            items[-1].ranks += item.ranks
        else:
            while item.kind_is_last and items and _is_bare_rank(rules, items[-1]):
                item.ranks = items.pop().ranks + item.ranks
            items.append(item)
    for kind in KINDS:
        are_named = {
            bool(item.ranks or item.cards) for item in items if item.kind == kind and item.count != 0
        }
        if len(are_named) > 1:
            raise Unreadable  # “one red pile…, and the red pile is kings” names a book twice
    return items


def _are_wilds_of(book: ListItem, item: ListItem) -> bool:
    """Whether the item is the end of “five kings and two jokers”."""
    fits = len(book.cards) + len(item.cards) <= BOOK_SIZE
    return bool(book.cards and item.cards) and set(item.cards) <= set(ANY_WILD) and fits


def _is_bare_rank(rules: Rules, item: ListItem) -> bool:
    """Whether it is only a rank, whose book may be clean or dirty."""
    if item.kind or item.count is not None or not item.ranks:
        return False
    return item.ranks[0] != WILD and not rules.book_of(item.ranks[0])


def _takes_rank(item: ListItem) -> bool:
    """Whether a rank that follows goes with it: “dirty sixes and sevens”, “two clean, kings and nines”."""
    if not item.kind or item.cards or item.kind_is_last:
        return False
    if item.count is None:
        return bool(item.ranks) or item.has_noun
    return len(item.ranks) < item.count


def _split(phrase: Phrase) -> list[Phrase]:
    """Splits at commas and other words, and also where dictation left them out."""
    parts: list[list[Term]] = [[]]
    for index, term in enumerate(phrase.terms):
        part = Phrase(tuple(parts[-1]))
        if term == Cue.IS and phrase.at(index + 1) in KINDS and len(part.terms) == 1 and _has_rank(part):
            continue  # “our kings are a clean book”
        if _tells_of_wilds_inside(part, phrase, index):
            raise Unreadable
        is_of_a_book = isinstance(term, Mention) or term in (*KINDS, *_BOOK_NOUNS)
        if not is_of_a_book or _starts_next(part, phrase, index):
            parts.append([])
        if is_of_a_book:
            parts[-1].append(term)
    return [Phrase(tuple(part)) for part in parts if part]


def _tells_of_wilds_inside(part: Phrase, phrase: Phrase, index: int) -> bool:
    """Whether it goes on as “two dirty books with jokers” does, which names no wild book."""
    wilds = phrase.at(index + 1)
    if phrase.at(index) != Cue.WITH or not isinstance(wilds, Mention) or not wilds.is_wild:
        return False
    is_counted_out = any(mention.count and mention.is_card for mention in part.mentions)
    return bool(part.terms) and not is_counted_out and phrase.at(index + 2) not in _BOOK_NOUNS


def _has_rank(part: Phrase) -> bool:
    return any(mention.card != NUMBER for mention in part.mentions)


def _starts_next(part: Phrase, phrase: Phrase, index: int) -> bool:
    """Whether the term at `index` cannot belong to the part that has been read so far."""
    term, before, after = phrase.at(index), phrase.at(index - 1), phrase.at(index + 1)
    if isinstance(term, Mention):
        if term.is_listed and isinstance(before, Mention) and before.is_listed:
            return False
        counts_books = term.card == NUMBER or (term.count in range(SMALLEST_MELD) and not term.is_listed)
        return _has_rank(part) or counts_books or (term.is_wild and part.has(*KINDS))
    if term in _BOOK_NOUNS:
        return term in part.terms or (_has_rank(part) and isinstance(after, Mention) and after.count is None)

    names_what_follows = after in _BOOK_NOUNS or (isinstance(after, Mention) and after.card != NUMBER)
    if _has_rank(part) and names_what_follows and before != Cue.IS:
        if phrase.at(index + 2) in KINDS and phrase.terms[-1] in KINDS:
            raise Unreadable  # “kings clean queens dirty”
        return True
    return part.has(*KINDS)


def _read_item(rules: Rules, part: Phrase) -> ListItem:
    item = ListItem(has_noun=part.has(*_BOOK_NOUNS))
    for term in part.terms:
        if isinstance(term, Cue):
            if term in KINDS:
                item.kind, item.kind_is_last = term, bool(item.ranks)
        elif term.card == NUMBER:
            item.count = term.count
        elif not term.is_card or term.card in THREES or term.ordinal:
            raise Unreadable
        elif term.card == NATURAL and (term.count or 0) < BOOK_SIZE:
            item.count, item.kind = term.count, Cue.CLEAN  # “two naturals”
        elif term.count:
            item.cards += term.cards
        else:
            item.ranks.append(WILD if term.is_wild else term.card)
            if term.count == 0:
                item.count = 0
    if (
        item.kind
        and item.ranks
        and (item.ranks == [WILD] or (item.kind_is_last and rules.book_of(item.ranks[0])))
    ):
        raise Unreadable  # “fives clean” and “clean wilds” may be one book or two
    return item
