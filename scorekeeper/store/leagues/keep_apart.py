"""Stores who is to be kept apart."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, insert, select

from scorekeeper.league.seating.keep_apart import KeepApart, with_keep_apart, without_keep_apart
from scorekeeper.store.leagues.league import League, reading_league, require_organiser, writing_league
from scorekeeper.store.leagues.models import ApartRow, PlayerRow


def find_apart(key: str) -> tuple[League, list[KeepApart]]:
    """For the organiser alone, since it may say who does not get on. Raises Forbidden or Missing."""
    with reading_league(key) as (connection, league):
        return league, read_apart(connection, require_organiser(league))


def add_apart(key: str, players: tuple[int, int], whole_table: bool) -> None:
    """Raises Invalid."""
    with writing_league(key) as (connection, league):
        kept = with_keep_apart(read_apart(connection, league), league.roster, players, whole_table)
        save_apart(connection, league, kept)


def remove_apart(key: str, players: tuple[int, int]) -> None:
    with writing_league(key) as (connection, league):
        save_apart(connection, league, without_keep_apart(read_apart(connection, league), players))


def read_apart(connection: Connection, league: League) -> list[KeepApart]:
    query = select(ApartRow).join(PlayerRow, PlayerRow.id == ApartRow.one_id)
    rows = connection.execute(query.where(PlayerRow.league_id == league.id))
    return sorted(KeepApart(row.one_id, row.other_id, row.whole_table) for row in rows)


def save_apart(connection: Connection, league: League, kept: Sequence[KeepApart]) -> None:
    players = select(PlayerRow.id).where(PlayerRow.league_id == league.id)
    connection.execute(delete(ApartRow).where(ApartRow.one_id.in_(players)))
    for one, other, whole_table in kept:
        connection.execute(insert(ApartRow).values(one_id=one, other_id=other, whole_table=whole_table))
