"""Reads which cards are to be added, and what is said of the meld on the table."""

from dataclasses import dataclass

from scorekeeper.guide.judge.reading.cards import ANY_CARD, ANY_WILD, NATURAL, NUMBER, Mention, Unreadable
from scorekeeper.guide.judge.reading.melds import WITHIN_MELD, exact_meld, fitting_melds
from scorekeeper.guide.judge.reading.phrase import KINDS, NOUNS, CardList, Phrase
from scorekeeper.guide.judge.reading.sentence import Sentence
from scorekeeper.guide.judge.reading.vocabulary import Cue
from scorekeeper.rules.ruleset import BOOK_SIZE, NATURALS, SMALLEST_MELD

_VERBS = (Cue.ADD, Cue.LAY, Cue.DISCARD, Cue.MELD)
_PLACES = (Cue.ON, Cue.ON_IT, Cue.DOWN, Cue.IN_HAND, Cue.THEY, Cue.PARTNER)
_SEVENTH_CARD = Mention(ANY_CARD, 1, ordinal=BOOK_SIZE)


@dataclass(frozen=True)
class Addition:
    cards: list[str]
    is_counted: bool  # “my jokers” is read as one, and may be more
    melds: list[list[str]]  # the meld on the table, or every one that it may be
    is_exact: bool  # whether the question named each card of that meld
    finishes: bool  # it asks whether the cards make a book
    on_opponents: bool


def read_addition(sentence: Sentence) -> Addition:
    """Raises Unreadable."""
    sentence.allow_only(Cue.TAKE, Cue.FINISH, *_VERBS, *_PLACES, *WITHIN_MELD)
    _check_is_asked(sentence)
    sentence.refuse("each", "discard", "for the")
    added = _find_added(sentence)
    target, finishes = _find_target(sentence, added)
    cards = _added_cards(sentence, added, target)
    is_counted = all(mention.count for mention in added.mentions)
    if added.before == Cue.HOLD and len(cards) > 1 and not sentence.means_all_its_cards:
        raise Unreadable  # “I have a two and a five, can I close it?” may mean either card
    if sentence.has(Cue.THEY):
        if not sentence.has_pair(Cue.ON, Cue.THEY) or not sentence.says("i", "we"):
            raise Unreadable
        return Addition(cards, is_counted, [], False, finishes, on_opponents=True)

    exact = exact_meld(target)
    if exact and len(exact) < BOOK_SIZE and (len(exact) < 2 or target.has(Cue.FINISHED, Cue.INSIDE)):
        raise Unreadable  # “our finished book of five kings”, “five kings with a joker in it”
    if exact:
        _check_counts_agree(sentence, added.mentions[0], exact)
        may_count_wilds_twice = len(exact) >= BOOK_SIZE and _has_with_wilds(target)
        is_a_new_meld = len(cards) >= SMALLEST_MELD and cards[0] in NATURALS and cards[0] not in exact
        if may_count_wilds_twice or is_a_new_meld:
            raise Unreadable
    elif target.has(Cue.BOOK):
        sentence.refuse("on top")  # a card may be put there to mark the book
    if finishes and target.has_pair(Cue.CLEAN, Cue.BOOK):
        raise Unreadable  # it may ask whether the book stays clean
    for named in (cards, exact or []):
        if len(set(named).intersection(NATURALS)) > 1:
            raise Unreadable  # several melds are meant
    melds = [exact] if exact else _possible_melds(target, added.mentions[0], cards, finishes)
    return Addition(cards, is_counted, melds, bool(exact), finishes, on_opponents=False)


def _check_is_asked(sentence: Sentence) -> None:
    is_statement = sentence.has(Cue.IS) and not sentence.has(Cue.MAY, Cue.ADD, Cue.TAKE, Cue.FINISH)
    if is_statement or sentence.opened is False:
        raise Unreadable
    for mention in sentence.mentions:
        if mention.card == ANY_CARD and mention.ordinal and mention != _SEVENTH_CARD:
            raise Unreadable


def _has_with_wilds(target: Phrase) -> bool:
    """Whether it is like “six kings with two wilds”, and is not called a book."""
    for index, term in enumerate(target.terms):
        if isinstance(term, Mention) and term.is_wild and target.at(index - 1) == Cue.WITH:
            return not target.has(Cue.BOOK, Cue.FINISHED)
    return False


def _check_counts_agree(sentence: Sentence, first: Mention, meld: list[str]) -> None:
    """Raises Unreadable for “a second joker on three kings”, which leaves the first unnamed."""
    if first.ordinal and not _fits_ordinal(first, meld):
        raise Unreadable
    if first.is_wild and set(meld).isdisjoint(ANY_WILD):
        sentence.refuse("another", "more")


def _fits_ordinal(first: Mention, meld: list[str]) -> bool:
    """Whether “a third wild” or “a seventh king” would be that, on this meld."""
    alike = [card for card in meld if (card in ANY_WILD) == first.is_wild]
    return first.ordinal in (len(alike) + 1, len(meld) + 1)


