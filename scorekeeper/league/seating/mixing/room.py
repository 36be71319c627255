"""The tables and seats of one game. Seats are numbered table by table, side by side."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from scorekeeper.league.seating.mixing.encounters import Encounter


class Room:
    """With a `side_size` of 1, each "player" is a fixed pair."""

    def __init__(self, players: int, side_size: int, six: bool) -> None:
        tables, spare = divmod(players, 2 * side_size)
        self.side_size = side_size
        self.size = 2 * side_size * tables + (side_size if six and spare >= side_size else 0)
        starts = [2 * side_size * table for table in range(tables)]
        self.tables = [range(start, end) for start, end in zip(starts, [*starts[1:], self.size], strict=True)]
        self.table_of = [number for number, table in enumerate(self.tables) for _ in table]
        self._seat_pairs = [
            (s, t, s // side_size == t // side_size)
            for table in self.tables
            for s, t in combinations(table, 2)
        ]
        self.opponents = [
            [t for t in table if s // side_size != t // side_size] for table in self.tables for s in table
        ]

    def encounters(self, seats: Sequence[int]) -> list[Encounter]:
        return [(seats[s], seats[t], partners) for s, t, partners in self._seat_pairs]

    def sides(self, seats: Sequence[int]) -> list[list[Sequence[int]]]:
        return [[seats[s : s + self.side_size] for s in table[:: self.side_size]] for table in self.tables]

    def fit(self, pattern: Sequence[int], playing: Sequence[int], homes: Mapping[int, int]) -> list[int]:
        """Seat those playing as near to the pattern as can be, with each who has a home table at it."""
        expected, here = set(pattern), set(playing)
        others = (player for player in playing if player not in expected)
        seats = [player if player in here else next(others) for player in pattern]
        seats += others
        settled: set[int] = set()
        for player, home in homes.items():
            # When the home table is full of others who must stay, this one has to move after all.
            if player in here and not settled.issuperset(seats[s] for s in self.tables[home]):
                self._bring_home(seats, seats.index(player), self.tables[home], settled)
                settled.add(player)
        return seats

    def _bring_home(self, seats: list[int], seat: int, home: range, settled: set[int]) -> None:
        away = self.tables[self.table_of[seat]]
        if away == home:
            return
        if len(away) == len(home) and settled.isdisjoint(seats[s] for s in (*away, *home)):
            swaps = list(zip(away, home, strict=True))  # whole tables change places, which keeps the pattern
        else:
            swaps = [(seat, next(s for s in home if seats[s] not in settled))]
        for s, t in swaps:
            seats[s], seats[t] = seats[t], seats[s]
