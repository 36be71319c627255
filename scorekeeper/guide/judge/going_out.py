"""Judges “can we go out with these books?”."""

from collections import Counter
from dataclasses import dataclass

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.judge.judgement import (
    NO,
    YES,
    Fan,
    Judgement,
    Reason,
    by_ruling,
    for_checker,
)
from scorekeeper.guide.judge.reading.books import Books, read_books
from scorekeeper.guide.judge.reading.cards import NATURAL, WILD, Unreadable
from scorekeeper.guide.judge.reading.sentence import KINDS, Sentence
from scorekeeper.guide.judge.reading.vocabulary import Cue
from scorekeeper.guide.phrases import BOOK_MEANINGS
from scorekeeper.guide.rulings import RULINGS
from scorekeeper.rules.melds import book_line, check_meld, count_wilds, rank_of
from scorekeeper.rules.ruleset import BOOK_SIZE, NATURALS, SMALLEST_MELD, Rules
from scorekeeper.rules.wording import books_for_round_in_words, list_books

_CAPTIONS = {"clean_books": "Clean", "dirty_books": "Dirty", "wild_books": "Wild", None: "Clean or dirty"}
_CONSULTED = ("books_to_go_out", "book_substitute", "own_books", "book")


@dataclass(frozen=True)
class Book:
    line: str | None  # None when it may be clean or dirty
    card: str  # to draw on top


def judge_going_out(context: RulingContext, sentence: Sentence) -> Judgement:
    if sentence.has(Cue.LAST):
        return _judge_last_card(context, sentence)
    cues = (
        Cue.GO_OUT,
        Cue.ENOUGH,
        Cue.READY,
        Cue.ALL_BOOKS,
        Cue.DOWN,
        Cue.BOOK,
        Cue.PILE,
        Cue.FINISHED,
        Cue.FINISH,
        Cue.MINIMUM,
        Cue.LAY,
    )
    sentence.allow_only(*cues, *KINDS)
    if (
        sentence.has(Cue.IS)
        and not sentence.has(Cue.MAY, Cue.ENOUGH, Cue.MINIMUM)
        and sentence.words.isdisjoint(("me", "us"))
    ):
        raise Unreadable  # “are we missing a book to go out?”
    if Cue.LAY in sentence.terms and "made" not in sentence.words:
        raise Unreadable  # a book that is still to be made
    rules = context.rules
    rounds = [context.round] if context.round else range(1, rules.last_round + 1)
    for number in rounds:
        for key in rules.books_to_go_out(number):
            if key not in BOOK_MEANINGS and not rules.lines[key].rank:
                raise Unreadable  # only its label says what such a book is

    items = read_books(rules, sentence.terms)
    names_books = sentence.has(Cue.BOOK, Cue.PILE, *KINDS) or any(
        len(item.cards) >= BOOK_SIZE for item in items
    )
    if not names_books and len(items) < 3 and all(item.count != 0 for item in items):
        raise Unreadable  # “can I go out with a seven?” is about a last card
    books = []
    for item in items:
        books += _books_of(rules, item, sentence)
    if not books:
        return _judge_without(context, items)
    is_all = not sentence.words.isdisjoint(("just", "only", "nothing")) or not sentence.has(Cue.WITH)
    if sentence.has(Cue.ALL_BOOKS) or (len(books) == 1 and not is_all):
        raise Unreadable  # they have other books, or may have
    reasons = [_explain(context, number, books) for number in rounds]
    reason = reasons[0]
    if len({reason.verdict for reason in reasons}) > 1:
        reason = Reason("", "books_to_go_out", "It depends on the round.")
    fans = [
        Fan(_CAPTIONS.get(book.line) or rules.lines[book.line or ""].label, [book.card], True)
        for book in books
    ]
    return Judgement("Can we go out with these books?", reason, fans, _CONSULTED)


def _judge_without(context: RulingContext, items: list[Books]) -> Judgement:
    """Judges “can we go out without a book of sevens?”. Only a no follows from so little."""
    rules = context.rules
    for item in items:
        rank = item.ranks[0] if item.ranks else NATURAL
        line = book_line(rules, None if rank == WILD else rank, wilds=item.kind == Cue.DIRTY)
        is_whole_kind = rank in (WILD, NATURAL) or rules.book_of(rank)
        if (
            item.count == 0
            and is_whole_kind
            and context.round
            and line in rules.books_to_go_out(context.round)
        ):
            takes = f"Going out takes {books_for_round_in_words(rules, context.round)}."
            fan = Fan("Missing", [rank], is_book=True)
            return Judgement(
                "Can we go out without this book?", Reason(NO, "books_to_go_out", takes), [fan], _CONSULTED
            )
    raise Unreadable


