"""Works out one date's standings, and its high and low scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.league.entrants import Entrant, Partners
from scorekeeper.league.meetings.finals import decided_final, semi_final_game
from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.league.meetings.sit_outs import entrants_sitting_out
from scorekeeper.league.results import GameResult, SideResult
from scorekeeper.league.roster import Roster
from scorekeeper.league.standings.credits import SitOut, credits_in
from scorekeeper.league.standings.finals import stages_reached
from scorekeeper.league.standings.ranking import Standing, Standings, compute_standings


class Extreme(NamedTuple):
    """The day's highest or lowest score."""

    total: int
    sides: Sequence[Sequence[str]]  # several when it was equalled


@dataclass(frozen=True)
class MeetingSummary:
    standings: Standings
    high: Extreme | None  # None until a game has been played
    low: Extreme | None
    final: Table | None  # once it has a result
    reached: Mapping[str, int]  # as `stages_reached` gives it

    @property
    def has_champion(self) -> bool:
        """Whether the final has a winner. One that both sides forfeited has none."""
        return bool(self.final and self.final.winners)

    @property
    def top_three(self) -> list[Standing]:
        """The entrants ranked first to third, including all who share one of those ranks."""
        return [standing for standing in self.standings.rows if standing.rank and standing.rank <= 3]


def summarise_meeting(
    meeting: Meeting, roster: Roster, partners: Partners, rank_by: Sequence[str], sit_out: SitOut
) -> MeetingSummary:
    """Ranks all who came. The season's minimum of games does not apply to one day."""
    seeding = None
    if semi_finals := semi_final_game(meeting):
        seeding = summarise_meeting(meeting.before(semi_finals), roster, partners, rank_by, sit_out).standings
    reached = stages_reached(meeting, roster, seeding)
    games = [_game_result(meeting, table, roster) for table in meeting.tables if table.totals_in_standings]
    standings = compute_standings(
        games,
        _entrants_present(meeting, roster, partners),
        rank_by,
        partners=partners,
        credits=credits_in([meeting], roster, partners, sit_out),
        reached=reached,
    )
    high, low = _high_and_low(games)
    return MeetingSummary(standings, high, low, decided_final(meeting.tables), reached)


def _high_and_low(games: Sequence[GameResult]) -> tuple[Extreme | None, Extreme | None]:
    by_total: dict[int, list[Sequence[str]]] = {}
    for game in games:
        for side in game.sides:
            holders = by_total.setdefault(side.total, [])
            if set(side.players) not in map(set, holders):
                holders.append(side.players)
    if not by_total:
        return None, None
    highest, lowest = max(by_total), min(by_total)
    return Extreme(highest, by_total[highest]), Extreme(lowest, by_total[lowest])


def _game_result(meeting: Meeting, table: Table, roster: Roster) -> GameResult:
    sides = []
    for players, total in zip(table.seats, table.totals, strict=True):
        sides.append(SideResult(tuple(roster.side_names(players)), total))
    return GameResult(meeting.day, table.name, tuple(sides))


def _entrants_present(meeting: Meeting, roster: Roster, partners: Partners) -> list[list[str]]:
    """Returns each entrant's names. A pair has the roster's order or, failing that, its first game's."""
    entrants = []
    for side in reversed(meeting.sides):
        entrants += partners.in_side(side)
    for number in meeting.sit_outs:
        entrants += entrants_sitting_out(meeting, roster, partners, number)
    on_roster = {frozenset(pair): pair for pair in roster.all_pairs}
    unique: dict[frozenset[int], Entrant] = {}
    for entrant in entrants:
        players = frozenset(entrant)
        unique.setdefault(players, on_roster.get(players, entrant))
    return [roster.names(entrant) for entrant in unique.values()]
