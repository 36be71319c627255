"""A side gives its game up, and the other wins without a score."""

from collections.abc import Collection
from dataclasses import replace

from scorekeeper.league.meeting import Meeting, Seats
from scorekeeper.refusals import Conflict, Invalid


def forfeit(
    meeting: Meeting, game_number: int | None, table_number: int, sides: Collection[int], seen: Seats
) -> Meeting:
    """No sides takes a forfeit back. `seen` is who was at the table on the organiser's screen.

    Raises Invalid, Conflict or Missing.
    """
    table = meeting.require_table(game_number, table_number, seen)
    forfeited = tuple(sorted(set(sides)))
    if forfeited and not table.forfeited and table.has_result:
        raise Conflict("This game has a result, so it cannot be forfeited.")
    if forfeited and (len(table.seats) != 2 or not set(forfeited) <= {0, 1}):
        raise Invalid("A forfeit is for one or both sides of a table that has two.")
    return meeting.with_tables([replace(table, forfeited=forfeited)])
