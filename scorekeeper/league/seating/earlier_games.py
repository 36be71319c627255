"""What a way of seating asks about the day's earlier games: who has met, and whose turn it is to sit out."""

from collections import Counter
from itertools import combinations, product

from scorekeeper.league.entrants import Entrant
from scorekeeper.league.meetings.meeting import Seats
from scorekeeper.league.seating.draw import Draw


class EarlierGames:
    def __init__(self, draw: Draw) -> None:
        self._partnered: Counter[frozenset[int]] = Counter()
        self._opposed: Counter[frozenset[int]] = Counter()
        self._sat_out: Counter[int] = Counter()
        self._arrived: set[int] = set()
        self._never_partners = {frozenset(apart.players) for apart in draw.apart}
        self._never_opponents = {frozenset(apart.players) for apart in draw.apart if apart.whole_table}
        for game in draw.earlier:
            self._sat_out.update(game.sitting_out)
            self._arrived.update(game.sitting_out)
            for seats in game.tables:
                self._add(seats)

    def partnered(self, one: Entrant, other: Entrant) -> int:
        return sum(self._partnered[two] for two in _across(one, other))

    def opposed(self, one: Entrant, other: Entrant) -> int:
        return sum(self._opposed[two] for two in _across(one, other))

    def must_not_partner(self, one: Entrant, other: Entrant) -> bool:
        return not self._never_partners.isdisjoint(_across(one, other))

    def must_not_oppose(self, one: Entrant, other: Entrant) -> bool:
        return not self._never_opponents.isdisjoint(_across(one, other))

    def turn_to_sit_out(self, entrant: Entrant) -> tuple[int, bool]:
        """The lowest sits out next. A latecomer has missed a game already, and so waits for the others."""
        return max(self._sat_out[player] for player in entrant), self._arrived.isdisjoint(entrant)

    def _add(self, seats: Seats) -> None:
        for side in seats:
            self._arrived.update(side)
            self._partnered.update(map(frozenset, combinations(side, 2)))
        for one, other in combinations(seats, 2):
            self._opposed.update(_across(one, other))


def _across(one: Entrant, other: Entrant) -> list[frozenset[int]]:
    return [frozenset(two) for two in product(one, other)]
