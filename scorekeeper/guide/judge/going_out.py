"""Judges “can we go out with these books?”."""

from collections import Counter
from dataclasses import dataclass, replace

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.judge.judgement import NO, YES, Fan, Judgement, Reason, by_ruling, for_checker
from scorekeeper.guide.judge.reading.books import ListItem, read_book_list
from scorekeeper.guide.judge.reading.cards import NATURAL, WILD, Unreadable
from scorekeeper.guide.judge.reading.phrase import KINDS
from scorekeeper.guide.judge.reading.sentence import Sentence
from scorekeeper.guide.judge.reading.vocabulary import Cue
from scorekeeper.guide.phrases import books_known_by_label
from scorekeeper.rules.melds import book_line, check_meld, count_wilds, rank_of
from scorekeeper.rules.ruleset import BOOK_SIZE, NATURALS, SMALLEST_MELD, Rules
from scorekeeper.rules.wording import books_for_round_in_words, list_books

_RULING = "books_to_go_out"
_CONSULTED = ("book_substitute", "own_books", "book")
_CAPTIONS = {"clean_books": "Clean", "dirty_books": "Dirty", "wild_books": "Wild", "": "Book"}


@dataclass(frozen=True)
class Book:
    line: str  # the key of the line that counts it, or empty if its kind is not said
    rank: str


def judge_going_out(context: RulingContext, sentence: Sentence) -> Judgement:
    rules = context.rules
    if sentence.has(Cue.LAST):
        return _judge_last_card(context, sentence)
    if sentence.has(Cue.NOT_IN_FOOT, Cue.REFUSED):
        return _judge_partner(context, sentence)
    rounds = [context.round] if context.round else range(1, rules.last_round + 1)
    for number in rounds:
        if rules.books_to_go_out(number).keys() & books_known_by_label(context):
            raise Unreadable

    items = _read_items(rules, sentence)
    books = []
    for item in items:
        books += _counted_out(rules, item, sentence) if item.cards else _named(rules, item, sentence)
    if not books:
        return _judge_without(context, items)
    is_one_of_many = (
        len(books) == 1 and sentence.has(Cue.WITH) and not sentence.says("just", "only", "nothing")
    )
    if is_one_of_many or sentence.has(Cue.ALL_BOOKS):
        raise Unreadable  # “can we go out with a book of sevens?” does not list them all

    reasons = [_explain(context, number, books) for number in rounds]
    reason = reasons[0]
    if len({reason.verdict for reason in reasons}) > 1:
        reason = Reason("", _RULING, "It depends on the round.")
    fans = []
    for book in books:
        caption = _CAPTIONS.get(book.line) or rules.lines[book.line].label
        fans.append(Fan(caption, [book.rank], is_stack=True, is_red=book.line == "clean_books"))
    return Judgement("Can we go out with these books?", reason, fans, _CONSULTED)


def _read_items(rules: Rules, sentence: Sentence) -> list[ListItem]:
    asking = (Cue.MAY, Cue.ENOUGH, Cue.MINIMUM)
    of_books = (Cue.BOOK, Cue.PILE, *KINDS)
    states = (Cue.READY, Cue.ALL_BOOKS, Cue.DOWN, Cue.FINISHED)
    made = [Cue.LAY] if sentence.says("made") else []  # any other laying is still to be done
    sentence.allow_only(Cue.GO_OUT, *asking, *of_books, *states, *made)
    if sentence.has(Cue.IS) and not sentence.has(*asking) and not sentence.says("me", "us"):
        raise Unreadable  # “are we missing a book to go out?”
    sentence.refuse(
        "card",
        "cards",
        "two each",
        "2 each",
        "in each",
        "of each kind",
        "both clean",
        "both dirty",
        "extra",
        "another",
        "more",
        "as a",
        "count as",
    )
    items = read_book_list(rules, sentence)
    is_a_list = len(items) > 2 or any(len(item.cards) >= BOOK_SIZE or item.count == 0 for item in items)
    if not is_a_list and not sentence.has(*of_books):
        raise Unreadable  # “can I go out with a seven?” is about a last card
    return items


def _line_of(rules: Rules, rank: str, kind: Cue | None) -> str:
    return book_line(rules, None if rank == WILD else rank, wilds=kind == Cue.DIRTY)


def _named(rules: Rules, item: ListItem, sentence: Sentence) -> list[Book]:
    """Returns the books of “two clean” or “dirty sixes and nines”."""
    ranks = item.ranks
    if not ranks and not item.kind:
        if item.count is None and len(sentence.mentions) > 1:
            return []  # “our books are…”
        if not item.count or not item.has_noun:
            raise Unreadable
    if item.count == 0:
        return []
    count = item.count or max(len(ranks), 1)
    says_plural = sentence.says("books", "piles", "canastas")
    if item.has_noun and count > 1 and not ranks[1:] and not says_plural:
        raise Unreadable  # in “5 book”, the number is a rank
    if item.has_noun and item.count is None and not ranks and _names_uncounted_books(sentence):
        raise Unreadable
    if len(ranks) > count or (0 < len(ranks) < count and not item.has_noun):
        raise Unreadable
    unnamed = ranks[0] if len(ranks) == 1 and not item.kind else NATURAL
    books = []
    for rank in ranks + [unnamed] * (count - len(ranks)):
        line = _line_of(rules, rank, item.kind)
        if item.kind == Cue.DIRTY and line in rules.lines and not rules.lines[line].takes_wilds:
            raise Unreadable
        books.append(Book("" if line == "clean_books" and not item.kind else line, rank))
    return books


