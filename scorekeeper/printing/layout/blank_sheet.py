"""Lays out a score sheet to fill in with a pencil."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import ceil

from scorekeeper.printing.layout.page import (
    BOLD_FACTOR,
    HEIGHT,
    LINE_SPACING,
    WIDTH,
    batches,
    fits,
    text_height,
    type_size,
)
from scorekeeper.rules import sheet
from scorekeeper.rules.game import Game
from scorekeeper.rules.house_rules.options import decks_to_shuffle
from scorekeeper.rules.house_rules.switch import rules_for_next_game
from scorekeeper.rules.ruleset import Rules
from scorekeeper.rules.sides import players_besides_name
from scorekeeper.rules.wording import counting_hints
from scorekeeper.text.names import strip_invisible
from scorekeeper.text.numbers import format_number

_ROUNDS_TO_A_TARGET = 8
_ROW_HEIGHTS = {"tall": 41, "roomy": 33, "medium": 27, "close": 20}  # as in print.css
_SIGNS = {"melded_points": "+", "held_points": "−", "adjustment": "±"}
_LETTERS = "ABCDEFGH"
_QR_WIDTH = 190  # with its caption
_QR_HEIGHT = 78
_CELL_SIDE_PADDING = 4
_ROW_BORDER = 0.5


@dataclass(frozen=True)
class Heading:
    """The heading of one side's column."""

    letter: str  # refers to the whole name above the grid; empty if every label is a whole name
    label: str  # the name or the players' first names; empty if neither fits the column


@dataclass(frozen=True)
class Grid:
    """One table, meant for one page. Under each round the sides stand side by side."""

    rounds: Sequence[int]
    sides: Sequence[int]
    lines: list[tuple[str, str]]  # each one's label, and what it is worth
    named_sides: list[int]  # the sides whose names stand above it
    spacing: str = "overlong"  # a key of _ROW_HEIGHTS, unless it runs on over pages
    has_reminders: bool = False


@dataclass(frozen=True)
class BlankSheet:
    headings: list[Heading]  # by side
    grids: list[Grid]
    reminders: list[tuple[str, str]]


