"""A meeting's tables, and the games that are kept in step with them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    and_,
    bindparam,
    case,
    delete,
    exists,
    insert,
    select,
    update,
)
from sqlalchemy.orm import aliased

from scorekeeper.rules.game import Game
from scorekeeper.rules.names import MAX_NAME
from scorekeeper.store.games import insert_game, now, unpack_sides
from scorekeeper.store.leagues.access import League
from scorekeeper.store.leagues.models import MeetingRow, TableRow
from scorekeeper.store.models import ChangeRow, GameRow, RevisionRow

Seats = tuple[tuple[int, ...], ...]  # players' ids, by side


@dataclass(frozen=True)
class Placing:
    """Who plays where."""

    meeting_id: int
    day: date
    locked: bool
    game_number: int  # 0 for an imported game that names no table
    table_number: int
    name: str
    seats: Seats
    stand_ins: Mapping[int, str] = field(default_factory=dict)  # a guest's name, by the absentee's id

    @property
    def players(self) -> list[int]:
        return [player for side in self.seats for player in side]

    @property
    def label(self) -> str:
        return f"Game {self.name}"

    def names(self, league: League) -> list[tuple[str, ...]]:
        """By side, as they are shown at the table."""
        return [tuple(seat_name(league, player, self.stand_ins) for player in side) for side in self.seats]


@dataclass(frozen=True, kw_only=True)
class Table(Placing):
    """A placing, with how its game stands."""

    id: int  # the game's
    key: str | None  # these two are never loaded for the public link
    organiser_key: str | None
    watch_key: str
    version: int
    round: int | None
    totals: list[int]
    started: bool
    has_rounds: bool  # complete ones, as against totals alone
    ended_early: bool
    counts: bool  # in the standings, as it stands now

    @property
    def finished(self) -> bool:
        return self.round is None


_later = aliased(RevisionRow)
_HAS_ENTRY = exists().where(
    RevisionRow.game_id == GameRow.id,
    RevisionRow.entry.is_not(None),
    ~exists().where(
        _later.game_id == RevisionRow.game_id,
        _later.round == RevisionRow.round,
        _later.side == RevisionRow.side,
        _later.revision > RevisionRow.revision,
    ),
)
JOINED = MeetingRow.__table__.join(TableRow.__table__).join(GameRow.__table__)
IN_ORDER = (MeetingRow.day, TableRow.game_number, TableRow.table_number)
_TABLES = (
    select(
        TableRow,
        MeetingRow.day,
        MeetingRow.locked,
        MeetingRow.standing_in,
        *(GameRow.key, GameRow.organiser_key, GameRow.watch_key, GameRow.version),
        *(GameRow.round, GameRow.totals, GameRow.round_scores, GameRow.ended_early),
        case((GameRow.round.is_(None), True), else_=_HAS_ENTRY).label("started"),
    )
    .select_from(JOINED)
    .order_by(*IN_ORDER)
)
_NOW = bindparam("now", type_=GameRow.version.type)
_UPDATE_GAME = (
    update(GameRow)
    .where(GameRow.id == bindparam("game"))
    # A new version is what makes the phones at the table fetch the game again.
    .values(version=case((GameRow.version < _NOW, _NOW), else_=GameRow.version + 1))
)
_UPDATE_TABLE = update(TableRow).where(TableRow.game_id == bindparam("game"))


def table_name(game_number: int, table_number: int) -> str:
    return f"{game_number}, table {table_number}"


def seat_name(league: League, player_id: int, stand_ins: Mapping[int, str]) -> str:
    name = league.players[player_id].name
    return f"{stand_ins[player_id]} (for {name})" if player_id in stand_ins else name


def spell_date(day: date) -> str:
    return f"{day:%B} {day.day}, {day.year}"


def is_counted(league: League, chosen: bool | None, ended_early: bool, has_rounds: bool) -> bool:
    """Whether a finished game is in the standings. One ended before any round is no shared win."""
    if chosen is not None:
        return chosen
    return not ended_early or (league.count_ended_early and has_rounds)


def read_tables(connection: Connection, league: League, *conditions: ColumnElement[bool]) -> list[Table]:
    """In the order of play."""
    rows = connection.execute(_TABLES.where(and_(MeetingRow.league_id == league.id, *conditions)))
    return [
        Table(
            row.meeting_id,
            row.day,
            row.locked,
            row.game_number,
            row.table_number,
            row.name,
            tuple(map(tuple, row.seats)),
            _guests_at(row.seats, row.standing_in.get(str(row.game_number), {})),
            id=row.game_id,
            key=row.key if league.key else None,
            organiser_key=row.organiser_key if league.key else None,
            watch_key=row.watch_key,
            version=row.version,
            round=row.round,
            totals=row.totals,
            started=row.started,
            has_rounds=any(row.round_scores),
            ended_early=row.ended_early,
            counts=row.round is None
            and is_counted(league, row.counts, row.ended_early, any(row.round_scores)),
        )
        for row in rows
    ]


def _guests_at(seats: Seats, guests: Mapping[str, str]) -> dict[int, str]:
    return {player: guests[str(player)] for side in seats for player in side if str(player) in guests}


def with_players(table: Table, instead: Mapping[int, int], stand_ins: Mapping[int, str]) -> Table:
    """The table with some players exchanged for others, and with those `stand_ins` that then concern it."""
    seats = tuple(tuple(instead.get(player, player) for player in side) for side in table.seats)
    here = {player: guest for side in seats for player in side if (guest := stand_ins.get(player))}
    return replace(table, seats=seats, stand_ins=here)


def add_table(connection: Connection, league: League, placing: Placing) -> None:
    game = Game(league.rules, unpack_sides(sides_column(placing.names(league))))
    stored = insert_game(connection, game, game_title(league, placing.day, placing.name), in_league=True)
    connection.execute(insert(TableRow), _columns(placing) | {"game_id": stored.id})


def write_tables(connection: Connection, league: League, tables: Sequence[Table]) -> None:
    """Stores changed tables, and brings their games' names, titles and locks into line."""
    if not tables:
        return
    connection.execute(_UPDATE_TABLE, [_columns(table) | {"game": table.id} for table in tables])
    stamp = now()
    games = [
        {
            "game": table.id,
            "now": stamp,
            "sides": sides_column(table.names(league)),
            "title": game_title(league, table.day, table.name),
            "locked": table.locked,
        }
        for table in tables
    ]
    connection.execute(_UPDATE_GAME, games)


