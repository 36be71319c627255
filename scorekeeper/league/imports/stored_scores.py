"""Lists a league's results player by player, to compare them with scores that have no opponent."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.roster import Roster


class StoredScore(NamedTuple):
    """One player's total in one game."""

    player: str
    total: int
    day: date
    name: str  # of the game
    alone: bool  # whether it has no opponent
    days: Sequence[date]  # that a file may give it: its meeting's, now and before any move


def stored_scores(roster: Roster, meetings: Sequence[Meeting]) -> Iterator[StoredScore]:
    for meeting in meetings:
        days = meeting.day, *meeting.former_days
        for table in meeting.tables:
            if not table.has_result:
                continue
            for side, total in zip(table.seats, table.totals, strict=True):
                for player in roster.names(side):
                    yield StoredScore(player, total, meeting.day, table.name, table.unopposed, days)
