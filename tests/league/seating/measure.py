"""Prints the figures in docs/seating.md. Run: python -m tests.league.seating.measure (about three minutes)"""

from collections import Counter
from datetime import date
from math import comb
from random import Random
from statistics import median
from time import process_time
from timeit import repeat

from scorekeeper.league.results import GameResult, SideResult
from scorekeeper.league.standings.ranking import compute_standings
from tests.league.seating.counting import (
    opponents,
    partners,
    repeated_table_mates,
    repeats,
    season,
    seat_players,
)
from tests.league.seating.tournaments import Field


def meetings(sizes, games, seeds, **options):
    seconds, partnered, opposed, extra = [], 0, 0, []
    for players in sizes:
        for seed in range(seeds):
            began = process_time()
            seated = seat_players(range(players), games, seed=seed, **options)
            seconds.append(process_time() - began)
            partnered += repeats(partners(seated))
            opposed += repeats(opponents(seated), allowed=2)
            forced = max((partners(seated) + opponents(seated)).total() - comb(players, 2), 0)
            extra.append(repeated_table_mates(seated) - forced)
    print(
        f"{sizes[0]}-{sizes[-1]} players, {games} games, {len(seconds)} meetings {options or ''}: "
        f"{partnered} repeated partners, {opposed} third oppositions, table-mates beyond the forced: "
        f"median {median(extra)}, most {max(extra)}; slowest {max(seconds):.2f} s"
    )


def seasons():
    for weeks, games in ((12, 1), (4, 3)):
        played = [season(roster, weeks, games, seed) for roster in (16, 17, 20, 30) for seed in range(3)]
        repeated = sum(repeats(partners(history)) for history in played)
        print(f"{len(played)} seasons of {weeks} weeks by {games} games: {repeated} repeated partners")


def round_robins(pairs, runs=60):
    rematches = 0
    for seed in range(runs):
        field, met = Field(pairs, True, seed), Counter()
        for _ in range(pairs - 1 + pairs % 2):
            met.update(map(frozenset, field.seat("standings")))
            field.play()
        rematches += repeats(met)
    print(f"{runs} round robins of {pairs} pairs, by standings: {rematches} rematches")


def standings(count):
    random = Random(0)
    roster = [f"Player {number}" for number in range(60)]
    games = []
    for number in range(count):
        a, b, c, d = random.sample(roster, 4)
        sides = tuple(SideResult(pair, 5 * random.randrange(4000)) for pair in ((a, b), (c, d)))
        games.append(GameResult(date(2027, 1, 5), str(number), sides))
    runs = repeat(
        lambda: compute_standings(games, [[name] for name in roster], ["average", "wins"]),
        number=1,
        repeat=50,
    )
    print(f"Standings of 60 players and {count} games: median {1000 * median(runs):.1f} ms")


if __name__ == "__main__":
    standings(500)
    standings(5000)
    meetings(range(14, 65), games=10, seeds=3)
    meetings(range(14, 65), games=5, seeds=1)
    meetings(range(18, 65, 4), games=10, seeds=1, spare="six")
    meetings([200], games=30, seeds=1)
    seasons()
    for pairs in range(4, 17):
        round_robins(pairs)
