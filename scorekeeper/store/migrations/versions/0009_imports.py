"""An import's token and sit-outs, and the choices about files that a league remembers."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("imports", sa.Column("token", sa.Text))
    op.add_column("leagues", sa.Column("import_choices", sa.JSON))
    with op.batch_alter_table("sit_outs") as sit_outs:
        sit_outs.add_column(sa.Column("import_id", sa.Integer))
        sit_outs.create_foreign_key(
            "fk_sit_outs_import_id", "imports", ["import_id"], ["id"], ondelete="SET NULL"
        )
    op.create_index("ix_sit_outs_import_id", "sit_outs", ["import_id"])
