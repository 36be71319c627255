"""Breaks ties by the games between the entrants who are tied."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import permutations, product

from scorekeeper.league.entrants import Partners
from scorekeeper.league.results import Credit, GameResult

Names = tuple[str, ...]


def head_to_head_wins(
    games: Iterable[GameResult],
    credits: Iterable[Credit],
    partners: Partners,
    tie_keys: Mapping[Names, Hashable],
) -> dict[Names, Fraction]:
    """Returns each entrant's wins over those who have the same tie key. A tied game is half a win."""
    by_sorted_names = {tuple(sorted(entrant)): entrant for entrant in tie_keys}
    half_wins = dict.fromkeys(tie_keys, 0)
    for side, other_side, earned in _outcomes(games, credits):
        entrants = [by_sorted_names[names] for names in partners.in_side(sorted(side))]
        opponents = [by_sorted_names[names] for names in partners.in_side(sorted(other_side))]
        for entrant, opponent in product(entrants, opponents):
            if tie_keys[entrant] == tie_keys[opponent]:
                half_wins[entrant] += earned
    return {entrant: Fraction(count, 2) for entrant, count in half_wins.items()}


def _outcomes(games: Iterable[GameResult], credits: Iterable[Credit]) -> Iterator[tuple[Names, Names, int]]:
    """Yields a side, another that it beat or tied, and the half wins that it earned: two or one."""
    for game in games:
        for side, other in permutations(game.sides, 2):
            if side.total > other.total:
                yield side.players, other.players, 2
            elif side.total == other.total:
                yield side.players, other.players, 1
    for credit in credits:
        for beaten in credit.beaten:
            yield credit.players, beaten, 2
