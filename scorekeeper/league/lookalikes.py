"""New games of a results file that may be in the league already, under another date or label."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from scorekeeper.league.meeting import Meeting, Table
from scorekeeper.league.results import GameResult
from scorekeeper.league.roster import Roster

SideTotals = frozenset[tuple[frozenset[str], int]]  # each side's players and total, in any order


class Lookalike(NamedTuple):
    game: GameResult
    day: date  # of the game that it looks like
    name: str
    same_scores: bool = True


def side_totals(game: GameResult) -> SideTotals:
    return frozenset((frozenset(side.players), side.total) for side in game.sides)


def stored_side_totals(roster: Roster, table: Table) -> SideTotals:
    sides = zip(table.seats, table.totals, strict=True)
    return frozenset((frozenset(roster.names(side)), total) for side, total in sides)


def find_lookalikes(
    roster: Roster,
    meetings: Sequence[Meeting],
    new: Sequence[GameResult],
    corrections: Mapping[tuple[date, str], str],
) -> list[Lookalike]:
    """Those with the players and scores of a stored game or an earlier new one, and any `corrections`."""
    seen: dict[SideTotals, tuple[date, str]] = {}
    for meeting in meetings:
        for table in meeting.tables:
            if table.finished:
                seen[stored_side_totals(roster, table)] = meeting.day, table.name
    lookalikes = []
    for game in new:
        sides = side_totals(game)
        if sides in seen:
            lookalikes.append(Lookalike(game, *seen[sides]))
        elif (game.date, game.name) in corrections:
            lookalikes.append(
                Lookalike(game, game.date, corrections[game.date, game.name], same_scores=False)
            )
        else:
            seen[sides] = game.date, game.name
    return lookalikes
