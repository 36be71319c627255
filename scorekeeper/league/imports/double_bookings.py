"""Finds the new games and sit-outs of a results file that would put someone in two places at once."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from scorekeeper.league.imports.additions import meetings_with
from scorekeeper.league.meetings.double_booking import describe_double_booking, new_double_bookings
from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.league.results import GameResult, Results, SatOut
from scorekeeper.league.roster import Roster

_GAME_NUMBER = re.compile(r"(?:game|g)?\W*([0-9]{1,3})(?![0-9])", re.IGNORECASE)
_TAKE_BACK = "If they played, first take the sit-out back, on that meeting's page."


class DoubleBookings:
    """The double bookings that an import would add. Each is told to every row that has a part in it."""

    def __init__(self, roster: Roster, meetings: Sequence[Meeting], new: Results) -> None:
        """The roster must have the import's new names."""
        self._roster = roster
        self._stored = {meeting.day: meeting for meeting in meetings}
        self._messages: dict[tuple[date, str, int | str], str] = {}  # by date, game and person
        # A game with no number is played at any time of the day, so it clashes with nothing.
        numbered = new._replace(games=[game for game in new.games if game.position])
        for day, after in meetings_with(roster, meetings, numbered).items():
            self._messages |= self._describe(self._stored.get(day, Meeting(day)), after)

    def of_game(self, game: GameResult) -> Iterator[str]:
        """Yields a message for each of the game's players who is somewhere else too."""
        if not game.position:
            yield from self._as_extra_table(game)
            return
        for player in self._roster.ids_of(game.players):
            if message := self._messages.get((game.date, str(game.position.game_number), player)):
                yield message

    def of_sit_out(self, sit_out: SatOut) -> str | None:
        return self._messages.get((sit_out.date, str(sit_out.game_number), self._roster.ids[sit_out.player]))

    def _as_extra_table(self, game: GameResult) -> Iterator[str]:
        """Tries the game as an extra table in the numbered game that its name suggests, if there is one.

        A file may call a table “1” or “Game 1”. Its players with no seat in game 1 are then at an extra table
        in it. Those who have one are left out, since a club may also number its games straight through.
        """
        meeting, label = self._stored.get(game.date), _GAME_NUMBER.match(game.name)
        if not meeting or not label or int(label[1]) not in meeting.games:
            return
        number = int(label[1])
        seated = meeting.seated(number)
        unseated = tuple(player for player in self._roster.ids_of(game.players) if player not in seated)
        extra = Table(number, meeting.games[number][-1].table_number + 1, (unseated,))
        for message in self._describe(meeting, meeting.with_tables([extra])).values():
            yield f"{message} If it was another game, leave it out and add its table on that meeting's page."

    def _describe(self, before: Meeting, after: Meeting) -> Mapping[tuple[date, str, int | str], str]:
        messages = {}
        for booking in new_double_bookings(before, after, self._roster):
            message = describe_double_booking(booking, self._roster)
            if booking.game.isdecimal() and booking.person in before.sitting_out(int(booking.game)):
                message += f" {_TAKE_BACK}"
            messages[booking.day, booking.game, booking.person] = message
        return messages
