"""Defines a finished game, as the standings and the results files see it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from typing import Literal, NamedTuple

Exact = int | Fraction
Stage = Literal["semi_finals", "final"]


class TablePosition(NamedTuple):
    """Where in a meeting a game was played."""

    game_number: int
    table_number: int


class SideResult(NamedTuple):
    players: tuple[str, ...]
    total: int
    rounds: tuple[int, ...] = ()  # empty when only the total is known
    clean_books: int = 0


@dataclass(frozen=True, slots=True)
class GameResult:
    date: date
    name: str  # with the date, this tells one game from another: the `game` column of a results file
    sides: tuple[SideResult, ...]  # only one for a score with no opponent
    # None where nobody numbered the game and table.
    position: TablePosition | None = field(default=None, compare=False)
    # Only a results file's games have these two. The standings learn of them from the meetings.
    stage: Stage | None = None
    forfeited: tuple[int, ...] = ()  # the sides that gave the game up, in which every total is 0

    @property
    def players(self) -> list[str]:
        return [player for side in self.sides for player in side.players]


class SatOut(NamedTuple):
    """A player who sat out one of a meeting's numbered games."""

    date: date
    game_number: int
    player: str


class Results(NamedTuple):
    """What a results file holds, in the file's order."""

    games: Sequence[GameResult]
    sit_outs: Sequence[SatOut] = ()


class Credit(NamedTuple):
    """A game that counts for one side without having been played."""

    date: date
    players: tuple[str, ...]
    won: Exact  # 1 or 0 for a forfeit, and a half for sitting out
    score: int | None = None  # counted as a tie at that score
    beaten: tuple[tuple[str, ...], ...] = ()  # the sides that forfeited to it


def is_counted(chosen: bool | None, ended_early: bool, has_rounds: bool, count_ended_early: bool) -> bool:
    """Whether a finished game is in the standings. `chosen` is the organiser's choice for this one game."""
    if ended_early and not has_rounds:
        return False  # no result for anybody
    if chosen is not None:
        return chosen
    return count_ended_early or not ended_early
