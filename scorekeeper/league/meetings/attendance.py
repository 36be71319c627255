"""Who came on which date."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from scorekeeper.league.meetings.meeting import Guest, Meeting, guest_id
from scorekeeper.league.roster import Roster
from scorekeeper.text.names import name_key, name_sort_key


class Attendance(NamedTuple):
    name: str
    days: set[date]
    is_guest: bool = False  # stood in without joining the roster


def attendance(roster: Roster, meetings: Iterable[Meeting]) -> list[Attendance]:
    """In the order of their names: everyone active, and anyone else who ever came."""
    players = {player.id: Attendance(player.name, set()) for player in roster.players.values()}
    guests: dict[str, Attendance] = {}
    for meeting in meetings:
        for person in _in_the_room(meeting):
            if player_id := guest_id(roster, person):
                players[player_id].days.add(meeting.day)
            else:
                guest = Attendance(str(person), set(), is_guest=True)
                guests.setdefault(name_key(guest.name), guest).days.add(meeting.day)
    rows = list(guests.values())
    for player_id, row in players.items():
        if row.days or not roster.players[player_id].retired:
            rows.append(row)
    return sorted(rows, key=lambda row: name_sort_key(row.name))


def _in_the_room(meeting: Meeting) -> list[Guest]:
    """Sitting out is being there. A stand-in was there, and the player who got the score was not."""
    people = []
    for number, tables in meeting.groups.items():
        stand_ins = meeting.guests(number)
        seated = [player for table in tables for player in table.players]
        for player in seated + meeting.sitting_out(number):
            people.append(stand_ins.get(player, player))
    return people
