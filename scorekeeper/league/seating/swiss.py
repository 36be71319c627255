"""Seats a game by the Swiss system: entrants meet those who are nearest in the day's standings.

Every possible match gets a cost, and a minimum-weight matching picks the cheapest set of them.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import combinations
from math import lcm
from typing import NamedTuple

from scorekeeper.league.entrants import Entrant, index_by_player, players_in
from scorekeeper.league.meetings.meeting import Seats
from scorekeeper.league.seating.earlier_games import EarlierGames
from scorekeeper.league.seating.seating_input import Seating, SeatingInput

_Match = tuple[int, int]  # two indexes into a ranked list of entrants, the lower index first
# Whether two entrants are kept apart, and how many times they were matched before. It is a plain tuple
# because one is made for every two entrants in the field.
_Violations = tuple[int, int]


class _MatchCost(NamedTuple):
    """What counts against a match. Each field outweighs all those after it."""

    kept_apart: int = 0
    rematches: int = 0
    bye_height: int = 0  # for a bye, how far its entrant is from the bottom of the standings
    score_gap: int = 0
    score_gap_squared: int = 0  # makes two near matches cheaper than a tied one and a lopsided one
    times_opposed: int = 0
    rank_gap_squared: int = 0


def seat_swiss(inputs: SeatingInput) -> list[Seating]:
    """Seats one game by the standings.

    The aims, in order of importance: keeping players apart, no rematch, the bye to the lowest entrant, and
    opponents with equal scores.
    """
    matcher = _Matcher(inputs)
    tables, sitting_out = matcher.seat_pairs() if inputs.entrants_per_side == 1 else matcher.seat_players()
    return [Seating(_order_tables(tables, inputs), players_in(sitting_out))]


class _Matcher:
    def __init__(self, inputs: SeatingInput) -> None:
        self.ranked = list(inputs.ranked_entrants)
        self.earlier = EarlierGames(inputs)
        self.rank_of = index_by_player(self.ranked)
        # A player's score is the day's first figure, scaled so that all are whole numbers.
        scale = lcm(*(figure.denominator for figure in inputs.figures.values()))
        self.score_of = dict.fromkeys(self.rank_of, 0)
        for entrant, figure in inputs.figures.items():
            for player in entrant:
                self.score_of[player] = int(figure * scale)

    def seat_pairs(self) -> tuple[list[Seats], list[Entrant]]:
        """Returns the tables for fixed pairs, best first, and any pair that has the bye."""

        def as_opponents(first: Entrant, second: Entrant) -> _Violations:
            return self.earlier.must_not_oppose(first, second), self.earlier.times_opposed(first, second)

        due_a_bye = []
        if len(self.ranked) % 2:
            next_turn = min(map(self.earlier.sit_out_order, self.ranked))
            due_a_bye = [pair for pair in self.ranked if self.earlier.sit_out_order(pair) == next_turn]
        matches = self._match(self.ranked, as_opponents, due_a_bye)
        playing = set().union(*matches)
        return list(matches), [pair for pair in self.ranked if pair not in playing]

    def seat_players(self) -> tuple[list[Seats], list[Entrant]]:
        """Returns the tables for rotating partners, best first, and the players who sit out.

        Partners are matched first, and then the sides that they make. A rematch is a repeated partner.
        """

        def as_partners(first: Entrant, second: Entrant) -> _Violations:
            return self.earlier.must_not_partner(first, second), self.earlier.times_partnered(first, second)

        def as_opponents(first: Entrant, second: Entrant) -> _Violations:
            return self.earlier.must_not_oppose(first, second), 0

        lowest_first = self.ranked[::-1]
        sit_out_queue = sorted(lowest_first, key=self.earlier.sit_out_order)
        sitting_out = sit_out_queue[: len(self.ranked) % 4]
        playing = [player for player in self.ranked if player not in sitting_out]
        sides = [player + partner for player, partner in self._match(playing, as_partners)]
        matches = self._match(sides, as_opponents)
        return [self._balance_sides(side + opponents) for side, opponents in matches], sitting_out

    def _match(
        self,
        ranked: Sequence[Entrant],
        violations_of: Callable[[Entrant, Entrant], _Violations],
        due_a_bye: Collection[Entrant] = (),
    ) -> list[tuple[Entrant, Entrant]]:
        """Matches the entrants two by two, best match first. One of those `due_a_bye` is left over."""
        count = len(ranked)
        violations = {}
        for higher, lower in combinations(range(count), 2):
            violations[higher, lower] = violations_of(ranked[higher], ranked[lower])

        scores = [self._score(entrant) for entrant in ranked]
        costs: dict[_Match, _MatchCost] = {}
        for higher, lower in _nearby_matches(violations, count):
            kept_apart, rematches = violations[higher, lower]
            score_gap = abs(scores[higher] - scores[lower])
            costs[higher, lower] = _MatchCost(
                kept_apart=kept_apart,
                rematches=rematches,
                score_gap=score_gap,
                score_gap_squared=score_gap**2,
                times_opposed=self.earlier.times_opposed(ranked[higher], ranked[lower]),
                rank_gap_squared=(lower - higher) ** 2,
            )
        bye = count  # an extra opponent: whoever is matched with it sits out
        for index, entrant in enumerate(ranked):
            if entrant in due_a_bye:
                costs[index, bye] = _MatchCost(bye_height=count - index)
        return [(ranked[higher], ranked[lower]) for higher, lower in _cheapest_matches(costs) if lower != bye]

    def _score(self, entrant: Entrant) -> int:
        return sum(self.score_of[player] for player in entrant)

    def _balance_sides(self, players: Sequence[int]) -> Seats:
        """Puts the best and last of four players against the middle two, unless that repeats a partner."""

        def cost(split: Sequence[tuple[Entrant, Entrant]]) -> tuple[int, int]:
            kept_apart = sum(self.earlier.must_not_partner(player, partner) for player, partner in split)
            repeats = sum(self.earlier.times_partnered(player, partner) for player, partner in split)
            return kept_apart, repeats

        by_rank = sorted(players, key=lambda player: self.rank_of[player])
        first, second, third, fourth = [(player,) for player in by_rank]
        splits = [
            ((first, fourth), (second, third)),
            ((first, third), (second, fourth)),
            ((first, second), (third, fourth)),
        ]
        return tuple(player + partner for player, partner in min(splits, key=cost))


def _nearby_matches(violations: Mapping[_Match, _Violations], count: int) -> list[_Match]:
    """Returns the matches between entrants of nearby ranks. Offering them all would make a large field slow.

    If nobody has more than k matches with a violation, any 2k + 2 neighbours or more can be paired off
    without one (Dirac's theorem). So the field can be cut into such runs, none longer than 4k + 4.
    """
    bad_matches = [0] * count  # by entrant
    for (higher, lower), (kept_apart, rematches) in violations.items():
        if kept_apart or rematches:
            bad_matches[higher] += 1
            bad_matches[lower] += 1
    max_rank_gap = 4 * max(bad_matches) + 16
    return [(higher, lower) for higher, lower in violations if lower - higher <= max_rank_gap]


def _cheapest_matches(costs: Mapping[_Match, _MatchCost]) -> list[_Match]:
    """Returns as many of the offered matches as can be made together, at the lowest total cost."""
    import networkx  # slow to load, and only a Swiss seating needs it

    # Each field of a cost gets digits of its own in one long number, which Python keeps exact.
    # So no saving in a later field outweighs an earlier one.
    base = 1 + len(costs) * max(max(cost) for cost in costs.values())
    graph = networkx.Graph()
    for (higher, lower), cost in costs.items():
        weight = 0
        for part in cost:
            weight = weight * base + part
        graph.add_edge(higher, lower, weight=weight)
    return sorted((min(match), max(match)) for match in networkx.min_weight_matching(graph))


def _order_tables(tables: Sequence[Seats], inputs: SeatingInput) -> tuple[Seats, ...]:
    """Puts the best table first, except that a stationary player's table keeps its number."""
    home_tables = {}
    for table in inputs.earlier_tables:
        for player in table.players:
            if player in inputs.stationary and table.game_number and table.table_number <= len(tables):
                home_tables[player] = table.table_number

    pinned: dict[int, Seats] = {}  # by table number
    for seats in tables:
        for player in players_in(seats):
            if player in home_tables and home_tables[player] not in pinned:
                pinned[home_tables[player]] = seats
                break
    unpinned = (seats for seats in tables if seats not in pinned.values())
    return tuple(pinned.get(number) or next(unpinned) for number in range(1, len(tables) + 1))
