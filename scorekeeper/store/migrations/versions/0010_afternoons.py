"""Who seats a league, its season's end, a pair's order, a tournament's plan, and a meeting's bulletin."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column(
        "leagues", sa.Column("players_draw_seats", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("leagues", sa.Column("ended_on", sa.Date))
    op.add_column(
        "players", sa.Column("written_second", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("meetings", sa.Column("planned_games", sa.Integer))
    op.add_column("meetings", sa.Column("has_final", sa.Boolean))
    op.add_column("meetings", sa.Column("seating_method", sa.Text))
    op.add_column("meetings", sa.Column("bulletin", sa.JSON))
