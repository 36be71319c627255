"""Reads which card is to be discarded, and what else the question says that bears on it."""

from dataclasses import dataclass, replace
from itertools import takewhile

from scorekeeper.guide.judge.reading.cards import NATURAL, NUMBER, Mention, Unreadable
from scorekeeper.guide.judge.reading.phrase import KINDS, NOUNS, OTHER_PLAYERS
from scorekeeper.guide.judge.reading.sentence import Sentence
from scorekeeper.guide.judge.reading.vocabulary import Cue

_VERBS = (Cue.DISCARD, Cue.THREW)
_WHEN = (Cue.GO_OUT, Cue.TO_FOOT, Cue.LAST, Cue.LEFT, Cue.READY, Cue.ALL_BOOKS, Cue.PURPOSE)
_WHERE = (Cue.IN_HAND, Cue.ON_TOP, Cue.DOWN, Cue.LAY, Cue.FINISHED, Cue.FINISH, *NOUNS, *KINDS)
_NEGATIONS = (Cue.NOT, Cue.NO, Cue.NOBODY)


@dataclass(frozen=True)
class Discard:
    sentence: Sentence
    cards: list[str]  # more than one is never allowed
    others: list[Mention]  # every other card or book that is named

    @property
    def going_out_cases(self) -> list[bool]:
        """Each way that “does it go out?” may be meant. A last card may go out, or lead to the foot."""
        if self.sentence.has(Cue.LAST, Cue.LEFT) and not self.sentence.has(Cue.GO_OUT, Cue.TO_FOOT):
            if self.sentence.says("foot"):
                raise Unreadable  # it goes out, which takes books that the question may not have in mind
            return [False, True]
        return [self.sentence.has(Cue.GO_OUT)]

    @property
    def has_other_conditions(self) -> bool:
        """Whether it says something else that may keep the asker from going out."""
        return bool(self.others) or self.sentence.has(*KINDS, *_NEGATIONS) or self.sentence.opened is False

    @property
    def question_of_books(self) -> Sentence:
        """“We have only one red pile, can I throw a 5 and go out?” as “…, can I go out?”."""
        sentence = self.sentence
        asked_at = sentence.terms.index(Cue.MAY)
        if len(sentence.part(asked_at).mentions) != 1 or not sentence.says("can", "may"):
            raise Unreadable
        words = takewhile(lambda word: word not in ("can", "may"), sentence.words)
        return replace(sentence, terms=(*sentence.terms[:asked_at], Cue.MAY, Cue.GO_OUT), words=tuple(words))

    def holds(self, card: str) -> bool:
        """Whether the asker holds this card too. Raises Unreadable if it may lie elsewhere."""
        if not any(mention.card == card and mention.count != 0 for mention in self.others):
            return False
        is_held = self.sentence.has(Cue.HOLD, Cue.IN_HAND, Cue.PURPOSE)
        is_in_foot = self.sentence.says("foot") and self.sentence.says("hand")
        if not is_held or is_in_foot or self.sentence.has(Cue.ON_TOP, *OTHER_PLAYERS, *_NEGATIONS):
            raise Unreadable
        return True

    def everyone_has_book(self, rank: str) -> bool | None:
        """Whether every side has a book of this rank, or None if the question does not say."""
        sentence = self.sentence
        is_about_books = sentence.has(Cue.BOOK) or any(mention.card == rank for mention in self.others)
        has_none = any(mention.count == 0 and mention.card in (NUMBER, rank) for mention in self.others)
        if sentence.opened is False or (is_about_books and (has_none or sentence.has(*_NEGATIONS))):
            return False
        names_only_rank = {(mention.card, mention.count) for mention in self.others} == {(rank, None)}
        may_be_cards = sentence.has(Cue.DOWN, Cue.MELD, Cue.IN_HAND) or sentence.says("we both have")
        are_books = sentence.has(Cue.BOOK, Cue.FINISHED) or not may_be_cards
        return True if sentence.has(Cue.EVERYONE) and names_only_rank and are_books else None


