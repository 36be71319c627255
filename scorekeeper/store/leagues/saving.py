"""Writes what differs between a meeting or a roster as it was read, and as the league's rules changed it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from scorekeeper.league.double_booking import new_double_bookings, refuse_double_bookings
from scorekeeper.league.meeting import Meeting, Seats, Table
from scorekeeper.league.roster import Player, Roster
from scorekeeper.store.leagues.access import League, changing
from scorekeeper.store.leagues.meetings import MEETINGS_AND_GAMES, require_meeting
from scorekeeper.store.leagues.models import MeetingRow, PlayerRow, SeatRow, SitOutRow, StandInRow, TableRow
from scorekeeper.store.leagues.table_games import add_game, align_games, can_keep_game, drop_games
from scorekeeper.store.models import Base, GameRow


@contextmanager
def changing_meeting(key: str, day: date) -> Iterator[tuple[Connection, League, Meeting]]:
    """As `changing`, with one meeting. Raises Forbidden, Moved or Missing."""
    with changing(key) as (connection, league):
        hold_games(connection, league, day)
        yield connection, league, require_meeting(connection, league, day)


def hold_games(connection: Connection, league: League, day: date) -> None:
    """So that none of a meeting's games starts between being looked at and being changed."""
    games = select(GameRow.id).select_from(MEETINGS_AND_GAMES).with_for_update(of=GameRow)
    connection.execute(games.where(MeetingRow.league_id == league.id, MeetingRow.day == day)).all()


def save_meeting(connection: Connection, league: League, before: Meeting, after: Meeting) -> None:
    """A table without an id gets a game. One that is gone loses its game, and a meeting with none goes.

    Raises Invalid if the change puts someone in two places.
    """
    if after == before:
        return
    refuse_double_bookings(new_double_bookings(before, after, league.roster), league.roster)
    tables = [_with_reused_game(connection, league, before, table) for table in after.tables]
    kept = {table.id for table in tables}
    drop_games(connection, [table.id for table in before.tables if table.id and table.id not in kept])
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
    align_games(connection, league, replace(after, id=meeting_id, tables=tables), "seats")


def insert_tables(
    connection: Connection, tables: Sequence[tuple[int, Table]], import_id: int | None = None
) -> None:
    """Each comes after its meeting's id, and has the id of a game that is stored already."""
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
                "import_id": import_id,
            }
        )
        seat_rows += _seat_rows(table.id, table.seats)
    _insert(connection, TableRow, table_rows)
    _insert(connection, SeatRow, seat_rows)


def save_roster(
    connection: Connection, league: League, roster: Roster, import_id: int | None = None
) -> tuple[League, dict[int, int]]:
    """Returns the league as it now is, and the stored id for each new player's provisional one."""
    before = league.roster.players
    stored_ids = _insert_players(connection, league, roster, import_id)
    players, changed = [], []
    for player in roster.players.values():
        partner_id = player.partner_id and stored_ids.get(player.partner_id, player.partner_id)
        stored = replace(player, id=stored_ids.get(player.id, player.id), partner_id=partner_id)
        players.append(stored)
        if stored != before.get(stored.id):
            changed.append(_player_columns(stored) | {"player": stored.id})
    this_player = PlayerRow.id == bindparam("player")
    if changed:
        connection.execute(update(PlayerRow).where(this_player), changed)
    if gone := [{"player": player_id} for player_id in before if player_id not in roster.players]:
        connection.execute(delete(PlayerRow).where(this_player), gone)
    return replace(league, roster=Roster(players)), stored_ids


def _insert_players(
    connection: Connection, league: League, roster: Roster, import_id: int | None
) -> dict[int, int]:
    rows = []
    for player in roster.players.values():
        if player.id not in league.roster.players:
            unpaired = replace(player, partner_id=None)  # the partner may have no id yet either
            rows.append(_player_columns(unpaired) | {"league_id": league.id, "import_id": import_id})
    if not rows:
        return {}
    inserted = connection.execute(insert(PlayerRow).returning(PlayerRow.id, PlayerRow.name), rows)
    return {roster.ids[row.name]: row.id for row in inserted}


def _player_columns(player: Player) -> dict[str, Any]:
    return {
        "name": player.name,
        "former_names": player.former_names,
        "retired": player.retired,
        "stationary": player.stationary,
        "partner_id": player.partner_id,
    }


def _with_reused_game(connection: Connection, league: League, before: Meeting, table: Table) -> Table:
    """A table that is seated again keeps its game if it can, because its QR code may be printed."""
    if table.id is None:
        old = before.table(*table.place)
        if old and can_keep_game(connection, league, old, table.seats):
            return replace(old, seats=table.seats, stage=table.stage)
    return table


def save_meeting_row(connection: Connection, league: League, meeting: Meeting) -> int:
    former_days = [day.isoformat() for day in meeting.former_days]
    values = {"day": meeting.day, "locked": meeting.locked, "former_days": former_days}
    if meeting.id is None:
        new = insert(MeetingRow).returning(MeetingRow.id)
        return connection.execute(new, values | {"league_id": league.id}).scalar_one()
    connection.execute(update(MeetingRow).where(MeetingRow.id == meeting.id).values(values))
    return meeting.id


def replace_seats(connection: Connection, tables: Mapping[int, Seats]) -> None:
    rows = []
    for table_id, seats in tables.items():
        connection.execute(delete(SeatRow).where(SeatRow.game_id == table_id))
        rows += _seat_rows(table_id, seats)
    _insert(connection, SeatRow, rows)


def _seat_rows(table_id: int | None, seats: Seats) -> list[dict[str, Any]]:
    rows = []
    for side, players in enumerate(seats):
        for position, player in enumerate(players):
            rows.append({"game_id": table_id, "side": side, "position": position, "player_id": player})
    return rows


def _replace_sit_outs(connection: Connection, meeting_id: int, meeting: Meeting) -> None:
    connection.execute(delete(SitOutRow).where(SitOutRow.meeting_id == meeting_id))
    rows = []
    for number, players in meeting.sit_outs.items():
        game = {"meeting_id": meeting_id, "game_number": number}
        for position, player in enumerate(players):
            rows.append(game | {"player_id": player, "position": position})
    _insert(connection, SitOutRow, rows)


def _replace_stand_ins(connection: Connection, meeting_id: int, meeting: Meeting) -> None:
    connection.execute(delete(StandInRow).where(StandInRow.meeting_id == meeting_id))
    rows = []
    for number, guests in meeting.stand_ins.items():
        for absentee, guest in guests.items():
            row: dict[str, Any] = {"meeting_id": meeting_id, "game_number": number, "absentee_id": absentee}
            row["guest_id"], row["guest_name"] = (None, guest) if isinstance(guest, str) else (guest, None)
            rows.append(row)
    _insert(connection, StandInRow, rows)


def _insert(connection: Connection, model: type[Base], rows: Sequence[Mapping[str, Any]]) -> None:
    if rows:  # with none, SQLAlchemy would insert one row of defaults
        connection.execute(insert(model), rows)
