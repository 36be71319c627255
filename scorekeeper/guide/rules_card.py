"""Builds the rules card: figures and short sentences, to take in at a glance."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.notes import note_lines, notes_about
from scorekeeper.guide.phrases import BOOK_MEANINGS, points_for_one
from scorekeeper.guide.rulings import RULINGS
from scorekeeper.rules.ruleset import Rules
from scorekeeper.rules.sheet import card_groups, rows
from scorekeeper.text.numbers import format_number

_MOST_TILES = 7

# By heading, the rulings that each give the card a sentence.
_SECTIONS = {
    "Going out": ("books_to_go_out", "last_card", "partner_in_foot", "ask_partner", "stock", "winning"),
    "The deal": ("decks", "hand_size", "who_starts"),
    "Your turn": ("draw_count", "discard_choice", "red_three", "black_three", "knee", "take_foot"),
    "Taking the discard pile": ("take_pile", "take_count", "freeze", "take_to_open", "take_onto_meld"),
    "Melds and books": ("meld", "book", "wild_limit", "wild_meld", "add_to_book", "open_with_book"),
}

Pairs = list[tuple[str, str]]


@dataclass(frozen=True)
class RulesCard:
    notes: list[str]
    tiles: dict[str, Pairs]  # by heading, each figure under its label
    points: Pairs  # each line's label, and what it scores
    under_points: list[str]
    sections: dict[str, list[str]]  # by heading, its sentences


def make_rules_card(context: RulingContext) -> RulesCard:
    context = replace(context, round=None)  # one card serves the whole game
    rules = context.rules
    tiles = {}
    sections = {}
    if minimums := _minimums(rules):
        heading = "Minimum to open, by your total" if rules.minimum_meld_by_score else "Minimum to open"
        tiles[heading] = minimums
    else:
        sections["Opening"] = [RULINGS["minimum"].decide(context).text]
    tiles["Card values"] = [(names, format_number(value)) for value, names in card_groups(rules)]
    for heading, rulings in _SECTIONS.items():
        sections[heading] = _sentences(context, rulings)
    under_points = _sentences(context, ["cards_left"])
    return RulesCard(note_lines(rules), tiles, _points(context), under_points, sections)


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
    return points


def _sentences(context: RulingContext, rulings: Iterable[str]) -> list[str]:
    """Returns each ruling in brief, leaving out those that have nothing to say here."""
    sentences = []
    for ruling in rulings:
        brief = RULINGS[ruling].decide(context).brief
        if notes_about(context.rules, ruling):
            sentences.append(f"{brief or RULINGS[ruling].question} (See the table note.)")
        elif brief:
            sentences.append(brief)
    return sentences
