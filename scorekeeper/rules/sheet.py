"""Turns a rule set into the rows of a score sheet, which the phone, the plain page and the PDFs all read."""

from dataclasses import dataclass
from typing import Literal

from scorekeeper.rules.ruleset import (
    CARDS,
    MAX_COUNT,
    MAX_POINTS,
    WILDS,
    Line,
    Rules,
    nth,
)
from scorekeeper.rules.scoring import TOTAL, WENT_OUT
from scorekeeper.text.numbers import format_number

# These happen long before the count, so noting one does not complete the round.
EARLY_LINES = ("perfect_deals", "wrong_melds")
_KIND_ORDER = ("book", "bonus", "penalty")


@dataclass(frozen=True)
class SheetRow:
    """One line of the entry form and of the score sheet."""

    key: str
    label: str
    kind: Literal["book", "bonus", "penalty", "points"]
    least: int
    most: int
    worth: tuple[str, ...] = ("",)  # by round, in words: "700", "100, +300 at 7"

    def worth_in(self, round_number: int) -> str:
        return nth(self.worth, round_number)

    @property
    def hint(self) -> str:
        """The message that says which values this row accepts."""
        if self.kind != "points":
            return f"Enter a whole number from 0 to {self.most}."
        limits = f"{format_number(self.least)} to {format_number(self.most)}"
        return f"Enter points from {limits}, such as 685 or 120+85."


TOTAL_ROW = SheetRow(TOTAL, "Total from paper", "points", -MAX_POINTS, MAX_POINTS)
NOT_BOTH = "Give a total from paper or the counts, not both. Set the other lines to 0."
_POINT_ROWS = (
    SheetRow("melded_points", "Points melded", "points", 0, MAX_POINTS),
    SheetRow("held_points", "Points left in hand", "points", 0, MAX_POINTS),
    SheetRow("adjustment", "Adjustment", "points", -MAX_POINTS, MAX_POINTS),
)


def rows(rules: Rules) -> list[SheetRow]:
    """Returns the rows in the order a table counts: who went out, books, bonuses, penalties, then cards."""
    line_rows = []
    for key, line in rules.lines.items():
        most = 1 if key == WENT_OUT else MAX_COUNT
        line_rows.append(SheetRow(key, line.label, line.kind, least=0, most=most, worth=_worth(rules, line)))
    line_rows.sort(key=lambda row: (row.key != WENT_OUT, _KIND_ORDER.index(row.kind)))
    return [*line_rows, *_POINT_ROWS]


def rows_by_key(rules: Rules) -> dict[str, SheetRow]:
    """Returns a row for every key that an entry may hold, including the total from paper."""
    return {row.key: row for row in (*rows(rules), TOTAL_ROW)}


def books_needed(rules: Rules, round_number: int) -> str:
    """Lists briefly the books needed to go out: “2 clean, 3 dirty”, or “no books”."""
    needed = rules.books_to_go_out(round_number)
    if not needed:
        return "no books"
    return ", ".join(_brief_count(count, rules.lines[key].label) for key, count in needed.items())


def card_groups(rules: Rules) -> list[tuple[int, str]]:
    """Returns each card value with the cards that have it, highest first: (10, "8 to K")."""
    groups = []
    for value in sorted(set(rules.card_values.values()), reverse=True):
        cards = [card for card in reversed(CARDS) if rules.card_values[card] == value]
        in_a_row = CARDS.index(cards[0]) - CARDS.index(cards[-1]) == len(cards) - 1
        is_range = len(cards) > 2 and in_a_row and cards[-1] not in WILDS
        names = f"{cards[0]} to {cards[-1]}" if is_range else ", ".join(cards)
        groups.append((value, names.replace("joker", "Joker")))
    return groups


def _worth(rules: Rules, line: Line) -> tuple[str, ...]:
    """Describes what the line is worth in each round: “100, +300 at 7”."""
    terms = []
    for count, points in sorted(line.extra_at.items()):
        plus = "+" if points >= 0 else ""
        terms.append(f", {plus}{format_number(points)} at {count}")
    if line.without:
        required_label = rules.lines[line.without.line].label
        terms.append(f"; {format_number(line.without.points)} without “{required_label}”")
    return tuple(format_number(points) + "".join(terms) for points in line.points)


def _brief_count(count: int, label: str) -> str:
    """Writes a number of books briefly: “2 clean”, “1 of sevens”, or “2 × Snowballs”."""
    kind, _, noun = label.rpartition(" ")
    if kind and noun.lower() in ("books", "piles"):
        return f"{count} {kind.lower()}"
    if label.lower().startswith("books of "):
        return f"{count} {label.partition(' ')[2]}"
    return f"{count} × {label}"
