"""Seats, sit-outs and stand-ins as rows, games without a number, and a list of imports."""

from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_OLD_TABLES = sa.table(
    "meeting_tables",
    sa.column("game_id"),
    sa.column("meeting_id"),
    sa.column("game_number"),
    sa.column("seats", sa.JSON),
)
_OLD_MEETINGS = sa.table(
    "meetings",
    sa.column("id"),
    sa.column("league_id"),
    sa.column("sitting_out", sa.JSON),
    sa.column("standing_in", sa.JSON),
)
_PLAYERS = sa.table("players", sa.column("id"), sa.column("league_id"), sa.column("name"))

Rows = list[dict[str, Any]]


def upgrade() -> None:
    seats, sit_outs, stand_ins = _read_old_columns(op.get_bind())
    _add_imports()
    with op.batch_alter_table("meetings") as meetings:
        meetings.drop_column("sitting_out")
        meetings.drop_column("standing_in")
    with op.batch_alter_table("meeting_tables") as tables:
        tables.drop_column("seats")
        tables.alter_column("game_number", nullable=True, existing_type=sa.Integer)
        tables.alter_column("name", new_column_name="given_name", nullable=True, existing_type=sa.Text)
    op.execute("UPDATE meeting_tables SET given_name = NULL WHERE game_number > 0")
    op.execute("UPDATE meeting_tables SET game_number = NULL WHERE game_number = 0")
    op.bulk_insert(_create_seats(), seats)
    op.bulk_insert(_create_sit_outs(), sit_outs)
    op.bulk_insert(_create_stand_ins(), stand_ins)


def _read_old_columns(connection: sa.Connection) -> tuple[Rows, Rows, Rows]:
    seats: Rows = []
    seated: dict[tuple[int, int], set[int]] = defaultdict(set)  # by meeting and game number
    for table in connection.execute(sa.select(_OLD_TABLES)):
        for side, players in enumerate(table.seats):
            for position, player in enumerate(players):
                seats.append(
                    {"game_id": table.game_id, "side": side, "position": position, "player_id": player}
                )
                if table.game_number:
                    seated[table.meeting_id, table.game_number].add(player)

    roster = connection.execute(sa.select(_PLAYERS)).all()
    known = {player.id for player in roster}
    by_name = {(player.league_id, player.name): player.id for player in roster}
    meetings = {meeting.id: meeting for meeting in connection.execute(sa.select(_OLD_MEETINGS))}
    sit_outs: Rows = []
    stand_ins: Rows = []
    # By the games that exist, because the old columns kept entries for cancelled games and absent players.
    for (meeting_id, number), present in seated.items():
        meeting, game = meetings[meeting_id], {"meeting_id": meeting_id, "game_number": number}
        for position, player in enumerate(meeting.sitting_out.get(str(number), ())):
            if player in known and player not in present:
                present.add(player)
                sit_outs.append(game | {"player_id": player, "position": position})
        for absentee, name in meeting.standing_in.get(str(number), {}).items():
            if int(absentee) in present:
                guest_id = by_name.get((meeting.league_id, name))
                guest = {"guest_id": guest_id, "guest_name": None if guest_id else name}
                stand_ins.append(game | guest | {"absentee_id": int(absentee)})
    return seats, sit_outs, stand_ins


def _refers(table: str, column: str, parent: str, ondelete: str | None = None) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [parent], name=f"fk_{table}_{column}", ondelete=ondelete)


def _add_imports() -> None:
    op.create_table(
        "imports",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("league_id", sa.Integer, nullable=False, index=True),
        sa.Column("file_name", sa.Text, nullable=False),
        sa.Column("created", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_imports"),
        _refers("imports", "league_id", "leagues.id", "CASCADE"),
        sqlite_autoincrement=True,
    )
    for name in ("players", "meeting_tables"):
        with op.batch_alter_table(name) as table:
            table.add_column(sa.Column("import_id", sa.Integer))
            table.create_foreign_key(
                f"fk_{name}_import_id", "imports", ["import_id"], ["id"], ondelete="SET NULL"
            )
        op.create_index(f"ix_{name}_import_id", name, ["import_id"])


def _create_seats() -> sa.Table:
    return op.create_table(
        "seats",
        sa.Column("game_id", sa.Integer, nullable=False),
        sa.Column("side", sa.Integer, nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("player_id", sa.Integer, nullable=False, index=True),
        sa.PrimaryKeyConstraint("game_id", "side", "position", name="pk_seats"),
        _refers("seats", "game_id", "meeting_tables.game_id", "CASCADE"),
        _refers("seats", "player_id", "players.id"),
    )


def _create_sit_outs() -> sa.Table:
    return op.create_table(
        "sit_outs",
        sa.Column("meeting_id", sa.Integer, nullable=False),
        sa.Column("game_number", sa.Integer, nullable=False),
        sa.Column("player_id", sa.Integer, nullable=False, index=True),
        sa.Column("position", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("meeting_id", "game_number", "player_id", name="pk_sit_outs"),
        _refers("sit_outs", "meeting_id", "meetings.id", "CASCADE"),
        _refers("sit_outs", "player_id", "players.id"),
    )


def _create_stand_ins() -> sa.Table:
    return op.create_table(
        "stand_ins",
        sa.Column("meeting_id", sa.Integer, nullable=False),
        sa.Column("game_number", sa.Integer, nullable=False),
        sa.Column("absentee_id", sa.Integer, nullable=False, index=True),
        sa.Column("guest_id", sa.Integer, index=True),
        sa.Column("guest_name", sa.Text),
        sa.PrimaryKeyConstraint("meeting_id", "game_number", "absentee_id", name="pk_stand_ins"),
        _refers("stand_ins", "meeting_id", "meetings.id", "CASCADE"),
        _refers("stand_ins", "absentee_id", "players.id"),
        _refers("stand_ins", "guest_id", "players.id"),
    )
