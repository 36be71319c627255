"""Finds, locks and moves a league's meetings. A league meets once on any date."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from scorekeeper.rules.problems import Conflict, Invalid, Missing, Problem
from scorekeeper.store.database import reading
from scorekeeper.store.leagues.access import League, changing, viewing
from scorekeeper.store.leagues.models import LeagueRow, MeetingRow, TableRow
from scorekeeper.store.leagues.tables import (
    JOINED,
    Placing,
    Seats,
    Table,
    read_tables,
    seat_name,
    spell_date,
    table_name,
    write_tables,
)
from scorekeeper.store.models import GameRow

FIRST_YEAR, LAST_YEAR = 1950, 2099  # those that a results file can hold


@dataclass(frozen=True)
class Meeting:
    id: int
    day: date
    locked: bool
    sitting_out: Mapping[int, Sequence[int]]  # players' ids, by game number
    tables: Sequence[Table]
    standing_in: Mapping[int, Mapping[int, str]] = field(default_factory=dict)  # as in MeetingRow
    former_days: Sequence[str] = ()

    @cached_property
    def games(self) -> dict[int, list[Table]]:
        """The tables by game number, in order."""
        games: dict[int, list[Table]] = {}
        for table in self.tables:
            games.setdefault(table.game_number, []).append(table)
        return games

    @property
    def last_game(self) -> int:
        return max(self.games, default=0)

    @property
    def first_open_game(self) -> int:
        """From this game on, no table has started."""
        return max((table.game_number for table in self.tables if table.started), default=0) + 1

    @property
    def current_game(self) -> int:
        """The latest that a table has started, or the next once every table has finished that."""
        unfinished = (table.game_number for table in self.tables if not table.finished)
        return next((number for number in unfinished if number >= self.first_open_game - 1), self.last_game)

    @property
    def finished(self) -> int:
        return sum(table.finished for table in self.tables)

    def out_of(self, game_number: int) -> Sequence[int]:
        return self.sitting_out.get(game_number, ())

    def present(self, game_number: int) -> list[int]:
        seated = [player for table in self.games.get(game_number, ()) for player in table.players]
        return [*seated, *self.out_of(game_number)]

    def yet_to_start(self, game_number: int) -> list[int]:
        """Those at its tables that have not started and, while there is one, those sitting out."""
        tables = [table for table in self.games.get(game_number, ()) if not table.started]
        seated = [player for table in tables for player in table.players]
        return [*seated, *self.out_of(game_number)] if tables else []

    def table(self, game_number: int, table_number: int) -> Table | None:
        tables = self.games.get(game_number, ())
        return next((table for table in tables if table.table_number == table_number), None)

    def require_table(self, game_number: int, table_number: int) -> Table:
        if not (table := self.table(game_number, table_number)):
            raise Missing(Problem(None, "This meeting has no such table."))
        return table

    def placing(
        self, game_number: int, table_number: int, seats: Seats, stand_ins: Mapping[int, str]
    ) -> Placing:
        """A new table, with those of the `stand_ins` that concern it."""
        here = {player: stand_ins[player] for side in seats for player in side if player in stand_ins}
        name = table_name(game_number, table_number)
        return Placing(self.id, self.day, self.locked, game_number, table_number, name, seats, here)

    def stand_ins(self, game_number: int) -> dict[int, str]:
        """Who stands in for whom, seated or sitting out. A game not yet seated goes on as the last one."""
        number = min(game_number, self.last_game)
        guests = self.standing_in.get(number, {})
        return {player: guests[player] for player in self.present(number) if player in guests}

    def names_out(self, league: League, game_number: int) -> list[str]:
        guests = self.stand_ins(game_number)
        return [seat_name(league, player, guests) for player in self.out_of(game_number)]


class Moved(Missing):
    def __init__(self, day: date) -> None:
        super().__init__(Problem(None, f"That meeting is now on {spell_date(day)}."))
        self.day = day


class MeetingListing(NamedTuple):
    day: date
    locked: bool
    tables: int
    finished: int


def find_meeting(link: str, day: date) -> tuple[League, Meeting]:
    """Raises Moved or Missing."""
    with viewing(link) as (connection, league):
        meeting = read_meeting(connection, league, day)
        if not meeting and (new_day := moved_days(connection, league).get(day)):
            raise Moved(new_day)
        return league, require_meeting(meeting)


def moved_days(connection: Connection, league: League) -> dict[date, date]:
    """Each date that a meeting once had, with the date that it has now."""
    query = select(MeetingRow.day, MeetingRow.former_days).where(MeetingRow.league_id == league.id)
    return {date.fromisoformat(old): day for day, former in connection.execute(query) for old in former}


def meeting_of_game(game_id: int, known: Collection[str]) -> tuple[str, date]:
    """Its league's public link, or the organiser's if already `known`, and its day. Raises Missing."""
    query = (
        select(LeagueRow.key, LeagueRow.watch_key, MeetingRow.day)
        .join_from(TableRow, MeetingRow)
        .join(LeagueRow)
        .where(TableRow.game_id == game_id)
    )
    with reading() as connection:
        if not (row := connection.execute(query).first()):
            raise Missing(Problem(None, "This game is not part of a league."))
    return row.key if row.key in known else row.watch_key, row.day


def find_meetings(link: str) -> tuple[League, list[MeetingListing]]:
    with viewing(link) as (connection, league):
        return league, list_meetings(connection, league)


def list_meetings(connection: Connection, league: League, limit: int | None = None) -> list[MeetingListing]:
    """The latest first."""
    mine = MeetingRow.league_id == league.id
    latest = select(MeetingRow.id).where(mine).order_by(MeetingRow.day.desc()).limit(limit)
    query = (
        select(MeetingRow.day, MeetingRow.locked, func.count(), func.count() - func.count(GameRow.round))
        .select_from(JOINED)
        .where(MeetingRow.id.in_(latest))
        .group_by(MeetingRow.id)
        .order_by(MeetingRow.day.desc())
    )
    return list(map(MeetingListing._make, connection.execute(query)))


def latest_attendance(link: str) -> tuple[set[int], int]:
    """Who came to the last meeting that was seated here, and for how many games."""
    with viewing(link) as (connection, league):
        seated = select(func.max(MeetingRow.day)).select_from(JOINED).where(TableRow.game_number > 0)
        day = connection.scalar(seated.where(MeetingRow.league_id == league.id))
        meeting = read_meeting(connection, league, day) if day else None
    if not meeting:
        return set(), 0
    return set(meeting.present(meeting.last_game)), meeting.last_game


def read_meeting(connection: Connection, league: League, day: date) -> Meeting | None:
    query = select(MeetingRow).where(MeetingRow.league_id == league.id, MeetingRow.day == day)
    if not (row := connection.execute(query).first()):
        return None
    sitting_out = {int(number): players for number, players in row.sitting_out.items()}
    standing_in = {
        int(number): {int(absentee): guest for absentee, guest in guests.items()}
        for number, guests in row.standing_in.items()
    }
    tables = read_tables(connection, league, MeetingRow.id == row.id)
    return Meeting(row.id, day, row.locked, sitting_out, tables, standing_in, row.former_days)


def claim_meeting(connection: Connection, league: League, day: date) -> Meeting | None:
    """Holds its games too, so that none starts between being looked at and being changed."""
    games = (
        select(GameRow.id).select_from(JOINED).where(MeetingRow.league_id == league.id, MeetingRow.day == day)
    )
    connection.execute(games.with_for_update(of=GameRow)).all()
    return read_meeting(connection, league, day)


def require_meeting(meeting: Meeting | None) -> Meeting:
    if not meeting:
        raise Missing(Problem(None, "This league has no meeting on that date."))
    return meeting


def require_unlocked(meeting: Meeting) -> None:
    if meeting.locked:
        raise Conflict(Problem(None, "This meeting is locked. Unlock it before you seat more tables."))


def add_meeting(connection: Connection, league: League, day: date) -> Meeting:
    values = {"league_id": league.id, "day": check_day(day), "locked": False, "sitting_out": {}}
    meeting_id = connection.execute(insert(MeetingRow).returning(MeetingRow.id), values).scalar_one()
    return Meeting(meeting_id, day, False, {}, [])


def update_meeting(connection: Connection, meeting_id: int, **values: Any) -> None:
    connection.execute(update(MeetingRow).where(MeetingRow.id == meeting_id).values(values))


def drop_meeting(connection: Connection, meeting: Meeting) -> None:
    connection.execute(delete(MeetingRow).where(MeetingRow.id == meeting.id))


def set_locked(link: str, day: date, locked: bool) -> None:
    with changing(link) as (connection, league):
        meeting = require_meeting(read_meeting(connection, league, day))
        update_meeting(connection, meeting.id, locked=locked)
        write_tables(connection, league, [replace(table, locked=locked) for table in meeting.tables])


def move_meeting(link: str, day: date, new_day: date) -> None:
    with changing(link) as (connection, league):
        meeting = require_meeting(read_meeting(connection, league, day))
        if new_day != day and read_meeting(connection, league, new_day):
            raise Conflict(Problem("date", f"There is a meeting on {spell_date(new_day)} already."))
        former = sorted({*meeting.former_days, day.isoformat()} - {new_day.isoformat()})
        update_meeting(connection, meeting.id, day=check_day(new_day), former_days=former)
        write_tables(connection, league, [replace(table, day=new_day) for table in meeting.tables])


def check_day(day: date) -> date:
    if not FIRST_YEAR <= day.year <= LAST_YEAR:
        raise Invalid(Problem("date", f"Enter a date in the years {FIRST_YEAR} to {LAST_YEAR}."))
    return day
