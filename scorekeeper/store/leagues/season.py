"""A league's results, and the standings that follow from them."""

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
from scorekeeper.store.leagues.league import BY_KEY, League, reading_league
from scorekeeper.store.leagues.meetings.read import (
    MEETINGS_AND_GAMES,
    ORDER_OF_PLAY,
    MeetingListing,
    list_meetings,
    read_meetings,
    read_names,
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
        """One for each game in the standings, whether played or forfeited. Oldest first."""
        return sorted([*(game.date for game in self.games), *self.forfeit_days])

    @cached_property
    def standings(self) -> Standings:
        """Everyone active has a row. A retired player keeps theirs as long as they have a result."""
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
    stamp: str  # of the state that these were worked out from
    standings: Standings
    games: int


def _array(*columns: Any) -> ColumnElement[str]:
    """JSON columns as the text of one array. A season is parsed far quicker at once than cell by cell."""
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
        _array(GameRow.totals, GameRow.round_scores, GameRow.clean_books).label("scores"),
    )
    .select_from(MEETINGS_AND_GAMES)
    .where(MeetingRow.league_id == bindparam("league"), GameRow.round.is_(None), TableRow.forfeited.is_(None))
    .order_by(*ORDER_OF_PLAY)
)
# A sum, because on PostgreSQL the save with the later time may be committed first.
_GAME_VERSIONS = select(func.sum(GameRow.version - GameRow.created)).select_from(MEETINGS_AND_GAMES)
_STAMP = select(
    LeagueRow.version, _GAME_VERSIONS.where(MeetingRow.league_id == LeagueRow.id).scalar_subquery()
).where(BY_KEY)


def find_season(key: str) -> Season:
    """Raises Missing."""
    with reading_league(key) as (connection, league):
        return read_season(connection, league)


def find_overview(key: str) -> tuple[League, CachedStandings, list[MeetingListing]]:
    with reading_league(key) as (connection, league):
        return league, _standings(connection, league), list_meetings(connection, league, RECENT_MEETINGS)


def find_board(key: str, day: date) -> tuple[League, CachedStandings, Meeting]:
    with reading_league(key) as (connection, league):
        return league, _standings(connection, league), require_meeting(connection, league, day)


def find_season_and_meetings(key: str) -> tuple[Season, list[Meeting]]:
    """With every meeting, and so the games that do not count too."""
    with reading_league(key) as (connection, league):
        return read_season(connection, league), read_meetings(connection, league)


def meeting_summary(league: League, meeting: Meeting) -> MeetingSummary:
    """The meeting's own standings, under the league's settings."""
    return summarise_meeting(meeting, league.roster, league.partners, league.rank_by, league.sit_out)


def season_version(key: str) -> str:
    """Differs after any change to the league or to one of its games. Empty for an unknown key."""
    with reading() as connection:
        return _stamp(connection, key)


def _stamp(connection: Connection, key: str) -> str:
    return "-".join(map(str, connection.execute(_STAMP, {"wanted": key}).first() or ()))


def _standings(connection: Connection, league: League) -> CachedStandings:
    return _standings_at(connection, league, _stamp(connection, league.key))


# A whole club looks at the standings at once, so they are computed again only after a change.
@cached(LRUCache(maxsize=32), key=lambda _, league, stamp: (league.watch_key, stamp), lock=Lock())
def _standings_at(connection: Connection, league: League, stamp: str) -> CachedStandings:
    season = read_season(connection, league)
    return CachedStandings(stamp, season.standings, len(season.result_days))


def read_season(connection: Connection, league: League) -> Season:
    names = read_names(connection, league)
    rows = connection.execute(_RESULTS, {"league": league.id}).all()
    all_scores = json.loads(f"[{','.join([row.scores for row in rows])}]")
    games = []
    for row, (totals, rounds, clean_books) in zip(rows, all_scores, strict=True):
        day, table_id, game_number, table_number, given_name, chosen, ended_early, _ = row
        if not is_counted(chosen, ended_early, any(rounds), league.count_ended_early):
            continue
        sides = []
        for side, players in enumerate(names[table_id]):
            sides.append(SideResult(players, totals[side], tuple(rounds[side]), clean_books[side]))
        place = TablePosition(game_number, table_number) if game_number else None
        games.append(GameResult(day, game_name(game_number, table_number, given_name), tuple(sides), place))
    meetings = _meetings_with_more_than_scores(connection, league)
    finals = [meeting for meeting in meetings if league.tournament and any(map(meeting.stage, meeting.games))]
    credits = credits_in(meetings, league.roster, league.partners, league.sit_out)
    reached = meeting_summary(league, finals[-1]).reached if finals else {}
    forfeit_days = [meeting.day for meeting in meetings for table in meeting.tables if table.forfeited]
    return Season(league, games, credits, reached, forfeit_days)


def _meetings_with_more_than_scores(connection: Connection, league: League) -> list[Meeting]:
    """Those with a forfeit or a final, or a sit-out that is credited. Most leagues have none to read."""
    mine = select(MeetingRow.id).where(MeetingRow.league_id == league.id)
    marked = or_(TableRow.forfeited.is_not(None), TableRow.stage.is_not(None))
    ids = set(connection.scalars(mine.join(TableRow).where(marked)))
    if league.sit_out == "average":
        ids.update(connection.scalars(mine.join(SitOutRow)))
    return read_meetings(connection, league, MeetingRow.id.in_(ids)) if ids else []
