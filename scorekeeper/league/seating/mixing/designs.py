"""Builds schedules by arithmetic (combinatorial designs), which a search would miss.

Players are numbered from 0. A game is a list of them in seat order: table by table, side by side.
"""

from itertools import combinations, product
from math import prod
from random import Random

from scorekeeper.league.seating.mixing.starters import STARTERS

_SHIFT_TRIES = 60_000
_MAX_SHIFT_CANDIDATES = 4096


def whist(players: int) -> list[list[int]]:
    """Returns a whist tournament: games in which everyone partners everyone once and opposes everyone twice.

    Each game is the stored first game (the starter) with the players' numbers shifted. The list is empty if
    there is no starter for that many players.
    """
    if players not in STARTERS:
        return []
    moving = players if players % 2 else players - 1
    games = []
    for shifted in addition_table(moving):
        games.append([shifted[player] if player < moving else player for player in STARTERS[players]])
    return games


def round_robin(pairs: int) -> list[list[int]]:
    """Returns games in which every pair meets every other once, by the circle method."""
    moving = pairs if pairs % 2 else pairs - 1
    games = []
    for turn in range(moving):
        seats = [] if pairs % 2 else [moving, turn]
        for step in range(1, moving // 2 + 1):
            seats += [(turn + step) % moving, (turn - step) % moving]
        games.append(seats)
    return games


def rotation(tables: int, games: int, random: Random) -> list[list[int]]:
    """Returns up to that many games in which nobody meets twice.

    The players form four lines with one from each at every table. The first line stays, the others shift.
    """
    sums = addition_table(tables)
    rotated = []
    for shifts in _find_shifts(tables, min(games, tables), random):
        seats = []
        for table in range(tables):
            seats += [line * tables + sums[table][shift] for line, shift in enumerate(shifts)]
        rotated.append(seats)
    return rotated


def addition_table(size: int) -> list[list[int]]:
    """Returns the sums of the numbers below `size`, where each prime factor is a digit that wraps by itself.

    Plain addition modulo `size` will not do: nine players have a starter as 3 by 3, but not as 9.
    """
    primes: list[int] = []
    for factor in range(2, size + 1):
        while size // prod(primes) % factor == 0:
            primes.append(factor)
    all_digits = product(*map(range, primes))
    number_of = {digits: number for number, digits in enumerate(all_digits)}
    sums = []
    for left in number_of:
        row = []
        for right in number_of:
            digits = tuple((x + y) % prime for x, y, prime in zip(left, right, primes, strict=True))
            row.append(number_of[digits])
        sums.append(row)
    return sums


def subtraction_table(size: int) -> list[list[int]]:
    """Returns the differences that go with `addition_table`."""
    sums = addition_table(size)
    negatives = [row.index(0) for row in sums]
    return [[row[negative] for negative in negatives] for row in sums]


def _find_shifts(tables: int, games: int, random: Random) -> list[tuple[int, ...]]:
    """Finds each game's shifts for the four lines, so that no two lines are the same distance apart twice.

    It is a backtracking search of limited length, so it may find fewer than `games`.
    """
    differences = subtraction_table(tables)
    # A candidate is the three moving lines' shifts, as the digits of one number.
    candidates = random.sample(range(tables**3), min(tables**3, _MAX_SHIFT_CANDIDATES))
    # A mask has a bit for each two lines and the distance between them. Games clash if their masks overlap.
    shifts_by_mask = {}
    for candidate in candidates:
        shifts = (0, candidate % tables, candidate // tables % tables, candidate // tables**2)
        mask = 0
        for line_pair, (shift, other_shift) in enumerate(combinations(shifts, 2)):
            mask |= 1 << (line_pair * tables + differences[shift][other_shift])
        shifts_by_mask[mask] = shifts

    longest: list[int] = []
    tries_left = _SHIFT_TRIES

    def extend(chosen: list[int], compatible: list[int]) -> None:
        nonlocal longest, tries_left
        if len(chosen) > len(longest):
            longest = chosen
        for index, mask in enumerate(compatible):
            remaining = len(compatible) - index
            if len(longest) == games or tries_left < 0 or len(chosen) + remaining <= len(longest):
                return
            tries_left -= 1 + remaining // 20
            extend([*chosen, mask], [later for later in compatible[index + 1 :] if not later & mask])

    extend([], list(shifts_by_mask))
    return [shifts_by_mask[mask] for mask in longest]
