"""A family's record, deleted games that had joined a league, and codes that move a phone's lists."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("leagues", sa.Column("family", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "withdrawals",
        sa.Column("game_id", sa.Integer, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column(
            "league_id",
            sa.Integer,
            sa.ForeignKey("leagues.id", ondelete="CASCADE"),
            nullable=False,
            index=True,
        ),
        sa.Column("day", sa.Date, nullable=False),
        sa.Column("counts", sa.Boolean),
    )
    op.create_table(
        "moves",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("created", sa.BigInteger, nullable=False),
        sa.Column("carried", sa.JSON, nullable=False),
    )
