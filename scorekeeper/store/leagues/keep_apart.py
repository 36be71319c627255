"""Stores the organiser's requests to keep two players apart in the seating."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, insert, select

from scorekeeper.league.seating.keep_apart import KeepApart, with_keep_apart, without_keep_apart
from scorekeeper.store.leagues.league import League, reading_league, require_organiser, writing_league
from scorekeeper.store.leagues.models import KeepApartRow, PlayerRow


def find_keep_apart(key: str) -> tuple[League, list[KeepApart]]:
    """Returns the league and its keep-apart requests. Raises Forbidden or NotFound.

    Only the organiser may see them, since they may say who does not get on.
    """
    with reading_league(key) as (connection, league):
        return league, read_keep_apart(connection, require_organiser(league))


def add_keep_apart(key: str, players: tuple[int, int], whole_table: bool) -> None:
    """Adds a request to keep two players apart. Raises Invalid."""
    with writing_league(key) as (connection, league):
        requests = with_keep_apart(read_keep_apart(connection, league), league.roster, players, whole_table)
        save_keep_apart(connection, league, requests)


def remove_keep_apart(key: str, players: tuple[int, int]) -> None:
    with writing_league(key) as (connection, league):
        save_keep_apart(connection, league, without_keep_apart(read_keep_apart(connection, league), players))


def read_keep_apart(connection: Connection, league: League) -> list[KeepApart]:
    query = select(KeepApartRow).join(PlayerRow, PlayerRow.id == KeepApartRow.one_id)
    rows = connection.execute(query.where(PlayerRow.league_id == league.id))
    return sorted(KeepApart(row.one_id, row.other_id, row.whole_table) for row in rows)


def save_keep_apart(connection: Connection, league: League, requests: Sequence[KeepApart]) -> None:
    """Replaces all the league's keep-apart requests with these."""
    players = select(PlayerRow.id).where(PlayerRow.league_id == league.id)
    connection.execute(delete(KeepApartRow).where(KeepApartRow.one_id.in_(players)))
    for one_id, other_id, whole_table in requests:
        connection.execute(
            insert(KeepApartRow).values(one_id=one_id, other_id=other_id, whole_table=whole_table)
        )
