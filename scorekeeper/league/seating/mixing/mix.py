"""Seats games so that partners and opponents repeat as little as they can."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from scorekeeper.league.entrants import Entrant, index_by_player, players_in
from scorekeeper.league.seating.keep_apart import KeepApart
from scorekeeper.league.seating.mixing.annealing import Annealer
from scorekeeper.league.seating.mixing.designs import rotation, round_robin, whist
from scorekeeper.league.seating.mixing.encounters import Encounter, Encounters
from scorekeeper.league.seating.mixing.room import Room
from scorekeeper.league.seating.one_table import sit_outs_at_one_table
from scorekeeper.league.seating.seating_input import Seating, SeatingInput

_FULL_WORK = 2_400_000  # for annealing from scratch, in swaps evaluated
_REPAIR_WORK = _FULL_WORK // 4  # for annealing from a design
_HIGH_TEMPERATURE = 3.0  # enough to leave any start behind
_LOW_TEMPERATURE = 0.8  # repairs a design without losing its structure


class _Start(NamedTuple):
    """A schedule for the annealing to start from, and how to anneal it."""

    games: list[list[int]]
    work_limit: int
    temperature: float


def seat_mixed(inputs: SeatingInput) -> list[Seating]:
    """Seats single players by a whist tournament, and pairs by a round robin, as far as attendance allows."""
    random = Random(inputs.seed)
    count = len(inputs.entrants)
    if inputs.entrants_per_side == 1:
        # The same order every week, so that one round robin runs through the season.
        entrants = sorted(inputs.entrants, key=min)
        perfect = round_robin(count)
    else:
        entrants = random.sample(sorted(inputs.entrants), count)
        # Stationary players go first, because a rotation keeps its first entrants at their tables.
        entrants.sort(key=lambda entrant: entrant[0] not in inputs.stationary)
        perfect = whist(count)
    return _Mixer(inputs, entrants, random).seat(inputs.games, perfect)


class _Mixer:
    """Builds a few starting schedules, anneals each, and takes the cheapest.

    An entrant is known here by its index in `entrants`, and a game is a list of those in seat order.
    """

    def __init__(self, inputs: SeatingInput, entrants: Sequence[Entrant], random: Random) -> None:
        self.entrants = entrants
        self.index_of = index_by_player(entrants)
        self.room = Room(len(entrants), side_size=inputs.entrants_per_side, allow_six=inputs.spare == "six")
        self.history = inputs.history
        self.earlier = inputs.earlier
        self.forfeit_winners = inputs.forfeit_winners
        self.last_forfeit_winners = inputs.last_forfeit_winners
        self.random = random
        self.home_tables = self._assign_home_tables(self._indexes(inputs.stationary))
        self.forbidden = list(self._forbidden_encounters(inputs.apart))
        self.encounters = Encounters(
            len(entrants),
            season=self._encounters_in(self.history),
            meeting=self._encounters_in(self.earlier),
            forbidden=self.forbidden,
        )
        self.annealer = Annealer(self.room, self.encounters, self.home_tables, random)

    def seat(self, games: int, perfect: Sequence[list[int]]) -> list[Seating]:
        """Seats that many games. `perfect` is a schedule in which everyone meets equally, if one is known."""
        playing = self._take_turns(games)
        starts = []
        perfect_fits = bool(perfect) and len(perfect[0]) == self.room.size and len(self.home_tables) <= 1
        if perfect_fits:
            schedule = self._follow_perfect(perfect, playing)
            is_whole_schedule = games % len(perfect) == 0
            if is_whole_schedule and not self.earlier and not self.forbidden:
                return [self._to_seating(seats) for seats in schedule]
            starts.append(_Start(schedule, _REPAIR_WORK, _LOW_TEMPERATURE))
        if self.room.side_size == 2:
            patterns = rotation(len(self.room.tables), games, self.random)
            starts.append(_Start(self._build_schedule(patterns, playing), _REPAIR_WORK, _LOW_TEMPERATURE))
        starts.append(_Start(self._build_schedule([], playing), _FULL_WORK, _HIGH_TEMPERATURE))

        solutions = []
        for start in starts:
            solution = self.annealer.anneal(start.games, start.work_limit, start.temperature)
            solutions.append(solution)
            if solution.cost == 0:
                break
        best = min(solutions, key=lambda solution: solution.cost)
        return [self._to_seating(seats) for seats in best.games]

    def _take_turns(self, games: int) -> list[list[int]]:
        """Returns who plays in each game.

        Those who have sat out least, today and then all season, sit out next. A win by forfeit today
        counts as sitting out.
        """
        sit_outs_today: Counter[int] = Counter()
        sat_out_last: list[int] = []
        for game in self.earlier:
            sat_out_last = self._indexes(game.sitting_out)
            sit_outs_today.update(sat_out_last)
        for side in self.forfeit_winners:
            sit_outs_today.update(self._indexes(side))
        just_won_by_forfeit = set(self._indexes(self.last_forfeit_winners))
        sit_outs_in_season: Counter[int] = Counter()
        for game in self.history:
            sit_outs_in_season.update(self._indexes(game.sitting_out))
        arrived = {entrant for entrant, _ in self._earlier_tables()}.union(sit_outs_today)
        latecomers = set(range(len(self.entrants))) - arrived
        partner_costs = [self.encounters.partner_repeats_cost(index) for index in range(len(self.entrants))]

        def turn_of(entrant: int) -> tuple[int, ...]:
            return (
                entrant in latecomers,  # they have missed a game already, so they play the next
                sit_outs_today[entrant],
                entrant in just_won_by_forfeit,
                sit_outs_in_season[entrant],
            )

        def sit_out_order(entrant: int) -> tuple[int, ...]:
            # Other things equal, rest whoever is hardest to find a partner for.
            return *turn_of(entrant), entrant in sat_out_last, -partner_costs[entrant]

        queue = list(range(len(self.entrants)))
        spare = len(queue) - self.room.size
        playing = []
        for _ in range(games):
            self.random.shuffle(queue)
            queue.sort(key=sit_out_order)
            sat_out_last = queue[:spare]
            if len(self.room.tables) == 1:
                sat_out_last = sit_outs_at_one_table(queue, spare, turn_of, self._must_not_meet)
            sit_outs_today.update(sat_out_last)
            latecomers.clear()
            just_won_by_forfeit.clear()
            playing.append([entrant for entrant in queue if entrant not in sat_out_last])
        return playing

    def _must_not_meet(self, first: int, second: int) -> bool:
        return (min(first, second), max(first, second), False) in self.forbidden

    def _assign_home_tables(self, stationary: Sequence[int]) -> dict[int, int]:
        """Gives each stationary entrant a table: the one they are at already, or else the least taken."""
        tables = range(len(self.room.tables))
        home_tables = {}
        for entrant, table in self._earlier_tables():
            if entrant in stationary and table in tables:
                home_tables[entrant] = table
        for entrant in stationary:
            if entrant not in home_tables:
                taken = list(home_tables.values())
                home_tables[entrant] = min(tables, key=taken.count)
        return home_tables

    def _follow_perfect(self, perfect: Sequence[list[int]], playing: Sequence[list[int]]) -> list[list[int]]:
        """Builds a schedule from the perfect one's games, cheapest first, using all before any repeats."""
        uses = [0] * len(perfect)
        encounters = [self.room.encounters(seats) for seats in perfect]
        schedule = []
        for entrants in playing:
            in_game = set(entrants)
            fitting = [index for index, seats in enumerate(perfect) if in_game.issuperset(seats)]
            chosen = min(fitting, key=lambda index: (uses[index], self.encounters.cost_of(encounters[index])))
            uses[chosen] += 1
            self.encounters.add(encounters[chosen])
            schedule.append(self.room.fit(perfect[chosen], entrants, self.home_tables))
        self._remove_encounters(schedule)
        return schedule

    def _build_schedule(self, patterns: Sequence[list[int]], playing: Sequence[list[int]]) -> list[list[int]]:
        """Builds a schedule that follows the patterns while they last, and then adds games greedily."""
        schedule = []
        for game, entrants in enumerate(playing):
            if game < len(patterns):
                seats = self.room.fit(patterns[game], entrants, self.home_tables)
            else:
                seats = self.room.fit([], entrants, self.home_tables)
                self.annealer.sweep(seats)
            self.encounters.add(self.room.encounters(seats))
            schedule.append(seats)
        self._remove_encounters(schedule)
        return schedule

    def _remove_encounters(self, schedule: Sequence[list[int]]) -> None:
        """Takes back the encounters that were counted while the schedule was built."""
        for seats in schedule:
            self.encounters.remove(self.room.encounters(seats))

    def _indexes(self, players: Collection[int]) -> list[int]:
        """Returns the entrants that these players belong to, leaving out anyone who is absent."""
        return sorted({self.index_of[player] for player in players if player in self.index_of})

    def _forbidden_encounters(self, kept_apart: Collection[KeepApart]) -> Iterator[Encounter]:
        for apart in kept_apart:
            entrants = self._indexes(apart.players)
            if len(entrants) != 2:
                continue
            first, second = entrants
            yield first, second, True  # as partners
            if apart.whole_table:
                yield first, second, False  # as opponents

    def _earlier_tables(self) -> Iterator[tuple[int, int]]:
        """Yields each entrant with the index of its table, for every earlier game of this meeting."""
        for game in self.earlier:
            for table_index, table in enumerate(game.tables):
                for entrant in self._indexes(players_in(table)):
                    yield entrant, table_index

    def _encounters_in(self, games: Sequence[Seating]) -> Iterator[Encounter]:
        for game in games:
            for table in game.tables:
                side_of: dict[int, int] = {}
                for side_index, side in enumerate(table):
                    for entrant in self._indexes(side):
                        side_of[entrant] = side_index
                for first, second in combinations(side_of, 2):
                    yield first, second, side_of[first] == side_of[second]

    def _to_seating(self, seats: Sequence[int]) -> Seating:
        tables = []
        for sides in self.room.sides(seats):
            tables.append(tuple(self._players(side) for side in sides))
        sitting_out = set(range(len(self.entrants))).difference(seats)
        return Seating(tuple(tables), self._players(sorted(sitting_out)))

    def _players(self, indexes: Sequence[int]) -> tuple[int, ...]:
        return players_in(self.entrants[index] for index in indexes)
