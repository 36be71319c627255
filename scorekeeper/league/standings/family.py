"""Works out what a family's record shows besides its standings: streaks, partnerships and head to head."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import permutations, product
from typing import NamedTuple

from scorekeeper.league.entrants import FIXED_PAIRS
from scorekeeper.league.results import GameResult
from scorekeeper.league.standings.ranking import Standing, compute_standings, margins
from scorekeeper.text.names import name_sort_key

RANK_BY = ("wins", "average")
_SHORTEST_STREAK = 2


class Streak(NamedTuple):
    wins: int
    players: list[str]


@dataclass
class Rivalry:
    """The games that one player had against another, by where the first one's side finished."""

    ahead: int = 0
    behind: int = 0
    tied: int = 0


def winning_streaks(games: Sequence[GameResult], playing: Collection[str]) -> list[Streak]:
    """Returns the current winning streaks of those `playing`, longest first.

    A tie ends a streak; a missed game or a score with no opponent does not.
    """
    in_a_row: Counter[str] = Counter()
    for game in games:
        for side, margin in zip(game.sides, margins(game), strict=True):
            if margin is None:
                continue
            for player in side.players:
                in_a_row[player] = in_a_row[player] + 1 if margin > 0 else 0
    by_length = defaultdict(list)
    for player in sorted(playing, key=name_sort_key):
        if in_a_row[player] >= _SHORTEST_STREAK:
            by_length[in_a_row[player]].append(player)
    return [Streak(length, by_length[length]) for length in sorted(by_length, reverse=True)]


def best_partnerships(games: Sequence[GameResult]) -> list[Standing]:
    """Returns each side of two or more that has had a win, ranked as the players are."""
    in_name_order = [sorted(side.players) for game in games for side in game.sides]
    sides = compute_standings(games, in_name_order, RANK_BY, partners=FIXED_PAIRS).rows
    return [side for side in sides if len(side.players) > 1 and side.wins.value]


def rivalries(games: Sequence[GameResult]) -> dict[str, dict[str, Rivalry]]:
    """Returns each player's record against each opponent, by player and then by opponent."""
    by_player: dict[str, dict[str, Rivalry]] = defaultdict(dict)
    for game in games:
        for side, other in permutations(game.sides, 2):
            for player, opponent in product(side.players, other.players):
                rivalry = by_player[player].setdefault(opponent, Rivalry())
                if side.total > other.total:
                    rivalry.ahead += 1
                elif side.total < other.total:
                    rivalry.behind += 1
                else:
                    rivalry.tied += 1
    return dict(by_player)
