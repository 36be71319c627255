"""Reads each row of results by its columns' roles."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from scorekeeper.league.results import SideResult
from scorekeeper.rules.ruleset import MAX_POINTS, MAX_ROUNDS, MAX_TOTAL
from scorekeeper.spreadsheets.cells import is_nothing, read_label, usable
from scorekeeper.spreadsheets.faults import Faults, fault, listed
from scorekeeper.spreadsheets.grid import FileRow, quoted
from scorekeeper.spreadsheets.layout import Column, Layout, texts_in
from scorekeeper.spreadsheets.name_columns import NameColumns
from scorekeeper.spreadsheets.results.player_columns import columns_by_player
from scorekeeper.spreadsheets.results.totals import without_summaries
from scorekeeper.spreadsheets.review import Review
from scorekeeper.spreadsheets.roles import (
    DATE,
    GAME,
    OPPONENT,
    PLAYERS_SCORE,
    ROUND,
    SCORE,
    STATUS,
    TABLE,
    TEAM,
    Role,
)
from scorekeeper.spreadsheets.scores import read_score


@dataclass(frozen=True, slots=True)
class ResultRow:
    """What one row says. A label is blank where the file does not give it."""

    source: FileRow
    date: str
    game: str
    table: str
    team: str | None  # blank in solo play, None where the file has no such column
    round: int | None
    sides: tuple[SideResult, ...]  # those that it gives a score; the first is its own
    opponents: tuple[str, ...]  # named without a score


def rows_that_count(layout: Layout, faults: Faults, review: Review) -> list[FileRow]:
    """The layout's rows with their merged cells filled in, and without totals, byes or unfinished rounds."""
    rows = list(layout.rows(faults))
    for column in layout.having(STATUS):
        return _by_status(layout, rows, column, review)
    rows = without_summaries(layout, rows, review)
    outer: list[Column] = []
    for role in (DATE, GAME, TABLE, ROUND, TEAM, SCORE):
        if role == SCORE and not layout.having(TEAM):
            break
        for column in layout.having(role):
            rows = _fill_down(rows, column, outer, review, needs_outer=role == SCORE)
            if role != SCORE:
                outer.append(column)
    return _without_byes(layout, rows, review)


def _without_byes(layout: Layout, rows: list[FileRow], review: Review) -> list[FileRow]:
    opponents = layout.having(OPPONENT)
    played = [row for row in rows if not any(row.cell(it.index).casefold() == "bye" for it in opponents)]
    if len(played) < len(rows):
        review.warn(f"Rows left out because a bye is no game: {len(rows) - len(played):,}.")
    return played


def _by_status(layout: Layout, rows: list[FileRow], status: Column, review: Review) -> list[FileRow]:
    """A game's export lists every round entered, and then any final totals, which replace them."""
    finals = [row for row in rows if row.cell(status.index).casefold() == "final total"]
    if finals:
        return finals
    counted = [row for row in rows if row.cell(status.index).casefold() not in ("partial", "not counted")]
    rounds, teams = layout.having(ROUND), layout.having(TEAM)
    sides = len({texts_in(row, teams) for row in rows})
    entered = Counter(texts_in(row, rounds) for row in counted)
    counted = [row for row in counted if entered[texts_in(row, rounds)] >= sides]
    if len(counted) < len(rows):
        review.warn(f"Rows left out because their round was not finished: {len(rows) - len(counted):,}.")
    return counted


def _fill_down(
    rows: list[FileRow], column: Column, outer: list[Column], review: Review, needs_outer: bool
) -> list[FileRow]:
    """Fills in a column that is written once for several rows, while the `outer` columns stay the same."""
    index = column.index
    if all(row.cell(index) for row in rows):
        return rows

    def continues(above: FileRow, row: FileRow) -> bool:
        if above.worksheet != row.worksheet or (needs_outer and not row.cell(outer[-1].index)):
            return False
        return all(above.cell(other.index) == row.cell(other.index) for other in outer)

    for above, row in pairwise(rows):
        if row.cell(index) and row.cell(index) == above.cell(index) and continues(above, row):
            return rows  # it is written out each time, so a blank is a blank
    filled = rows[:1]
    for row in rows[1:]:
        above = filled[-1]
        if not row.cell(index) and above.cell(index) and continues(above, row):
            cells = [*row.cells, *[""] * (index + 1 - len(row.cells))]
            cells[index] = above.cell(index)
            row = replace(row, cells=tuple(cells))
            review.warn(f"A blank under {listed([column.name])} is taken to repeat the cell above it.")
        filled.append(row)
    return filled


