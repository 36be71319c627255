"""Seats the semi-finals and the final from the standings, and checks that the right players are in them."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.errors import Conflict, Invalid, Problem
from scorekeeper.league.entrants import Entrant
from scorekeeper.league.meetings.finals import (
    SEMI_FINAL_TABLES,
    is_final_won,
    obstacle_to_final,
)
from scorekeeper.league.meetings.meeting import Meeting, Seats, Stage
from scorekeeper.league.roster import Roster
from scorekeeper.league.seating.draw import Draw, Seating
from scorekeeper.league.standings.ranking import Standings


class PassedOver(NamedTuple):
    """Two entrants' names. The one without a seat stood higher."""

    left_out: str
    seated: str


def seat_final(draw: Draw) -> list[Seating]:
    """The first two pairs, or the first and fourth players against the second and third."""
    if is_final_won(draw.earlier_tables):
        message = "The final has been played. To play it again, leave it out of the standings first."
        raise Conflict(Problem("by", message))
    if obstacle := obstacle_to_final(draw.earlier_tables):
        raise Conflict(Problem("by", obstacle))
    return [_seat_leaders(draw, "final", tables=1)]


def seat_semi_finals(draw: Draw) -> list[Seating]:
    """The first pair against the fourth, and the second against the third. Players make four such sides."""
    if any(table.stage and table.in_standings for table in draw.earlier_tables):
        raise Conflict(Problem("by", "Semi-finals are played once, before the final."))
    return [_seat_leaders(draw, "semi_finals", tables=SEMI_FINAL_TABLES)]


def tied_for_last_seat(meeting: Meeting, roster: Roster, standings: Standings) -> list[str]:
    """The names of those who share a rank, when only some of them have a seat in the last game."""
    seated = set(roster.names(meeting.seated(meeting.last_game)))
    left_out = set(roster.names(meeting.sitting_out(meeting.last_game)))
    ranks = {row.rank for row in standings.rows if seated.issuperset(row.players)}
    ranks &= {row.rank for row in standings.rows if left_out.issuperset(row.players)}
    return [row.name for row in standings.rows if row.rank in ranks]


def passed_over(meeting: Meeting, roster: Roster, before: Standings) -> PassedOver | None:
    """Whether the last game's semi-finals or final miss a leader who is present, as after a correction.

    `before` is the standings from the games before it.
    """
    last = meeting.last_game
    seated = {name for table in meeting.games[last] if table.stage for name in roster.names(table.players)}
    others = set(roster.names(meeting.present(last))) - seated
    inside = [(row.rank, row.name) for row in before.rows if row.rank and seated.issuperset(row.players)]
    outside = [(row.rank, row.name) for row in before.rows if row.rank and others.issuperset(row.players)]
    if inside and outside and outside[0][0] < inside[-1][0]:
        return PassedOver(outside[0][1], inside[-1][1])
    return None


def _seat_leaders(draw: Draw, stage: Stage, tables: int) -> Seating:
    needed = 2 * tables * draw.entrants_per_side
    what = "pairs" if draw.entrants_per_side == 1 else "players"
    if len(draw.entrants) < needed:
        raise Invalid(Problem("by", f"Semi-finals take {needed} {what}. Seat the final instead."))
    leaders = [entrant for entrant in draw.best_first if entrant in draw.figures][:needed]
    if len(leaders) < needed:
        raise Conflict(
            Problem("by", f"That takes {needed} {what} with a result on this date. Play a game first.")
        )
    sides = leaders if draw.entrants_per_side == 1 else [one + other for one, other in _fold(leaders)]
    seated: list[Seats] = list(_fold(sides))
    others = [player for entrant in draw.entrants if entrant not in leaders for player in entrant]
    return Seating(tuple(seated), tuple(others), stage)


def _fold(best_first: Sequence[Entrant]) -> list[tuple[Entrant, Entrant]]:
    """The first with the last, the second with the last but one, and so on."""
    return [(best_first[index], best_first[-1 - index]) for index in range(len(best_first) // 2)]
