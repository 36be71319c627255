"""Evidence that two names on a roster are two people, and must not be merged."""

from sqlalchemy import Connection, select

from scorekeeper.rules.names import name_key
from scorekeeper.store.leagues.access import League, Player
from scorekeeper.store.leagues.meetings import read_meeting, require_meeting
from scorekeeper.store.leagues.models import MeetingRow
from scorekeeper.store.leagues.tables import Table, read_tables, spell_date


def game_with_both(connection: Connection, league: League, one: Player, other: Player) -> str | None:
    """In words, a game that they were both in."""
    tables = read_tables(connection, league)
    ones, others = ([table for table in tables if player.id in table.players] for player in (one, other))
    return _both_seated(ones, others) or _met_as_stand_in(connection, league, one, other)


def _both_seated(ones: list[Table], others: list[Table]) -> str | None:
    def sitting(table: Table) -> object:
        # Imported games without a number were played at any time of the day.
        return (table.meeting_id, table.game_number) if table.game_number else table.id

    taken = set(map(sitting, others))
    both = next((table for table in ones if sitting(table) in taken), None)
    return f"game {both.game_number or both.name} on {spell_date(both.day)}" if both else None


def _met_as_stand_in(connection: Connection, league: League, one: Player, other: Player) -> str | None:
    """A game in which one of them stood in while the other was there too."""
    both = {name_key(one.name), name_key(other.name)}
    meetings = select(MeetingRow.day, MeetingRow.standing_in).where(MeetingRow.league_id == league.id)
    for day, standing_in in connection.execute(meetings).all():
        if any(standing_in.values()):
            meeting = require_meeting(read_meeting(connection, league, day))
            for number in meeting.games:
                guests = set(map(name_key, meeting.stand_ins(number).values()))
                if both & guests and both <= guests.union(
                    map(name_key, league.names(meeting.present(number)))
                ):
                    return f"game {number} on {spell_date(day)}"
    return None
