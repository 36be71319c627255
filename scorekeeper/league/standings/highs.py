"""Finds the season's best game, best round and most clean books."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from scorekeeper.league.results import GameResult, SideResult


@dataclass(frozen=True)
class High:
    label: str
    value: int
    holders: tuple[tuple[GameResult, SideResult], ...]  # several when it was equalled


_MEASURES: dict[str, Callable[[SideResult], int | None]] = {
    "Best game": lambda side: side.total,
    "Best round": lambda side: max(side.rounds, default=None),
    "Most clean books": lambda side: side.clean_books or None,
}


def season_highs(games: Sequence[GameResult]) -> list[High]:
    """Returns each high with the sides that hold it.

    One that nobody has set, such as a best round when only totals are known, is left out.
    """
    highs = []
    for label, measure in _MEASURES.items():
        holders: dict[int, list[tuple[GameResult, SideResult]]] = {}
        for game in games:
            for side in game.sides:
                value = measure(side)
                if value is not None:
                    holders.setdefault(value, []).append((game, side))
        if holders:
            highs.append(High(label, max(holders), tuple(holders[max(holders)])))
    return highs
