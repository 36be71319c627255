"""Lays out a score sheet to fill in with a pencil."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import ceil

from scorekeeper.printing.layout.page import HEIGHT, WIDTH, batches, text_height, type_size
from scorekeeper.rules import sheet
from scorekeeper.rules.game import Game
from scorekeeper.rules.house_rules.options import decks_to_shuffle
from scorekeeper.rules.house_rules.switch import rules_for_next_game
from scorekeeper.rules.ruleset import Rules
from scorekeeper.rules.short_labels import short_labels
from scorekeeper.rules.sides import players_besides_name
from scorekeeper.text.names import strip_invisible
from scorekeeper.text.numbers import format_number

_ROUNDS_TO_A_TARGET = 8
_ROW_HEIGHTS = {"tall": 41, "roomy": 33, "medium": 27, "close": 20}  # as in print.css
_SIGNS = {"melded_points": "+", "held_points": "−", "adjustment": "±"}
_LETTERS = "ABCDEFGH"
_BOLD = 1.08  # how much wider it is


@dataclass(frozen=True)
class Heading:
    """What stands over one side's column."""

    letter: str  # leads to the whole name, where the label is not that
    label: str


@dataclass(frozen=True)
class Grid:
    """One table, meant for one page. Under each round the sides stand side by side."""

    rounds: Sequence[int]
    sides: Sequence[int]
    lines: list[tuple[str, str]]  # each one's label, and what it is worth
    introduces: list[int]  # the sides whose names stand above it
    spacing: str = "overlong"  # a key of _ROW_HEIGHTS, unless it runs on over pages
    has_reminders: bool = False


@dataclass(frozen=True)
class BlankSheet:
    headings: list[Heading]  # by side
    grids: list[Grid]
    reminders: list[tuple[str, str]]


