"""Saves a changed meeting, by writing the rows that differ from the meeting as it was read."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from scorekeeper.league.meetings.double_booking import new_double_bookings, refuse_double_bookings
from scorekeeper.league.meetings.meeting import Meeting, Seats, Table
from scorekeeper.store.leagues.league import League, require_open_season, writing_league
from scorekeeper.store.leagues.meetings.read import MEETINGS_AND_GAMES, require_meeting
from scorekeeper.store.leagues.meetings.table_games import (
    add_game,
    can_reuse_game,
    drop_games,
    sync_games_with_meeting,
)
from scorekeeper.store.leagues.models import MeetingRow, SeatRow, SitOutRow, StandInRow, TableRow
from scorekeeper.store.models import Base, GameRow


@contextmanager
def writing_meeting(key: str, day: date) -> Iterator[tuple[Connection, League, Meeting]]:
    """Yields a connection, the league and one meeting, with the league and the meeting's games locked.

    Raises Forbidden, MeetingMoved or NotFound.
    """
    with writing_league(key) as (connection, league):
        lock_games(connection, league, day)
        yield connection, league, require_meeting(connection, league, day)


def lock_games(connection: Connection, league: League, day: date) -> None:
    """Locks the rows of a meeting's games, so that none starts between being read and being changed."""
    games = select(GameRow.id).select_from(MEETINGS_AND_GAMES).with_for_update(of=GameRow)
    connection.execute(games.where(MeetingRow.league_id == league.id, MeetingRow.day == day)).all()


def save_meeting(connection: Connection, league: League, before: Meeting, after: Meeting) -> None:
    """Writes the difference between `before` and `after`. Raises Invalid if it double-books anyone.

    A table without an id gets a game, and a table that is gone loses its game. A meeting with no tables is
    deleted.
    """
    if after == before:
        return
    refuse_double_bookings(new_double_bookings(before, after, league.roster), league.roster)
    tables = [_with_reused_game(connection, league, before, table) for table in after.tables]
    remaining_ids = {table.id for table in tables}
    removed_ids = [table.id for table in before.tables if table.id and table.id not in remaining_ids]
    drop_games(connection, removed_ids)
    if not tables:
        connection.execute(delete(MeetingRow).where(MeetingRow.id == before.id))
        return

    meeting_id = save_meeting_row(connection, league, after)
    old_tables = {table.id: table for table in before.tables}
    new_tables, reseated = [], {}
    for index, table in enumerate(tables):
        if table.id is None:
            tables[index] = replace(table, id=add_game(connection, league, after, table))
            new_tables.append((meeting_id, tables[index]))
            continue
        old = old_tables[table.id]
        if table.seats != old.seats:
            reseated[table.id] = table.seats
        if (table.stage, table.forfeited) != (old.stage, old.forfeited):
            values = {"stage": table.stage, "forfeited": table.forfeited or None}
            connection.execute(update(TableRow).where(TableRow.game_id == table.id).values(values))
    insert_tables(connection, new_tables)
    replace_seats(connection, reseated)
    if after.sit_outs != before.sit_outs:
        _replace_sit_outs(connection, meeting_id, after)
    if after.stand_ins != before.stand_ins:
        _replace_stand_ins(connection, meeting_id, after)
    sync_games_with_meeting(connection, league, replace(after, id=meeting_id, tables=tables), "seats")


def insert_tables(
    connection: Connection, tables: Sequence[tuple[int, Table]], import_id: int | None = None
) -> None:
    """Inserts tables with their seats, given as (meeting id, table). Each table's game is stored already."""
    table_rows, seat_rows = [], []
    for meeting_id, table in tables:
        table_rows.append(
            {
                "game_id": table.id,
                "meeting_id": meeting_id,
                "game_number": table.game_number,
                "table_number": table.table_number,
                "given_name": table.given_name,
                "stage": table.stage,
                "forfeited": table.forfeited or None,
                "import_id": import_id,
            }
        )
        seat_rows += _seat_rows(table.id, table.seats)
    _insert_rows(connection, TableRow, table_rows)
    _insert_rows(connection, SeatRow, seat_rows)


def save_meeting_row(connection: Connection, league: League, meeting: Meeting) -> int:
    """Inserts or updates the meeting's own row, and returns its id."""
    former_days = [day.isoformat() for day in meeting.former_days]
    values = {
        "day": meeting.day,
        "locked": meeting.locked,
        "former_days": former_days,
        "planned_games": meeting.planned_games,
        "has_final": meeting.has_final,
        "seating_method": meeting.seating_method,
    }
    if meeting.id is None:
        require_open_season(league)
        statement = insert(MeetingRow).returning(MeetingRow.id)
        return connection.execute(statement, values | {"league_id": league.id}).scalar_one()
    connection.execute(update(MeetingRow).where(MeetingRow.id == meeting.id).values(values))
    return meeting.id


def replace_seats(connection: Connection, tables: Mapping[int, Seats]) -> None:
    rows = []
    for table_id, seats in tables.items():
        connection.execute(delete(SeatRow).where(SeatRow.game_id == table_id))
        rows += _seat_rows(table_id, seats)
    _insert_rows(connection, SeatRow, rows)


def _with_reused_game(connection: Connection, league: League, before: Meeting, table: Table) -> Table:
    """Gives a table that is seated again its old game if it can, because its QR code may be printed."""
    if table.id is None:
        old = before.table(*table.position)
        if old and can_reuse_game(connection, league, old, table.seats):
            return replace(old, seats=table.seats, stage=table.stage)
    return table


def _seat_rows(table_id: int | None, seats: Seats) -> list[dict[str, Any]]:
    rows = []
    for side, players in enumerate(seats):
        for position, player in enumerate(players):
            rows.append({"game_id": table_id, "side": side, "position": position, "player_id": player})
    return rows


def _replace_sit_outs(connection: Connection, meeting_id: int, meeting: Meeting) -> None:
    """Rewrites the meeting's sit-outs. One that stays still belongs to any import that added it."""
    old = delete(SitOutRow).where(SitOutRow.meeting_id == meeting_id)
    deleted = connection.execute(
        old.returning(SitOutRow.game_number, SitOutRow.player_id, SitOutRow.import_id)
    )
    import_ids = {(number, player): import_id for number, player, import_id in deleted}
    rows = []
    for number, players in meeting.sit_outs.items():
        game = {"meeting_id": meeting_id, "game_number": number}
        for position, player in enumerate(players):
            import_id = import_ids.get((number, player))
            rows.append(game | {"player_id": player, "position": position, "import_id": import_id})
    _insert_rows(connection, SitOutRow, rows)


def _replace_stand_ins(connection: Connection, meeting_id: int, meeting: Meeting) -> None:
    connection.execute(delete(StandInRow).where(StandInRow.meeting_id == meeting_id))
    rows = []
    for number, guests in meeting.stand_ins.items():
        for absentee, guest in guests.items():
            row: dict[str, Any] = {"meeting_id": meeting_id, "game_number": number, "absentee_id": absentee}
            if isinstance(guest, str):
                row |= {"guest_id": None, "guest_name": guest}
            else:
                row |= {"guest_id": guest, "guest_name": None}
            rows.append(row)
    _insert_rows(connection, StandInRow, rows)


def _insert_rows(connection: Connection, model: type[Base], rows: Sequence[Mapping[str, Any]]) -> None:
    if rows:  # with none, SQLAlchemy would insert one row of defaults
        connection.execute(insert(model), rows)