def _books_of(rules: Rules, item: Books, sentence: Sentence) -> list[Book]:
    if item.count == 0:
        if not item.kind and not item.ranks:
            raise Unreadable
        return []
    if item.cards:
        return _books_of_cards(rules, item, sentence)
    ranks = item.ranks
    if not ranks and not item.kind and item.count is None:
        if item.has_noun and len(sentence.mentions) > 1:
            return []  # “our books are…”
        raise Unreadable
    if not ranks and not item.kind and not item.has_noun:
        raise Unreadable
    count = item.count or max(len(ranks), 1)
    if count < len(ranks) or (0 < len(ranks) < count and not item.has_noun):
        raise Unreadable
    filler = ranks[0] if len(ranks) == 1 and (ranks[0] == WILD or not item.kind) else NATURAL
    books = []
    for rank in [*ranks, *[filler] * (count - len(ranks))]:
        line = book_line(rules, None if rank == WILD else rank, wilds=item.kind == Cue.DIRTY)
        if line in rules.lines and item.kind == Cue.DIRTY and not rules.lines[line].takes_wilds:
            raise Unreadable
        books.append(Book(None if line == "clean_books" and not item.kind else line, rank))
    return books


def _books_of_cards(rules: Rules, item: Books, sentence: Sentence) -> list[Book]:
    cards = for_checker(rules, item.cards)
    rank = rank_of(cards)
    if len(cards) < SMALLEST_MELD:
        # In a list, “one wild” and “a seven” are books. Held apart from it, they are cards.
        is_book = set(item.cards) == {WILD} or (rank and rules.book_of(rank) and len(set(cards)) == 1)
        if not is_book or sentence.terms.count(Cue.HOLD) > 1:
            raise Unreadable
        return [Book(book_line(rules, rank, 0), item.cards[0])] * len(cards)
    if check_meld(rules, cards, opened=True) or item.count not in (None, 1):
        raise Unreadable
    if len(cards) < BOOK_SIZE:
        if item.has_noun or item.kind == Cue.DIRTY or not rank:
            raise Unreadable
        return []  # not a book yet
    wilds = count_wilds(cards) or item.kind == Cue.DIRTY
    return [Book(book_line(rules, rank, wilds), item.cards[0])]


def _explain(context: RulingContext, number: int, books: list[Book]) -> Reason:
    rules = context.rules
    counts = Counter(book.line for book in books if book.line)
    unsure = len(books) - counts.total()
    outcomes = []
    for clean in range(unsure + 1):
        outcomes.append(
            rules.books_missing(number, counts + Counter(clean_books=clean, dirty_books=unsure - clean))
        )
    takes = f"Going out takes {books_for_round_in_words(rules, number)}"
    if not any(outcomes):
        proviso = RULINGS["partner_in_foot"].decide(context).brief
        proviso += f" {RULINGS['ask_partner'].decide(context).brief}"
        return Reason(YES, "books_to_go_out", f"{takes}, and you have that.", proviso.strip())
    # A book with neither kind nor rank may be any of those that are missing.
    unnamed = books.count(Book(None, NATURAL))
    if not all(outcomes) or (unnamed and sum(rules.books_missing(number, counts).values()) <= unsure):
        return Reason("", "books_to_go_out", f"It depends on what kinds of book they are. {takes}.")
    if unsure:
        return Reason(NO, "books_to_go_out", f"{takes}.")
    return Reason(NO, "books_to_go_out", f"You still need {list_books(rules, outcomes[0])}.")


def _judge_last_card(context: RulingContext, sentence: Sentence) -> Judgement:
    """Judges “can I go out by playing my last king on our kings?”."""
    verbs = (Cue.LAY, Cue.ADD, Cue.MELD)
    sentence.allow_only(Cue.GO_OUT, Cue.LAST, Cue.READY, Cue.ALL_BOOKS, Cue.ON, Cue.IN_HAND, Cue.DOWN, *verbs)
    ranks = {mention.card for mention in sentence.mentions}
    size = sum(mention.count or 0 for mention in sentence.mentions)
    if not sentence.has(*verbs) or len(ranks) != 1 or not ranks <= set(NATURALS) or size > BOOK_SIZE:
        raise Unreadable
    if size == 2 and len(sentence.mentions) == 1:
        raise Unreadable
    reason = by_ruling(context, NO if context.rules.last_card == "discarded" else YES, "last_card")
    return Judgement("Can I play my last card to go out?", reason, [Fan("", [*ranks])], ["books_to_go_out"])
