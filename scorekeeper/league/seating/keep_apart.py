"""Edits and checks the list of players whom the seating keeps apart."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorekeeper.errors import Invalid, Problem
from scorekeeper.league.entrants import players_in
from scorekeeper.league.meetings.meeting import Meeting, Seats
from scorekeeper.league.roster import Roster

MAX_APART = 100


class KeepApart(NamedTuple):
    """Two players who are never seated as partners. The lower id is first."""

    one: int
    other: int
    whole_table: bool  # nor opponents

    @property
    def players(self) -> tuple[int, int]:
        return self.one, self.other

    def is_broken_by(self, seats: Seats) -> bool:
        groups = [players_in(seats)] if self.whole_table else seats
        return any(self.one in group and self.other in group for group in groups)


def with_keep_apart(
    kept_apart: Sequence[KeepApart], roster: Roster, players: tuple[int, int], whole_table: bool
) -> list[KeepApart]:
    """Returns the list with these two kept apart, replacing any earlier entry for them. Raises Invalid."""
    first, second = roster.player(players[0], "one"), roster.player(players[1], "other")
    if first == second:
        raise Invalid(Problem("other", "Choose two different players."))
    if first.partner_id == second.id:
        raise Invalid(
            Problem("other", f"{first.name} and {second.name} are a fixed pair. Split them up first.")
        )
    others = without_keep_apart(kept_apart, players)
    if len(others) >= MAX_APART:
        raise Invalid(f"The seating can keep {MAX_APART} couples apart at most.")
    return [*others, KeepApart(min(players), max(players), whole_table)]


def without_keep_apart(kept_apart: Iterable[KeepApart], players: tuple[int, int]) -> list[KeepApart]:
    return [apart for apart in kept_apart if set(apart.players) != set(players)]


def keep_apart_after_merge(
    kept_apart: Iterable[KeepApart], duplicate_id: int, kept_id: int
) -> list[KeepApart]:
    """Moves the duplicate's entries to the player who is kept. Of two that then match, the stricter wins."""
    merged = {}
    for apart in sorted(kept_apart, key=lambda apart: apart.whole_table):
        lower, higher = sorted(kept_id if player == duplicate_id else player for player in apart.players)
        if lower != higher:
            merged[lower, higher] = KeepApart(lower, higher, apart.whole_table)
    return list(merged.values())


def tables_breaking_keep_apart(
    meeting: Meeting, kept_apart: Sequence[KeepApart]
) -> dict[tuple[int | None, int], KeepApart]:
    """Finds the unstarted tables that seat two who are to be kept apart, by the table's position."""
    broken = {}
    for table in meeting.tables:
        for apart in kept_apart:
            if not table.started and apart.is_broken_by(table.seats):
                broken[table.position] = apart
    return broken
