"""Stores a file's players or results. Each result becomes a finished game, to be corrected like any other."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, exists, insert, select, update

from scorekeeper.league.imports.additions import (
    meetings_with,
    sit_outs_by_game,
    tables_for,
    with_new_pairs,
    with_pairs_sitting_out,
)
from scorekeeper.league.imports.plan import ImportPlan, plan_import
from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.league.results import Results
from scorekeeper.league.roster import Roster, add_names, enrol
from scorekeeper.store.games.game import now_microseconds
from scorekeeper.store.leagues.imports.bulk_games import PastGame, insert_past_games, prepare_past_game
from scorekeeper.store.leagues.imports.choices import remember_choices
from scorekeeper.store.leagues.imports.uploads import delete_upload
from scorekeeper.store.leagues.league import (
    League,
    plan_then_write,
    reading_league,
    require_open_season,
    require_organiser,
    writing_league,
)
from scorekeeper.store.leagues.meetings.read import read_meetings
from scorekeeper.store.leagues.meetings.save import insert_tables
from scorekeeper.store.leagues.models import ImportRow, MeetingRow, PlayerRow, SitOutRow, TableRow
from scorekeeper.store.leagues.save_roster import save_roster
from scorekeeper.store.leagues.season import Season, build_season, read_played_games


class ImportRequest(NamedTuple):
    file_name: str
    token: str  # random, so that `find_import` can tell what this request stored if its answer is lost
    choices: Mapping[str, Any]  # for the league to remember, by a hash of the file's headings


@dataclass(frozen=True)
class _PreparedImport:
    plan: ImportPlan
    roster: Roster  # with the newcomers, under provisional ids
    meetings: Sequence[Meeting]  # as they were before
    tables: Sequence[Table]  # these two have one for each new game
    past_games: Sequence[PastGame]


def preview_import(key: str, results: Results, skip_lookalikes: bool) -> tuple[ImportPlan, Season]:
    """Returns what the import would add, and the season with it.

    Raises Invalid or TooLarge, as the import would.
    """
    with reading_league(key) as (connection, league):
        meetings = read_meetings(connection, require_organiser(league))
        games = list(read_played_games(connection, league).values())
    plan = plan_import(league.roster, meetings, results, skip_lookalikes)
    league = replace(league, roster=_roster_after(league, plan))
    meetings = list(meetings_with(league.roster, meetings, plan.new_results).values())
    if league.partners.fixed:
        meetings = with_pairs_sitting_out(meetings)
    games += [game for game in plan.new_games if not game.forfeited]
    return plan, build_season(league, sorted(games, key=lambda game: game.date), meetings)


def import_results(
    key: str, results: Results, request: ImportRequest, skip_lookalikes: bool = False
) -> ImportPlan:
    """Stores a file's new results, all or nothing, and returns what was new. Raises Invalid or TooLarge."""
    prepare = partial(_prepare_import, results=results, skip_lookalikes=skip_lookalikes)
    return plan_then_write(key, prepare, partial(_save_import, request=request))


def import_roster(key: str, lines: Sequence[str], request: ImportRequest) -> None:
    """Stores a file's new players. Raises Invalid."""
    with writing_league(key) as (connection, league):
        delete_upload(connection, league)
        remember_choices(connection, league, request.choices)
        entrants = [league.partners.names_in(line) for line in lines]
        roster = enrol(league.roster, entrants)
        added = len(roster.players) - len(league.roster.players)
        listed = {player for names in entrants for player in roster.ids_of(names)}
        _detach_listed_players(connection, league, listed, is_same_file_again=not added)
        import_id = _insert_import(connection, league, request) if added else None
        save_roster(connection, league, roster, import_id)


