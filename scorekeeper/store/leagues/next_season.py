"""Starts a league's next season, which is a league of its own."""

from collections.abc import Collection

from sqlalchemy import insert, select

from scorekeeper.league.next_season import carry_over, carry_over_apart
from scorekeeper.store.database.connection import reading
from scorekeeper.store.games.game import now_microseconds
from scorekeeper.store.keys import new_key
from scorekeeper.store.leagues.keep_apart import read_apart, save_apart
from scorekeeper.store.leagues.league import League, LeagueListing, read_league, update_league, writing_league
from scorekeeper.store.leagues.models import LeagueRow
from scorekeeper.store.leagues.save_roster import save_roster
from scorekeeper.text.names import parse_name


def start_next_season(key: str, name: str, next_key: str) -> None:
    """Given a `next_key` that a league has already, it makes no other. Raises Invalid or Forbidden."""
    own = {"key": next_key, "watch_key": new_key(), "version": now_microseconds(), "name": parse_name(name)}
    with writing_league(key) as (connection, league):
        if connection.scalar(select(LeagueRow.id).where(LeagueRow.key == next_key)):
            return
        # The whole row, so that a new setting comes along without being named here.
        columns = connection.execute(select(LeagueRow).where(LeagueRow.id == league.id)).one()._asdict()
        del columns["id"]
        connection.execute(insert(LeagueRow), columns | own | {"next_watch_key": None})
        following, _ = save_roster(connection, read_league(connection, next_key), carry_over(league.roster))
        update_league(connection, league, next_watch_key=following.watch_key)
        kept = carry_over_apart(read_apart(connection, league), league.roster, following.roster)
        save_apart(connection, following, kept)


def find_next_season(league: League, known: Collection[str]) -> LeagueListing | None:
    """By its public key, or by the organiser's if this is the organiser and that key is already `known`."""
    if not league.next_watch_key:
        return None
    with reading() as connection:
        row = connection.execute(
            select(LeagueRow).where(LeagueRow.watch_key == league.next_watch_key)
        ).first()
    if not row:
        return None
    is_organiser = league.is_organiser and row.key in known
    return LeagueListing(row.key if is_organiser else row.watch_key, row.name, is_organiser, row.family)
