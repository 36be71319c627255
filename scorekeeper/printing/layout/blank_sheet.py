"""Lays out a score sheet to fill in with a pencil. Heights follow static/css/paper/blank-sheet.css."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from typing import NamedTuple

from scorekeeper.printing.layout.grids import MOST_COLUMNS, Grid, split_into_grids
from scorekeeper.printing.layout.page import HEIGHT, WIDTH, text_height
from scorekeeper.rules import sheet
from scorekeeper.rules.game import Game
from scorekeeper.rules.house_rules.options import decks_to_shuffle
from scorekeeper.rules.house_rules.switch import rules_for_next_game
from scorekeeper.rules.ruleset import Rules
from scorekeeper.rules.sides import players_besides_name
from scorekeeper.rules.wording import counting_hints
from scorekeeper.text.numbers import format_number

_ROUNDS_TO_A_TARGET = 8
_ROW_HEIGHTS = (36, 33, 30, 27)
_WORKING_HEIGHT = 13  # of “__ × 700”, over the room to write its product
_FINAL_TOTALS_HEIGHT = 62  # for two sides
_WITH_WORKING = ("clean_books", "dirty_books")


class Row(NamedTuple):
    key: str
    label: str
    worth: str
    is_minus: bool

    @property
    def has_plain_worth(self) -> bool:
        """Whether it is worth one short number, with no terms and the same in each round."""
        return 0 < len(self.worth) <= len("1,500")


@dataclass(frozen=True)
class BlankSheet:
    tables: list[tuple[Grid, list[Row]]]
    reminders: list[tuple[str, str]]  # each one's label and text
    card_values: list[tuple[int, str]]
    row_height: int
    with_working: Sequence[str]  # the keys of the rows that have room for it


def blank_sheet(game: Game, subtitle: str, large: bool) -> BlankSheet:
    """Lays out the sheet with rows as tall as its first page allows."""
    rounds = range(1, _round_count(game) + 1)
    grids = split_into_grids(game, rounds, 4 if large else MOST_COLUMNS, large)
    tables = [(grid, _rows(game.rules, grid.rounds)) for grid in grids]
    reminders = _reminders(game, rounds)
    if not large:
        reminders += _counting_hints(game)

    grid, rows = tables[0]
    spare = 0.0 if large else HEIGHT - _least_height(game, subtitle, grid, rows, reminders)
    if len(tables) == 1:
        spare -= _FINAL_TOTALS_HEIGHT * ceil(len(game.sides) / 2)
    with_working = [row.key for row in rows if row.key in _WITH_WORKING and row.worth.isdigit()]
    if spare < _WORKING_HEIGHT * len(with_working) or len(grid.columns) > 8:
        with_working = []
    spare -= _WORKING_HEIGHT * len(with_working)
    tallest = _ROW_HEIGHTS[-1] + max(0, spare) / (len(rows) + 2)
    row_height = next(height for height in _ROW_HEIGHTS if height <= tallest)
    return BlankSheet(tables, reminders, sheet.card_groups(game.rules), row_height, with_working)


def _round_count(game: Game) -> int:
    """Returns how many rounds the sheet has.

    Play to a target has no set number. If its rounds are all alike, one page will do, since a second copy
    serves for more. Otherwise it gets enough for most games, and for every value that the rules list.
    """
    rules = game.rules
    if rules.rounds:
        return rules.rounds
    listed = len(rules.draw_count)
    if not rules.minimum_meld_by_score:
        listed = max(listed, len(rules.minimum_meld or ()) + bool(rules.minimum_meld_step))
    for line in rules.lines.values():
        listed = max(listed, len(line.points), len(line.to_go_out))
    usual = MOST_COLUMNS // 2 if listed == 1 else _ROUNDS_TO_A_TARGET
    return max(usual, listed, game.round or 0)


def _rows(rules: Rules, rounds: Sequence[int]) -> list[Row]:
    rows = []
    for row in sheet.rows(rules_for_next_game(rules)):
        values = [row.worth_in(number) for number in rounds]
        worth = values[0] if len(set(values)) == 1 else " / ".join(values)
        is_minus = row.key == "held_points" or all(value.startswith("−") for value in values)
        rows.append(Row(row.key, row.label, "+/−" if row.key == "adjustment" else worth, is_minus))
    return rows


def _reminders(game: Game, rounds: Sequence[int]) -> list[tuple[str, str]]:
    """Returns the rules that a table with only this sheet must know, each under a label."""
    rules = game.rules
    reminders = [("To go out", _by_round([sheet.books_needed(rules, number) for number in rounds]))]
    if rules.target_score:
        more = "" if rules.rounds else ", on another sheet if need be"
        reminders.append(("Play to", format_number(rules.target_score) + more))
    if rules.minimum_meld_by_score:
        (_, first), *later = rules.minimum_meld_by_score
        steps = [f"{format_number(minimum)} from {format_number(total)}" for total, minimum in later]
        reminders.append(("Minimum meld, by total", "; ".join([f"{format_number(first)} to start", *steps])))
    packets = [f"{packet}\xa0{size}" for packet, size in rules.packets_for(game.player_count).items()]
    decks = decks_to_shuffle(rules, game.player_count).replace(" decks", "\xa0decks")
    reminders.append((f"Deal for {game.player_count}", f"{decks}; {', '.join(packets)}"))
    reminders.append(("Draw", _by_round([str(rules.cards_drawn(number)) for number in rounds])))
    return reminders


def _counting_hints(game: Game) -> list[tuple[str, str]]:
    rows = sheet.rows_by_key(game.rules)
    hints = counting_hints(game.rules, game.player_count)
    return [(rows[key].label, hint.removesuffix(".")) for key, hint in hints.items()]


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


def _least_height(
    game: Game, subtitle: str, grid: Grid, rows: list[Row], reminders: list[tuple[str, str]]
) -> float:
    """Estimates the height of the first page down to its reminders, with the lowest rows."""
    height = 76 + text_height(subtitle, 13, 250)  # the head
    pairs = ceil(len(game.sides) / 2)
    names = 0.0
    for index, side in enumerate(game.sides):
        written = text_height(" ".join([side.name, *players_besides_name(side)]), 13, 225) + 18
        names = max(names, written if side.name else 27 * game.side_size(index))
    height += pairs * names + 5
    height += (34 if game.rules.minimum_meld_by_score else 47) + (13 if grid.has_names else 0)
    for row in rows:
        if row.has_plain_worth:
            label = text_height(row.label, 11, 96)
        else:
            label = text_height(row.label, 11, 125) + (text_height(row.worth, 11, 130) if row.worth else 0)
        height += max(_ROW_HEIGHTS[-1], label)
    height += 2 * _ROW_HEIGHTS[-1]
    text = " ".join(f"{label}: {text}." for label, text in reminders)
    return height + text_height(text, 10.3, WIDTH) + 20  # with the line of card values
