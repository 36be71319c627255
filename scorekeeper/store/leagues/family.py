"""Starts and reads a family's record: a league with no organiser, whose games all joined it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from sqlalchemy import select

from scorekeeper.errors import Conflict, Forbidden, NotFound
from scorekeeper.league.family_name import default_family_name
from scorekeeper.league.joined_games import line_up
from scorekeeper.league.meetings.meeting import Table
from scorekeeper.league.standings.family import RANK_BY
from scorekeeper.rules.house_rules.switch import rules_for_next_game
from scorekeeper.store.database.connection import reading, writing
from scorekeeper.store.games.game import lock_game
from scorekeeper.store.keys import new_key
from scorekeeper.store.leagues.joined_games import add_game_to_league
from scorekeeper.store.leagues.league import League, find_league, list_leagues
from scorekeeper.store.leagues.meetings.read import MEETINGS_AND_GAMES
from scorekeeper.store.leagues.models import LeagueRow, MeetingRow
from scorekeeper.store.leagues.season import Season, find_season_and_meetings
from scorekeeper.store.leagues.setup import Setup, insert_league
from scorekeeper.store.models import GameRow


class RecordedGame(NamedTuple):
    """One game in the record, whether it counts yet or not."""

    day: date
    table: Table


@dataclass(frozen=True)
class FamilyRecord:
    season: Season  # its games in the order that they were played, however late each was added
    entries: Sequence[RecordedGame]  # the latest first


def start_family_record(game_key: str, key: str) -> str | None:
    """Starts a family's record with this game in it, and returns its key: `key`, unless that is taken.

    Returns None if the game is in a record already.
    """
    with writing() as connection:
        stored = lock_game(connection, game_key)
        if stored.seated_by_league:
            raise Conflict("This game counts in its league already.")
        if stored.joined:
            return None
        players = [name for side in line_up(stored.game.rules, stored.game.sides) for name in side]
        setup = Setup(default_family_name(players), rules_for_next_game(stored.game.rules), RANK_BY)
        is_taken = connection.scalar(select(LeagueRow.id).where(LeagueRow.key == key))
        league = insert_league(connection, new_key() if is_taken else key, setup, family=True)
        add_game_to_league(connection, league, stored)
        return league.key


def find_family(key: str) -> League:
    """Returns the family's league that either of its keys opens. Raises NotFound."""
    try:
        league = find_league(key)
    except NotFound as error:
        raise NotFound("There is no record at this link. It may have been replaced or deleted.") from error
    if not league.family:
        raise NotFound("This is a league's key, not a family's.")
    return league


def find_own_family(key: str) -> League:
    """Returns the family's league, if this key may change it. Raises Forbidden or NotFound."""
    league = find_family(key)
    if not league.is_organiser:
        raise Forbidden("This is a view-only link. To change the record, ask for the family's link.")
    return league


def list_own_families(keys: Sequence[str]) -> list[League]:
    """Returns the records that these keys may add games to, in their order."""
    listings = list_leagues(keys) if keys else []
    return [find_league(listing.key) for listing in listings if listing.family and listing.is_organiser]


def find_latest_game_key(league: League) -> str | None:
    query = select(GameRow.key).select_from(MEETINGS_AND_GAMES).where(MeetingRow.league_id == league.id)
    with reading() as connection:
        return connection.scalar(query.order_by(MeetingRow.day.desc(), GameRow.id.desc()).limit(1))


def find_family_record(key: str) -> FamilyRecord:
    """Returns a family's season, and an entry for each of its games. Raises NotFound."""
    season, meetings = find_season_and_meetings(find_family(key).key)
    entries = [RecordedGame(meeting.day, table) for meeting in meetings for table in meeting.tables]
    entries.sort(key=lambda entry: (entry.day, entry.table.id))
    order = {(day, table.name): index for index, (day, table) in enumerate(entries)}
    games = sorted(season.games, key=lambda game: order[game.date, game.name])
    return FamilyRecord(replace(season, games=games), entries[::-1])
