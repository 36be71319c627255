"""Stores who is to be kept apart."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, insert, select

from scorekeeper.league.apart import Apart, keep_apart, let_meet
from scorekeeper.store.leagues.access import League, changing, require_organiser, viewing
from scorekeeper.store.leagues.models import ApartRow, PlayerRow


def find_apart(key: str) -> tuple[League, list[Apart]]:
    """For the organiser alone, since it may say who does not get on. Raises Forbidden or Missing."""
    with viewing(key) as (connection, league):
        return league, read_apart(connection, require_organiser(league))


def add_apart(key: str, players: tuple[int, int], whole_table: bool) -> None:
    """Raises Invalid."""
    with changing(key) as (connection, league):
        kept = keep_apart(read_apart(connection, league), league.roster, players, whole_table)
        save_apart(connection, league, kept)


def remove_apart(key: str, players: tuple[int, int]) -> None:
    with changing(key) as (connection, league):
        save_apart(connection, league, let_meet(read_apart(connection, league), players))


def read_apart(connection: Connection, league: League) -> list[Apart]:
    query = select(ApartRow).join(PlayerRow, PlayerRow.id == ApartRow.one_id)
    rows = connection.execute(query.where(PlayerRow.league_id == league.id))
    return sorted(Apart(row.one_id, row.other_id, row.whole_table) for row in rows)


def save_apart(connection: Connection, league: League, kept: Sequence[Apart]) -> None:
    players = select(PlayerRow.id).where(PlayerRow.league_id == league.id)
    connection.execute(delete(ApartRow).where(ApartRow.one_id.in_(players)))
    for one, other, whole_table in kept:
        connection.execute(insert(ApartRow).values(one_id=one, other_id=other, whole_table=whole_table))
