"""The tie-break that looks only at games between those who are level."""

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
    levels: Mapping[Names, Hashable],
) -> dict[Names, Fraction]:
    """Each entrant's wins over those with the same level. A tie is half a win."""
    listed = {tuple(sorted(entrant)): entrant for entrant in levels}
    halves = dict.fromkeys(levels, 0)
    for side, other_side, half_wins in _outcomes(games, credits):
        for one, other in product(partners.in_side(sorted(side)), partners.in_side(sorted(other_side))):
            if levels[listed[one]] == levels[listed[other]]:
                halves[listed[one]] += half_wins
    return {entrant: Fraction(count, 2) for entrant, count in halves.items()}


def _outcomes(games: Iterable[GameResult], credits: Iterable[Credit]) -> Iterator[tuple[Names, Names, int]]:
    """Each side with another that it beat, for two half wins, or tied, for one."""
    for game in games:
        for side, other in permutations(game.sides, 2):
            if side.total >= other.total:
                yield side.players, other.players, 2 if side.total > other.total else 1
    for credit in credits:
        for beaten in credit.beaten:
            yield credit.players, beaten, 2
