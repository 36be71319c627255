"""Prints scorekeeper/league/seating/mixing/starters.py. Run: python -m tests.league.seating.make_starters

A starter is a first game that makes a whist tournament when every player's number is shifted by each amount
in turn. That holds when each difference between two numbers occurs once among partners and twice among
opponents. With 4n players the last one never shifts, and so has no differences.
"""

from collections import Counter
from random import Random

from scorekeeper.league.seating.mixing.designs import subtraction_table

HEADER = '''\
"""First games of whist tournaments, in seat order. Made by tests/league/seating/make_starters.py."""

# fmt: off
STARTERS: dict[int, tuple[int, ...]] = {'''


def partnerships(free, distance, used, random):
    """Pairs off the free players, no two pairs the same distance apart."""
    if not free:
        return []
    first, *rest = free
    for other in random.sample(rest, len(rest)):
        apart = distance[first][other]
        if apart not in used:
            found = partnerships([p for p in rest if p != other], distance, used | {apart}, random)
            if found is not None:
                return [(first, other), *found]
    return None


def tables(pairs, distance, used):
    """Matches the pairs, with no distance between opponents more than twice."""
    if not pairs:
        return []
    first, *rest = pairs
    for other in rest:
        now = used + Counter(distance[a][b] for a in first for b in other if a < len(distance))
        if max(now.values()) <= 2:
            found = tables([pair for pair in rest if pair != other], distance, now)
            if found is not None:
                return [*first, *other, *found]
    return None


def starter(players):
    random = Random(players)
    moving = players if players % 2 else players - 1
    minus = subtraction_table(moving)
    distance = [[min(minus[a][b], minus[b][a]) for b in range(moving)] for a in range(moving)]
    # Player 0 sits out, or partners the one who never shifts.
    fixed = [] if players % 2 else [(moving, 0)]
    while True:
        pairs = partnerships(list(range(1, moving)), distance, set(), random)
        if seats := tables(fixed + pairs, distance, Counter()):
            return tuple(seats)


if __name__ == "__main__":
    print(HEADER)
    for players in range(4, 30):
        if players % 4 < 2:
            print(f"    {players}: {str(starter(players)).replace(' ', '')},", flush=True)
    print("}")