def replace_table(connection: Connection, league: League, old: Table | None, new: Placing) -> None:
    """For a game not yet started. It keeps its link if it can, because its QR code may be printed."""
    if old and len(old.seats) == len(new.seats) and _can_be_reused(connection, league, old, new):
        write_tables(connection, league, [replace(old, seats=new.seats, stand_ins=new.stand_ins)])
        return
    if old:
        drop_tables(connection, [old])
    add_table(connection, league, new)


def drop_tables(connection: Connection, tables: Collection[Table]) -> None:
    if tables:
        games = [{"game": table.id} for table in tables]
        connection.execute(delete(GameRow).where(GameRow.id == bindparam("game")), games)


def _columns(placing: Placing) -> dict[str, Any]:
    return {
        "meeting_id": placing.meeting_id,
        "game_number": placing.game_number,
        "table_number": placing.table_number,
        "name": placing.name,
        "seats": placing.seats,
    }


def game_title(league: League, day: date, name: str) -> str:
    return f"{league.name} · {spell_date(day)} · Game {name}"


def sides_column(sides: Sequence[Sequence[str]]) -> list[dict[str, Any]]:
    """A game's sides as they are stored, each named for its players."""
    return [{"name": _side_name(names), "players": names} for names in sides]


def _side_name(names: Sequence[str]) -> str:
    """No longer than any other side's name may be. The players' own names stay whole."""
    if len(whole := " & ".join(names)) <= MAX_NAME:
        return whole
    room = (MAX_NAME + 3) // len(names) - 3
    return " & ".join(name if len(name) <= room else f"{name[: room - 1]}…" for name in names)


def _can_be_reused(connection: Connection, league: League, old: Table, new: Placing) -> bool:
    """Not by other players once it has a history, from which an undo would hand them a score."""
    query = select(GameRow.rules, exists().where(ChangeRow.game_id == old.id)).where(GameRow.id == old.id)
    rules, has_history = connection.execute(query).one()
    return rules == league.packed_rules and (old.seats == new.seats or not has_history)
