"""Reads all that a results file needs to carry a league's season to another league."""

from dataclasses import replace

from scorekeeper.league.entrants import players_in
from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.league.meetings.sit_outs import entrants_sitting_out
from scorekeeper.league.results import GameResult, Results, SatOut, SideResult, TablePosition
from scorekeeper.store.leagues.league import League, reading_league
from scorekeeper.store.leagues.meetings.read import read_meetings
from scorekeeper.store.leagues.season import Season, build_season, read_played_games


def find_exported_results(key: str) -> tuple[Season, Results]:
    """Returns the season, and its games that count with their sit-outs, oldest first. Raises NotFound."""
    with reading_league(key) as (connection, league):
        played = read_played_games(connection, league)
        meetings = read_meetings(connection, league)
    games, sit_outs = [], []
    for meeting in meetings:
        for table in meeting.tables:
            if table.forfeited:
                games.append(_forfeit(league, meeting, table))
            elif table.id in played:
                games.append(replace(played[table.id], stage=table.stage))
        for number in meeting.sit_outs:
            sit_outs += _sit_outs(league, meeting, number)
    return build_season(league, list(played.values()), meetings), Results(games, sit_outs)


def _forfeit(league: League, meeting: Meeting, table: Table) -> GameResult:
    sides = tuple(SideResult(tuple(league.roster.side_names(side)), 0) for side in table.seats)
    position = TablePosition(table.game_number, table.table_number) if table.game_number else None
    return GameResult(meeting.day, table.name, sides, position, table.stage, table.forfeited)


def _sit_outs(league: League, meeting: Meeting, number: int) -> list[SatOut]:
    """Returns a game's sit-outs, with fixed partners next to each other, if the game is exported."""
    tables = meeting.games.get(number, [])
    if meeting.stage(number):
        # With only its extra tables, a final would pass for a game in which sitting out earns credit.
        tables = [table for table in tables if table.stage]
    if not any(table.in_standings for table in tables):
        return []
    entrants = entrants_sitting_out(meeting, league.roster, league.partners, number)
    return [SatOut(meeting.day, number, name) for name in league.roster.names(players_in(entrants))]
