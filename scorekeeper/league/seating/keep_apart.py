"""Players whom the seating keeps apart."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorekeeper.errors import Invalid, Problem
from scorekeeper.league.meetings.meeting import Meeting, Seats
from scorekeeper.league.roster import Roster

MAX_APART = 100


class KeepApart(NamedTuple):
    """Two players' ids, the lower first. They are never partners."""

    one: int
    other: int
    whole_table: bool  # nor opponents

    @property
    def players(self) -> tuple[int, int]:
        return self.one, self.other

    def is_broken_by(self, seats: Seats) -> bool:
        groups = [sum(seats, ())] if self.whole_table else seats
        return any(self.one in group and self.other in group for group in groups)


def with_keep_apart(
    kept: Sequence[KeepApart], roster: Roster, players: tuple[int, int], whole_table: bool
) -> list[KeepApart]:
    """Adds the two, in the place of anything asked for them before. Raises Invalid."""
    one, other = roster.player(players[0], "one"), roster.player(players[1], "other")
    if one == other:
        raise Invalid(Problem("other", "Choose two different players."))
    if one.partner_id == other.id:
        raise Invalid(Problem("other", f"{one.name} and {other.name} are a fixed pair. Part them first."))
    others = without_keep_apart(kept, players)
    if len(others) >= MAX_APART:
        raise Invalid(f"The seating can keep {MAX_APART} couples apart at most.")
    return [*others, KeepApart(min(players), max(players), whole_table)]


def without_keep_apart(kept: Iterable[KeepApart], players: tuple[int, int]) -> list[KeepApart]:
    return [apart for apart in kept if set(apart.players) != set(players)]


def keep_apart_after_merge(kept: Iterable[KeepApart], duplicate_id: int, kept_id: int) -> list[KeepApart]:
    """What was asked for the duplicate holds for the player who is kept. The stricter wish wins."""
    merged = {}
    for apart in sorted(kept, key=lambda apart: apart.whole_table):
        one, other = sorted(kept_id if player == duplicate_id else player for player in apart.players)
        if one != other:
            merged[one, other] = KeepApart(one, other, apart.whole_table)
    return list(merged.values())


def tables_breaking_keep_apart(
    meeting: Meeting, kept: Sequence[KeepApart]
) -> dict[tuple[int | None, int], KeepApart]:
    """By the table's place, two who are to be kept apart and are at a table that has not started."""
    found = {}
    for table in meeting.tables:
        for apart in kept:
            if not table.started and apart.is_broken_by(table.seats):
                found[table.position] = apart
    return found
