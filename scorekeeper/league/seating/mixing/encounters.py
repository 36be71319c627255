"""Who has played with and against whom, and what one more such game would cost."""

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
_KEPT_APART = 1_000_000  # more than any repeats


class Encounters:
    """Players are numbered from 0. The number after the last is nobody, whom it costs nothing to meet."""

    def __init__(
        self,
        players: int,
        season: Iterable[Encounter],
        meeting: Iterable[Encounter],
        unwanted: Iterable[Encounter] = (),
    ) -> None:
        self.nobody = players
        self.partner_cost = [[0] * (players + 1) for _ in range(players + 1)]
        self.opponent_cost = [[0] * (players + 1) for _ in range(players + 1)]
        self.cost = 0
        # For each two players: partnered and opposed at earlier meetings, then the same at this one.
        self._counts = [[0] * 4 for _ in range(players * players)]
        self._surcharges: dict[int, list[int]] = {}  # as partners and as opponents, numbered like the counts
        for a, b, partners in unwanted:
            self._surcharges.setdefault(min(a, b) * players + max(a, b), [0, 0])[not partners] = _KEPT_APART
            costs = self.partner_cost if partners else self.opponent_cost
            costs[a][b] = costs[b][a] = _KEPT_APART
        self._change(season, 1, column=0)
        self.add(meeting)
        self.cost = 0  # of the games added from here on

    def add(self, encounters: Iterable[Encounter]) -> None:
        self._change(encounters, 1, column=2)

    def remove(self, encounters: Iterable[Encounter]) -> None:
        self._change(encounters, -1, column=2)

    def cost_of(self, encounters: Iterable[Encounter]) -> int:
        return sum(
            (self.partner_cost if partners else self.opponent_cost)[a][b] for a, b, partners in encounters
        )

    def _change(self, encounters: Iterable[Encounter], by: int, column: int) -> None:
        partner_cost, opponent_cost = self.partner_cost, self.opponent_cost
        for a, b, partners in encounters:
            costs = (partner_cost if partners else opponent_cost)[a]
            before = costs[b]
            two = a * self.nobody + b if a < b else b * self.nobody + a
            counts = self._counts[two]
            counts[column + (not partners)] += by
            as_partners, as_opponents = _next_costs(*counts)
            if two in self._surcharges:
                as_partners += self._surcharges[two][0]
                as_opponents += self._surcharges[two][1]
            partner_cost[a][b] = partner_cost[b][a] = as_partners
            opponent_cost[a][b] = opponent_cost[b][a] = as_opponents
            self.cost += before if by > 0 else -costs[b]


@lru_cache(maxsize=4096)
def _next_costs(partnered_before: int, opposed_before: int, partnered: int, opposed: int) -> tuple[int, int]:
    as_partners = as_opponents = 0
    for prices, together, against in (
        (SEASON, partnered_before + partnered, opposed_before + opposed),
        (MEETING, partnered, opposed),
    ):
        met = prices.table_mate * (together + against)
        as_partners += met + prices.partner * together
        as_opponents += met + prices.opponent * max(against - 1, 0)
    return as_partners, as_opponents