class RowReader:
    def __init__(self, layout: Layout, shared_cells: Mapping[str, list[str]], zero_is_absent: bool) -> None:
        self._shared_cells, self._zero_is_absent = shared_cells, zero_is_absent
        self._own_names = NameColumns(layout)
        self._by_player = columns_by_player(layout.having(PLAYERS_SCORE))
        self._columns: dict[Role, list[Column]] = {
            role: layout.having(role) for role in layout.roles.values()
        }
        self._sides = sorted({role.side for role in self._columns if role.kind in ("player", "score")} | {1})

    def read(self, row: FileRow) -> ResultRow | None:
        """None for a row on which nobody played. Raises Invalid."""
        game, table = self._label(row, GAME), self._label(row, TABLE)
        number = _read_round(self._label(row, ROUND))
        opponents: list[str] = []
        if PLAYERS_SCORE in self._columns:
            sides = self._players_scores(row, number)
            if not sides:
                return None
        else:
            sides, opponents = self._sides_and_opponents(row, number)
        if GAME in self._columns or (TABLE in self._columns and len(sides) == 1 and not opponents):
            read_label(game if GAME in self._columns else table, "game")
        team = self._label(row, TEAM) if TEAM in self._columns else None
        day = usable(row.cell(self._columns[DATE][0].index)) if DATE in self._columns else ""
        return ResultRow(row, day, game, table, team, number, tuple(sides), tuple(opponents))

    def _label(self, row: FileRow, role: Role) -> str:
        """Two columns, such as a week and a game, make one label."""
        cells = [usable(row.cell(column.index)) for column in self._columns.get(role, ())]
        return "-".join(_plain(cell) for cell in cells if cell)

    def _players(self, cells: list[str]) -> tuple[str, ...]:
        players = []
        for cell in cells:
            players += [read_label(name, "player") for name in self._shared_cells.get(cell, [cell])]
        return tuple(players)

    def _players_scores(self, row: FileRow, number: int | None) -> list[SideResult]:
        sides = []
        for player, columns in self._by_player.items():
            if not all(is_nothing(row.cell(column.index)) for column in columns):
                side = _scored(self._players([player]), row, columns, number)
                if side.total or not self._zero_is_absent:
                    sides.append(side)
        return sides

    def _sides_and_opponents(self, row: FileRow, number: int | None) -> tuple[list[SideResult], list[str]]:
        sides, opponents = [], []
        for side in self._sides:
            names = self._names(row, side)
            scores = self._columns.get(Role("score", side), [])
            if not scores:
                for name in names:
                    opponents += self._shared_cells.get(name, [name])
            elif names:
                sides.append(_scored(self._players(names), row, scores, number))
            elif side == 1 or any(
                row.cell(it.index) != "0" and not is_nothing(row.cell(it.index)) for it in scores
            ):
                raise fault("The player is missing.")
        return sides, opponents

    def _names(self, row: FileRow, side: int) -> list[str]:
        if side > 1:
            cells = [usable(row.cell(column.index)) for column in self._columns.get(Role("player", side), ())]
            return [cell for cell in cells if not is_nothing(cell)]
        names = self._own_names.read(row)
        if not names and STATUS in self._columns:  # a game's side need not list its players
            return [self._label(row, TEAM)]
        return names


def _scored(players: tuple[str, ...], row: FileRow, columns: list[Column], number: int | None) -> SideResult:
    """The columns added up. Where each is headed with a round, the rounds are kept."""
    by_round: dict[int | None, int] = {}
    for column in columns:
        cell = usable(row.cell(column.index))
        if len(columns) == 1 or not is_nothing(cell):
            by_round[column.heading.round] = by_round.get(column.heading.round, 0) + read_score(cell)
    if not by_round:
        raise fault("The score is missing.")
    total = sum(by_round.values())
    _check_size(total, is_round=number is not None)
    rounds: tuple[int, ...] = ()
    if len(columns) > 1 and not number and set(by_round) == set(range(1, min(len(by_round), MAX_ROUNDS) + 1)):
        rounds = tuple(by_round[place] for place in range(1, len(by_round) + 1))
        for points in rounds:
            _check_size(points, is_round=True)
    return SideResult(players, total, rounds)


def _check_size(points: int, is_round: bool) -> None:
    what, limit = ("round", MAX_POINTS) if is_round else ("game", MAX_TOTAL)
    if abs(points) > limit:
        raise fault(f"The score {points:,} is too large. A {what} can be {limit:,} at most, plus or minus.")


def _plain(label: str) -> str:
    """Some programs write game 1 as 1.0, 1E+00, or in wide digits."""
    if re.fullmatch(r"\d(\.\d{1,3})?E\+0\d", label):
        label = str(float(label))
    whole = re.fullmatch(r"(\d+)[.,]0+", label)
    number = whole[1] if whole else label
    return unicodedata.normalize("NFKC", number) if number.isdecimal() else label


def _read_round(text: str) -> int | None:
    if not text:
        return None
    found = re.fullmatch(r"[^\W\d]*[ .#]*(\d{1,9})(?:st|nd|rd|th|\.)?(?: *\(.*\))?", text.casefold())
    if not found or not 1 <= int(found[1]) <= MAX_ROUNDS:
        raise fault(f"The round {quoted(text)} is not a number from 1 to {MAX_ROUNDS}.")
    return int(found[1])
