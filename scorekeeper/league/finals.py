"""Semi-finals and the final: who plays in them, and how far each player got."""

from collections.abc import Sequence

from scorekeeper.league.entrants import Entrant
from scorekeeper.league.meeting import Meeting, Seats, Stage, Table
from scorekeeper.league.roster import Roster
from scorekeeper.league.seating import Draw, Seating
from scorekeeper.league.standings import Standings
from scorekeeper.refusals import Conflict, Invalid, Problem
from scorekeeper.rules.game import MAX_SIDES

_LOST_SEMI_FINAL, _IN_FINAL = 1, 2


def final(draw: Draw) -> list[Seating]:
    """The first two pairs, or the first and fourth players against the second and third."""
    if any(table.stage == "final" and len(table.winners) == 1 for table in draw.earlier_tables):
        raise Conflict(Problem("by", "The final has been played."))
    return [_seat_leaders(draw, "final", tables=1)]


def semi_finals(draw: Draw) -> list[Seating]:
    """The first pair against the fourth, and the second against the third. Players make four such sides."""
    if any(table.stage for table in draw.earlier_tables):
        raise Conflict(Problem("by", "Semi-finals are played once, before the final."))
    return [_seat_leaders(draw, "semi_finals", tables=2)]


def how_far(meeting: Meeting, roster: Roster) -> dict[str, int]:
    """By name, for those with a result in a semi-final or final. A higher number is a better place."""
    reached: dict[str, int] = {}
    for table in meeting.tables:
        if table.stage and (table.counts or table.forfeited):
            for side, players in enumerate(table.seats):
                reached |= dict.fromkeys(roster.names(players), _how_far_side_got(table, side))
    return reached


def decided_final(meeting: Meeting) -> Table | None:
    """The latest final, once it has a result."""
    finals = [table for table in meeting.tables if table.stage == "final"]
    return finals[-1] if finals and (finals[-1].counts or finals[-1].forfeited) else None


def level_at_the_cut(meeting: Meeting, roster: Roster, standings: Standings) -> list[str]:
    """The names of those who share a rank, when only some of them have a seat in the last game."""
    seated = set(roster.names(meeting.seated(meeting.last_game)))
    left_out = set(roster.names(meeting.sitting_out(meeting.last_game)))
    ranks = {row.rank for row in standings.rows if seated.issuperset(row.players)}
    ranks &= {row.rank for row in standings.rows if left_out.issuperset(row.players)}
    return [row.name for row in standings.rows if row.rank in ranks]


def _how_far_side_got(table: Table, side: int) -> int:
    totals = list(table.totals)
    if table.forfeited:
        totals = [int(index in table.winners) for index in range(len(table.seats))]
    if table.stage == "final":
        sides_ahead = len([total for total in totals if total > totals[side]])
        return _IN_FINAL + MAX_SIDES - sides_ahead
    # The sort is stable, so a tie goes to the side that was seated first, for having stood higher.
    best_first = sorted(range(len(totals)), key=lambda index: -totals[index])
    goes_on = side in best_first[: len(totals) // 2] and side not in table.forfeited
    return _IN_FINAL if goes_on else _LOST_SEMI_FINAL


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
