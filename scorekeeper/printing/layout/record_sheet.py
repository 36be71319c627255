"""Chooses how much of a family's record fits one page. Sizes follow static/css/record-print.css."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from scorekeeper.league.results import GameResult
from scorekeeper.league.standings.family import Streak
from scorekeeper.league.standings.highs import High
from scorekeeper.league.standings.ranking import Standing
from scorekeeper.printing.layout.page import BOLD_FACTOR, WIDTH, line_count, text_width, type_size

T = TypeVar("T")

_CELL_PADDING = 8
_QR_WIDTH = 190
_RANK, _COUNT, _DAY = 1.4, 4.2, 6.4  # columns' widths, in ems


@dataclass(frozen=True)
class RecordSheet:
    players: list[Standing]
    streaks: list[Streak]
    highs: list[High]
    pairs: list[Standing]
    rivals: list[Standing]
    rivals_by_letter: bool  # their names are too wide to head the columns
    latest: list[GameResult]


class _Page:
    """The lines that are left on the page, besides those of the tables' headings."""

    def __init__(self, title: str, large: bool) -> None:
        self.size = type_size(large)
        title_size, title_width = (28, WIDTH) if large else (24, WIDTH - _QR_WIDTH)
        title_lines = line_count(title, title_size, title_width)
        self.lines_left = (18 if large else 31) - 2 * (title_lines - 1)

    def width_beside(self, *columns: float) -> float:
        """Returns the width that is left for names beside columns of these widths, in ems."""
        return WIDTH - sum(columns) * self.size - (len(columns) + 1) * _CELL_PADDING

    def lines(self, names: Sequence[str], width: float, after: str = "") -> int:
        return line_count(f"{' & '.join(names)} {after}", self.size, width)

    def take(self, rows: Sequence[T], lines_of: Callable[[T], int]) -> list[T]:
        """Returns as many of the first rows as there is room for, and uses that room up."""
        taken = []
        for row in rows:
            if lines_of(row) > self.lines_left:
                break
            self.lines_left -= lines_of(row)
            taken.append(row)
        return taken


def record_sheet(
    title: str,
    standings: Sequence[Standing],
    streaks: Sequence[Streak],
    highs: Sequence[High],
    partnerships: Sequence[Standing],
    games: Sequence[GameResult],
    large: bool,
) -> RecordSheet:
    """Fills the page from the top. Names wrap, so long ones leave less room for the lists below them."""
    page = _Page(title, large)
    player_width = page.width_beside(_RANK, _COUNT, _COUNT, _COUNT) / BOLD_FACTOR
    feat_width = page.width_beside(5.6 if large else 9, _COUNT, _DAY)
    pair_width = page.width_beside(_DAY, _COUNT)
    side_width = page.width_beside(_DAY, _COUNT, _COUNT) / 2 - 1.2 * page.size
    rival_width = (0.42 * WIDTH - _CELL_PADDING) / BOLD_FACTOR

    def high_lines(high: High) -> int:
        _, side = high.holders[0]
        return page.lines(side.players, feat_width, "(since tied)" if high.holders[1:] else "")

    def game_lines(game: GameResult) -> int:
        others = "(of 8)" if game.sides[2:] else ""
        return max(page.lines(side.players, side_width, others) for side in game.sides)

    players = page.take(standings[: 6 if large else 10], lambda row: page.lines([row.name], player_width))
    shown_streaks = page.take(streaks[:1], lambda streak: page.lines(streak.players, feat_width))
    shown_highs = page.take(highs[:2] if large else highs, high_lines)
    pairs = page.take(partnerships[: 2 if large else 3], lambda row: page.lines(row.players, pair_width))

    rivals = [row for row in standings if row.had_opponent][: 5 if large else 8]
    column_width = WIDTH / (len(rivals) + 1) - _CELL_PADDING
    by_letter = any(text_width(row.name, page.size) * BOLD_FACTOR > column_width for row in rivals)
    rivals = page.take(rivals, lambda row: page.lines([f"A: {row.name}"], rival_width) if by_letter else 1)

    latest = page.take(games[::-1], game_lines)
    return RecordSheet(players, shown_streaks, shown_highs, pairs, rivals, by_letter, latest)
