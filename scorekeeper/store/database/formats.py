"""Reads and upgrades a database's format: the number of the last migration that it has been through."""

from functools import cache
from pathlib import Path
from threading import Lock

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from scorekeeper.errors import Invalid

VERSION_TABLE = "alembic_version"
_TABLES_IN_EVERY_FORMAT = {VERSION_TABLE, "games", "revisions"}
_MIGRATIONS = Path(__file__).parents[1] / "migrations"
# Alembic stores the running migration in a global, and backups have threads of their own.
_alembic_lock = Lock()


@cache
def formats() -> list[str]:
    """Returns the formats that this release knows, oldest first."""
    newest_first = [script.revision for script in ScriptDirectory(_MIGRATIONS).walk_revisions()]
    return newest_first[::-1]


def read_format(connection: Connection, name: str) -> str | None:
    """Returns the database's format, or None if it is empty.

    Raises Invalid if it is from a newer release or another program. The message calls it `name`.
    """
    tables = set(inspect(connection).get_table_names())
    if not tables:
        return None
    if not tables >= _TABLES_IN_EVERY_FORMAT:
        raise foreign_database_error(name)
    version = connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()
    if version is None:
        raise foreign_database_error(name)
    if version not in formats():
        advice = "Nothing was changed. Update Scorekeeper to open it."
        raise Invalid(f"{name} is from a newer release of Scorekeeper. {advice}")
    return str(version)


def foreign_database_error(name: str) -> Invalid:
    return Invalid(f"{name} was not made by Scorekeeper. Nothing was changed.")


def upgrade(connection: Connection, to_format: str) -> None:
    """Runs the migrations, inside the caller's transaction."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    with _alembic_lock:
        command.upgrade(config, to_format)
