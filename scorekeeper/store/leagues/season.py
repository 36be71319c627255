"""Reads a league's results, and computes and caches its standings."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache, cached
from sqlalchemy import ColumnElement, Connection, Text, bindparam, cast, func, literal, or_, select

from scorekeeper.league.meetings.meeting import Meeting, game_name
from scorekeeper.league.results import Credit, GameResult, SideResult, TablePosition, is_counted
from scorekeeper.league.standings.credits import credits_in
from scorekeeper.league.standings.meeting_standings import MeetingSummary, summarise_meeting
from scorekeeper.league.standings.ranking import Standings, compute_standings
from scorekeeper.store.database.connection import reading
from scorekeeper.store.leagues.league import LEAGUE_BY_KEY, League, reading_league
from scorekeeper.store.leagues.meetings.read import (
    MEETINGS_AND_GAMES,
    ORDER_OF_PLAY,
    MeetingListing,
    read_meeting_listings,
    read_meetings,
    read_seats,
    require_meeting,
)
from scorekeeper.store.leagues.models import LeagueRow, MeetingRow, SitOutRow, TableRow
from scorekeeper.store.models import GameRow

RECENT_MEETINGS = 4


@dataclass(frozen=True)
class Season:
    league: League
    games: Sequence[GameResult]  # those that count, oldest first
    credits: Sequence[Credit] = ()
    reached: Mapping[str, int] = field(default_factory=dict)  # in a tournament's semi-finals and final
    forfeit_days: Sequence[date] = ()  # one for each game that was forfeited

    @cached_property
    def result_days(self) -> list[date]:
        """The date of each game in the standings, whether played or forfeited, oldest first."""
        return sorted([*(game.date for game in self.games), *self.forfeit_days])

    @cached_property
    def standings(self) -> Standings:
        """The ranking of every active entrant, and of any retired one who has a result."""
        league = self.league
        entrants = map(league.roster.names, league.partners.on_roster(league.roster))
        return compute_standings(
            self.games,
            entrants,
            league.rank_by,
            league.minimum_games,
            league.partners,
            self.credits,
            self.reached,
        )


class CachedStandings(NamedTuple):
    version: str  # the `find_season_version` that these were computed at
    standings: Standings
    games: int


def _json_array(*columns: Any) -> ColumnElement[str]:
    """Returns SQL that joins JSON columns into the text of one array.

    A season is parsed far quicker at once than cell by cell.
    """
    text: ColumnElement[str] = literal("[")
    for column in columns[:-1]:
        text = text + cast(column, Text) + ","
    return text + cast(columns[-1], Text) + "]"


_RESULTS = (
    select(
        MeetingRow.day,
        TableRow.game_id,
        TableRow.game_number,
        TableRow.table_number,
        TableRow.given_name,
        TableRow.counts,
        GameRow.ended_early,
        _json_array(GameRow.totals, GameRow.round_scores, GameRow.clean_books).label("scores"),
    )
    .select_from(MEETINGS_AND_GAMES)
    .where(MeetingRow.league_id == bindparam("league"), GameRow.round.is_(None), TableRow.forfeited.is_(None))
    .order_by(*ORDER_OF_PLAY)
)
# A sum, because on PostgreSQL the save with the later time may be committed first.
_GAME_VERSIONS = select(func.sum(GameRow.version - GameRow.created)).select_from(MEETINGS_AND_GAMES)
_SEASON_VERSION = select(
    LeagueRow.version, _GAME_VERSIONS.where(MeetingRow.league_id == LeagueRow.id).scalar_subquery()
).where(LEAGUE_BY_KEY)


def find_season(key: str) -> Season:
    """Returns the league with all its results. Raises NotFound."""
    with reading_league(key) as (connection, league):
        return read_season(connection, league)


def find_overview(key: str) -> tuple[League, CachedStandings, list[MeetingListing]]:
    """Returns the league, its standings and its latest meetings."""
    with reading_league(key) as (connection, league):
        standings = _read_standings(connection, league)
        return league, standings, read_meeting_listings(connection, league, limit=RECENT_MEETINGS)


def find_board(key: str, day: date) -> tuple[League, CachedStandings, Meeting]:
    """Returns the league, its standings and that day's meeting."""
    with reading_league(key) as (connection, league):
        return league, _read_standings(connection, league), require_meeting(connection, league, day)


