"""A database's format: the number of the last migration that it has been through."""

from functools import cache
from pathlib import Path
from threading import Lock

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from scorekeeper.errors import Invalid

VERSION_TABLE = "alembic_version"
_IN_EVERY_FORMAT = {VERSION_TABLE, "games", "revisions"}
_MIGRATIONS = Path(__file__).parents[1] / "migrations"
_alembic = Lock()  # it keeps the migration under way in a global, and backups have threads of their own


@cache
def formats() -> list[str]:
    """Those that this release knows, oldest first."""
    return [script.revision for script in ScriptDirectory(_MIGRATIONS).walk_revisions()][::-1]


def read_format(connection: Connection, name: str) -> str | None:
    """None for an empty database. Raises Invalid, about `name`, for one that this release must not touch."""
    tables = set(inspect(connection).get_table_names())
    if not tables:
        return None
    if not tables >= _IN_EVERY_FORMAT:
        raise not_ours(name)
    found = connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()
    if found is None:
        raise not_ours(name)
    if found not in formats():
        advice = "Nothing was changed. Update Scorekeeper to open it."
        raise Invalid(f"{name} is from a newer release of Scorekeeper. {advice}")
    return str(found)


def not_ours(name: str) -> Invalid:
    return Invalid(f"{name} was not made by Scorekeeper. Nothing was changed.")


def upgrade(connection: Connection, to_format: str) -> None:
    """Runs the migrations, inside the caller's transaction."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    with _alembic:
        command.upgrade(config, to_format)
