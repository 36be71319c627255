"""Semi-finals and the final: who plays in them, and how far each player got."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.league.entrants import Entrant
from scorekeeper.league.meeting import Meeting, Seats, Stage, Table
from scorekeeper.league.roster import Roster
from scorekeeper.league.seating import Draw, Seating
from scorekeeper.league.standings import Standings
from scorekeeper.refusals import Conflict, Invalid, Problem
from scorekeeper.rules.game import MAX_SIDES

_SEMI_FINALS = 2  # tables
_LOST_SEMI_FINAL, _IN_SEMI_FINAL, _IN_FINAL = 1, 2, 3


class PassedOver(NamedTuple):
    """Two entrants' names. The one without a seat stood higher."""

    left_out: str
    seated: str


def final(draw: Draw) -> list[Seating]:
    """The first two pairs, or the first and fourth players against the second and third."""
    if is_final_won(draw.earlier_tables):
        message = "The final has been played. To play it again, leave it out of the standings first."
        raise Conflict(Problem("by", message))
    if obstacle := obstacle_to_final(draw.earlier_tables):
        raise Conflict(Problem("by", obstacle))
    return [_seat_leaders(draw, "final", tables=1)]


def semi_finals(draw: Draw) -> list[Seating]:
    """The first pair against the fourth, and the second against the third. Players make four such sides."""
    if any(table.stage and table.in_standings for table in draw.earlier_tables):
        raise Conflict(Problem("by", "Semi-finals are played once, before the final."))
    return [_seat_leaders(draw, "semi_finals", tables=_SEMI_FINALS)]


def obstacle_to_final(tables: Sequence[Table]) -> str | None:
    """Why the semi-finals among these tables cannot fill a final, and what to do about it."""
    semis = _latest(tables, "semi_finals")
    for table in semis:
        if table.in_standings and table.winners:
            continue
        if table.forfeited:
            advice = "Take the forfeit back, or lock the meeting to end without a final."
        elif table.has_result:
            advice = "Count it in the standings before the final."
        else:
            advice = "Enter its totals, or record a forfeit, before the final."
        return f"The semi-final at table {table.table_number} has no winner. {advice}"
    if lacks_a_semi_final(semis):
        return "One semi-final has no table. Set up an extra table in that game before the final."
    return None


def lacks_a_semi_final(game: Sequence[Table]) -> bool:
    """Whether one of this game's semi-finals was taken away."""
    return 0 < len(_latest(game, "semi_finals")) < _SEMI_FINALS


def semi_final_game(meeting: Meeting) -> int | None:
    return next((table.game_number for table in _latest(meeting.tables, "semi_finals")), None)


def how_far(meeting: Meeting, roster: Roster, seeding: Standings | None) -> dict[str, int]:
    """By name, once a semi-final or final has a result. A higher number is a better place.

    `seeding` is the standings from before any semi-finals.
    """
    reached: dict[int, int] = {}
    semis = _latest(meeting.tables, "semi_finals")
    if seeding and any(table.in_standings for table in semis):
        ranks = {roster.ids[name]: row.rank for row in seeding.rows if row.rank for name in row.players}
        for table in semis:
            for side, players in enumerate(table.seats):
                reached |= dict.fromkeys(players, _after_semi_final(table, side, ranks))
    for table in meeting.tables:
        if table.stage == "final" and table.in_standings:
            reached |= dict.fromkeys(table.players, _IN_FINAL)
    if (last := decided_final(meeting.tables)) and last.winners:
        scores = last.scores
        for players, score in zip(last.seats, scores, strict=True):
            sides_ahead = len([other for other in scores if other > score])
            reached |= dict.fromkeys(players, _IN_FINAL + MAX_SIDES - sides_ahead)
    return {roster.players[player].name: level for player, level in reached.items()}


def decided_final(tables: Sequence[Table]) -> Table | None:
    """The latest final, once it is in the standings. It has no winners if both sides forfeited."""
    return next((table for table in _latest(tables, "final") if table.in_standings), None)


def is_final_won(tables: Sequence[Table]) -> bool:
    """By one side. Any other final can be played again."""
    played = decided_final(tables)
    return played is not None and len(played.winners) == 1


def lacks_champion(meeting: Meeting) -> bool:
    """Whether semi-finals or a final were seated, and no final has been won or tied."""
    played = decided_final(meeting.tables)
    return any(table.stage for table in meeting.tables) and not (played and played.winners)


def level_at_the_cut(meeting: Meeting, roster: Roster, standings: Standings) -> list[str]:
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


def _latest(tables: Sequence[Table], stage: Stage) -> list[Table]:
    """The tables of the last game at that stage, which replaces any earlier one."""
    staged = [table for table in tables if table.stage == stage]
    return [table for table in staged if table.game_number == staged[-1].game_number]


def _after_semi_final(table: Table, side: int, ranks: Mapping[int, int]) -> int:
    """The better half of the sides go on."""
    if not table.in_standings:
        return _IN_SEMI_FINAL
    goes_on = side in table.best_first(ranks)[: len(table.seats) // 2] and side not in table.forfeited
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
