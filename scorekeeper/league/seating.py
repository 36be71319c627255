"""Who sits where at a meeting. docs/seating.md says what is guaranteed."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import Literal, get_args

from scorekeeper.league.designs import rotation, round_robin, whist
from scorekeeper.league.encounters import Encounters, Link
from scorekeeper.league.room import Room
from scorekeeper.league.search import Search
from scorekeeper.rules.problems import Invalid, Problem

MAX_PLAYERS = 400
MAX_GAMES = 64

_WORK = 2_400_000
_HOT = 3.0  # enough to leave any start behind
_WARM = 0.8  # mends a design without melting it

Spare = Literal["sit_out", "six"]
Side = tuple[int, ...]  # players' ids
Table = tuple[Side, ...]


@dataclass(frozen=True)
class Seating:
    """One game of a meeting. The first table is table 1."""

    tables: tuple[Table, ...]
    sitting_out: tuple[int, ...] = ()


def seat_players(
    present: Sequence[int],
    games: int,
    *,
    history: Sequence[Seating] = (),
    earlier: Sequence[Seating] = (),
    spare: Spare = "sit_out",
    stationary: Collection[int] = (),
    seed: int = 0,
) -> list[Seating]:
    """Seat that many more games with rotating partners. Raises Invalid.

    `history` is the games of the season's other meetings. `earlier` is this meeting's so far, oldest first.
    """
    _check(present, games, spare)
    random = Random(seed)
    entrants: list[Side] = [(player,) for player in random.sample(sorted(present), len(present))]
    entrants.sort(key=lambda entrant: entrant[0] not in stationary)  # a rotation's first line stays put
    room = Room(len(entrants), side_size=2, six=spare == "six")
    return _Meeting(entrants, room, history, earlier, stationary, random).seat(games, whist(len(entrants)))


def seat_pairs(
    pairs: Sequence[Sequence[int]],
    games: int,
    *,
    history: Sequence[Seating] = (),
    earlier: Sequence[Seating] = (),
    spare: Spare = "sit_out",
    stationary: Collection[int] = (),
    seed: int = 0,
) -> list[Seating]:
    """The same for fixed pairs, who play a round robin. Raises Invalid."""
    if any(len(pair) != 2 for pair in pairs):
        raise Invalid(Problem("present", "Each pair needs two players."))
    _check([player for pair in pairs for player in pair], games, spare)
    # The same order every week, so that one round robin runs through the season.
    entrants = sorted(map(tuple, pairs), key=min)
    room = Room(len(entrants), side_size=1, six=spare == "six")
    meeting = _Meeting(entrants, room, history, earlier, stationary, Random(seed))
    return meeting.seat(games, round_robin(len(entrants)))


def _check(players: Sequence[int], games: int, spare: str) -> None:
    if len(set(players)) < len(players):
        raise Invalid(Problem("present", "A player is listed twice."))
    if not 4 <= len(players) <= MAX_PLAYERS:
        raise Invalid(Problem("present", f"Seating takes 4 to {MAX_PLAYERS} players, not {len(players):,}."))
    if not 1 <= games <= MAX_GAMES:
        raise Invalid(Problem("games", f"Choose from 1 to {MAX_GAMES} games."))
    if spare not in get_args(Spare):
        raise Invalid(Problem("spare", "Spare players can sit out (sit_out) or make a table of six (six)."))


class _Meeting:
    """An entrant, who is a player or a fixed pair, goes by a number from 0 here."""

    def __init__(
        self,
        entrants: Sequence[Side],
        room: Room,
        history: Sequence[Seating],
        earlier: Sequence[Seating],
        stationary: Collection[int],
        random: Random,
    ) -> None:
        self.entrants = entrants
        self.number = {player: number for number, entrant in enumerate(entrants) for player in entrant}
        self.room = room
        self.history = history
        self.earlier = earlier
        self.random = random
        self.homes = self._homes(self._numbers(stationary))
        self.encounters = Encounters(len(entrants), self._links(history), self._links(earlier))
        self.search = Search(room, self.encounters, self.homes, random)

    def seat(self, games: int, perfect: Sequence[list[int]]) -> list[Seating]:
        """`perfect` is a schedule in which everyone meets equally, if one is known."""
        playing = self._take_turns(games)
        starts = []
        if perfect and len(perfect[0]) == self.room.size and len(self.homes) <= 1:
            start = self._follow(perfect, playing)
            if games % len(perfect) == 0 and not self.earlier:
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
        links = [self.room.links(seats) for seats in perfect]
        chosen = []
        for entrants in playing:
            here = set(entrants)
            fitting = [i for i, seats in enumerate(perfect) if here.issuperset(seats)]
            pick = min(fitting, key=lambda i: (uses[i], self.encounters.cost_of(links[i])))
            uses[pick] += 1
            self.encounters.add(links[pick])
            chosen.append(self.room.fit(perfect[pick], entrants, self.homes))
        return self._taken_back(chosen)

    def _build(self, patterns: Sequence[list[int]], playing: Sequence[list[int]]) -> list[list[int]]:
        """The patterns' games, then others made one at a time."""
        built = []
        for game, entrants in enumerate(playing):
            seats = self.room.fit(patterns[game] if game < len(patterns) else [], entrants, self.homes)
            if game >= len(patterns):
                self.search.sweep(seats)
            self.encounters.add(self.room.links(seats))
            built.append(seats)
        return self._taken_back(built)

    def _taken_back(self, games: list[list[int]]) -> list[list[int]]:
        for seats in games:
            self.encounters.remove(self.room.links(seats))
        return games

    def _numbers(self, players: Collection[int]) -> list[int]:
        return sorted({self.number[player] for player in players if player in self.number})

    def _earlier_tables(self) -> Iterator[tuple[int, int]]:
        for game in self.earlier:
            for number, table in enumerate(game.tables):
                for entrant in self._numbers([player for side in table for player in side]):
                    yield entrant, number

    def _links(self, games: Sequence[Seating]) -> Iterator[Link]:
        for game in games:
            for table in game.tables:
                side_of = {entrant: i for i, side in enumerate(table) for entrant in self._numbers(side)}
                for a, b in combinations(side_of, 2):
                    yield a, b, side_of[a] == side_of[b]

    def _seating(self, seats: Sequence[int]) -> Seating:
        tables = tuple(tuple(map(self._players, table)) for table in self.room.sides(seats))
        return Seating(tables, self._players(sorted(set(range(len(self.entrants))).difference(seats))))

    def _players(self, numbers: Sequence[int]) -> Side:
        return tuple(player for number in numbers for player in self.entrants[number])
