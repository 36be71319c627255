"""Keeps each table's game in step with its meeting: the names on it, its title, lock and clock."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import date
from typing import Any, Literal

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from scorekeeper.league.meetings.meeting import Meeting, Seats, Table
from scorekeeper.rules.game import Game
from scorekeeper.store.games.game import insert_game, next_version, unpack_sides
from scorekeeper.store.leagues.league import League
from scorekeeper.store.leagues.models import TableRow
from scorekeeper.store.models import ChangeRow, GameRow, RevisionRow
from scorekeeper.text.dates import format_date
from scorekeeper.text.names import MAX_NAME, first_name_and_initial

_GAMES_OF_MEETING = (
    select(GameRow.id, GameRow.version, GameRow.sides, GameRow.title, GameRow.locked, GameRow.clock)
    .join(TableRow)
    .where(TableRow.meeting_id == bindparam("meeting"))
    .with_for_update(of=GameRow)
)
_UPDATE_GAME = update(GameRow).where(GameRow.id == bindparam("game"))


def add_game(connection: Connection, league: League, meeting: Meeting, table: Table) -> int:
    """Starts the game of a new table, and returns its id."""
    sides = unpack_sides(sides_column(meeting.names_at(league.roster, table)))
    title = table_title(league, meeting.day, table)
    return insert_game(connection, Game(league.rules, sides), title=title, seated_by_league=True).id


def drop_games(connection: Connection, game_ids: Sequence[int]) -> None:
    """Deletes these games' tables.

    A game that the league seated is deleted too. One that joined it only loses its title.
    """
    if not game_ids:
        return
    games = [{"game": game_id} for game_id in game_ids]
    this_game = GameRow.id == bindparam("game")
    connection.execute(delete(GameRow).where(this_game, GameRow.organiser_key.is_not(None)), games)
    connection.execute(delete(TableRow).where(TableRow.game_id == bindparam("game")), games)
    connection.execute(update(GameRow).where(this_game).values(title="", version=GameRow.version + 1), games)


def sync_games_with_meeting(
    connection: Connection, league: League, meeting: Meeting, cause: Literal["seats", "names"]
) -> None:
    """Rewrites each game that differs from its table.

    A change of names goes into its history, with `cause`.
    """
    stored = {row.id: row for row in connection.execute(_GAMES_OF_MEETING, {"meeting": meeting.id})}
    games, changes = [], []
    for table in meeting.tables:
        game = stored[table.id]
        sides = _sides_with_players(game.sides, meeting.names_at(league.roster, table))
        clock = meeting.clocks.get(table.game_number or 0)
        columns = {
            "sides": sides,
            "title": table_title(league, meeting.day, table),
            "locked": meeting.locked or bool(table.forfeited),
            "clock": asdict(clock) if clock else None,
        }
        if table.joined:
            columns |= {"title": league.name, "locked": False}
        if all(getattr(game, name) == value for name, value in columns.items()):
            continue
        version = next_version(game.version)  # which makes the phones at the table fetch the game again
        games.append({"game": game.id, "version": version} | columns)
        if sides != game.sides:
            recorded_cause = "names" if league.family else cause
            before = {"sides": game.sides}
            after = {"sides": sides, recorded_cause: True}
            changes.append({"game_id": game.id, "version": version, "before": before, "after": after})
    if games:
        connection.execute(_UPDATE_GAME, games)
    if changes:
        connection.execute(insert(ChangeRow), changes)


def can_reuse_game(connection: Connection, league: League, old: Table, seats: Seats) -> bool:
    """Whether the game of a table that has not started can serve these seats."""
    rules = connection.scalar(select(GameRow.rules).where(GameRow.id == old.id))
    if len(seats) != len(old.seats) or rules != league.rules_json:
        return False
    return seats == old.seats or not _was_scored(connection, old)


def table_title(league: League, day: date, table: Table) -> str:
    parts = [league.name, format_date(day), table.label]
    if table.forfeited:
        parts.append("Forfeited")
    return " · ".join(parts)


def sides_column(sides: Sequence[Sequence[str]]) -> list[dict[str, Any]]:
    """Returns a game's sides as they are stored, each named for its players."""
    return [{"name": _side_name(names), "players": list(names)} for names in sides]


def _sides_with_players(
    sides: Sequence[dict[str, Any]], players: Sequence[Sequence[str]]
) -> list[dict[str, Any]]:
    """Returns the stored sides with these players instead. A side that has a name of its own keeps it."""
    renamed = sides_column(players)
    for old, new in zip(sides, renamed, strict=True):
        if sorted(old["players"]) == sorted(new["players"]):  # a game may list a pair the other way round
            new.update(old)
        default_name = _side_name(old["players"] or [old["name"]])
        # Stored games may have a default name that was cut short.
        if old["name"] != default_name and "…" not in old["name"]:
            new["name"] = old["name"]
    return renamed


def _side_name(names: Sequence[str]) -> str:
    """Joins players' names into a side's name.

    If that is too long it has first names and initials or, failing that, the first player's name alone.
    """
    brief_names = [first_name_and_initial(name) for name in names]
    for joined in (" & ".join(names), " & ".join(brief_names)):
        if len(joined) <= MAX_NAME:
            return joined
    return names[0]


def _was_scored(connection: Connection, table: Table) -> bool:
    """Whether its history has a score, which an undo would hand to whoever sits there next."""
    saved = select(RevisionRow.round).where(
        RevisionRow.game_id == table.id, RevisionRow.entry.is_not(None), ~RevisionRow.partial
    )
    amendments = connection.scalars(select(ChangeRow.after).where(ChangeRow.game_id == table.id)).all()
    had_totals = any(after and "final_totals" in after for after in amendments)
    return had_totals or connection.execute(saved).first() is not None
