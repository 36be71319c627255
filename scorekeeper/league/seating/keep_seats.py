"""Fits latecomers and leavers into games that are seated, and moves as few of the others as it can."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count

from scorekeeper.errors import Conflict, Invalid, Problem
from scorekeeper.league.entrants import Entrant, Partners, players_in
from scorekeeper.league.meetings.meeting import Meeting, Person, Table, guest_id
from scorekeeper.league.meetings.started_tables import refuse_started
from scorekeeper.league.roster import Roster
from scorekeeper.league.seating.open_seats import DraftTable, SeatChooser, Side
from scorekeeper.league.seating.seating_input import SeatingInput
from scorekeeper.league.seating.table_of_three import SpareChoice


@dataclass(frozen=True)
class TableShapes:
    """The tables that a league may have."""

    partners: Partners
    plays_alone: bool
    spare: SpareChoice = "sit_out"

    @property
    def usual_size(self) -> int:
        """How many entrants make a table of four players."""
        return 4 // self.partners.size

    def sides_of(self, entrants: Side) -> list[Side]:
        size = 1 if self.plays_alone or len(entrants) == 3 else self.usual_size // 2
        return [entrants[start : start + size] for start in range(0, len(entrants), size)]


def keep_seats(
    meeting: Meeting, roster: Roster, games: Iterable[int], inputs: SeatingInput, shapes: TableShapes
) -> Meeting:
    """Returns the meeting with just the entrants of `inputs` in these games. Raises Conflict or Invalid.

    A table that has started is never changed, and only one that has lost a player loses any other.
    """
    meeting.require_unlocked()
    chooser = SeatChooser(meeting, inputs)
    for number in games:
        if number in meeting.games:
            chooser.count_game(meeting, number, step=-1)
            meeting = _GameChange(meeting, roster, number, inputs.entrants, shapes, chooser).apply()
            chooser.count_game(meeting, number, step=1)
    return meeting


class _GameChange:
    """Changes one game: first which tables and seats it has, and then who takes the open ones."""

    def __init__(
        self,
        meeting: Meeting,
        roster: Roster,
        number: int,
        entrants: Sequence[Entrant],
        shapes: TableShapes,
        chooser: SeatChooser,
    ) -> None:
        self.meeting, self.roster, self.number = meeting, roster, number
        self.entrants, self.shapes, self.chooser = entrants, shapes, chooser
        self.tables = meeting.games[number]
        self.started = [table for table in self.tables if table.started]
        present, was_present = set(players_in(entrants)), set(meeting.present(number))
        self.latecomers, self.leavers = present - was_present, was_present - present
        self.guests = self._remaining_stand_ins()
        self.drafts: list[DraftTable] = []

    def apply(self) -> Meeting:
        self._refuse_what_cannot_change()
        if self.meeting.stage(self.number) or all(table.finished for table in self.tables):
            return self._with_tables(self.tables)
        self._open_leavers_seats()
        while self._surplus() < 0:
            self._remove_seats()
        self._add_seats()
        self.chooser.fill(self.drafts, self._spare(), self._old_tables(), self.latecomers)
        return self._with_tables(self.started + [self._to_table(draft) for draft in self.drafts])

    def _refuse_what_cannot_change(self) -> None:
        if (self.latecomers or self.leavers) and all(table.finished for table in self.tables):
            raise Conflict(Problem("first_game", f"Game {self.number} is over, so choose a later one."))
        for table in self.tables:
            gone = [player for player in table.players if player in self.leavers]
            if not gone:
                continue
            names = " and ".join(self.roster.names(gone))
            refuse_started([table], f"If {names} played there, choose a later game.")
            if table.stage:
                message = (
                    f"Without {names}, the standings must choose who plays. Seat game {self.number} again."
                )
                raise Conflict(Problem("present", message))

    def _remaining_stand_ins(self) -> dict[int, Person]:
        """A guest stops standing in on leaving, or on signing in to play for themselves."""
        playing = players_in(table.players for table in self.started)
        guests = {}
        for absentee, guest in self.meeting.stand_ins_in(self.number).items():
            came_or_left = guest_id(self.roster, guest) in self.latecomers | self.leavers
            if absentee in playing or not (came_or_left or absentee in self.leavers):
                guests[absentee] = guest
        return guests

    def _open_leavers_seats(self) -> None:
        """Drafts the tables that have not started. A pair made for the day ends when a true partner comes."""
        rejoined = [entrant for entrant in self.entrants if not self.latecomers.isdisjoint(entrant)]
        unseated = self.leavers.union(*rejoined)
        for table in self.tables:
            if table.started:
                continue
            sides: list[Side] = []
            for side in table.seats:
                entrants = self.shapes.partners.in_side(side)
                sides.append([entrant if unseated.isdisjoint(entrant) else None for entrant in entrants])
            self.drafts.append(DraftTable(table.table_number, sides))

    def _spare(self) -> list[Entrant]:
        """Returns the entrants who are free to take a seat."""
        busy = {guest_id(self.roster, guest) for guest in self.guests.values()}
        for table in self.started:
            busy.update(table.players)
        for draft in self.drafts:
            busy.update(*draft.entrants)
        return sorted(entrant for entrant in self.entrants if busy.isdisjoint(entrant))

    def _surplus(self) -> int:
        """Returns the spare entrants less the open seats."""
        return len(self._spare()) - sum(draft.open_seats for draft in self.drafts)

    def _remove_seats(self) -> None:
        """Takes the mildest step toward fewer open seats: a team less, a table of three, or a table less."""
        short = [draft for draft in self.drafts if draft.open_seats]
        short.sort(
            key=lambda draft: (len(draft.entrants), self.chooser.cost_of_closing(draft), -draft.number)
        )
        for draft in short:
            emptiest = max(draft.sides, key=lambda side: side.count(None))
            if draft.size - len(emptiest) >= self.shapes.usual_size and len(draft.sides) > 2:
                draft.sides.remove(emptiest)
                return
        needed_for_threes = sum(min(draft.open_seats, max(3 - len(draft.entrants), 0)) for draft in short)
        if self.shapes.spare == "three" and needed_for_threes <= len(self._spare()):
            for draft in short:
                if draft.size == 4:
                    draft.sides = self.shapes.sides_of([*draft.entrants, None, None, None][:3])
                    return
        self.drafts.remove(short[0])

    def _add_seats(self) -> None:
        """Makes room for as many as it can of those who would sit out."""
        shapes = self.shapes
        for _ in range(self._surplus() // shapes.usual_size):
            self._open_table(shapes.usual_size)
        if shapes.spare == "three" and self._surplus() == 3:
            self._open_table(3)
        for draft in self.drafts:
            is_three_alone = not shapes.partners.fixed and draft.size == len(draft.sides) == 3
            if is_three_alone and self._surplus():
                three = [side[0] for side in draft.sides]
                ways = [shapes.sides_of([*three[turn:], *three[:turn], None]) for turn in range(3)]
                draft.sides = min(ways, key=self.chooser.cost_of_meeting)
        fours = [draft for draft in self.drafts if draft.size == shapes.usual_size]
        team: Side = [None] * (shapes.usual_size // 2)
        if shapes.spare == "six" and fours and self._surplus() >= len(team):
            # Best at a table whose slip is to be printed anyway.
            host = max(fours, key=lambda draft: (self._is_changed(draft), draft.number))
            host.sides += shapes.sides_of(team)

    def _open_table(self, size: int) -> None:
        taken = {table.table_number for table in self.started} | {draft.number for draft in self.drafts}
        number = next(number for number in count(1) if number not in taken)
        self.drafts.append(DraftTable(number, self.shapes.sides_of([None] * size)))

    def _is_changed(self, draft: DraftTable) -> bool:
        old = self.meeting.table(self.number, draft.number)
        return not old or old.seats != draft.seats

    def _old_tables(self) -> dict[int, int]:
        """Returns each player's table number before the change. A leaver's stand-in has the leaver's."""
        numbers: dict[int, int] = {}
        for table in self.tables:
            numbers |= dict.fromkeys(table.players, table.table_number)
        for absentee, guest in self.meeting.stand_ins_in(self.number).items():
            player = guest_id(self.roster, guest)
            if player and absentee in self.leavers and absentee in numbers:
                numbers[player] = numbers[absentee]
        return numbers

    def _to_table(self, draft: DraftTable) -> Table:
        """A table keeps its game, and so its QR code, for as long as it has the same number of teams."""
        old = self.meeting.table(self.number, draft.number)
        if old and len(old.seats) == len(draft.sides):
            return replace(old, seats=draft.seats)
        return Table(self.number, draft.number, draft.seats)

    def _with_tables(self, tables: Collection[Table]) -> Meeting:
        if not tables:
            raise Invalid(Problem("present", f"Too few are free to make a table in game {self.number}."))
        others = [table for table in self.meeting.tables if table.game_number != self.number]
        changed = replace(self.meeting, tables=others).with_tables(tables)
        changed = changed.with_sitting_out(self.number, players_in(self.entrants))
        sitting_out = self.meeting.sitting_out(self.number)
        if set(changed.sitting_out(self.number)) == set(sitting_out):
            changed = changed.with_sitting_out(self.number, sitting_out)  # in the order that was printed
        return changed.with_stand_ins(self.number, self.guests)
