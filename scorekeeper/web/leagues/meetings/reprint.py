"""Carries what a change of seats leaves to print, and to throw away, to the meeting's page in its address."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.league.seating.seat_changes import SeatChanges, TableChange

REPRINT_ARGUMENTS = ("only_tables", "only_players", "old_tables")

_MAX_TABLES = 100  # more would make too long an address, so the whole packet is printed


@dataclass(frozen=True)
class Reprint:
    tables: list[Table]
    players: list[int]
    old_tables: list[tuple[int, int]]  # the game and table numbers of the slips to throw away

    @property
    def packet_arguments(self) -> dict[str, str]:
        tables = ",".join(f"{table.game_number}-{table.table_number}" for table in self.tables)
        return {"only_tables": tables, "only_players": ",".join(map(str, self.players))}


def reprint_arguments(changes: SeatChanges) -> dict[str, str]:
    """Returns the arguments that `read_reprint` reads. Newcomers are left out, as they have no ids yet."""
    if len(changes.tables) > _MAX_TABLES:
        return {}
    return {
        "only_tables": _list_tables(change for change in changes.tables if change.new),
        "only_players": ",".join(str(player) for player in changes.players if player > 0),
        "old_tables": _list_tables(change for change in changes.tables if change.old),
    }


def read_reprint(meeting: Meeting, arguments: Mapping[str, str]) -> Reprint | None:
    """Returns what the address lists, less any table or player that the meeting no longer has."""
    positions = set(_read_tables(arguments.get("only_tables", "")))
    tables = [table for table in meeting.tables if table.position in positions]
    listed = set(arguments.get("only_players", "").split(","))
    players: set[int] = set()
    for number in meeting.games:
        players.update(player for player in meeting.present(number) if str(player) in listed)
    old_tables = _read_tables(arguments.get("old_tables", ""))
    return Reprint(tables, sorted(players), old_tables) if tables or players or old_tables else None


def _list_tables(changes: Iterable[TableChange]) -> str:
    return ",".join(f"{change.game_number}-{change.table_number}" for change in changes)


def _read_tables(text: str) -> list[tuple[int, int]]:
    found = re.findall("([0-9]{1,3})-([0-9]{1,5})", text)
    return [(int(game), int(table)) for game, table in found[:_MAX_TABLES]]
