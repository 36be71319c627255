"""Chooses who takes a game's open seats, and who sits out, while everyone else stays where they are."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from scorekeeper.league.entrants import Entrant, players_in
from scorekeeper.league.meetings.meeting import Meeting, Seats
from scorekeeper.league.seating.seating_input import SeatingInput

# What is avoided, worst first.
_NOT_KEPT_APART = 10**9
_AWAY_FROM_HOME_TABLE = 10**8  # for a player who must stay
_LOSES_TABLE = 10**7
_SITS_OUT_BEFORE_PLAYING = 10**6
_SITS_OUT_AGAIN = 10**4  # for each other game that they sit out
_LATECOMER_SITS_OUT = 3_000  # whoever was to sit out anyway has no change to hear of
_TODAY = (300, 10)  # for each game as partners, and as opponents
_THIS_SEASON = (30, 1)

# These bound the search when hundreds come at once.
_PASSES = 4
_SWAPS_TRIED = 16

Side = list[Entrant | None]  # None is an open seat


@dataclass(eq=False)
class DraftTable:
    """A table that has not started, while its seats are being changed."""

    number: int
    sides: list[Side]

    @property
    def entrants(self) -> list[Entrant]:
        return [entrant for side in self.sides for entrant in side if entrant]

    @property
    def size(self) -> int:
        """How many entrants it seats when it is full."""
        return sum(map(len, self.sides))

    @property
    def open_seats(self) -> int:
        return self.size - len(self.entrants)

    @property
    def seats(self) -> Seats:
        return tuple(players_in(filter(None, side)) for side in self.sides)


class _Place(NamedTuple):
    """An open seat or, with no table, a place among those who sit out."""

    table: DraftTable | None
    side: Side
    position: int


class SeatChooser:
    """Fills one game after another, and remembers who has met and who has sat out."""

    def __init__(self, meeting: Meeting, inputs: SeatingInput) -> None:
        self._random = Random(inputs.seed)
        self._stationary = set(inputs.stationary)
        self._home_tables: dict[int, int] = {}
        self._played: set[int] = set()
        self._sit_outs: Counter[int] = Counter()
        self._costs: Counter[tuple[int, int, bool]] = Counter()  # by two players, and whether partners
        self._old_tables: Mapping[int, int] = {}
        self._latecomers: Collection[int] = ()
        for apart in inputs.apart:
            self._costs[apart.one, apart.other, True] += _NOT_KEPT_APART
            self._costs[apart.one, apart.other, False] += _NOT_KEPT_APART * apart.whole_table
        for game in inputs.history:
            self._count_tables(game.tables, _THIS_SEASON, step=1)
        for number in meeting.games:
            self.count_game(meeting, number, step=1)

    def count_game(self, meeting: Meeting, number: int, step: int) -> None:
        """Counts a game in (a `step` of 1), or out (-1) while it is being changed."""
        tables = meeting.games[number]
        self._count_tables([table.seats for table in tables], _TODAY, step)
        for table in tables:
            self._played.update(table.players)
            if table.forfeited:  # its winners have missed a game too
                winners = players_in(table.seats[side] for side in table.winners)
                self._sit_outs.update(dict.fromkeys(winners, step))
            for player in self._stationary.intersection(table.players):
                self._home_tables.setdefault(player, table.table_number)
        if not meeting.stage(number):
            self._sit_outs.update(dict.fromkeys(meeting.sitting_out(number), step))

    def cost_of_closing(self, table: DraftTable) -> tuple[bool, int]:
        players = players_in(table.entrants)
        return not self._stationary.isdisjoint(players), sum(self._sit_outs[player] for player in players)

    def cost_of_meeting(self, sides: Sequence[Side]) -> int:
        """Returns the cost of the repeats at a table, and of any two who should be kept apart."""
        seats = [players_in(filter(None, side)) for side in sides]
        # Fixed partners are together wherever they sit.
        within_entrants = {entrant for side in sides for entrant in side if entrant and len(entrant) > 1}
        cost = 0
        for one, other, are_partners in _encounters(seats):
            if within_entrants.isdisjoint([(one, other), (other, one)]):
                cost += self._costs[one, other, are_partners]
        return cost

    def fill(
        self,
        tables: Sequence[DraftTable],
        spare: Sequence[Entrant],
        old_tables: Mapping[int, int],
        latecomers: Collection[int],
    ) -> None:
        """Fills every open seat from `spare`. `old_tables` has each player's table before the change."""
        self._old_tables, self._latecomers = old_tables, latecomers
        seats = []
        for table in tables:
            for side in table.sides:
                seats += [_Place(table, side, index) for index, entrant in enumerate(side) if not entrant]
        queue = self._random.sample(spare, len(spare))
        queue.sort(key=lambda entrant: -self._cost_of_place(entrant, None))
        places = seats + [_Place(None, [None], 0) for _ in queue[len(seats) :]]
        for place, entrant in zip(places, queue, strict=True):
            place.side[place.position] = entrant
        for _ in range(_PASSES):
            improved = [self._improve(place, places) for place in places]
            if not any(improved):
                break

    def _improve(self, place: _Place, places: Sequence[_Place]) -> bool:
        """Swaps whoever is in this place with others, where that costs less. Returns whether it did."""
        improved = False
        cost = self._cost(place)
        for other in self._random.sample(places, min(len(places), _SWAPS_TRIED)):
            if not cost:
                break
            before = self._cost(place, other)
            _swap(place, other)
            if self._cost(place, other) < before:
                improved, cost = True, self._cost(place)
            else:
                _swap(place, other)
        return improved

    def _cost(self, *places: _Place) -> int:
        cost = 0
        for table in {place.table for place in places}:
            cost += self.cost_of_meeting(table.sides) if table else 0
        for table, side, position in places:
            cost += self._cost_of_place(side[position] or (), table.number if table else None)
        return cost

    def _cost_of_place(self, entrant: Entrant, table_number: int | None) -> int:
        """Returns the cost of having the entrant at that table or, with None, sitting out."""
        cost = 0
        for player in entrant:
            if self._old_tables.get(player, table_number) != table_number:
                cost += _LOSES_TABLE
            if table_number is None:
                cost += _SITS_OUT_BEFORE_PLAYING * (player not in self._played)
                cost += _SITS_OUT_AGAIN * self._sit_outs[player]
                cost += _LATECOMER_SITS_OUT * (player in self._latecomers)
            elif self._home_tables.get(player, table_number) != table_number:
                cost += _AWAY_FROM_HOME_TABLE
        return cost

    def _count_tables(self, tables: Iterable[Seats], prices: tuple[int, int], step: int) -> None:
        as_partners, as_opponents = prices
        for seats in tables:
            for one, other, are_partners in _encounters(seats):
                self._costs[one, other, are_partners] += step * (
                    as_partners if are_partners else as_opponents
                )


def _swap(one: _Place, other: _Place) -> None:
    entrant = one.side[one.position]
    one.side[one.position] = other.side[other.position]
    other.side[other.position] = entrant


def _encounters(seats: Sequence[Sequence[int]]) -> Iterator[tuple[int, int, bool]]:
    """Yields every two players at a table, the lower id first, and whether they are partners."""
    for side in seats:
        for one, other in combinations(sorted(side), 2):
            yield one, other, True
    for first, second in combinations(seats, 2):
        for one, other in product(first, second):
            yield min(one, other), max(one, other), False
