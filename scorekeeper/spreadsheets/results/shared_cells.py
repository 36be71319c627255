"""Cells that hold more than one player, such as “Ann & Bo” or “Ann, Bo”."""

import re
from collections.abc import Collection

from scorekeeper.spreadsheets.cells import COMMA, JOINER, split_names
from scorekeeper.spreadsheets.grid import MAX_CELL, FileRow, quoted
from scorekeeper.spreadsheets.layout import Layout
from scorekeeper.spreadsheets.results.player_columns import columns_by_player
from scorekeeper.spreadsheets.review import FileQuestion, Review
from scorekeeper.spreadsheets.roles import PLAYER, PLAYERS_SCORE, STATUS, TEAM
from scorekeeper.text.names import name_key

_PLURALS = ("players", "winners", "losers", "opponents")
_LINE_OR_DASH = re.compile(r"\n| [-–] ")


def find_shared_cells(layouts: list[Layout], roster: Collection[str], review: Review) -> dict[str, list[str]]:
    """The players in each cell that holds several. `roster` has the name keys of the league's players."""
    cells, of_sides = _name_cells(layouts)
    known = {*roster, *map(name_key, cells)}
    shared: dict[str, list[str]] = {}
    for key, between in (("lines", _LINE_OR_DASH), ("commas", COMMA), ("joined", JOINER)):
        found = {}
        for cell in cells:
            names = _split_each(shared.get(cell, [cell]), between, roster)
            if names != shared.get(cell, [cell]):
                found[cell] = names
        if not found:
            continue
        names = [name for names in found.values() for name in names]
        # One “Tom & Jerry” or “Van Dyke, Mary Ann” among single names is one player.
        are_many = len(found) * 3 >= len(cells)
        holds_sides = any(cell in of_sides for cell in found)
        if between is JOINER:
            likely = are_many
        elif between is COMMA:  # so is “Lee, Ann”
            likely = holds_sides or (are_many and all(" " in name for name in names))
        else:
            likely = holds_sides and are_many
        likely = likely or all(name_key(name) in known for name in names)
        text = f"What does a cell such as {quoted(next(iter(found)))} hold?"
        options = {"several": "Partners", "one": "One player"}
        odd = not likely and (between is JOINER or _has_plural_heading(layouts))
        if review.ask(FileQuestion(key, text, options, "several" if likely else "one", odd)) == "several":
            shared |= found
    return shared


def _split_each(names: list[str], between: re.Pattern[str], roster: Collection[str]) -> list[str]:
    split = []
    for name in names:
        parts = [name] if between is COMMA and _has_surnames_first(name) else split_names(name, between)
        is_player = name_key(name) in roster and not all(name_key(part) in roster for part in parts)
        split += [name] if is_player else parts
    return split


def _has_surnames_first(cell: str) -> bool:
    """As in “Lee, Ann & Wu, Bo”, and not in “Ann, Bo & Cy”."""
    partners = JOINER.split(cell)
    return len(partners) > 1 and all(len(COMMA.findall(partner)) == 1 for partner in partners)


def _name_cells(layouts: list[Layout]) -> tuple[list[str], set[str]]:
    """Every different cell of names, and those of them whose column is for a whole side."""
    cells: dict[str, None] = {}
    of_sides: set[str] = set()
    for layout in layouts:
        cells |= dict.fromkeys(columns_by_player(layout.having(PLAYERS_SCORE)))
        if layout.having(STATUS):  # in a game's export, a side without players stands for them
            for column in layout.having(TEAM):
                cells |= dict.fromkeys(row.cell(column.index) for row in _without_players(layout))
        for column in layout.of_kind("player"):
            texts = dict.fromkeys(row.cell(column.index) for row in layout.body)
            cells |= texts
            is_plural = column.name.casefold().endswith(_PLURALS)
            beside_others = len(layout.of_kind("player")) > 1
            if layout.having(STATUS) or column.heading.kind == "team" or (is_plural and beside_others):
                of_sides.update(texts)
    return [cell for cell in cells if 0 < len(cell) <= MAX_CELL], of_sides


def _has_plural_heading(layouts: list[Layout]) -> bool:
    return any(it.name.casefold().endswith(_PLURALS) for layout in layouts for it in layout.of_kind("player"))


def _without_players(layout: Layout) -> list[FileRow]:
    players = layout.having(PLAYER)
    return [row for row in layout.body if not any(row.cell(column.index) for column in players)]
