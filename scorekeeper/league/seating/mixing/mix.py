"""Seats games so that partners and opponents repeat as little as they can."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from random import Random

from scorekeeper.league.entrants import Entrant
from scorekeeper.league.seating.draw import Draw, Seating
from scorekeeper.league.seating.keep_apart import KeepApart
from scorekeeper.league.seating.mixing.annealing import Search
from scorekeeper.league.seating.mixing.designs import rotation, round_robin, whist
from scorekeeper.league.seating.mixing.encounters import Encounter, Encounters
from scorekeeper.league.seating.mixing.room import Room

_WORK = 2_400_000
_HOT = 3.0  # enough to leave any start behind
_WARM = 0.8  # mends a design without melting it


def seat_mixed(draw: Draw) -> list[Seating]:
    """Single players follow a whist tournament, and pairs a round robin, as far as attendance allows."""
    random = Random(draw.seed)
    count = len(draw.entrants)
    if draw.entrants_per_side == 1:
        # The same order every week, so that one round robin runs through the season.
        entrants, perfect = sorted(draw.entrants, key=min), round_robin(count)
    else:
        entrants, perfect = random.sample(sorted(draw.entrants), count), whist(count)
        entrants.sort(key=lambda entrant: entrant[0] not in draw.stationary)  # a rotation's first line stays
    return _Mixer(draw, entrants, random).seat(draw.games, perfect)


class _Mixer:
    """An entrant goes by a number from 0 here: its place in `entrants`."""

    def __init__(self, draw: Draw, entrants: Sequence[Entrant], random: Random) -> None:
        self.entrants = entrants
        self.number = {player: number for number, entrant in enumerate(entrants) for player in entrant}
        self.room = Room(len(entrants), side_size=draw.entrants_per_side, six=draw.spare == "six")
        self.history = draw.history
        self.earlier = draw.earlier
        self.random = random
        self.homes = self._homes(self._numbers(draw.stationary))
        self.unwanted = list(self._unwanted(draw.apart))
        self.encounters = Encounters(
            len(entrants), self._encounters_in(self.history), self._encounters_in(self.earlier), self.unwanted
        )
        self.search = Search(self.room, self.encounters, self.homes, random)

    def seat(self, games: int, perfect: Sequence[list[int]]) -> list[Seating]:
        """`perfect` is a schedule in which everyone meets equally, if one is known."""
        playing = self._take_turns(games)
        starts = []
        if perfect and len(perfect[0]) == self.room.size and len(self.homes) <= 1:
            start = self._follow(perfect, playing)
            if games % len(perfect) == 0 and not self.earlier and not self.unwanted:
                return [self._seating(seats) for seats in start]
            starts.append((start, _WARM))
        if self.room.side_size == 2:
            starts.append((self._build(rotation(len(self.room.tables), games, self.random), playing), _WARM))
        starts.append((self._build([], playing), _HOT))

        found = []
        for start, heat in starts:
            found.append(self.search.improve(start, _WORK if heat == _HOT else _WORK // 4, heat))
            if found[-1][0] == 0:
                break
        _, best = min(found, key=lambda result: result[0])
        return [self._seating(seats) for seats in best]

    def _take_turns(self, games: int) -> list[list[int]]:
        """Who plays in each game. Those who have sat out least, today and then all season, sit out next."""
        past = [self._numbers(game.sitting_out) for game in self.earlier]
        today = Counter(entrant for out in past for entrant in out)
        before = Counter(entrant for game in self.history for entrant in self._numbers(game.sitting_out))
        last = past[-1] if past else []
        arrived = {entrant for entrant, _ in self._earlier_tables()}.union(today)
        # Latecomers have missed a game already, so they play the next.
        late = set(range(len(self.entrants))) - arrived
        # Other things equal, rest whoever is hardest to find a new partner for.
        partners_used = [sum(costs) for costs in self.encounters.partner_cost]
        queue = list(range(len(self.entrants)))
        spare = len(queue) - self.room.size
        playing = []
        for _ in range(games):
            self.random.shuffle(queue)
            queue.sort(key=lambda e: (e in late, today[e], before[e], e in last, -partners_used[e]))
            last, late = queue[:spare], set()
            today.update(last)
            playing.append(queue[spare:])
        return playing

    def _homes(self, stationary: Sequence[int]) -> dict[int, int]:
        """A table for each who must stay: the one they are at already, or else the least taken."""
        tables = range(len(self.room.tables))
        homes = {e: table for e, table in self._earlier_tables() if e in stationary and table in tables}
        for entrant in stationary:
            if entrant not in homes:
                homes[entrant] = min(tables, key=list(homes.values()).count)
        return homes

    def _follow(self, perfect: Sequence[list[int]], playing: Sequence[list[int]]) -> list[list[int]]:
        """The schedule's games, cheapest first, and none again until all are used."""
        uses = [0] * len(perfect)
        encounters = [self.room.encounters(seats) for seats in perfect]
        chosen = []
        for entrants in playing:
            here = set(entrants)
            fitting = [i for i, seats in enumerate(perfect) if here.issuperset(seats)]
            pick = min(fitting, key=lambda i: (uses[i], self.encounters.cost_of(encounters[i])))
            uses[pick] += 1
            self.encounters.add(encounters[pick])
            chosen.append(self.room.fit(perfect[pick], entrants, self.homes))
        return self._taken_back(chosen)

    def _build(self, patterns: Sequence[list[int]], playing: Sequence[list[int]]) -> list[list[int]]:
        """The patterns' games, then others made one at a time."""
        built = []
        for game, entrants in enumerate(playing):
            seats = self.room.fit(patterns[game] if game < len(patterns) else [], entrants, self.homes)
            if game >= len(patterns):
                self.search.sweep(seats)
            self.encounters.add(self.room.encounters(seats))
            built.append(seats)
        return self._taken_back(built)

    def _taken_back(self, games: list[list[int]]) -> list[list[int]]:
        for seats in games:
            self.encounters.remove(self.room.encounters(seats))
        return games

    def _numbers(self, players: Collection[int]) -> list[int]:
        return sorted({self.number[player] for player in players if player in self.number})

    def _unwanted(self, kept_apart: Collection[KeepApart]) -> Iterator[Encounter]:
        for apart in kept_apart:
            here = self._numbers(apart.players)
            if len(here) == 2:
                yield here[0], here[1], True
                if apart.whole_table:
                    yield here[0], here[1], False

    def _earlier_tables(self) -> Iterator[tuple[int, int]]:
        for game in self.earlier:
            for number, table in enumerate(game.tables):
                for entrant in self._numbers([player for side in table for player in side]):
                    yield entrant, number

    def _encounters_in(self, games: Sequence[Seating]) -> Iterator[Encounter]:
        for game in games:
            for table in game.tables:
                side_of = {entrant: i for i, side in enumerate(table) for entrant in self._numbers(side)}
                for a, b in combinations(side_of, 2):
                    yield a, b, side_of[a] == side_of[b]

    def _seating(self, seats: Sequence[int]) -> Seating:
        tables = tuple(tuple(map(self._players, table)) for table in self.room.sides(seats))
        return Seating(tables, self._players(sorted(set(range(len(self.entrants))).difference(seats))))

    def _players(self, numbers: Sequence[int]) -> tuple[int, ...]:
        return tuple(player for number in numbers for player in self.entrants[number])
