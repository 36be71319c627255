"""Improve a meeting's seating by swapping players: simulated annealing, one game at a time."""

from collections.abc import Mapping, Sequence
from math import exp
from random import Random

from scorekeeper.league.seating.mixing.encounters import Encounters
from scorekeeper.league.seating.mixing.room import Room

_COLD = 0.4
_MAX_SWEEPS = 300
_NEVER = 10**9
# Work is counted in swaps weighed. These are the other steps' costs in that unit.
_WORK_TO_MOVE = 30
_WORK_TO_VISIT = 20


class Search:
    def __init__(self, room: Room, encounters: Encounters, homes: Mapping[int, int], random: Random) -> None:
        self.room = room
        self.encounters = encounters
        self.homes = homes
        self.random = random

    def improve(self, start: Sequence[Sequence[int]], work: int, heat: float) -> tuple[int, list[list[int]]]:
        """The cheapest games found, after their cost. The encounters are left as they were."""
        room, encounters = self.room, self.encounters
        games = [list(seats) for seats in start]
        for seats in games:
            encounters.add(room.encounters(seats))
        lowest, best = encounters.cost, [seats[:] for seats in games]
        done = visits = 0
        while lowest and (progress := max(done / work, visits / len(games) / _MAX_SWEEPS)) < 1:
            seats = games[visits % len(games)]
            encounters.remove(room.encounters(seats))
            done += self.sweep(seats, heat * (_COLD / heat) ** progress)
            encounters.add(room.encounters(seats))
            visits += 1
            if encounters.cost < lowest:
                lowest, best = encounters.cost, [seats[:] for seats in games]
        for seats in games:
            encounters.remove(room.encounters(seats))
        return lowest, best

    def sweep(self, seats: list[int], heat: float = _COLD) -> int:
        """Offer a swap to each player whose seat costs something. Returns the work done."""
        room = self.room
        views = [self._view(seats, seat) for seat in range(room.size)]
        work = room.size * _WORK_TO_VISIT
        for seat in range(room.size):
            if not views[seat][-1]:
                continue
            work += room.size + _WORK_TO_MOVE
            other = self._choose(self._swap_costs(views, seat), heat)
            if other != seat:
                seats[seat], seats[other] = seats[other], seats[seat]
                for table in {room.table_of[seat], room.table_of[other]}:
                    for changed in room.tables[table]:
                        views[changed] = self._view(seats, changed)
                work += _WORK_TO_MOVE
        return work

    def _view(self, seats: list[int], seat: int) -> tuple[int, ...]:
        """The player, the partner, four opponents (nobody, where there are fewer) and the seat's cost."""
        nobody = self.encounters.nobody
        player = seats[seat]
        partner = seats[seat ^ 1] if self.room.side_size == 2 else nobody
        w, x, y, z, *_ = [seats[s] for s in self.room.opponents[seat]] + [nobody] * 3
        against = self.encounters.opponent_cost[player]
        cost = (
            self.encounters.partner_cost[player][partner] + against[w] + against[x] + against[y] + against[z]
        )
        return player, partner, w, x, y, z, cost

    def _swap_costs(self, views: list[tuple[int, ...]], seat: int) -> list[int]:
        """The change in cost if this seat's player swapped with each seat in turn."""
        room, partner_cost, opponent_cost = (
            self.room,
            self.encounters.partner_cost,
            self.encounters.opponent_cost,
        )
        player, partner, *opponents, cost = views[seat]
        beside, against, with_partner = partner_cost[player], opponent_cost[player], partner_cost[partner]
        first, second, third, fourth = [opponent_cost[opponent] for opponent in opponents]
        changes = [
            (beside[mate] + against[w] + against[x] + against[y] + against[z] - cost)
            + (with_partner[other] + first[other] + second[other] + third[other] + fourth[other] - other_cost)
            for other, mate, w, x, y, z, other_cost in views
        ]
        for s in room.opponents[seat]:
            changes[s] += 2 * against[views[s][0]]  # the two are still opponents afterwards
        if room.side_size == 2:
            changes[seat ^ 1] = _NEVER
        changes[seat] = 0
        if self.homes:
            for s, view in enumerate(views):
                here, there = room.table_of[seat], room.table_of[s]
                if here != there and (self.homes.get(player) == here or self.homes.get(view[0]) == there):
                    changes[s] = _NEVER
        return changes

    def _choose(self, changes: list[int], heat: float) -> int:
        """Mostly the best swap; the hotter, the more often a worse one."""
        least = min(changes)
        limit = least + 8 * heat
        likely = [seat for seat, change in enumerate(changes) if change < limit]
        if len(likely) == 1:
            return likely[0]
        return self.random.choices(likely, [exp((least - changes[seat]) / heat) for seat in likely])[0]
