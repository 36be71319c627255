"""Counts who has played with and against whom, and gives the cost of one more such game."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

Encounter = tuple[int, int, bool]  # two players at one table, and whether they are partners


class Prices(NamedTuple):
    """What each earlier encounter adds to the cost of another."""

    partner: int
    opponent: int  # from the third time on
    table_mate: int


# A repeat within the meeting pays both prices.
SEASON = Prices(partner=100, opponent=4, table_mate=1)
MEETING = Prices(partner=300, opponent=30, table_mate=3)
_KEEP_APART_COST = 1_000_000  # more than any repeats

# Two players have four counts. These are the columns for their games as partners and as opponents.
_EARLIER_MEETINGS = (0, 1)
_THIS_MEETING = (2, 3)


class Encounters:
    """Keeps the cost of seating any two players together up to date, as games are added and removed.

    Players are numbered from 0. The number after the last is `nobody`, whom it costs nothing to meet.
    """

    def __init__(
        self,
        players: int,
        season: Iterable[Encounter],
        meeting: Iterable[Encounter],
        forbidden: Iterable[Encounter] = (),
    ) -> None:
        self.nobody = players
        # `partner_cost[a][b]` is what one more game with a and b as partners would cost.
        self.partner_cost = [[0] * (players + 1) for _ in range(players + 1)]
        self.opponent_cost = [[0] * (players + 1) for _ in range(players + 1)]
        self.cost = 0
        # Both of these are by pair index: the lower player's number times `players`, plus the higher's.
        self._counts = [[0] * 4 for _ in range(players * players)]
        self._surcharges: dict[int, tuple[int, int]] = {}  # as partners, and as opponents
        for a, b, are_partners in forbidden:
            self._forbid(a, b, are_partners)
        self._update(season, step=1, columns=_EARLIER_MEETINGS)
        self.add(meeting)
        self.cost = 0  # of the games added from here on

    def add(self, encounters: Iterable[Encounter]) -> None:
        self._update(encounters, step=1, columns=_THIS_MEETING)

    def remove(self, encounters: Iterable[Encounter]) -> None:
        self._update(encounters, step=-1, columns=_THIS_MEETING)

    def cost_of(self, encounters: Iterable[Encounter]) -> int:
        """Returns what these encounters would cost, without adding them."""
        total = 0
        for a, b, are_partners in encounters:
            costs = self.partner_cost if are_partners else self.opponent_cost
            total += costs[a][b]
        return total

    def partner_repeats_cost(self, player: int) -> int:
        """Returns what earlier games add to the cost of all the player's partners, without keeping apart."""
        return sum(cost % _KEEP_APART_COST for cost in self.partner_cost[player])

    def _forbid(self, a: int, b: int, are_partners: bool) -> None:
        pair_index = min(a, b) * self.nobody + max(a, b)
        as_partners, as_opponents = self._surcharges.get(pair_index, (0, 0))
        if are_partners:
            as_partners = self.partner_cost[a][b] = self.partner_cost[b][a] = _KEEP_APART_COST
        else:
            as_opponents = self.opponent_cost[a][b] = self.opponent_cost[b][a] = _KEEP_APART_COST
        self._surcharges[pair_index] = as_partners, as_opponents

    def _update(self, encounters: Iterable[Encounter], step: int, columns: tuple[int, int]) -> None:
        """Counts the encounters in (a `step` of 1) or out (-1), and updates the costs to match."""
        partner_cost, opponent_cost = self.partner_cost, self.opponent_cost
        partnered_column, opposed_column = columns
        for a, b, are_partners in encounters:
            costs = partner_cost[a] if are_partners else opponent_cost[a]
            previous_cost = costs[b]
            pair_index = a * self.nobody + b if a < b else b * self.nobody + a
            counts = self._counts[pair_index]
            counts[partnered_column if are_partners else opposed_column] += step
            as_partners, as_opponents = _next_costs(*counts)
            if pair_index in self._surcharges:
                partner_surcharge, opponent_surcharge = self._surcharges[pair_index]
                as_partners += partner_surcharge
                as_opponents += opponent_surcharge
            partner_cost[a][b] = partner_cost[b][a] = as_partners
            opponent_cost[a][b] = opponent_cost[b][a] = as_opponents
            # Removing an encounter refunds what adding it again would cost.
            self.cost += previous_cost if step > 0 else -costs[b]


@lru_cache(maxsize=4096)
def _next_costs(partnered_before: int, opposed_before: int, partnered: int, opposed: int) -> tuple[int, int]:
    """Returns the cost of two players' next game as partners, and as opponents, given their four counts."""
    as_partners = as_opponents = 0
    for prices, together, against in (
        (SEASON, partnered_before + partnered, opposed_before + opposed),
        (MEETING, partnered, opposed),
    ):
        table_mate_cost = prices.table_mate * (together + against)
        as_partners += table_mate_cost + prices.partner * together
        as_opponents += table_mate_cost + prices.opponent * max(against - 1, 0)
    return as_partners, as_opponents
