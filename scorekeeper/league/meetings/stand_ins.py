"""Lets a guest play for an absent player."""

from scorekeeper.errors import Invalid, Problem
from scorekeeper.league.meetings.double_booking import new_double_bookings, refuse_double_bookings
from scorekeeper.league.meetings.meeting import Meeting, Person, guest_id
from scorekeeper.league.roster import Roster


def stand_in(
    meeting: Meeting, roster: Roster, first_game: int, absentee: int, name: str, guest_scores: bool
) -> tuple[Meeting, list[int]]:
    """Seats a guest in the absentee's games that have not started, until the guest has a seat of their own.

    A guest who gets the score must be on the roster. The absentee's own name ends the stand-in.
    Returns the meeting and the numbers of the games. Raises Invalid.
    """
    absentee_name = roster.player(absentee, "absentee").name
    guest = guest_id(roster, name) or name
    games: list[int] = []
    for number in meeting.games:
        if number < first_game or absentee not in meeting.yet_to_start(number):
            continue
        changed = _with_stand_in(meeting, number, absentee, guest)
        bookings = new_double_bookings(meeting, changed, roster)
        if bookings and games:
            break
        refuse_double_bookings(bookings, roster, "guest")
        if guest_scores and isinstance(guest, int):
            changed = _give_seat(changed, number, absentee, guest)
        meeting = changed
        games.append(number)
    if not games:
        raise Invalid(
            Problem("absentee", f"{absentee_name} has no game left to start from game {first_game} on.")
        )
    return meeting, games


def with_guests_by_id(meeting: Meeting, roster: Roster) -> Meeting:
    """Replaces a guest's name with their id if they have since joined the roster, so they follow a rename."""
    for number, guests in meeting.stand_ins.items():
        by_id = {absentee: guest_id(roster, guest) or guest for absentee, guest in guests.items()}
        meeting = meeting.with_stand_ins(number, by_id)
    return meeting


def _with_stand_in(meeting: Meeting, game_number: int, absentee: int, guest: Person) -> Meeting:
    """Has the guest play the absentee's cards, while the absentee keeps the seat and the score.

    So a guest who sits out keeps that sit-out and its credit.
    """
    guests = meeting.stand_ins_in(game_number)
    guests.pop(absentee, None)
    if guest != absentee:
        guests[absentee] = guest
    return meeting.with_stand_ins(game_number, guests)


def _give_seat(meeting: Meeting, game_number: int, absentee: int, guest: int) -> Meeting:
    """Gives the guest the absentee's seat or sit-out, and so the score."""
    replacements = {absentee: guest}
    tables = [table.with_players(replacements) for table in meeting.games[game_number]]
    sitting_out = [replacements.get(player, player) for player in meeting.sitting_out(game_number)]
    seated = meeting.with_tables(tables).with_sitting_out(game_number, sitting_out)
    return seated.with_stand_ins(game_number, meeting.stand_ins_in(game_number))
