"""Figures, lists and the lines of the score sheet, as parts of a sentence."""

from collections.abc import Iterable, Sequence

from scorekeeper.guide.table import RulingContext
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


def a_card(card: str) -> str:
    return f"{'an' if card in ('8', 'A') else 'a'} {CARD_NAMES[card]}"


def cards_of(rank: str) -> str:
    return CARD_NAMES[rank] + ("es" if rank == "6" else "s")


def varies(rules: Rules, values: Sequence[int]) -> bool:
    return len(set(values[: rules.last_round])) > 1


def by_round(rules: Rules, values: Sequence[int]) -> str:
    """“50, 90, then 120”: the values of the rounds that can be played."""
    shown = [format_number(value) for value in values[: rules.last_round]]
    if len(shown) < rules.last_round:
        shown[-1] = f"then {shown[-1]}"
    return ", ".join(shown)


def worth(table: RulingContext, key: str) -> str:
    """“100 each”, with whatever else changes what this line scores."""
    rules, line = table.rules, table.lines[key]
    each = "" if key == WENT_OUT else " each"
    if not varies(rules, line.points):
        words = f"{format_number(line.points[0])}{each}"
    elif table.round:
        words = f"{format_number(nth(line.points, table.round))}{each} in round {table.round}"
    else:
        words = f"{by_round(rules, line.points)}{each} by round"

    extras = 0
    for count, points in sorted(line.extra_at.items()):
        extras += points
        words += f", plus {format_number(points)} on reaching {count}"
        if not varies(rules, line.points):
            words += f" ({format_number(count * line.points[0] + extras)} in all)"

    if line.without:
        words += f", but {format_number(line.without.points)}{each} {lacking(rules, line.without.line)}"
    return words


def worth_of_one(table: RulingContext, key: str) -> str:
    return worth(table, key).replace(" each", "")


def lacking(rules: Rules, key: str) -> str:
    if key == WENT_OUT:
        return "if your side did not go out"
    return f"if your side has no “{rules.lines[key].label}”"


def worths(table: RulingContext, keys: Iterable[str]) -> str:
    """“Clean books (no wilds): 500 each; Dirty books (some wilds): 300 each”."""
    parts = []
    for key in keys:
        meaning = f" ({BOOK_MEANINGS[key]})" if key in BOOK_MEANINGS else ""
        parts.append(f"{table.lines[key].label}{meaning}: {worth(table, key)}")
    return "; ".join(parts)