def find_season_and_meetings(key: str) -> tuple[Season, list[Meeting]]:
    """Returns the season and every meeting. The meetings have the games that do not count too."""
    with reading_league(key) as (connection, league):
        return read_season(connection, league), read_meetings(connection, league)


def meeting_summary(league: League, meeting: Meeting) -> MeetingSummary:
    """Returns the meeting's own standings, under the league's settings."""
    return summarise_meeting(meeting, league.roster, league.partners, league.rank_by, league.sit_out)


def find_season_version(key: str) -> str:
    """Returns a text that differs after any change to the league or its games.

    It is empty for an unknown key.
    """
    with reading() as connection:
        return _read_version(connection, key)


def read_season(connection: Connection, league: League) -> Season:
    games = list(read_played_games(connection, league).values())
    return build_season(league, games, _read_special_meetings(connection, league))


def build_season(league: League, games: Sequence[GameResult], meetings: Sequence[Meeting]) -> Season:
    """Returns the season of these played games, with the meetings' forfeits, sit-outs and finals."""
    last_with_finals = None
    forfeit_days = []
    for meeting in meetings:
        if league.tournament and any(table.stage and table.in_standings for table in meeting.tables):
            last_with_finals = meeting
        forfeit_days += [meeting.day for table in meeting.tables if table.forfeited]
    return Season(
        league=league,
        games=games,
        credits=credits_in(meetings, league.roster, league.partners, league.sit_out),
        reached=meeting_summary(league, last_with_finals).reached if last_with_finals else {},
        forfeit_days=forfeit_days,
    )


def _read_version(connection: Connection, key: str) -> str:
    row = connection.execute(_SEASON_VERSION, {"link_key": key}).first()
    return "-".join(map(str, row)) if row else ""


def _read_standings(connection: Connection, league: League) -> CachedStandings:
    return _cached_standings(connection, league, _read_version(connection, league.key))


# A whole club looks at the standings at once, so they are computed again only after a change.
@cached(LRUCache(maxsize=32), key=lambda _, league, version: (league.watch_key, version), lock=Lock())
def _cached_standings(connection: Connection, league: League, version: str) -> CachedStandings:
    season = read_season(connection, league)
    return CachedStandings(version, season.standings, len(season.result_days))


def read_played_games(connection: Connection, league: League) -> dict[int, GameResult]:
    """Returns the result of each finished game that counts, by its table's id and oldest first."""
    seats = read_seats(connection, MeetingRow.league_id == league.id)
    rows = connection.execute(_RESULTS, {"league": league.id}).all()
    all_scores = json.loads("[" + ",".join([row.scores for row in rows]) + "]")
    games = {}
    for row, (totals, rounds, clean_books) in zip(rows, all_scores, strict=True):
        day, table_id, game_number, table_number, given_name, counts, ended_early, _ = row
        if not is_counted(counts, ended_early, any(rounds), league.count_ended_early):
            continue
        sides = []
        for side, player_ids in enumerate(seats[table_id]):
            players = tuple(league.roster.side_names(player_ids))
            sides.append(SideResult(players, totals[side], tuple(rounds[side]), clean_books[side]))
        name = game_name(game_number, table_number, given_name)
        position = TablePosition(game_number, table_number) if game_number else None
        games[table_id] = GameResult(day, name, tuple(sides), position)
    return games


def _read_special_meetings(connection: Connection, league: League) -> list[Meeting]:
    """Returns the meetings with a forfeit, a final or a credited sit-out. Most leagues have none to read."""
    meetings = select(MeetingRow.id).where(MeetingRow.league_id == league.id)
    forfeit_or_final = or_(TableRow.forfeited.is_not(None), TableRow.stage.is_not(None))
    ids = set(connection.scalars(meetings.join(TableRow).where(forfeit_or_final)))
    if league.sit_out == "average":
        ids.update(connection.scalars(meetings.join(SitOutRow)))
    return read_meetings(connection, league, MeetingRow.id.in_(ids)) if ids else []
