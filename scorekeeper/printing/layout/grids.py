"""Splits a score sheet, played or blank, into tables with the rounds across and the sides within each."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.printing.layout.page import WIDTH, batches, fits, type_size
from scorekeeper.rules.game import Game

MOST_COLUMNS = 10


@dataclass(frozen=True)
class Grid:
    rounds: Sequence[int]
    sides: Sequence[int]
    has_names: bool  # over its columns; if they do not fit there, each side has only its mark

    @property
    def columns(self) -> list[tuple[int, int]]:
        """Each column's round and side."""
        return [(number, side) for number in self.rounds for side in self.sides]


def split_into_grids(game: Game, rounds: Sequence[int], most_columns: int, large: bool) -> list[Grid]:
    side_batches = batches(range(len(game.sides)), most_columns)
    sides_across = len(side_batches[0])
    round_batches = batches(rounds, most_columns // sides_across)
    grids = []
    for round_batch in round_batches:
        has_names = _names_fit(game, sides_across * len(round_batch), large)
        grids += [Grid(round_batch, sides, has_names) for sides in side_batches]
    return grids


def _names_fit(game: Game, columns: int, large: bool) -> bool:
    width = WIDTH * (0.56 if large else 0.76) / columns - 4  # beside the widest column of labels
    # The M stands for the side's mark.
    return all(side.name and fits(f"M {side.name}", type_size(large), width, 2) for side in game.sides)
