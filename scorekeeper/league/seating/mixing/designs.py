"""Schedules that arithmetic gives and a search would miss.

Players are numbered from 0. A game is a list of them in seat order: table by table, side by side.
"""

from itertools import combinations, product
from math import prod
from random import Random

from scorekeeper.league.seating.mixing.starters import STARTERS

_SHIFT_TRIES = 60_000


def addition_table(size: int) -> list[list[int]]:
    """Sums that wrap round in each prime factor apart. Nine players have a starter as 3 by 3, not as 9."""
    primes: list[int] = []
    for factor in range(2, size + 1):
        while size // prod(primes) % factor == 0:
            primes.append(factor)
    number = {digits: i for i, digits in enumerate(product(*map(range, primes)))}
    sums = []
    for one in number:
        row = []
        for other in number:
            digits = tuple((x + y) % prime for x, y, prime in zip(one, other, primes, strict=True))
            row.append(number[digits])
        sums.append(row)
    return sums


def subtraction_table(size: int) -> list[list[int]]:
    sums = addition_table(size)
    negatives = [row.index(0) for row in sums]
    return [[row[negative] for negative in negatives] for row in sums]


def whist(players: int) -> list[list[int]]:
    """Games in which everyone partners everyone once and opposes everyone twice; none without a starter."""
    if players not in STARTERS:
        return []
    moving = players if players % 2 else players - 1
    games = []
    for shifted in addition_table(moving):
        games.append([shifted[player] if player < moving else player for player in STARTERS[players]])
    return games


def round_robin(pairs: int) -> list[list[int]]:
    """Games in which every pair meets every other once, by the circle method."""
    moving = pairs if pairs % 2 else pairs - 1
    games = []
    for turn in range(moving):
        seats = [] if pairs % 2 else [moving, turn]
        for step in range(1, moving // 2 + 1):
            seats += [(turn + step) % moving, (turn - step) % moving]
        games.append(seats)
    return games


def rotation(tables: int, games: int, random: Random) -> list[list[int]]:
    """Up to that many games in which nobody meets twice.

    The players form four lines with one from each at every table. The first line stays, the others shift.
    """
    sums = addition_table(tables)
    rotated = []
    for shifts in _shifts(tables, min(games, tables), random):
        seats = []
        for table in range(tables):
            seats += [line * tables + sums[table][shift] for line, shift in enumerate(shifts)]
        rotated.append(seats)
    return rotated


def _shifts(tables: int, games: int, random: Random) -> list[tuple[int, ...]]:
    """Shifts for the four lines, such that no two lines are ever the same distance apart twice."""
    minus = subtraction_table(tables)
    sample = random.sample(range(tables**3), min(tables**3, 4096))
    by_distances = {}  # a bit for each two lines and the distance between them
    for choice in sample:
        shifts = (0, choice % tables, choice // tables % tables, choice // tables**2)
        distances = 0
        for lines, (one, other) in enumerate(combinations(shifts, 2)):
            distances |= 1 << (lines * tables + minus[one][other])
        by_distances[distances] = shifts
    longest: list[int] = []
    tries = _SHIFT_TRIES

    def extend(chosen: list[int], free: list[int]) -> None:
        nonlocal longest, tries
        longest = max(longest, chosen, key=len)
        for i, distances in enumerate(free):
            if len(longest) == games or tries < 0 or len(chosen) + len(free) - i <= len(longest):
                return
            tries -= 1 + (len(free) - i) // 20
            extend([*chosen, distances], [other for other in free[i + 1 :] if not other & distances])

    extend([], list(by_distances))
    return [by_distances[distances] for distances in longest]
