"""Tournaments: finals, forfeits, clocks, credit for sitting out, and players who are kept apart."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("leagues", sa.Column("tournament", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("leagues", sa.Column("sit_out", sa.Text, nullable=False, server_default="nothing"))
    op.add_column("meeting_tables", sa.Column("stage", sa.Text))
    op.add_column("meeting_tables", sa.Column("forfeited", sa.JSON))
    op.add_column("games", sa.Column("clock", sa.JSON))
    op.create_table(
        "kept_apart",
        sa.Column("one_id", sa.Integer, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column(
            "other_id",
            sa.Integer,
            sa.ForeignKey("players.id", ondelete="CASCADE"),
            primary_key=True,
            index=True,
        ),
        sa.Column("whole_table", sa.Boolean, nullable=False),
    )