def _detach_listed_players(
    connection: Connection, league: League, listed: set[int], is_same_file_again: bool
) -> None:
    """Detaches the players whom a roster file lists from their import, so that undoing it leaves them."""
    query = select(PlayerRow.import_id, PlayerRow.id).where(PlayerRow.league_id == league.id)
    by_import: dict[int | None, set[int]] = defaultdict(set)
    for import_id, player_id in connection.execute(query.where(PlayerRow.import_id.is_not(None))):
        by_import[import_id].add(player_id)
    for import_id, players in by_import.items():
        tables = exists().where(TableRow.import_id == import_id)
        has_results = connection.scalar(select(tables | exists().where(SitOutRow.import_id == import_id)))
        repeats_this_import = is_same_file_again and players <= listed
        if has_results or not repeats_this_import:
            statement = update(PlayerRow).where(PlayerRow.id.in_(players & listed))
            connection.execute(statement.values(import_id=None))


def _insert_import(connection: Connection, league: League, request: ImportRequest) -> int:
    statement = insert(ImportRow).values(
        league_id=league.id, file_name=request.file_name, token=request.token, created=now_microseconds()
    )
    return connection.execute(statement.returning(ImportRow.id)).scalar_one()


def _roster_after(league: League, plan: ImportPlan) -> Roster:
    return with_new_pairs(add_names(league.roster, plan.new_names), league.partners, plan.new_results)


def _prepare_import(
    connection: Connection, league: League, results: Results, skip_lookalikes: bool
) -> _PreparedImport:
    meetings = read_meetings(connection, league)
    plan = plan_import(league.roster, meetings, results, skip_lookalikes)
    roster = _roster_after(league, plan)
    tables = tables_for(roster, meetings, plan.new_games)
    locked_days = {meeting.day for meeting in meetings if meeting.locked}
    past_games = []
    for game, table in zip(plan.new_games, tables, strict=True):
        past_games.append(prepare_past_game(league, game, table, game.date in locked_days))
    return _PreparedImport(plan, roster, meetings, tables, past_games)


def _save_import(
    connection: Connection, league: League, prepared: _PreparedImport, request: ImportRequest
) -> ImportPlan:
    delete_upload(connection, league)
    remember_choices(connection, league, request.choices)
    plan = prepared.plan
    if not plan.new_games and not plan.new_sit_outs:
        return plan
    import_id = _insert_import(connection, league, request)
    league, stored_ids = save_roster(connection, league, prepared.roster, import_id)
    meeting_ids = _ensure_meetings(connection, league, {game.date for game in plan.new_games})
    if plan.new_games:
        game_ids = insert_past_games(connection, prepared.past_games)
        tables = []
        for game, game_id, table in zip(plan.new_games, game_ids, prepared.tables, strict=True):
            if stored_ids:
                table = table.with_players(stored_ids)
            tables.append((meeting_ids[game.date], replace(table, id=game_id)))
        insert_tables(connection, tables, import_id)
    if plan.new_sit_outs:
        rows = _sit_out_rows(league.roster, prepared, meeting_ids)
        connection.execute(insert(SitOutRow).values(import_id=import_id), rows)
    return plan


def _sit_out_rows(
    roster: Roster, prepared: _PreparedImport, meeting_ids: Mapping[date, int]
) -> list[dict[str, int]]:
    """Returns a row for each new sit-out, after those that its game has already."""
    stored = {meeting.day: meeting for meeting in prepared.meetings}
    rows = []
    for (day, number), players in sit_outs_by_game(roster, prepared.plan.new_sit_outs).items():
        game = {"meeting_id": meeting_ids[day], "game_number": number}
        first = len(stored[day].sitting_out(number)) if day in stored else 0
        for position, player in enumerate(players, first):
            rows.append(game | {"player_id": player, "position": position})
    return rows


def _ensure_meetings(connection: Connection, league: League, days: set[date]) -> dict[date, int]:
    """Returns the league's meeting ids by day, first creating a meeting on each of `days` that has none."""
    query = select(MeetingRow.day, MeetingRow.id).where(MeetingRow.league_id == league.id)
    missing = sorted(days.difference(connection.scalars(query)))
    if missing:
        require_open_season(league)
        defaults = {"league_id": league.id, "locked": False}
        connection.execute(insert(MeetingRow), [defaults | {"day": day} for day in missing])
    return {row.day: row.id for row in connection.execute(query)}
