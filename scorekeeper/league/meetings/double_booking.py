"""Finds anyone who is booked twice in one game. Every change to seats, sit-outs or names is checked here."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from scorekeeper.errors import Invalid, Problem
from scorekeeper.league.meetings.meeting import Meeting, Person, guest_id, guest_name
from scorekeeper.league.roster import Roster
from scorekeeper.text.dates import format_date
from scorekeeper.text.names import name_key

_SITTING_OUT = "sitting out"
_MAX_LISTED = 10


class DoubleBooking(NamedTuple):
    day: date
    game: str  # its number, or the name of a game that has none
    person: Person
    locations: tuple[str, ...]  # in words, such as “at table 3”


def new_double_bookings(
    before: Meeting, after: Meeting, roster: Roster, roster_before: Roster | None = None
) -> list[DoubleBooking]:
    """Returns the double bookings that a change adds or makes worse.

    One that was stored earlier must not block the changes that can fix it.
    """
    bookings = list(_double_bookings(after, roster))
    if not bookings:
        return []
    previous_counts = {}
    for booking in _double_bookings(before, roster_before or roster):
        previous_counts[booking.game, booking.person] = len(booking.locations)
    added = []
    for booking in bookings:
        if len(booking.locations) > previous_counts.get((booking.game, booking.person), 1):
            added.append(booking)
    return added


def refuse_double_bookings(
    bookings: Iterable[DoubleBooking], roster: Roster, field: str | None = None, advice: str = ""
) -> None:
    """Raises Invalid, describing the double bookings, if there are any."""
    problems = []
    for booking in bookings:
        message = describe_double_booking(booking, roster)
        if _SITTING_OUT in booking.locations:
            message += " If they played, first take the sit-out back, on that meeting's page."
        problems.append(Problem(field, f"{message} {advice}".strip()))
    if len(problems) > _MAX_LISTED:
        problems[_MAX_LISTED:] = [Problem(field, f"And {len(problems) - _MAX_LISTED:,} more like that.")]
    if problems:
        raise Invalid(*problems)


def describe_double_booking(booking: DoubleBooking, roster: Roster) -> str:
    return (
        f"{guest_name(roster, booking.person)} would be in two places in game {booking.game} "
        f"on {format_date(booking.day)}: {', and '.join(booking.locations)}."
    )


def _double_bookings(meeting: Meeting, roster: Roster) -> Iterator[DoubleBooking]:
    games = [(str(number), _locations_in_game(meeting, roster, number)) for number in meeting.games]
    for table in meeting.unnumbered_tables:
        seats = Counter(table.players)
        games.append((table.name, {player: ["at its table"] * times for player, times in seats.items()}))
    for game, locations_by_person in games:
        for person, locations in locations_by_person.items():
            if len(locations) > 1:
                yield DoubleBooking(meeting.day, game, person, tuple(locations))


def _locations_in_game(meeting: Meeting, roster: Roster, game_number: int) -> dict[Person, list[str]]:
    """Returns everywhere that each person is meant to be during the game."""
    locations: dict[Person, list[str]] = defaultdict(list)
    for table in meeting.games[game_number]:
        for player in table.players:
            locations[player].append(f"at table {table.table_number}")

    guests = meeting.stand_ins_in(game_number)
    standing_in = meeting.stand_in_ids(roster, game_number)
    for player in meeting.sitting_out(game_number):
        # Whoever stands in keeps their own sit-out, unless they are away themselves.
        if player not in standing_in or player in guests:
            locations[player].append(_SITTING_OUT)

    spellings: dict[str, str] = {}
    for guest in guests.values():
        person = guest_id(roster, guest) or spellings.setdefault(name_key(str(guest)), str(guest))
        locations[person].append("standing in for someone")
    return locations
