"""The picture for each step of the lesson, as a row of figures. Where rounds differ, it shows round 1."""

from itertools import cycle, islice

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.lesson.cards import (
    FACE_DOWN,
    Figure,
    book_for,
    meld_with_a_wild,
    plain_ranks,
    stacked_books,
)
from scorekeeper.guide.phrases import BOOK_MEANINGS, varies_by_round
from scorekeeper.guide.rulings.melds import runs
from scorekeeper.rules.melds import check_opening
from scorekeeper.rules.opening import find_opening
from scorekeeper.rules.ruleset import CARDS, NATURALS, Rules
from scorekeeper.rules.sheet import books_needed
from scorekeeper.text.numbers import format_number

_DEALT = ("A", "9", "9", "5", "J", "8", "4", "7", "9", "5", "6", "8", "2", "J", "4")
# A hand grows by these cards until it can open.
_TOWARD_OPENING = (
    ("K", "K", "K", "Q", "Q", "2"),
    ("Q", "A", "A", "A"),
    ("joker",),
    ("A", "A", "joker", "joker"),
    *((rank,) * 6 for rank in NATURALS),
)


def deal(context: RulingContext) -> list[Figure]:
    figures = []
    for packet, size in context.packets.items():
        caption = f"{packet.capitalize()}: {size}"
        if packet == "hand":
            hand = sorted(islice(cycle(_DEALT), size), key=CARDS.index, reverse=True)
            figures.append(Figure(tuple(hand), caption))
        else:
            figures.append(Figure((FACE_DOWN,), caption, look="stack"))
    return figures


def turn(context: RulingContext) -> list[Figure]:
    drawn = context.rules.cards_drawn(1)
    melded, _, _, discarded, *_ = plain_ranks(context.rules)
    return [
        Figure((FACE_DOWN,) * drawn, f"Draw {drawn}"),
        Figure((melded,) * 3, "Meld", sign="→"),
        Figure((discarded,), "Discard", suits="d", sign="→"),
    ]


def melds(context: RulingContext) -> list[Figure]:
    figures = [Figure(("9",) * 3, "Yes")]
    if mixed := meld_with_a_wild(context.rules):
        figures.append(Figure(mixed, "Yes, with a wild"))
    if runs(context).verdict == "No":
        return [*figures, Figure(("5", "6", "7"), "No: a run", look="crossed", suits="h")]
    return [*figures, Figure(("Q", "Q"), "No: a pair", look="crossed")]


def opening(context: RulingContext) -> list[Figure]:
    """Returns melds that reach the minimum and then their sum, or nothing if no likely hand reaches it."""
    rules = context.rules
    hand: list[str] = []
    for cards in _TOWARD_OPENING:
        hand += cards
        laid = find_opening(rules, round_number=1, score=0, hand=hand)
        if check_opening(rules, round_number=1, score=0, melds=laid).ok:
            return _added_up(rules, laid)
    return []


def _added_up(rules: Rules, laid: list[list[str]]) -> list[Figure]:
    figures: list[Figure] = []
    total = 0
    for meld in laid:
        points = check_opening(rules, round_number=1, score=0, melds=[meld]).points
        figures.append(Figure(tuple(meld), format_number(points), sign="+" if figures else ""))
        total += points
    return [*figures, Figure((), format_number(total), sign="=")]


def books(context: RulingContext) -> list[Figure]:
    rules = context.rules
    figures = []
    for key, rank in zip(BOOK_MEANINGS, plain_ranks(rules), strict=False):
        if key not in context.lines:
            continue
        line = context.lines[key]
        points = "" if varies_by_round(rules, line.points) else f" {format_number(line.points[0])}"
        if book := book_for(rules, key, rank):
            figures.append(Figure(book, line.label.removesuffix(" books") + points))
    return figures


def pile(context: RulingContext) -> list[Figure]:
    rank = plain_ranks(context.rules)[4]  # no earlier step melds it, which some rules would forbid
    return [
        Figure((rank,), "Top card", look="stack", suits="d"),
        Figure((rank,) * 2, "Your pair", sign="+"),
        Figure((rank,) * 3, "Meld all three", suits="shd", sign="→"),
    ]


def threes(context: RulingContext) -> list[Figure]:
    return [Figure(("3", "3"), "Red threes", suits="hd"), Figure(("3", "3"), "Black threes", suits="sc")]


def going_out(context: RulingContext) -> list[Figure]:
    rules = context.rules
    figures = []
    for key, count in rules.books_to_go_out(1).items():
        this_line_only = rules.model_copy(update={"lines": {key: rules.lines[key]}})
        figures.append(stacked_books(rules, key, count, books_needed(this_line_only, 1)))
    return figures
