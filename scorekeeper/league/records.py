"""One player's season, and the season's highs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from scorekeeper.league.metrics import Exact, Tally, average, column_text, wins
from scorekeeper.league.results import GameResult, SideResult
from scorekeeper.league.standings import Figure, margins


@dataclass(frozen=True)
class Played:
    game: GameResult
    partners: tuple[str, ...]
    opponents: tuple[SideResult, ...]
    score: int
    margin: int  # above 0 for a win, 0 for a shared one


@dataclass(frozen=True)
class Partner:
    name: str
    games: int
    wins: Figure
    average: Figure


@dataclass(frozen=True)
class PlayerRecord:
    games: tuple[Played, ...]  # oldest first
    partners: tuple[Partner, ...]  # most games together first
    trend: tuple[Fraction, ...]  # the average so far, after each game


@dataclass(frozen=True)
class High:
    label: str
    value: int
    holders: tuple[tuple[GameResult, SideResult], ...]  # several when it was equalled


def player_record(games: Iterable[GameResult], name: str) -> PlayerRecord:
    """Games of one date keep the order they are given in."""
    played = [
        Played(
            game,
            partners=tuple(other for other in side.players if other != name),
            opponents=game.sides[:i] + game.sides[i + 1 :],
            score=side.total,
            margin=margins(game)[i],
        )
        for game in sorted(games, key=lambda game: game.date)
        for i, side in enumerate(game.sides)
        if name in side.players
    ]
    trend, total = [], 0
    for number, game in enumerate(played, 1):
        total += game.score
        trend.append(Fraction(total, number))
    return PlayerRecord(tuple(played), _partners(played), tuple(trend))


def _partners(played: Iterable[Played]) -> tuple[Partner, ...]:
    together: dict[str, Tally] = defaultdict(Tally)
    for game in played:
        for name in game.partners:
            together[name].scores.append(game.score)
            together[name].margins.append(game.margin)
    partners = [
        Partner(name, len(tally.scores), _figure(wins(tally), places=0), _figure(average(tally), places=1))
        for name, tally in together.items()
    ]
    return tuple(sorted(partners, key=lambda partner: (-partner.games, partner.name.casefold())))


def _figure(value: Exact, places: int) -> Figure:
    return Figure(value, column_text([value], places)[0])


_HIGHS: dict[str, Callable[[SideResult], int | None]] = {
    "Best game": lambda side: side.total,
    "Best round": lambda side: max(side.rounds) if side.rounds else None,
    "Most clean books": lambda side: side.clean_books or None,
}


def season_highs(games: Sequence[GameResult]) -> list[High]:
    """A high that nobody has set, such as a best round when only totals are known, is left out."""
    sides = [(game, side) for game in games for side in game.sides]
    highs = []
    for label, measure in _HIGHS.items():
        values = [measure(side) for _, side in sides]
        top = max((value for value in values if value is not None), default=None)
        if top is not None:
            holders = tuple(held for held, value in zip(sides, values, strict=True) if value == top)
            highs.append(High(label, top, holders))
    return highs
