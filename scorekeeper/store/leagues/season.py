"""A league's results, and the standings that follow from them."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Text, bindparam, cast, func, literal, select

from scorekeeper.league.results import GameResult, SideResult
from scorekeeper.league.standings import Standings, pair_standings, player_standings
from scorekeeper.store.database import reading
from scorekeeper.store.leagues.access import BY_LINK, League, viewing
from scorekeeper.store.leagues.meetings import (
    Meeting,
    MeetingListing,
    list_meetings,
    read_meeting,
    require_meeting,
)
from scorekeeper.store.leagues.models import LeagueRow, MeetingRow, TableRow
from scorekeeper.store.leagues.tables import IN_ORDER, JOINED, Table, is_counted, read_tables
from scorekeeper.store.models import GameRow

RECENT_MEETINGS = 4
_LEAGUES_KEPT = 32


@dataclass(frozen=True)
class Season:
    league: League
    games: Sequence[GameResult]  # those that count, oldest first

    @cached_property
    def standings(self) -> Standings:
        """Everyone active has a row. A retired player keeps theirs as long as they have a result."""
        league = self.league
        if league.fixed_pairs:
            return pair_standings(
                self.games, map(league.names, league.pairs), league.rank_by, league.minimum_games
            )
        roster = [player.name for player in league.active]
        return player_standings(self.games, roster, league.rank_by, league.minimum_games)


class Ranked(NamedTuple):
    stamp: str  # of the state that these were worked out from
    standings: Standings
    games: int


_latest: dict[str, Ranked] = {}  # by the league's watch key


def _array(*columns: Any) -> ColumnElement[str]:
    """JSON columns as the text of one array. A season is parsed far quicker at once than cell by cell."""
    text: ColumnElement[str] = literal("[")
    for column in columns[:-1]:
        text = text + cast(column, Text) + ","
    return text + cast(columns[-1], Text) + "]"


_RESULTS = (
    select(
        MeetingRow.day,
        TableRow.name,
        TableRow.counts,
        GameRow.ended_early,
        _array(TableRow.seats, GameRow.totals, GameRow.round_scores, GameRow.clean_books),
    )
    .select_from(JOINED)
    .where(MeetingRow.league_id == bindparam("league"), GameRow.round.is_(None))
    .order_by(*IN_ORDER)
)
# A sum, because on PostgreSQL the save with the later time may be committed first.
_GAME_VERSIONS = select(func.sum(GameRow.version - GameRow.created)).select_from(JOINED)
_STAMP = select(
    LeagueRow.version, _GAME_VERSIONS.where(MeetingRow.league_id == LeagueRow.id).scalar_subquery()
).where(BY_LINK)


def find_season(link: str) -> Season:
    """Raises Missing."""
    with viewing(link) as (connection, league):
        return _read_season(connection, league)


def find_overview(link: str) -> tuple[League, Ranked, list[MeetingListing]]:
    with viewing(link) as (connection, league):
        return league, _ranked(connection, league), list_meetings(connection, league, RECENT_MEETINGS)


def find_board(link: str, day: date) -> tuple[League, Ranked, Meeting]:
    with viewing(link) as (connection, league):
        return league, _ranked(connection, league), require_meeting(read_meeting(connection, league, day))


def find_book(link: str) -> tuple[Season, list[Table]]:
    """With every table that has a result, whether it counts or not."""
    with viewing(link) as (connection, league):
        return _read_season(connection, league), read_tables(connection, league, GameRow.round.is_(None))


def season_stamp(link: str) -> str:
    """Differs after any change to the league or to one of its games. Empty for an unknown link."""
    with reading() as connection:
        return _stamp(connection, link)


def _stamp(connection: Connection, link: str) -> str:
    return "-".join(map(str, connection.execute(_STAMP, {"link": link}).first() or ()))


def _ranked(connection: Connection, league: League) -> Ranked:
    """A whole club looks at the standings at once, so they are worked out again only after a change."""
    stamp, known = _stamp(connection, league.link), _latest.get(league.watch_key)
    if not known or known.stamp != stamp:
        if len(_latest) >= _LEAGUES_KEPT:
            _latest.clear()
        season = _read_season(connection, league)
        known = _latest[league.watch_key] = Ranked(stamp, season.standings, len(season.games))
    return known


def _read_season(connection: Connection, league: League) -> Season:
    rows = connection.execute(_RESULTS, {"league": league.id}).all()
    figures = json.loads(f"[{','.join([row[4] for row in rows])}]")
    name_of = {player.id: player.name for player in league.players.values()}.__getitem__

    def sides(seats: Iterable[list[int]], *scores: Any) -> tuple[SideResult, ...]:
        return tuple(
            [
                SideResult(tuple(map(name_of, side)), total, tuple(rounds), clean_books)
                for side, total, rounds, clean_books in zip(seats, *scores, strict=True)
            ]
        )

    games = [
        GameResult(day, name, sides(*scores))
        for (day, name, counts, ended_early, _), scores in zip(rows, figures, strict=True)
        if is_counted(league, counts, ended_early, any(scores[2]))
    ]
    return Season(league, games)
