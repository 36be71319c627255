"""Brings the database to this release's format."""

from pathlib import Path

from alembic import command
from alembic.config import Config

from scorekeeper.store.database import writing


def migrate() -> None:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
    with writing() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
