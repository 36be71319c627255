"""Works out what is left of a league when an import is undone."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.meetings.sit_outs import take_back_sit_out
from scorekeeper.league.roster import Roster


@dataclass(frozen=True)
class UndoPlan:
    roster: Roster
    meetings: Sequence[Meeting]  # one for each that there was, though it may have no table left
    games: int  # how many are removed
    leaving: Sequence[str]  # names


def plan_undo(
    roster: Roster,
    meetings: Sequence[Meeting],
    table_ids: Collection[int],
    sit_outs: Mapping[int, Mapping[int, Sequence[int]]],
    player_ids: Collection[int],
) -> UndoPlan:
    """Returns the league without the import's tables and sit-outs, and its players who are then unused.

    `sit_outs` has players' ids, by the meeting's id and then by game number.
    """
    remaining_meetings = []
    in_use: set[object] = set()
    for meeting in meetings:
        for number, players in sit_outs.get(meeting.id or 0, {}).items():
            meeting = take_back_sit_out(meeting, number, players)
        if imported := [table for table in meeting.tables if table.id in table_ids]:
            meeting = meeting.without_tables(imported)
        remaining_meetings.append(meeting)
        for table in meeting.tables:
            in_use.update(table.players)
        for players in meeting.sit_outs.values():
            in_use.update(players)
        for guests in meeting.stand_ins.values():
            in_use.update(guests.values())
    # A former name means a rename or a merge, which may have folded an older player into this one.
    in_use.update(player.id for player in roster.players.values() if player.former_names)
    leaving = [player for player in roster.players if player in player_ids and player not in in_use]
    leaving_ids = set(leaving)
    remaining_players = []
    for player in roster.players.values():
        if player.id not in leaving_ids:
            remaining_players.append(
                replace(player, partner_id=None) if player.partner_id in leaving_ids else player
            )
    return UndoPlan(Roster(remaining_players), remaining_meetings, len(table_ids), roster.names(leaving))