def _find_added(sentence: Sentence) -> CardList:
    lists = [cards for cards in sentence.card_lists(Cue.AND) if cards.mentions[0] != _SEVENTH_CARD]
    if len(lists) == 2 and sentence.terms[lists[0].stop : lists[1].start] == (Cue.WITH,):
        meld, added = lists  # “can I build on our fives with a joker?”
        if _is_few(meld) or not _is_few(added) or meld.before == Cue.HOLD:
            raise Unreadable
        return added
    for cards in lists:
        if _goes_with_the_verb(sentence, cards):
            return cards
    for cards in lists:
        if sentence.part(cards.stop).without(Cue.IS, Cue.MAY, *_VERBS).at(0) in (Cue.ON, Cue.ON_IT):
            return cards  # “is a joker allowed on our kings?”
    held = [cards for cards in lists if cards.before == Cue.HOLD and _is_few(cards)]
    if len(held) != 1:
        raise Unreadable
    return held[0]  # “I drew a joker, can it go on our kings?”


def _goes_with_the_verb(sentence: Sentence, cards: CardList) -> bool:
    earlier = sentence.at(cards.start - 2)
    match cards.before:
        case Cue.ADD | Cue.TAKE:
            return cards.at(0) != Cue.AND
        case Cue.LAY | Cue.DISCARD:  # but not “we laid three kings, can I…”
            return cards.after != Cue.DOWN and not _is_asked_after(sentence, cards)
        case Cue.WITH:  # “finish it with a joker”
            return earlier == Cue.ADD or sentence.part(0, cards.start).has(Cue.FINISH)
        case Cue.IS:  # “can the seventh card be a joker?”
            return isinstance(earlier, Mention) and bool(earlier.ordinal)
        case Cue.MAY:  # “can a deuce go…”
            return cards.after in (Cue.ADD, Cue.FINISH, Cue.IS)
    return False


def _is_asked_after(sentence: Sentence, cards: CardList) -> bool:
    return sentence.has(Cue.MAY) and not sentence.part(0, cards.start).has(Cue.MAY)


def _is_few(cards: CardList) -> bool:
    return sum(mention.count or SMALLEST_MELD for mention in cards.mentions) < SMALLEST_MELD


def _find_target(sentence: Sentence, added: CardList) -> tuple[Phrase, bool]:
    """Returns what describes the meld on the table, and whether the cards are to finish it."""
    later, makes_a_book = _take_result(sentence.part(added.stop))
    terms = [*sentence.terms[: added.start], Cue.BUT, *later.terms]
    target = Phrase(tuple(term for term in terms if term != _SEVENTH_CARD))
    if any(target.has_pair(Cue.AS, cue) for cue in (Cue.BOOK, *KINDS)):
        raise Unreadable  # “a meld for a clean book” is not one yet
    counted = []
    for cards in target.card_lists(*WITHIN_MELD):
        if any(mention.count and not mention.ordinal for mention in cards.mentions):
            counted.append(cards)
    if len(counted) > 1 or (counted and counted[0].after == Cue.IN_HAND):
        raise Unreadable
    return target, makes_a_book or sentence.has(Cue.FINISH) or _SEVENTH_CARD in terms


def _take_result(later: Phrase) -> tuple[Phrase, bool]:
    """Takes out “to make a book”, which is not what lies on the table, and returns whether it was there."""
    for index, term in enumerate(later.terms):
        if term in (Cue.LAY, Cue.AS, Cue.IS, Cue.HOLD) and later.at(index + 1) in (Cue.BOOK, *KINDS):
            result = later.part(index)
            if term in (Cue.IS, Cue.HOLD) or result.has(Cue.CLEAN) or result.mentions:
                raise Unreadable  # “and still be clean”, “it is a book”
            return later.part(0, index), result.has(Cue.BOOK)
    return later, False


def _added_cards(sentence: Sentence, added: CardList, target: Phrase) -> list[str]:
    ranks = {mention.card for mention in target.mentions if mention.is_card}
    cards = []
    for mention in added.mentions:
        card = mention.card
        is_more = mention.count == 1 or sentence.says("more", "pair")  # “add 2” may mean a deuce
        if len(ranks) == 1 and (card == NATURAL or (card == NUMBER and is_more)):
            card = min(ranks)
        if card in (NUMBER, ANY_CARD) or mention.count == 0:
            raise Unreadable
        cards += [card] * (mention.count or 1)
    return cards


def _possible_melds(target: Phrase, first: Mention, added: list[str], finishes: bool) -> list[list[str]]:
    names_a_meld = target.has(*NOUNS) or any(mention.count is None for mention in target.mentions)
    if not names_a_meld and (first.ordinal or 0) <= (0 if first.is_wild else SMALLEST_MELD):
        raise Unreadable
    sizes = range(SMALLEST_MELD, BOOK_SIZE + 1)  # “our kings” may be a book, or not yet
    if finishes:
        sizes = range(BOOK_SIZE - len(added), BOOK_SIZE - len(added) + 1)
    elif target.names_a_book and not target.has(Cue.UNFINISHED):
        sizes = sizes[-1:]
    elif target.has(Cue.UNFINISHED, Cue.MELD):
        sizes = sizes[:-1]

    ranks = [card for card in added if card in NATURALS]
    melds = fitting_melds(target, sizes, ranks[0] if ranks else NATURAL)
    return [meld for meld in melds if not first.ordinal or _fits_ordinal(first, meld)]
