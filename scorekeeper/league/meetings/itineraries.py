"""Lists where each person goes in a meeting, and the tables at which people meet again."""

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from scorekeeper.league.entrants import Partners
from scorekeeper.league.meetings.meeting import Meeting, guest_id
from scorekeeper.league.results import Stage
from scorekeeper.league.roster import Roster
from scorekeeper.text.names import name_sort_key


class Turn(NamedTuple):
    """One person's table and partners in one game. No table means sitting out."""

    table: int | None = None
    partners: Sequence[str] = ()
    side: int = 0  # its index at the table
    stage: Stage | None = None


class Itinerary(NamedTuple):
    name: str
    turns: dict[int, Turn]  # by game number


class Repeat(NamedTuple):
    """Marks a table whose sides met, or whose rotating partners were together, earlier that day."""

    earlier_game: int
    is_rematch: bool


def itineraries(meeting: Meeting, roster: Roster, games: Iterable[int]) -> list[Itinerary]:
    """Returns each person's turns in these games, in name order. A stand-in has an itinerary of their own."""
    turns: dict[str, dict[int, Turn]] = {}
    for number in games:
        for table in meeting.games[number]:
            for side, names in enumerate(meeting.names_at(roster, table)):
                for name in names:
                    partners = [other for other in names if other != name]
                    turns.setdefault(name, {})[number] = Turn(table.table_number, partners, side, table.stage)
        if meeting.stage(number):  # the others have finished, rather than sitting out
            continue
        for name in meeting.shown_names(roster, number, meeting.idle(roster, number)):
            turns.setdefault(name, {})[number] = Turn()
    return [Itinerary(name, turns[name]) for name in sorted(turns, key=name_sort_key)]


def itineraries_of(
    meeting: Meeting, roster: Roster, games: Sequence[int], players: Collection[int]
) -> list[Itinerary]:
    """Returns the itineraries of these players, and of any stand-in who is one of them or plays for one.

    A player who is in none of the games has an empty one.
    """
    turns: dict[str, dict[int, Turn]] = {name: {} for name in roster.names(players)}
    names = set(turns)
    for number in games:
        for absentee, guest in meeting.stand_ins_in(number).items():
            if absentee in players or guest_id(roster, guest) in players:
                names.update(meeting.shown_names(roster, number, [absentee]))
    for itinerary in itineraries(meeting, roster, games):
        if itinerary.name in names:
            turns[itinerary.name] = itinerary.turns
    return [Itinerary(name, turns[name]) for name in sorted(turns, key=name_sort_key)]


def repeats(meeting: Meeting, partners: Partners) -> dict[tuple[int | None, int], Repeat]:
    """Returns the tables that repeat an earlier partnership or match, by the table's position.

    Players who play alone are left out, since they are bound to meet again.
    """
    by_position = {}
    last_partnered: dict[frozenset[int], int] = {}
    last_opposed: dict[frozenset[frozenset[int]], int] = {}
    for number, tables in meeting.games.items():
        for table in tables:
            if table.stage:  # the standings choose who meets there
                continue
            sides = [frozenset(side) for side in table.seats if len(side) > 1]
            for side in sides:
                if side in last_partnered and len(partners.in_side(list(side))) > 1:
                    by_position[table.position] = Repeat(last_partnered[side], is_rematch=False)
                last_partnered[side] = number
            for match in map(frozenset, combinations(sides, 2)):
                if match in last_opposed:
                    by_position[table.position] = Repeat(last_opposed[match], is_rematch=True)
                last_opposed[match] = number
    return by_position
