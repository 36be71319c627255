"""Sums up one player's season."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from scorekeeper.league.results import Credit, GameResult, SideResult
from scorekeeper.league.standings.figures import Figure, figure_of
from scorekeeper.league.standings.metrics import Tally, average, wins
from scorekeeper.league.standings.ranking import margins
from scorekeeper.text.names import name_sort_key


@dataclass(frozen=True)
class Played:
    """One game, as one of its players saw it."""

    game: GameResult
    partners: tuple[str, ...]
    opponents: tuple[SideResult, ...]
    score: int
    margin: int | None  # above 0 for a win, 0 for a shared one, None with no opponent


@dataclass(frozen=True)
class Partnership:
    name: str  # the partner's
    games: int
    wins: Figure
    average: Figure


@dataclass(frozen=True)
class PlayerSeason:
    games: tuple[Played, ...]  # oldest first
    partners: tuple[Partnership, ...]  # most games together first
    trend: tuple[Fraction, ...]  # the average so far, after each game
    credits: tuple[Credit, ...]  # forfeits and credited sit-outs, oldest first


def player_season(games: Iterable[GameResult], name: str, credits: Iterable[Credit] = ()) -> PlayerSeason:
    """Returns the player's games, partners and trend. Games of one date keep the order they are given in."""
    played = []
    for game in sorted(games, key=lambda game: game.date):
        for index, side in enumerate(game.sides):
            if name in side.players:
                partners = tuple(other for other in side.players if other != name)
                opponents = game.sides[:index] + game.sides[index + 1 :]
                played.append(Played(game, partners, opponents, side.total, margins(game)[index]))
    trend, total = [], 0
    for number, latest in enumerate(played, 1):
        total += latest.score
        trend.append(Fraction(total, number))
    credited = [credit for credit in credits if name in credit.players]
    credited.sort(key=lambda credit: credit.date)
    return PlayerSeason(tuple(played), _partnerships(played), tuple(trend), tuple(credited))


def _partnerships(played: Iterable[Played]) -> tuple[Partnership, ...]:
    together: dict[str, Tally] = defaultdict(Tally)
    for game in played:
        for name in game.partners:
            together[name].add(game.score, game.margin)
    partnerships = []
    for name, tally in together.items():
        won, mean = figure_of(wins(tally)), figure_of(average(tally), decimals=1)
        partnerships.append(Partnership(name, len(tally.scores), won, mean))
    return tuple(
        sorted(partnerships, key=lambda partnership: (-partnership.games, name_sort_key(partnership.name)))
    )
