"""Remembers how a league's organiser chose to read each kind of file, by a hash of its headings."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, select

from scorekeeper.store.database.connection import reading
from scorekeeper.store.leagues.league import League, require_organiser, update_league
from scorekeeper.store.leagues.models import LeagueRow

MAX_REMEMBERED = 20


def find_remembered_choices(league: League) -> dict[str, Any]:
    """Returns the choices by hash, the latest last. Raises Forbidden."""
    with reading() as connection:
        return _read_choices(connection, require_organiser(league))


def remember_choices(connection: Connection, league: League, choices: Mapping[str, Any]) -> None:
    """Stores the choices in place of any with the same hash, and forgets all but the latest."""
    if not choices:
        return
    earlier = [entry for entry in _read_choices(connection, league).items() if entry[0] not in choices]
    latest = [*earlier, *choices.items()][-MAX_REMEMBERED:]
    update_league(connection, league, import_choices=dict(latest))


def _read_choices(connection: Connection, league: League) -> dict[str, Any]:
    return connection.scalar(select(LeagueRow.import_choices).where(LeagueRow.id == league.id)) or {}
