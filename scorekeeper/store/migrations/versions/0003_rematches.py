"""A game's rematch."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("games", sa.Column("rematch_key", sa.Text))
    op.add_column("games", sa.Column("rematch_watch_key", sa.Text))
    op.create_index("ix_games_rematch_key", "games", ["rematch_key"])
