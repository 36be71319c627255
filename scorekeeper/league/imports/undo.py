"""What is left of a league when an import is taken back."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.roster import Roster


@dataclass(frozen=True)
class UndoPlan:
    roster: Roster
    meetings: Sequence[Meeting]  # one for each that there was, though it may have no table left
    games: int  # that go
    leaving: Sequence[str]  # names


def plan_undo(
    roster: Roster, meetings: Sequence[Meeting], table_ids: Collection[int], player_ids: Collection[int]
) -> UndoPlan:
    """Without the import's tables, and without its players unless the league has made use of them since."""
    left = []
    needed: set[object] = set()
    for meeting in meetings:
        if imported := [table for table in meeting.tables if table.id in table_ids]:
            meeting = meeting.without_tables(imported)
        left.append(meeting)
        for table in meeting.tables:
            needed.update(table.players)
        for players in meeting.sit_outs.values():
            needed.update(players)
        for guests in meeting.stand_ins.values():
            needed.update(guests.values())
    # A former name means a rename or a merge, which may have folded an older player into this one.
    needed.update(player.id for player in roster.players.values() if player.former_names)
    leaving = [player for player in roster.players if player in player_ids and player not in needed]
    gone = set(leaving)
    remaining = []
    for player in roster.players.values():
        if player.id not in gone:
            remaining.append(replace(player, partner_id=None) if player.partner_id in gone else player)
    return UndoPlan(Roster(remaining), left, len(table_ids), roster.names(leaving))
