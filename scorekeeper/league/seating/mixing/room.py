"""Lays out the tables and seats of one game. Seats are numbered from 0, table by table, side by side."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from scorekeeper.league.seating.mixing.encounters import Encounter


class Room:
    """The layout of one game's tables. With a `side_size` of 1, each "player" is a fixed pair.

    The methods take a game as `seats`: the player in each seat.
    """

    def __init__(self, players: int, side_size: int, allow_six: bool) -> None:
        table_size = 2 * side_size
        table_count, spare = divmod(players, table_size)
        self.side_size = side_size
        self.size = table_size * table_count  # the number of seats
        if allow_six and spare >= side_size:
            self.size += side_size  # a third side at the last table

        starts = [table_size * table for table in range(table_count)]
        ends = [*starts[1:], self.size]
        self.tables = [range(start, end) for start, end in zip(starts, ends, strict=True)]  # their seats
        self.table_of: list[int] = []  # by seat
        self.opponents: list[list[int]] = []  # by seat, the seats on the table's other sides
        self._seat_pairs: list[tuple[int, int, bool]] = []  # two seats at a table, and whether on one side
        for table_index, table in enumerate(self.tables):
            for seat in table:
                self.table_of.append(table_index)
                self.opponents.append([other for other in table if not self._same_side(seat, other)])
            for seat, other in combinations(table, 2):
                self._seat_pairs.append((seat, other, self._same_side(seat, other)))

    def encounters(self, seats: Sequence[int]) -> list[Encounter]:
        """Returns an encounter for every two players who share a table."""
        return [(seats[seat], seats[other], same_side) for seat, other, same_side in self._seat_pairs]

    def sides(self, seats: Sequence[int]) -> list[list[Sequence[int]]]:
        """Groups the players by table, and then by side."""
        tables = []
        for table in self.tables:
            side_starts = table[:: self.side_size]
            tables.append([seats[start : start + self.side_size] for start in side_starts])
        return tables

    def fit(
        self, pattern: Sequence[int], playing: Sequence[int], home_tables: Mapping[int, int]
    ) -> list[int]:
        """Seats those playing as near to the pattern as can be, with stationary players at their tables."""
        in_pattern, in_game = set(pattern), set(playing)
        substitutes = (player for player in playing if player not in in_pattern)
        seats = [player if player in in_game else next(substitutes) for player in pattern]
        seats += substitutes
        settled: set[int] = set()
        for player, table_index in home_tables.items():
            home = self.tables[table_index]
            # When the home table is full of others who must stay, this player has to move after all.
            is_full = settled.issuperset(seats[seat] for seat in home)
            if player in in_game and not is_full:
                self._move_home(seats, seats.index(player), home, settled)
                settled.add(player)
        return seats

    def _move_home(self, seats: list[int], seat: int, home: range, settled: set[int]) -> None:
        """Moves the player in `seat` to the `home` table, without moving any `settled` player."""
        current = self.tables[self.table_of[seat]]
        if current == home:
            return
        at_both_tables = [seats[other] for other in (*current, *home)]
        if len(current) == len(home) and settled.isdisjoint(at_both_tables):
            swaps = list(zip(current, home, strict=True))  # swapping whole tables keeps the pattern
        else:
            free_seat = next(other for other in home if seats[other] not in settled)
            swaps = [(seat, free_seat)]
        for source, target in swaps:
            seats[source], seats[target] = seats[target], seats[source]

    def _same_side(self, seat: int, other: int) -> bool:
        return seat // self.side_size == other // self.side_size
