"""Stores a file's players or results. Each result becomes a finished game, to be corrected like any other."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from sqlalchemy import Connection, exists, insert, select, update

from scorekeeper.league.imports.plan import ImportPlan, plan_import, roster_after, tables_for
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.results import GameResult
from scorekeeper.league.roster import enrol
from scorekeeper.store.games.game import now_microseconds
from scorekeeper.store.leagues.imports.bulk_games import PastGame, insert_past_games, prepare_past_game
from scorekeeper.store.leagues.imports.uploads import delete_upload
from scorekeeper.store.leagues.league import (
    League,
    plan_then_write,
    reading_league,
    require_organiser,
    writing_league,
)
from scorekeeper.store.leagues.meetings.read import read_meetings
from scorekeeper.store.leagues.meetings.save import insert_tables
from scorekeeper.store.leagues.models import ImportRow, MeetingRow, PlayerRow, TableRow
from scorekeeper.store.leagues.save_roster import save_roster
from scorekeeper.store.leagues.season import Season, read_season


@dataclass(frozen=True)
class _PreparedImport:
    plan: ImportPlan
    meetings: Sequence[Meeting]  # as they were before
    past_games: Sequence[PastGame]  # one for each new game


def preview_import(key: str, games: Sequence[GameResult], skip_lookalikes: bool) -> tuple[ImportPlan, Season]:
    """Returns what the import would add, and the season with it.

    Raises Invalid or TooLarge, as the import would.
    """
    with reading_league(key) as (connection, league):
        meetings = read_meetings(connection, require_organiser(league))
        season = read_season(connection, league)
    plan = plan_import(league.roster, meetings, games, skip_lookalikes)
    league = replace(league, roster=roster_after(league.roster, league.partners, plan))
    all_games = sorted([*season.games, *plan.new_games], key=lambda game: game.date)
    return plan, replace(season, league=league, games=all_games)


def import_results(
    key: str, games: Sequence[GameResult], file_name: str = "", skip_lookalikes: bool = False
) -> tuple[ImportPlan, int | None]:
    """Stores a file's new results, all or nothing. Raises Invalid or TooLarge.

    Returns what was new and, if anything was, the import's id.
    """
    prepare = partial(_prepare_import, games=games, skip_lookalikes=skip_lookalikes)
    return plan_then_write(key, prepare, partial(_save_import, file_name=file_name))


def import_roster(key: str, lines: Sequence[str], file_name: str) -> tuple[int, int | None]:
    """Stores a file's new players.

    Returns how many, and the import's id if there were any. Raises Invalid.
    """
    with writing_league(key) as (connection, league):
        delete_upload(connection, league)
        entrants = [league.partners.names_in(line) for line in lines]
        roster = enrol(league.roster, entrants)
        added = len(roster.players) - len(league.roster.players)
        listed = {player for names in entrants for player in roster.ids_of(names)}
        _detach_listed_players(connection, league, listed, is_same_file_again=not added)
        import_id = _insert_import(connection, league, file_name) if added else None
        save_roster(connection, league, roster, import_id)
        return added, import_id


def _detach_listed_players(
    connection: Connection, league: League, listed: set[int], is_same_file_again: bool
) -> None:
    """Detaches the players whom a roster file lists from their import, so that undoing it leaves them."""
    query = select(PlayerRow.import_id, PlayerRow.id).where(PlayerRow.league_id == league.id)
    by_import: dict[int | None, set[int]] = defaultdict(set)
    for import_id, player_id in connection.execute(query.where(PlayerRow.import_id.is_not(None))):
        by_import[import_id].add(player_id)
    for import_id, players in by_import.items():
        has_games = connection.scalar(select(exists().where(TableRow.import_id == import_id)))
        repeats_this_import = is_same_file_again and players <= listed
        if has_games or not repeats_this_import:
            statement = update(PlayerRow).where(PlayerRow.id.in_(players & listed))
            connection.execute(statement.values(import_id=None))


def _insert_import(connection: Connection, league: League, file_name: str) -> int:
    row = {"league_id": league.id, "file_name": file_name, "created": now_microseconds()}
    return connection.execute(insert(ImportRow).returning(ImportRow.id), row).scalar_one()


def _prepare_import(
    connection: Connection, league: League, games: Sequence[GameResult], skip_lookalikes: bool
) -> _PreparedImport:
    meetings = read_meetings(connection, league)
    plan = plan_import(league.roster, meetings, games, skip_lookalikes)
    return _PreparedImport(plan, meetings, [prepare_past_game(league, game) for game in plan.new_games])


def _save_import(
    connection: Connection, league: League, prepared: _PreparedImport, file_name: str
) -> tuple[ImportPlan, int | None]:
    delete_upload(connection, league)
    games = prepared.plan.new_games
    if not games:
        return prepared.plan, None
    import_id = _insert_import(connection, league, file_name)
    roster = roster_after(league.roster, league.partners, prepared.plan)
    league, _ = save_roster(connection, league, roster, import_id)

    locked_days = {meeting.day for meeting in prepared.meetings if meeting.locked}
    locked = [game.date in locked_days for game in games]
    game_ids = insert_past_games(connection, prepared.past_games, locked)
    meeting_ids = _ensure_meetings(connection, league, {game.date for game in games})
    new_tables = tables_for(league.roster, prepared.meetings, games)
    tables = []
    for game, game_id, table in zip(games, game_ids, new_tables, strict=True):
        tables.append((meeting_ids[game.date], replace(table, id=game_id)))
    insert_tables(connection, tables, import_id)
    return prepared.plan, import_id


def _ensure_meetings(connection: Connection, league: League, days: set[date]) -> dict[date, int]:
    """Returns the league's meeting ids by day, first creating a meeting on each of `days` that has none."""
    query = select(MeetingRow.day, MeetingRow.id).where(MeetingRow.league_id == league.id)
    missing = sorted(days.difference(connection.scalars(query)))
    if missing:
        defaults = {"league_id": league.id, "locked": False}
        connection.execute(insert(MeetingRow), [defaults | {"day": day} for day in missing])
    return {row.day: row.id for row in connection.execute(query)}
