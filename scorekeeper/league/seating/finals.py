"""Seats the semi-finals and the final from the standings, and checks that the right players are in them."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.errors import Conflict, Invalid, Problem
from scorekeeper.league.entrants import Entrant, players_in
from scorekeeper.league.meetings.finals import (
    SEMI_FINAL_TABLES,
    is_final_won,
    obstacle_to_final,
)
from scorekeeper.league.meetings.meeting import Meeting, Seats
from scorekeeper.league.results import Stage
from scorekeeper.league.roster import Roster
from scorekeeper.league.seating.seating_input import Seating, SeatingInput
from scorekeeper.league.standings.ranking import Standings


class PassedOver(NamedTuple):
    """The names of an entrant who has no seat, and of a lower-ranked one who has."""

    left_out: str
    seated: str


def seat_final(inputs: SeatingInput) -> list[Seating]:
    """Seats the first two pairs, or the first and fourth players against the second and third."""
    if is_final_won(inputs.earlier_tables):
        message = "The final has been played. To play it again, leave it out of the standings first."
        raise Conflict(Problem("by", message))
    if obstacle := obstacle_to_final(inputs.earlier_tables):
        raise Conflict(Problem("by", obstacle))
    return [_seat_leaders(inputs, "final", tables=1)]


def seat_semi_finals(inputs: SeatingInput) -> list[Seating]:
    """Seats the first pair against the fourth, and the second against the third.

    With rotating partners, the first eight players make those four sides.
    """
    if any(table.stage and table.in_standings for table in inputs.earlier_tables):
        raise Conflict(Problem("by", "Semi-finals are played once, before the final."))
    return [_seat_leaders(inputs, "semi_finals", tables=SEMI_FINAL_TABLES)]


def tied_for_last_seat(meeting: Meeting, roster: Roster, standings: Standings) -> list[str]:
    """Returns the names of those who share a rank, when only some of them have a seat in the last game."""
    seated = set(roster.names(meeting.seated(meeting.last_game_number)))
    left_out = set(roster.names(meeting.sitting_out(meeting.last_game_number)))
    seated_ranks = {row.rank for row in standings.rows if seated.issuperset(row.players)}
    left_out_ranks = {row.rank for row in standings.rows if left_out.issuperset(row.players)}
    split_ranks = seated_ranks & left_out_ranks
    return [row.name for row in standings.rows if row.rank in split_ranks]


def passed_over(meeting: Meeting, roster: Roster, before: Standings) -> PassedOver | None:
    """Finds a leader who is present but not in the last game's semi-finals or final, as after a correction.

    `before` is the standings from the games before it.
    """
    seated: set[str] = set()
    for table in meeting.games[meeting.last_game_number]:
        if table.stage:
            seated.update(roster.names(table.players))
    left_out = set(roster.names(meeting.present(meeting.last_game_number))) - seated
    seated_ranks = _ranks_among(before, seated)
    left_out_ranks = _ranks_among(before, left_out)
    if not seated_ranks or not left_out_ranks:
        return None
    left_out_rank, left_out_name = left_out_ranks[0]
    seated_rank, seated_name = seated_ranks[-1]
    return PassedOver(left_out_name, seated_name) if left_out_rank < seated_rank else None


def _ranks_among(standings: Standings, players: set[str]) -> list[tuple[int, str]]:
    """Returns the rank and name of each ranked entrant that is made of these players, best first."""
    return [(row.rank, row.name) for row in standings.rows if row.rank and players.issuperset(row.players)]


def _seat_leaders(inputs: SeatingInput, stage: Stage, tables: int) -> Seating:
    needed = 2 * tables * inputs.entrants_per_side
    noun = "pairs" if inputs.entrants_per_side == 1 else "players"
    if len(inputs.entrants) < needed:
        raise Invalid(Problem("by", f"Semi-finals take {needed} {noun}. Seat the final instead."))
    leaders = [entrant for entrant in inputs.ranked_entrants if entrant in inputs.figures][:needed]
    if len(leaders) < needed:
        raise Conflict(
            Problem("by", f"That takes {needed} {noun} with a result on this date. Play a game first.")
        )
    sides = leaders
    if inputs.entrants_per_side == 2:
        sides = [player + partner for player, partner in _match_high_with_low(leaders)]
    seated: list[Seats] = list(_match_high_with_low(sides))
    sitting_out = players_in(entrant for entrant in inputs.entrants if entrant not in leaders)
    return Seating(tuple(seated), sitting_out, stage)


def _match_high_with_low(ranked: Sequence[Entrant]) -> list[tuple[Entrant, Entrant]]:
    """Matches the first with the last, the second with the last but one, and so on."""
    return [(ranked[index], ranked[-1 - index]) for index in range(len(ranked) // 2)]
