"""Leagues, their players, meetings and tables, and results files that wait to be imported."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _belongs(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [column], [f"{parent}.id"], name=f"fk_{table}_{column}", ondelete="CASCADE"
    )


def upgrade() -> None:
    op.create_table(
        "leagues",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("watch_key", sa.Text, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("fixed_pairs", sa.Boolean, nullable=False),
        sa.Column("rank_by", sa.JSON, nullable=False),
        sa.Column("minimum_games", sa.Integer, nullable=False),
        sa.Column("count_ended_early", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_leagues"),
        sa.UniqueConstraint("key", name="uq_leagues_key"),
        sa.UniqueConstraint("watch_key", name="uq_leagues_watch_key"),
    )
    op.create_table(
        "players",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("league_id", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("former_names", sa.JSON, nullable=False),
        sa.Column("retired", sa.Boolean, nullable=False),
        sa.Column("stationary", sa.Boolean, nullable=False),
        sa.Column("partner_id", sa.Integer),
        sa.PrimaryKeyConstraint("id", name="pk_players"),
        _belongs("players", "league_id", "leagues"),
    )
    op.create_index("ix_players_league_id", "players", ["league_id"])
    op.create_table(
        "meetings",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("league_id", sa.Integer, nullable=False),
        sa.Column("day", sa.Date, nullable=False),
        sa.Column("locked", sa.Boolean, nullable=False),
        sa.Column("sitting_out", sa.JSON, nullable=False),
        sa.Column("standing_in", sa.JSON, nullable=False),
        sa.Column("former_days", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_meetings"),
        sa.UniqueConstraint("league_id", "day", name="uq_meetings_league_id_day"),
        _belongs("meetings", "league_id", "leagues"),
    )
    op.create_table(
        "meeting_tables",
        sa.Column("game_id", sa.Integer, nullable=False),
        sa.Column("meeting_id", sa.Integer, nullable=False),
        sa.Column("game_number", sa.Integer, nullable=False),
        sa.Column("table_number", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("seats", sa.JSON, nullable=False),
        sa.Column("counts", sa.Boolean),
        sa.PrimaryKeyConstraint("game_id", name="pk_meeting_tables"),
        _belongs("meeting_tables", "game_id", "games"),
        _belongs("meeting_tables", "meeting_id", "meetings"),
    )
    op.create_index("ix_meeting_tables_meeting_id", "meeting_tables", ["meeting_id"])
    op.create_table(
        "uploads",
        sa.Column("league_id", sa.Integer, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("league_id", name="pk_uploads"),
        _belongs("uploads", "league_id", "leagues"),
    )
