"""Games, their changes and revisions, and house rules."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("watch_key", sa.Text, nullable=False),
        sa.Column("organiser_key", sa.Text),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("locked", sa.Boolean, nullable=False),
        sa.Column("created", sa.BigInteger, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("sides", sa.JSON, nullable=False),
        sa.Column("ended_early", sa.Boolean, nullable=False),
        sa.Column("final_totals", sa.JSON),
        sa.Column("deleted", sa.Boolean, nullable=False),
        sa.Column("round", sa.Integer),
        sa.Column("totals", sa.JSON, nullable=False),
        sa.Column("round_scores", sa.JSON, nullable=False),
        sa.Column("clean_books", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_games"),
        sa.UniqueConstraint("key", name="uq_games_key"),
        sa.UniqueConstraint("watch_key", name="uq_games_watch_key"),
        sa.UniqueConstraint("organiser_key", name="uq_games_organiser_key"),
    )
    op.create_table(
        "changes",
        sa.Column("game_id", sa.Integer, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("submission", sa.Text),
        sa.Column("undoes", sa.BigInteger),
        sa.Column("before", sa.JSON),
        sa.Column("after", sa.JSON),
        sa.PrimaryKeyConstraint("game_id", "version", name="pk_changes"),
        sa.UniqueConstraint("game_id", "submission", name="uq_changes_game_id_submission"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_changes_game_id", ondelete="CASCADE"),
    )
    op.create_table(
        "revisions",
        sa.Column("game_id", sa.Integer, nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("side", sa.Integer, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("entry", sa.JSON),
        sa.Column("partial", sa.Boolean, nullable=False),
        sa.Column("note", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "round", "side", "revision", name="pk_revisions"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_revisions_game_id", ondelete="CASCADE"),
    )
    op.create_table(
        "house_rules",
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("rules", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_house_rules"),
    )
