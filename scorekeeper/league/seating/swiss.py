"""Seats a game by the day's standings, so that those who are level meet."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import combinations
from math import lcm

from scorekeeper.league.entrants import Entrant
from scorekeeper.league.meetings.meeting import Seats
from scorekeeper.league.seating.draw import Draw, Seating
from scorekeeper.league.seating.earlier_games import EarlierGames

Match = tuple[int, int]
Faults = Callable[[Entrant, Entrant], tuple[int, int]]  # being kept apart, and having been matched before


def seat_swiss(draw: Draw) -> list[Seating]:
    """In order of importance: wishes to be apart, no rematch, the bye to the lowest, and level opponents."""
    field = _Field(draw)
    tables, out = field.seat_pairs() if draw.entrants_per_side == 1 else field.seat_players()
    return [Seating(_with_homes(tables, draw), sum(out, ()))]


class _Field:
    def __init__(self, draw: Draw) -> None:
        self.best_first = list(draw.best_first)
        self.so_far = EarlierGames(draw)
        self.place = {player: place for place, entrant in enumerate(self.best_first) for player in entrant}
        scale = lcm(*(figure.denominator for figure in draw.figures.values()))
        self.level = dict.fromkeys(self.place, 0)
        for entrant, figure in draw.figures.items():
            self.level |= dict.fromkeys(entrant, int(figure * scale))

    def seat_pairs(self) -> tuple[list[Seats], list[Entrant]]:
        def faults(one: Entrant, other: Entrant) -> tuple[int, int]:
            return self.so_far.must_not_oppose(one, other), self.so_far.opposed(one, other)

        next_turn = min(map(self.so_far.turn_to_sit_out, self.best_first))
        due = [pair for pair in self.best_first if self.so_far.turn_to_sit_out(pair) == next_turn]
        matches = self._match(self.best_first, faults, due if len(self.best_first) % 2 else [])
        playing = {pair for match in matches for pair in match}
        return list(matches), [pair for pair in self.best_first if pair not in playing]

    def seat_players(self) -> tuple[list[Seats], list[Entrant]]:
        """Partners are matched first, and then the sides that they make. A rematch is a partner again."""

        def as_partners(one: Entrant, other: Entrant) -> tuple[int, int]:
            return self.so_far.must_not_partner(one, other), self.so_far.partnered(one, other)

        def as_opponents(one: Entrant, other: Entrant) -> tuple[int, int]:
            return self.so_far.must_not_oppose(one, other), 0

        lowest_first = self.best_first[::-1]
        out = sorted(lowest_first, key=self.so_far.turn_to_sit_out)[: len(lowest_first) % 4]
        playing = [player for player in self.best_first if player not in out]
        sides = [one + other for one, other in self._match(playing, as_partners)]
        return [self._evened(one + other) for one, other in self._match(sides, as_opponents)], out

    def _match(
        self, best_first: Sequence[Entrant], faults: Faults, due_a_bye: Collection[Entrant] = ()
    ) -> list[tuple[Entrant, Entrant]]:
        """The best table first. One of those who are due a bye is left over."""
        count = len(best_first)
        found = {(a, b): faults(best_first[a], best_first[b]) for a, b in combinations(range(count), 2)}
        costs: dict[Match, tuple[int, ...]] = {}
        for a, b in _near_enough(found, count):
            one, other = best_first[a], best_first[b]
            gap = abs(self._level_of(one) - self._level_of(other))
            # Squares make two near matches cheaper than a level one and a lopsided one.
            costs[a, b] = (*found[a, b], 0, gap, gap**2, self.so_far.opposed(one, other), (b - a) ** 2)
        nobody = count
        for index, entrant in enumerate(best_first):
            if entrant in due_a_bye:
                costs[index, nobody] = (0, 0, count - index, 0, 0, 0, 0)
        return [(best_first[a], best_first[b]) for a, b in cheapest_matches(costs) if b != nobody]

    def _level_of(self, entrant: Entrant) -> int:
        return sum(self.level[player] for player in entrant)

    def _evened(self, players: Sequence[int]) -> Seats:
        """The best and the last of the four against the middle two, unless that repeats a partner."""

        def cost(split: Sequence[tuple[Entrant, Entrant]]) -> tuple[int, int]:
            kept_apart = sum(self.so_far.must_not_partner(one, other) for one, other in split)
            return kept_apart, sum(self.so_far.partnered(one, other) for one, other in split)

        a, b, c, d = [(player,) for player in sorted(players, key=self.place.__getitem__)]
        best = min([((a, d), (b, c)), ((a, c), (b, d)), ((a, b), (c, d))], key=cost)
        return tuple(one + other for one, other in best)


def _near_enough(faults: dict[Match, tuple[int, int]], count: int) -> Iterator[Match]:
    """Leaves out matches between distant places, which would make a large field slow.

    If nobody has more than k faulty matches, any 2k + 2 neighbours or more can be paired off without one
    (Dirac's theorem). So the field can be cut into such runs, none longer than 4k + 4.
    """
    faulty = [0] * count
    for match, found in faults.items():
        for index in match:
            faulty[index] += any(found)
    reach = 4 * max(faulty) + 16
    return (match for match in faults if match[1] - match[0] <= reach)


def _with_homes(tables: Sequence[Seats], draw: Draw) -> tuple[Seats, ...]:
    """The best table is table 1, except that whoever must stay keeps their number."""
    homes = {}
    for table in draw.earlier_tables:
        for player in table.players:
            if player in draw.stationary and table.game_number and table.table_number <= len(tables):
                homes[player] = table.table_number
    fixed: dict[int, Seats] = {}
    for seats in tables:
        free = [homes[player] for player in sum(seats, ()) if player in homes and homes[player] not in fixed]
        if free:
            fixed[free[0]] = seats
    others = (seats for seats in tables if seats not in fixed.values())
    return tuple(fixed.get(number) or next(others) for number in range(1, len(tables) + 1))


def cheapest_matches(costs: Mapping[Match, Sequence[int]]) -> list[Match]:
    """As many of the offered matches as can be made. No saving in a later part outweighs an earlier one."""
    import networkx  # slow to load, and only a Swiss draw needs it

    # Each part gets digits of its own in one long number, which Python keeps exact.
    base = 1 + len(costs) * max(max(parts) for parts in costs.values())
    graph = networkx.Graph()
    for (one, other), parts in costs.items():
        weight = 0
        for part in parts:
            weight = weight * base + part
        graph.add_edge(one, other, weight=weight)
    return sorted((min(match), max(match)) for match in networkx.min_weight_matching(graph))
