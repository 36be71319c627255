"""A season leads to the one that was started from it."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("leagues", sa.Column("next_watch_key", sa.Text))