def blank_sheet(game: Game, title: str, subtitle: str, has_qr: bool, large: bool) -> BlankSheet:
    most_columns = 4 if large else 8
    groups = batches(range(len(game.sides)), most_columns)
    rounds = range(1, _round_count(game) + 1)
    spans = batches(rounds, most_columns // len(groups[0]))
    headings = _headings(game, columns=len(groups[0]) * len(spans[0]), large=large)
    reminders = _reminders(game, rounds)

    grids = []
    for span in spans:
        for group in groups:
            introduces = []
            for side in group:
                if span is spans[0] and (headings[side].letter or players_besides_name(game.sides[side])):
                    introduces.append(side)
            grids.append(Grid(span, group, _lines(game.rules, span), introduces))

    whole = BlankSheet(headings, grids, reminders)
    room = HEIGHT - _title_height(title, subtitle, has_qr, large)
    fitted = []
    for grid in grids:
        fitted.append(_fitted(game, whole, grid, room, large))
        room = HEIGHT
    if any(grid.spacing == "overlong" for grid in fitted):
        # What one leaves on its second page would waste the rest of it, so all run on.
        fitted = [*grids[:-1], replace(grids[-1], has_reminders=True)]
    return replace(whole, grids=fitted)


def _round_count(game: Game) -> int:
    """Play to a target has no set number: enough for most games, and for every value that the rules list."""
    rules = game.rules
    if rules.rounds:
        return rules.rounds
    count = max(_ROUNDS_TO_A_TARGET, game.round or 0, len(rules.minimum_meld or ()), len(rules.draw_count))
    for line in rules.lines.values():
        count = max(count, len(line.points), len(line.to_go_out))
    return count


def _headings(game: Game, columns: int, large: bool) -> list[Heading]:
    names = [strip_invisible(side.name) for side in game.sides]
    if not any(names):
        return [Heading(letter, "") for letter in _LETTERS[: len(names)]]
    average_letter = 0.58 * type_size(large)
    labels = short_labels(names, int((WIDTH - _label_width(large)) / columns / average_letter))
    if labels == names:
        return [Heading("", label) for label in labels]
    return [Heading(letter, label) for letter, label in zip(_LETTERS, labels, strict=False)]


def _lines(rules: Rules, rounds: Sequence[int]) -> list[tuple[str, str]]:
    lines = []
    for row in sheet.rows(rules_for_next_game(rules)):
        values = [row.worth_in(number) for number in rounds]
        worth = values[0] if len(set(values)) == 1 else " / ".join(values)
        lines.append((row.label, _SIGNS.get(row.key, worth)))
    return lines


def _reminders(game: Game, rounds: Sequence[int]) -> list[tuple[str, str]]:
    """The rules that a table with only this sheet must know, each under a label."""
    rules = game.rules
    reminders = [("To go out", _by_round([sheet.books_needed(rules, number) for number in rounds]))]
    if rules.target_score:
        reminders.append(("Play to", format_number(rules.target_score)))
    if rules.minimum_meld_by_score:
        (_, first), *later = rules.minimum_meld_by_score
        steps = [f"{format_number(minimum)} from {format_number(total)}" for total, minimum in later]
        reminders.append(("Minimum meld, by total", "; ".join([f"{format_number(first)} to start", *steps])))
    packets = [f"{packet}\xa0{size}" for packet, size in rules.packets_for(game.player_count).items()]
    decks = decks_to_shuffle(rules, game.player_count).replace(" decks", "\xa0decks")
    reminders.append((f"Deal for {game.player_count}", f"{decks}; {', '.join(packets)}"))
    reminders.append(("Draw", _by_round([str(rules.cards_drawn(number)) for number in rounds])))
    values = []
    for value, cards in sheet.card_groups(rules):
        values.append(
            f"{cards} = {format_number(value)}".replace(" to ", "\xa0to\xa0").replace(" = ", "\xa0=\xa0")
        )
    return [*reminders, ("Cards", "; ".join(values))]


def _by_round(values: list[str]) -> str:
    """Gives “2”, or “2 in round 1; 3 in rounds 2 to 4”."""
    if len(set(values)) == 1:
        return values[0]
    parts, first = [], 1
    for value, run in groupby(values):
        last = first + len(list(run)) - 1
        parts.append(f"{value} in round {first}" if first == last else f"{value} in rounds {first} to {last}")
        first = last + 1
    return "; ".join(parts)


def _fitted(game: Game, whole: BlankSheet, grid: Grid, room: float, large: bool) -> Grid:
    """The grid with the roomiest rows that fit. Any but the last goes without the reminders if it must."""
    size = type_size(large)
    room -= _names_height(game, grid, size) + _head_height(game, whole, grid, large)
    labels = [f"{label} {worth}" for label, worth in grid.lines] + [
        "Round score",
        "Running total",
        "Initials",
    ]
    if game.rules.minimum_meld_by_score:
        labels.append("Minimum meld")
    heights = [text_height(label, size, _label_width(large) - 8) + 0.5 for label in labels]

    choices = [(True, room - _reminders_height(whole.reminders, large))]
    if grid is not whole.grids[-1]:
        choices.append((False, room))
    for has_reminders, room_for_rows in choices:
        for spacing, least in _ROW_HEIGHTS.items():
            padding = 0 if spacing == "close" else 4
            needed = sum(max(least, height + padding) for height in heights) + 3 * padding
            if needed <= room_for_rows:
                return replace(grid, spacing=spacing, has_reminders=has_reminders)
    return grid


def _reminders_height(reminders: list[tuple[str, str]], large: bool) -> float:
    paragraphs = [f"{label}: {text}." for label, text in reminders]
    if large:  # where they run together, to save lines
        paragraphs = [" ".join(paragraphs)]
    return sum(text_height(text, type_size(large), WIDTH / _BOLD) for text in paragraphs) + 8


def _label_width(large: bool) -> float:
    return WIDTH * (0.44 if large else 0.28)


def _title_height(title: str, subtitle: str, has_qr: bool, large: bool) -> float:
    width = WIDTH - 190 if has_qr else WIDTH
    height = text_height(title, 28 if large else 24, width) + text_height(subtitle, type_size(large), width)
    return max(height, 78 if has_qr else 0) + 14


def _names_height(game: Game, grid: Grid, size: int) -> float:
    sides = [game.sides[side] for side in grid.introduces]
    if not sides:
        return 0
    if not sides[0].name:
        return ceil(len(sides) / 2) * (size * 1.2 + 14)
    names = " ".join(f"A: {side.name} ({', '.join(players_besides_name(side))}) ·" for side in sides)
    return text_height(names, size, WIDTH / _BOLD) + 4


def _head_height(game: Game, whole: BlankSheet, grid: Grid, large: bool) -> float:
    size = type_size(large)
    column = (WIDTH - _label_width(large)) / (len(grid.rounds) * len(grid.sides))
    sides = 0.0
    for side in grid.sides:
        heading = whole.headings[side]
        parts = filter(None, (heading.letter, heading.label))
        sides = max(sides, sum(text_height(part, size, column / _BOLD) for part in parts))
    other_rows = 1 if game.rules.minimum_meld_by_score else 2
    return sides + other_rows * (size * 1.2 + 1) + 12