def read_discard(sentence: Sentence) -> Discard:
    """Raises Unreadable."""
    if not sentence.has(*_VERBS):  # “can I put it on the discard pile?”
        terms = [Cue.DISCARD if term in (Cue.LAY, Cue.ADD) else term for term in sentence.terms]
        sentence = replace(sentence, terms=tuple(terms))
    sentence.allow_only(Cue.EVERYONE, *_VERBS, *_WHEN, *_WHERE, *OTHER_PLAYERS, *_NEGATIONS)
    sentence.refuse("instead of drawing", "in a row", "with cards", "i already melded", "a melded")
    verbs = [index for index, term in enumerate(sentence.terms) if term in _VERBS]
    is_one_discard = len(verbs) == 1 or (len(verbs) == 2 and sentence.says("as", "for"))  # “…as my discard”
    if not is_one_discard or not _is_asked(sentence, verbs[0]):
        raise Unreadable
    thrown, cards = _find_thrown(sentence, verbs[0])
    others = [mention for mention in sentence.mentions if mention is not thrown]
    stays_in = sentence.has(Cue.LAST) and sentence.has(Cue.PURPOSE)
    if stays_in or sentence.has_pair(Cue.NOT, Cue.GO_OUT):
        raise Unreadable
    if sentence.has(Cue.NOT) and not others and not sentence.has(Cue.BOOK):
        raise Unreadable  # it is not about the books, so it is about something unknown
    return Discard(sentence, cards, others)


def _is_asked(sentence: Sentence, verb: int) -> bool:
    """Whether it plainly asks for leave to discard, and for nothing more."""
    if not sentence.has(Cue.MAY):
        return False
    may = sentence.terms.index(Cue.MAY)
    start, end = sorted([may, verb])
    if sentence.part(start, end).has(*_NEGATIONS) or sentence.at(start - 1) == Cue.NO:
        return False
    if sentence.has(Cue.THREW):  # “she threw a king, can she?”, but not “…, can I meld it?”
        return len(sentence.mentions) == 1 and sentence.at(may + 1) in (None, Cue.COMMA)
    # “Use it as my discard” and “before they have made their book” lay nothing now.
    also_lays = sentence.part(start).has(Cue.LAY) and not sentence.says("as", "made")
    return not also_lays and not sentence.part(may, verb).has(Cue.MELD)


def _find_thrown(sentence: Sentence, verb: int) -> tuple[Mention, list[str]]:
    """Returns the first mention of what is to be thrown, and the cards."""
    later = sentence.part(verb + 1)
    while later.at(0) in (Cue.LAST, Cue.IS, Cue.COMMA):
        later = later.part(1)
    thrown = later.at(0)
    if isinstance(thrown, Mention) and thrown != Mention(NUMBER, 1):
        match later.without(Cue.COMMA, Cue.MAY).terms:
            case (Mention(count=1), Cue.AND, Mention(count=1) as second) if thrown.is_card and second.is_card:
                return thrown, [thrown.card, second.card]
        following = later.at(2) if later.at(1) == Cue.AND else later.at(1)
        has_more = isinstance(following, Mention) or following in (Cue.DOWN, Cue.BOOK, Cue.MELD)
        if has_more or not thrown.is_card or thrown.card == NATURAL or thrown.count not in (None, 1, 2):
            raise Unreadable
        return thrown, thrown.cards or [thrown.card]

    # “I have a seven, can I throw it?”, or “I have two sevens, can I throw one?”
    is_named_apart = sentence.part(0, verb).has(Cue.HOLD)
    if sentence.has(Cue.PURPOSE) or (is_named_apart and not sentence.says("it", "that", "one")):
        raise Unreadable  # “I have a black three, can I discard something else?”
    named = [mention for mention in sentence.mentions if mention.is_card]
    if thrown != Mention(NUMBER, 1):
        named = [mention for mention in named if mention.count == 1]
    if len(named) != 1 or named[0].count == 0 or named[0].card == NATURAL:
        raise Unreadable
    return named[0], [named[0].card]
