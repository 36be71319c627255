"""Builds the rules card: figures and a few words each, to take in at a glance."""

from dataclasses import dataclass, replace

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.notes import note_lines, notes_about
from scorekeeper.guide.phrases import BOOK_MEANINGS, points_for_one
from scorekeeper.guide.rulings import RULINGS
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


def make_rules_card(context: RulingContext) -> RulesCard:
    context = replace(context, round=None)  # one card serves the whole game
    rules = context.rules
    tiles = {}
    sections = {"Points": _points(context)}
    if minimums := _minimums(rules):
        heading = "Minimum to open, by your total" if rules.minimum_meld_by_score else "Minimum to open"
        tiles[heading] = minimums
    else:
        sections["Opening"] = [("Minimum", RULINGS["minimum"].decide(context).text)]
    tiles["Card values"] = [(names, format_number(value)) for value, names in card_groups(rules)]
    for heading, labels in _SECTIONS.items():
        sections[heading] = _rows(context, labels)
    return RulesCard(note_lines(rules), tiles, sections)


def _minimums(rules: Rules) -> Pairs:
    """Returns a tile for each minimum to open, or none if there are too many for one row."""
    tiles = []
    if rules.minimum_meld_by_score:
        (_, lowest), *steps = rules.minimum_meld_by_score
        label = "Any total"
        if steps:
            first_start, _ = steps[0]
            label = f"Below {format_number(first_start)}"
        tiles.append((label, format_number(lowest)))
        for start, points in steps:
            tiles.append((f"From {format_number(start)}", format_number(points)))
    else:
        for number in range(1, rules.last_round + 1):
            tiles.append((f"Round {number}", format_number(rules.minimum(number))))
    return tiles if len(tiles) <= _MOST_TILES else []


def _points(context: RulingContext) -> Pairs:
    points = []
    for row in rows(context.rules):
        if row.key in context.lines:
            meaning = f" ({BOOK_MEANINGS[row.key]})" if row.key in BOOK_MEANINGS else ""
            points.append((row.label + meaning, points_for_one(context, row.key)))
    return [*points, *_rows(context, {"Cards left": "cards_left"})]


def _rows(context: RulingContext, rulings_by_label: dict[str, str]) -> Pairs:
    """Returns each label with its ruling in brief, leaving out those that have nothing to say here."""
    pairs = []
    for label, ruling in rulings_by_label.items():
        decision = RULINGS[ruling].decide(context)
        brief = capitalise(decision.brief or decision.verdict)
        if notes_about(context.rules, ruling):
            pairs.append((label, f"{brief} (see table note)".strip()))
        elif _applies(context, ruling) and not decision.silent:
            pairs.append((label, brief))
    return pairs


def _applies(context: RulingContext, ruling: str) -> bool:
    if ruling in ("partner_in_foot", "ask_partner"):
        return context.partners
    if ruling == "knee":
        return "knee" in context.packets
    return True
