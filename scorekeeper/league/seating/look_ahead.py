"""Chooses a small field's matches so that its later games need no rematch.

Six pairs can play three games after which only two groups of three have yet to meet, and neither pairs off.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import chain, islice

from scorekeeper.league.seating.matching import Match, Matching, total_cost

MAX_LOOK_AHEAD = 16  # pairs; a larger field would play many more games than a day holds before running out
_MAX_OPTIONS = 11_000  # more than the ways to match twelve
_MAX_STEPS = 50_000  # in the search for one number of games


class _OutOfSteps(Exception):
    """The search has gone on too long."""


def cheapest_with_games_to_come(matching: Matching, yet_to_sit_out: Collection[int]) -> list[Match]:
    """Returns the cheapest matches among those that leave the most games without a rematch."""
    cheapest = matching.cheapest()
    costs = matching.all_costs()
    if not all(costs[match].is_allowed for match in cheapest):
        return cheapest
    field = tuple(sorted(chain(*cheapest)))
    allowed = frozenset(match for match, cost in costs.items() if cost.is_allowed)
    unplayed = allowed
    if matching.bye in field:
        unplayed |= {(entrant, matching.bye) for entrant in yet_to_sit_out}

    def options() -> Iterator[list[Match]]:
        yield cheapest  # which nearly always serves, and spares listing the others
        others = islice(_games(allowed, field), _MAX_OPTIONS)
        yield from sorted(others, key=lambda game: total_cost(costs[match] for match in game))

    opponents_left = Counter(chain(*unplayed))
    for games in range(min(opponents_left.values()) - 1, 0, -1):
        search = _Search(field)
        with suppress(_OutOfSteps):
            for game in options():
                if search.can_play(unplayed.difference(game), games):
                    return game
    return cheapest


class _Search:
    """Backtracks through the games that the unplayed matches can make, for a limited number of steps."""

    def __init__(self, field: tuple[int, ...]) -> None:
        self.field = field
        self.steps = 0

    def can_play(self, unplayed: frozenset[Match], games: int) -> bool:
        """Whether these matches make that many games, with none played twice. Raises _OutOfSteps."""
        if not games:
            return True
        opponents_left = Counter(chain(*unplayed))
        scarcest = min(self.field, key=lambda entrant: opponents_left[entrant])
        if opponents_left[scarcest] < games:
            return False
        # The order of the games does not matter, so any one match is in the next game or in none.
        match = min(match for match in unplayed if scarcest in match)
        others = tuple(entrant for entrant in self.field if entrant not in match)
        for rest in _games(unplayed, others):
            self.steps += len(self.field)
            if self.steps > _MAX_STEPS:
                raise _OutOfSteps
            if self.can_play(unplayed.difference([match], rest), games - 1):
                return True
        return self.can_play(unplayed - {match}, games)


def _games(unplayed: frozenset[Match], entrants: tuple[int, ...]) -> Iterator[list[Match]]:
    """Yields every way to match these entrants, who are in order."""
    if not entrants:
        yield []
        return
    for index in range(1, len(entrants)):
        match = entrants[0], entrants[index]
        if match in unplayed:
            for rest in _games(unplayed, entrants[1:index] + entrants[index + 1 :]):
                yield [match, *rest]
