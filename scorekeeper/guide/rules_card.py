"""The rules card: figures and a few words each, to take in at a glance."""

from dataclasses import dataclass, replace

from scorekeeper.guide.notes import note_lines, notes_on
from scorekeeper.guide.phrases import BOOK_MEANINGS, worth_of_one
from scorekeeper.guide.rulings import RULINGS
from scorekeeper.guide.table import RulingContext
from scorekeeper.rules.ruleset import Rules
from scorekeeper.rules.sheet import card_groups, rows
from scorekeeper.text.numbers import format_number
from scorekeeper.text.phrases import capitalise

_MOST_TILES = 7

# By heading, each row's label and the ruling that gives its value.
_SECTIONS = {
    "Going out": {
        "Books": "books_to_go_out",
        "Last card": "last_card",
        "Partner in the foot": "partner_in_foot",
        "Ask partner first": "ask_partner",
        "Stock runs out": "stock",
        "To win": "winning",
    },
    "The deal": {"Decks": "decks", "Cards": "hand_size", "First player": "who_starts"},
    "Your turn": {
        "Draw": "draw_count",
        "Discard": "discard_choice",
        "Red three": "red_three",
        "Black three": "black_three",
        "Knee": "knee",
        "Foot": "take_foot",
    },
    "Taking the pile": {
        "You need": "take_pile",
        "You get": "take_count",
        "Frozen by": "freeze",
        "Before opening": "take_to_open",
        "Rank already down": "take_onto_meld",
    },
    "Melds and books": {
        "Meld": "meld",
        "Book": "book",
        "Most wilds": "wild_limit",
        "Meld of only wilds": "wild_meld",
        "Add to a book": "add_to_book",
        "Book in an opening": "open_with_book",
    },
}

Pairs = list[tuple[str, str]]


@dataclass(frozen=True)
class RulesCard:
    notes: list[str]
    tiles: dict[str, Pairs]  # by heading, each figure under its label
    sections: dict[str, Pairs]


def make_rules_card(table: RulingContext) -> RulesCard:
    table = replace(table, round=None)  # one card serves the whole game
    rules = table.rules
    tiles = {}
    sections = {"Points": _points(table)}
    if minimums := _minimums(rules):
        tiles["Minimum to open" + (", by your total" if rules.minimum_meld_by_score else "")] = minimums
    else:
        sections["Opening"] = [("Minimum", RULINGS["minimum"].decide(table).text)]
    tiles["Card values"] = [(names, format_number(value)) for value, names in card_groups(rules)]
    for heading, labels in _SECTIONS.items():
        sections[heading] = _rows(table, labels)
    return RulesCard(note_lines(rules), tiles, sections)


def _minimums(rules: Rules) -> Pairs:
    """Empty when there are too many for a row of tiles."""
    tiles = []
    if steps := rules.minimum_meld_by_score:
        lowest = f"Below {format_number(steps[1][0])}" if steps[1:] else "Any total"
        tiles.append((lowest, format_number(steps[0][1])))
        for start, points in steps[1:]:
            tiles.append((f"From {format_number(start)}", format_number(points)))
    else:
        for number in range(1, rules.last_round + 1):
            tiles.append((f"Round {number}", format_number(rules.minimum(number))))
    return tiles if len(tiles) <= _MOST_TILES else []


def _points(table: RulingContext) -> Pairs:
    points = []
    for row in rows(table.rules):
        if row.key in table.lines:
            meaning = f" ({BOOK_MEANINGS[row.key]})" if row.key in BOOK_MEANINGS else ""
            points.append((row.label + meaning, worth_of_one(table, row.key)))
    return [*points, *_rows(table, {"Cards left": "cards_left"})]


def _rows(table: RulingContext, labels: dict[str, str]) -> Pairs:
    found = []
    for label, ruling in labels.items():
        decision = RULINGS[ruling].decide(table)
        if notes_on(table.rules, ruling):
            found.append(
                (label, f"{capitalise(decision.brief or decision.verdict)} (see table note)".strip())
            )
        elif _applies(table, ruling) and not decision.silent:
            found.append((label, capitalise(decision.brief or decision.verdict)))
    return found


def _applies(table: RulingContext, ruling: str) -> bool:
    if ruling in ("partner_in_foot", "ask_partner"):
        return table.partners
    return ruling != "knee" or "knee" in table.packets
