"""A league's results, and the standings that follow from them."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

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


def _array(*columns: Any) -> ColumnElement[str]:
    """JSON columns as the text of one array. Parsing a season at once is ten times as quick as by cell."""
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
        return read_season(connection, league)


def find_overview(link: str) -> tuple[Season, list[MeetingListing]]:
    with viewing(link) as (connection, league):
        return read_season(connection, league), list_meetings(connection, league, RECENT_MEETINGS)


def find_board(link: str, day: date) -> tuple[Season, Meeting]:
    with viewing(link) as (connection, league):
        return read_season(connection, league), require_meeting(read_meeting(connection, league, day))


def find_book(link: str) -> tuple[Season, list[Table]]:
    """With every table that has a result, whether it counts or not."""
    with viewing(link) as (connection, league):
        return read_season(connection, league), read_tables(connection, league, GameRow.round.is_(None))


def season_stamp(link: str) -> str | None:
    """Differs after any change to the league or to one of its games. One query, for polling."""
    with reading() as connection:
        row = connection.execute(_STAMP, {"link": link}).first()
    return f"{row[0]}-{row[1]}" if row else None


def read_season(connection: Connection, league: League) -> Season:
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
