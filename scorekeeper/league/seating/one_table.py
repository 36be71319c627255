"""Chooses who sits out when there is only one table, where that is the only way to keep two players apart."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import TypeVar

Member = TypeVar("Member")


def sit_outs_at_one_table(
    queue: Sequence[Member],
    spare: int,
    turn_of: Callable[[Member], object],
    must_not_meet: Callable[[Member, Member], bool],
) -> list[Member]:
    """Returns the first `spare` of the queue, or others whose turn it equally is if that parts more couples.

    A couple take their turns one at a time, which parts them for twice as many games.
    """
    turns = [turn_of(member) for member in queue[:spare]]

    def couples_among(members: Sequence[Member]) -> int:
        return sum(must_not_meet(first, second) for first, second in combinations(members, 2))

    def cost(sitting_out: Sequence[Member]) -> tuple[int, int]:
        playing = [member for member in queue if member not in sitting_out]
        return couples_among(playing), couples_among(sitting_out)

    fair = [chosen for chosen in combinations(queue, spare) if list(map(turn_of, chosen)) == turns]
    return list(min(fair, key=cost))
