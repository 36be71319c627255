"""Ids that are never reused, when a league's link was replaced, and a deleted game's seats."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

# A page that is still open may hold the id of a row which was deleted before this upgrade.
_IDS_SKIPPED = 100_000

_SIT_OUTS_OF_THE_SEATED = """
DELETE FROM sit_outs WHERE EXISTS (
    SELECT 1 FROM seats JOIN meeting_tables ON meeting_tables.game_id = seats.game_id
    WHERE seats.player_id = sit_outs.player_id
    AND meeting_tables.meeting_id = sit_outs.meeting_id
    AND meeting_tables.game_number = sit_outs.game_number
)"""


def upgrade() -> None:
    op.add_column("games", sa.Column("series_began", sa.BigInteger))
    op.add_column("leagues", sa.Column("link_replaced", sa.BigInteger))
    op.add_column("withdrawals", sa.Column("seats", sa.JSON))
    op.execute(_SIT_OUTS_OF_THE_SEATED)  # an import could leave a player credited for both
    if op.get_bind().dialect.name == "sqlite":
        _stop_reusing_ids()


def _stop_reusing_ids() -> None:
    has_leagues = op.get_bind().exec_driver_sql("SELECT 1 FROM leagues").first()
    for name in ("games", "leagues", "meetings", "players"):
        with op.batch_alter_table(name, recreate="always", table_kwargs={"sqlite_autoincrement": True}):
            pass
        if has_leagues:
            op.execute(f"DELETE FROM sqlite_sequence WHERE name = '{name}'")
            highest = f"coalesce(max(id), 0) + {_IDS_SKIPPED}"
            op.execute(f"INSERT INTO sqlite_sequence SELECT '{name}', {highest} FROM {name}")
