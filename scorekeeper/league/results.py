"""A finished game, as the standings and the results files see it."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True)
class SideResult:
    players: tuple[str, ...]
    total: int
    rounds: tuple[int, ...] = ()  # empty when only the total is known
    clean_books: int = 0


@dataclass(frozen=True, slots=True)
class GameResult:
    date: date
    name: str  # with the date, this tells one game from another: the `game` column of a results file
    sides: tuple[SideResult, ...]
