"""Counts what a seating did, without the help of the code that made it."""

from collections import Counter
from itertools import combinations, product
from random import Random

from scorekeeper.league.seating.mixing.mix import seat_mixed
from scorekeeper.league.seating.seating_input import SeatingInput


def seat_players(present, games, **more):
    return seat_mixed(SeatingInput([(player,) for player in present], games, **more))


def seat_pairs(pairs, games, **more):
    return seat_mixed(SeatingInput([tuple(pair) for pair in pairs], games, **more))


def partners(games):
    sides = (side for game in games for table in game.tables for side in table)
    return Counter(frozenset(two) for side in sides for two in combinations(side, 2))


def opponents(games):
    facing = (sides for game in games for table in game.tables for sides in combinations(table, 2))
    return Counter(frozenset(two) for sides in facing for two in product(*sides))


def repeats(counts, allowed=1):
    return sum(max(count - allowed, 0) for count in counts.values())


def repeated_table_mates(games):
    return repeats(partners(games) + opponents(games))


def sit_out_gap(games, players):
    counts = [sum(player in game.sitting_out for game in games) for player in players]
    return max(counts) - min(counts)


def season(roster, weeks, games, seed):
    """Each week a different 80% of the roster comes."""
    random = Random(seed)
    history = []
    for week in range(weeks):
        present = random.sample(range(roster), round(roster * 0.8))
        history += seat_players(present, games, history=history, seed=seed + week)
    return history