def _names_uncounted_books(sentence: Sentence) -> bool:
    """Whether it has “our clean books”, with neither a number nor ranks."""
    padded = ["", "", *sentence.words, ""]
    for index, word in enumerate(sentence.words):
        count, _, _, after = padded[index : index + 4]
        if (
            word in ("books", "piles")
            and after != "of"
            and count in ("our", "my", "with", "have", "and", ",")
        ):
            return True
    return False


def _counted_out(rules: Rules, item: ListItem, sentence: Sentence) -> list[Book]:
    """Returns the book of “five kings and two jokers”, if it is one."""
    cards = for_checker(rules, item.cards)
    rank = rank_of(cards)
    if len(cards) < SMALLEST_MELD:
        # In a list, “one wild” and “a seven” are books. Held apart from it, they are cards.
        has_own_line = set(item.cards) == {WILD} or (cards == [rank] and rules.book_of(cards[0]))
        if not has_own_line or item.kind or sentence.terms.count(Cue.HOLD) > 1:
            raise Unreadable
        return [Book(book_line(rules, rank, 0), item.cards[0])] * len(cards)
    if check_meld(rules, cards, opened=True) or item.count not in (None, 1):
        raise Unreadable
    if len(cards) >= BOOK_SIZE:
        return [Book(book_line(rules, rank, count_wilds(cards) or item.kind == Cue.DIRTY), rank or WILD)]
    if item.has_noun or item.kind == Cue.DIRTY or not rank:
        raise Unreadable  # “a book of five kings” has wilds that are not named
    return []


def _explain(context: RulingContext, round_number: int, books: list[Book]) -> Reason:
    rules = context.rules
    counts = Counter(book.line for book in books if book.line)
    missing = rules.books_missing(round_number, counts)
    takes = f"Going out takes {books_for_round_in_words(rules, round_number)}"
    if not missing:
        partner = "Every partner must have played from the foot, and agree." if context.partners else ""
        return Reason(YES, _RULING, f"{takes}, and you have that.", partner)
    unsure = [book for book in books if not book.line]
    if not unsure:
        return Reason(NO, _RULING, f"You still need {list_books(rules, missing)}.")
    # A book of a named rank is clean or dirty. One with no rank may be of any kind.
    may_be_any = any(book.rank == NATURAL for book in unsure)
    could_be_missing = may_be_any or set(missing) <= {"clean_books", "dirty_books"}
    if could_be_missing and sum(missing.values()) <= len(unsure):
        return Reason("", _RULING, f"It depends on what kinds of book they are. {takes}.")
    return Reason(NO, _RULING, f"{takes}.")


def _judge_without(context: RulingContext, items: list[ListItem]) -> Judgement:
    """Judges “can we go out without a book of sevens?”. Only a no follows from so little."""
    rules = context.rules
    needed = rules.books_to_go_out(context.round) if context.round else {}
    for item in items:
        rank = item.ranks[0] if item.ranks else NATURAL
        is_whole_kind = rank in (WILD, NATURAL) or rules.book_of(rank)
        if item.count == 0 and is_whole_kind and _line_of(rules, rank, item.kind) in needed:
            reason = Reason(NO, _RULING, f"Going out takes {list_books(rules, needed)}.")
            fans = [Fan("Missing", [rank], is_stack=True)]
            return Judgement("Can we go out without this book?", reason, fans, _CONSULTED)
    raise Unreadable


def _judge_partner(context: RulingContext, sentence: Sentence) -> Judgement:
    """Judges a question where a partner is not in the foot, or says no. No books make up for that."""
    if not context.partners:
        raise Unreadable
    books_alone = replace(sentence, terms=sentence.without(Cue.NOT_IN_FOOT, Cue.REFUSED).terms)
    ruling = "ask_partner" if sentence.has(Cue.REFUSED) else "partner_in_foot"
    return replace(judge_going_out(context, books_alone), reason=by_ruling(context, NO, ruling))


def _judge_last_card(context: RulingContext, sentence: Sentence) -> Judgement:
    """Judges “can I go out by playing my last king on our kings?”."""
    verbs = (Cue.LAY, Cue.ADD, Cue.MELD)
    sentence.allow_only(Cue.GO_OUT, Cue.LAST, Cue.READY, Cue.ALL_BOOKS, Cue.ON, Cue.DOWN, *verbs)
    ranks = {mention.card for mention in sentence.mentions}
    counts = [mention.count or 0 for mention in sentence.mentions]
    surely_fits = len(ranks) == 1 and ranks <= set(NATURALS) and sum(counts) <= BOOK_SIZE and counts != [2]
    if not sentence.has(*verbs) or not surely_fits:
        raise Unreadable
    reason = by_ruling(context, NO if context.rules.last_card == "discarded" else YES, "last_card")
    return Judgement("Can I play my last card to go out?", reason, [Fan("", [*ranks])], [_RULING])