def blank_sheet(game: Game, title: str, subtitle: str, has_qr: bool, large: bool) -> BlankSheet:
    """Splits the rounds and sides into grids of a page each, and spaces their rows to fill the page."""
    most_columns = 4 if large else 8
    rounds = range(1, _round_count(game) + 1)
    side_batches = batches(range(len(game.sides)), most_columns)
    sides_across = len(side_batches[0])
    round_batches = batches(rounds, most_columns // sides_across)
    headings = _headings(game, columns=sides_across * len(round_batches[0]), large=large)

    grids = []
    for round_batch in round_batches:
        for sides in side_batches:
            named_sides = _sides_to_name(game, headings, sides, is_first=1 in round_batch)
            grids.append(Grid(round_batch, sides, _lines(game.rules, round_batch), named_sides))

    room = HEIGHT - _title_height(title, subtitle, has_qr, large)
    reminders = _reminders(game, rounds)
    plain = _fit_to_pages(game, BlankSheet(headings, grids, reminders), room, large)
    hinted = _fit_to_pages(game, BlankSheet(headings, grids, [*_hints(game), *reminders]), room, large)
    is_cramped = any(grid.spacing in ("close", "overlong") or not grid.has_reminders for grid in hinted.grids)
    return plain if is_cramped and hinted.grids != plain.grids else hinted


def _fit_to_pages(game: Game, layout: BlankSheet, room: float, large: bool) -> BlankSheet:
    grids = layout.grids
    fitted = []
    for grid in grids:
        fitted.append(_fit_to_page(game, layout, grid, room, large))
        room = HEIGHT  # only the first page has the title
    if any(grid.spacing == "overlong" for grid in fitted):
        # A grid that spills onto a second page would waste the rest of that page, so all of them run on.
        fitted = [*grids[:-1], replace(grids[-1], has_reminders=True)]
    return replace(layout, grids=fitted)


def _sides_to_name(game: Game, headings: list[Heading], sides: Sequence[int], is_first: bool) -> list[int]:
    """Returns the sides whose column heading leaves out their whole name or their players.

    After their first grid, only those that have nothing but a letter are named again.
    """
    if not is_first:
        return [side for side in sides if game.sides[side].name and not headings[side].label]
    return [side for side in sides if headings[side].letter or players_besides_name(game.sides[side])]


def _round_count(game: Game) -> int:
    """Returns how many rounds the sheet has.

    Play to a target has no set number, so it gets enough for most games, and for every value that the rules
    list.
    """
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
    size = type_size(large)
    width = (WIDTH - _label_width(large)) / columns - 2  # less its borders
    if all(fits(name, size, width / BOLD_FACTOR, most_lines=2) for name in names):
        return [Heading("", name) for name in names]
    headings = []
    for letter, name, side in zip(_LETTERS, names, game.sides, strict=False):
        first_names = " & ".join(player.partition(" ")[0] for player in side.players)
        labels = [text for text in (name, first_names) if fits(text, size, width, most_lines=3)]
        headings.append(Heading(letter, labels[0] if labels else ""))
    return headings


def _lines(rules: Rules, rounds: Sequence[int]) -> list[tuple[str, str]]:
    """Returns each row's label, and what it is worth in these rounds."""
    lines = []
    for row in sheet.rows(rules_for_next_game(rules)):
        values = [row.worth_in(number) for number in rounds]
        worth = values[0] if len(set(values)) == 1 else " / ".join(values)
        lines.append((row.label, _SIGNS.get(row.key, worth)))
    return lines


def _hints(game: Game) -> list[tuple[str, str]]:
    """Returns reminders of how to count cards, for a sheet that has room for them."""
    rows = sheet.rows_by_key(game.rules)
    hints = counting_hints(game.rules, game.player_count)
    return [(rows[key].label, hint.removesuffix(".")) for key, hint in hints.items()]


def _reminders(game: Game, rounds: Sequence[int]) -> list[tuple[str, str]]:
    """Returns the rules that a table with only this sheet must know, each under a label."""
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
        unbroken_cards = cards.replace(" to ", "\xa0to\xa0")
        values.append(f"{unbroken_cards}\xa0=\xa0{format_number(value)}")
    return [*reminders, ("Cards", "; ".join(values))]


def _by_round(values: list[str]) -> str:
    """Words a value for each round: “2”, or “2 in round 1; 3 in rounds 2 to 4”."""
    if len(set(values)) == 1:
        return values[0]
    parts, first = [], 1
    for value, run in groupby(values):
        last = first + len(list(run)) - 1
        parts.append(f"{value} in round {first}" if first == last else f"{value} in rounds {first} to {last}")
        first = last + 1
    return "; ".join(parts)


def _fit_to_page(game: Game, layout: BlankSheet, grid: Grid, room: float, large: bool) -> Grid:
    """Returns the grid with the tallest rows that fit, or unchanged if none do.

    Any grid but the last goes without the reminders if it must.
    """
    size = type_size(large)
    room -= _names_height(game, grid, size) + _header_height(game, layout, grid, large)
    labels = [f"{label} {worth}" for label, worth in grid.lines]
    labels += ["Round score", "Running total", "Initials"]
    if game.rules.minimum_meld_by_score:
        labels.append("Minimum meld")
    label_width = _label_width(large) - 2 * _CELL_SIDE_PADDING
    label_heights = [text_height(label, size, label_width) + _ROW_BORDER for label in labels]

    room_with_reminders = room - _reminders_height(layout.reminders, large)
    if spacing := _widest_spacing(label_heights, room_with_reminders):
        return replace(grid, spacing=spacing, has_reminders=True)
    if grid is layout.grids[-1]:
        return grid
    if spacing := _widest_spacing(label_heights, room):
        return replace(grid, spacing=spacing)
    return grid


def _widest_spacing(label_heights: list[float], room: float) -> str | None:
    """Returns the first key of _ROW_HEIGHTS with which the rows fit the room, if any."""
    for spacing, row_height in _ROW_HEIGHTS.items():
        padding = 0 if spacing == "close" else 4
        rows_height = sum(max(row_height, height + padding) for height in label_heights)
        header_padding = 3 * padding  # the header has up to three rows
        if rows_height + header_padding <= room:
            return spacing
    return None


def _reminders_height(reminders: list[tuple[str, str]], large: bool) -> float:
    paragraphs = [f"{label}: {text}." for label, text in reminders]
    if large:  # where they run together, to save lines
        paragraphs = [" ".join(paragraphs)]
    return sum(text_height(text, type_size(large), WIDTH / BOLD_FACTOR) for text in paragraphs) + 8


def _label_width(large: bool) -> float:
    return WIDTH * (0.44 if large else 0.28)


def _title_height(title: str, subtitle: str, has_qr: bool, large: bool) -> float:
    width = WIDTH - _QR_WIDTH if has_qr else WIDTH
    title_size = 28 if large else 24
    height = text_height(title, title_size, width) + text_height(subtitle, type_size(large), width)
    if has_qr:
        height = max(height, _QR_HEIGHT)
    return height + 14


def _names_height(game: Game, grid: Grid, size: int) -> float:
    sides = [game.sides[side] for side in grid.named_sides]
    if not sides:
        return 0
    if not sides[0].name:  # lines to write the names on, two to a row
        return ceil(len(sides) / 2) * (size * LINE_SPACING + 14)
    names = " ".join(f"A: {side.name} ({', '.join(players_besides_name(side))}) ·" for side in sides)
    return text_height(names, size, WIDTH / BOLD_FACTOR) + 4


def _header_height(game: Game, layout: BlankSheet, grid: Grid, large: bool) -> float:
    """Estimates the height of the grid's top rows: the rounds, their minimums and the sides' headings."""
    size = type_size(large)
    column_width = (WIDTH - _label_width(large)) / (len(grid.rounds) * len(grid.sides))
    tallest_heading = 0.0
    for side in grid.sides:
        heading = layout.headings[side]
        parts = [part for part in (heading.letter, heading.label) if part]
        height = sum(text_height(part, size, column_width / BOLD_FACTOR) for part in parts)
        tallest_heading = max(tallest_heading, height)
    other_rows = 1 if game.rules.minimum_meld_by_score else 2
    return tallest_heading + other_rows * (size * LINE_SPACING + 1) + 12
