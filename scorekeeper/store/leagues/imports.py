"""Past results from a file. Each becomes an ordinary finished game, which can be corrected like any other."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select

from scorekeeper.league.results import GameResult
from scorekeeper.rules.names import name_key
from scorekeeper.rules.numbers import show_number
from scorekeeper.rules.problems import Invalid, Missing, Problem, TooLarge
from scorekeeper.store.keys import new_key
from scorekeeper.store.leagues.access import (
    League,
    change_as_planned,
    changing,
    read_league,
    require_organiser,
    viewing,
)
from scorekeeper.store.leagues.known_games import KnownGames, game_and_table, same_result
from scorekeeper.store.leagues.meetings import moved_days
from scorekeeper.store.leagues.models import MeetingRow, TableRow, UploadRow
from scorekeeper.store.leagues.past_games import PastGame, insert_past_games, past_game
from scorekeeper.store.leagues.roster import add_names, check_room, pair_up, present_names
from scorekeeper.store.leagues.tables import Table, read_tables, spell_date

MAX_IMPORTED = 10_000  # new games in one file: more would keep the tables' saves waiting
_MAX_NAMED = 10


@dataclass(frozen=True)
class Import:
    new_games: Sequence[GameResult]  # with the roster's names
    known_games: int
    new_names: Sequence[str]
    former_names: Mapping[str, str]  # names in the file that belong to a renamed or merged player


def preview_import(link: str, games: Sequence[GameResult]) -> Import:
    """Raises Invalid or TooLarge, as the import would."""
    with viewing(link) as (connection, league):
        return _compare(connection, require_organiser(league), games)


def import_results(link: str, games: Sequence[GameResult]) -> Import:
    """All or nothing. Games already stored are passed by. Raises Invalid or TooLarge."""

    def plan(connection: Connection, league: League) -> tuple[Import, list[PastGame]]:
        found = _compare(connection, league, games)
        return found, [past_game(league, game) for game in found.new_games]

    return change_as_planned(link, plan, _store)


def hold_upload(link: str, data: bytes) -> str:
    """Keeps a file until its preview is confirmed, in place of any other. Returns its key."""
    key = new_key()
    with changing(link) as (connection, league):
        _drop_upload(connection, league)
        connection.execute(insert(UploadRow), {"league_id": league.id, "key": key, "data": data})
    return key


def held_upload(link: str, key: str) -> bytes:
    with viewing(link) as (connection, league):
        query = select(UploadRow.key, UploadRow.data).where(
            UploadRow.league_id == require_organiser(league).id
        )
        row = connection.execute(query).first()
    if not row or row.key != key:
        raise Missing(Problem("file", "That file has been imported already, or another was chosen since."))
    return bytes(row.data)


def _drop_upload(connection: Connection, league: League) -> None:
    connection.execute(delete(UploadRow).where(UploadRow.league_id == league.id))


def _compare(connection: Connection, league: League, games: Sequence[GameResult]) -> Import:
    spelling = _spellings(connection, league, games)
    games = [
        replace(
            game,
            sides=tuple(replace(s, players=tuple(map(spelling.__getitem__, s.players))) for s in game.sides),
        )
        for game in games
    ]
    stored = KnownGames(league, read_tables(connection, league), moved_days(connection, league), games)
    new, faults = [], []
    for game in games:
        table = stored.find(game)
        if fault := _fault(league, game, table) or (None if table else stored.seat(game)):
            faults.append(Problem("file", f"Game “{game.name}” on {spell_date(game.date)} {fault}"))
        elif not table:
            new.append(game)
    if len(faults) > _MAX_NAMED:
        faults[_MAX_NAMED:] = [Problem("file", f"And {len(faults) - _MAX_NAMED:,} more games.")]
    if faults:
        raise Invalid(*faults)
    if len(new) > MAX_IMPORTED:
        raise TooLarge(
            Problem("file", f"This has more than {MAX_IMPORTED:,} new games. Split it into smaller files.")
        )
    new_names = [name for name in spelling.values() if name_key(name) not in league.ids]
    check_room(league, len(new_names))
    former = {name: now for name, now in spelling.items() if name_key(name) != name_key(now)}
    return Import(new, len(games) - len(new), new_names, former)


def _spellings(connection: Connection, league: League, games: Sequence[GameResult]) -> dict[str, str]:
    """The roster's name for each name in the file."""
    known = present_names(connection, league)
    names = dict.fromkeys(name for game in games for side in game.sides for name in side.players)
    return {name: known.get(name_key(name), name) for name in names}


def _fault(league: League, game: GameResult, table: Table | None) -> str | None:
    ((name, times),) = Counter(name for side in game.sides for name in side.players).most_common(1)
    if times > 1:
        return f"has {name} twice, under an old name and a new one."
    if not table:
        return None
    if not table.finished:
        return "is seated here and not finished. Enter its totals on the meeting's page."
    if same_result(league, table, game):
        return None
    held = zip(map(league.names, table.seats), table.totals, strict=True)
    result = "; ".join(f"{' & '.join(names)} {show_number(total)}" for names, total in held)
    return f"is stored with other players or scores ({result}). Correct it here or in the file."


def _store(connection: Connection, league: League, plan: tuple[Import, list[PastGame]]) -> Import:
    found, past_games = plan
    _drop_upload(connection, league)
    if not past_games:
        return found
    ids = add_names(connection, league, found.new_names)
    id_of = lru_cache(maxsize=None)(lambda name: ids[name_key(name)])
    meetings = _meetings(connection, league, {game.date for game in found.new_games})
    last_table = _last_unnumbered(connection, league)
    locked = [meetings[game.date][1] for game in found.new_games]
    tables: list[dict[str, Any]] = []
    for game, game_id in zip(found.new_games, insert_past_games(connection, past_games, locked), strict=True):
        meeting_id = meetings[game.date][0]
        # A league's own export keeps its games and tables apart.
        if not (numbers := game_and_table(game)):
            last_table[meeting_id] += 1
            numbers = 0, last_table[meeting_id]
        seats = [[id_of(name) for name in side.players] for side in game.sides]
        place = {"meeting_id": meeting_id, "game_number": numbers[0], "table_number": numbers[1]}
        tables.append(place | {"game_id": game_id, "name": game.name, "seats": seats})
    connection.execute(insert(TableRow), tables)
    if league.fixed_pairs:
        played = Counter(tuple(sorted(side)) for table in tables for side in table["seats"] if len(side) == 2)
        pair_up(connection, read_league(connection, league.link), [pair for pair, _ in played.most_common()])
    return found


def _meetings(connection: Connection, league: League, days: set[date]) -> dict[date, tuple[int, bool]]:
    """Each day's meeting, made if need be: its id, and whether it is locked."""
    query = select(MeetingRow.day, MeetingRow.id, MeetingRow.locked).where(MeetingRow.league_id == league.id)
    if missing := sorted(days.difference(connection.scalars(query))):
        blank = {"league_id": league.id, "locked": False, "sitting_out": {}}
        connection.execute(insert(MeetingRow), [blank | {"day": day} for day in missing])
    return {day: (meeting_id, locked) for day, meeting_id, locked in connection.execute(query)}


def _last_unnumbered(connection: Connection, league: League) -> Counter[int]:
    """By meeting, the last place given to an imported game that names no table."""
    query = (
        select(TableRow.meeting_id, func.max(TableRow.table_number))
        .join(MeetingRow)
        .where(MeetingRow.league_id == league.id, TableRow.game_number == 0)
        .group_by(TableRow.meeting_id)
    )
    return Counter({row[0]: row[1] for row in connection.execute(query)})
