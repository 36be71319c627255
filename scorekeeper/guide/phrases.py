"""Words cards, figures and the lines of the score sheet as parts of a ruling's sentence."""

from collections.abc import Iterable, Sequence

from scorekeeper.guide.context import RulingContext
from scorekeeper.rules.ruleset import Rules, nth
from scorekeeper.rules.scoring import WENT_OUT
from scorekeeper.text.numbers import format_number

BOOK_MEANINGS = {"clean_books": "no wilds", "dirty_books": "some wilds", "wild_books": "all wilds"}
CARD_NAMES = {
    "joker": "joker",
    "2": "two",
    "3": "three",
    "4": "four",
    "5": "five",
    "6": "six",
    "7": "seven",
    "8": "eight",
    "9": "nine",
    "10": "ten",
    "J": "jack",
    "Q": "queen",
    "K": "king",
    "A": "ace",
    "wild": "wild",
}


def card_with_article(card: str) -> str:
    article = "an" if card in ("8", "A") else "a"
    return f"{article} {CARD_NAMES[card]}"


def plural_card(rank: str) -> str:
    return CARD_NAMES[rank] + ("es" if rank == "6" else "s")


def books_known_by_label(context: RulingContext) -> list[str]:
    """Returns the keys of the table's own books that have no rank. Only a label says what such a book is."""
    keys = []
    for key, line in context.lines.items():
        if line.kind == "book" and key not in BOOK_MEANINGS and not line.rank:
            keys.append(key)
    return keys


def varies_by_round(rules: Rules, values: Sequence[int]) -> bool:
    return len(set(values[: rules.last_round])) > 1


def by_round(rules: Rules, values: Sequence[int]) -> str:
    """Lists the values of the rounds that can be played: “50, 90, then 120”."""
    shown = [format_number(value) for value in values[: rules.last_round]]
    if len(shown) < rules.last_round:
        shown[-1] = f"then {shown[-1]}"
    return ", ".join(shown)


def points_each(context: RulingContext, key: str) -> str:
    """Says what a line scores, with whatever else changes that: “100 each, plus 300 for having 7”."""
    rules, line = context.rules, context.lines[key]
    each = "" if key == WENT_OUT else " each"
    if not varies_by_round(rules, line.points):
        words = f"{format_number(line.points[0])}{each}"
    elif context.round:
        words = f"{format_number(nth(line.points, context.round))}{each} in round {context.round}"
    else:
        words = f"{by_round(rules, line.points)}{each} by round"

    extras = 0
    for count, points in sorted(line.extra_at.items()):
        extras += points
        words += f", plus {format_number(points)} for having {count}"
        if not varies_by_round(rules, line.points):
            words += f" ({format_number(count * line.points[0] + extras)} in all)"

    if line.without:
        words += (
            f", but {format_number(line.without.points)}{each} {without_line(context, line.without.line)}"
        )
    return words


def points_for_one(context: RulingContext, key: str) -> str:
    """Says what a line scores, without the word “each”."""
    return points_each(context, key).replace(" each", "")


def without_line(context: RulingContext, key: str) -> str:
    """Words the condition that a side has nothing on this line."""
    if key == WENT_OUT:
        return f"if {context.you} did not go out"
    return f"if {context.you_have} no “{context.rules.lines[key].label}”"


def describe_lines(context: RulingContext, keys: Iterable[str]) -> str:
    """Lists lines with their points: “Clean books (no wilds): 500 each; Went out: 100”."""
    parts = []
    for key in keys:
        meaning = f" ({BOOK_MEANINGS[key]})" if key in BOOK_MEANINGS else ""
        parts.append(f"{context.lines[key].label}{meaning}: {points_each(context, key)}")
    return "; ".join(parts)
