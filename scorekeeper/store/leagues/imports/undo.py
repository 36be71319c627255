"""Lists a league's imports, and undoes one."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, func, select, update
from sqlalchemy.orm import aliased

from scorekeeper.errors import NotFound
from scorekeeper.league.imports.undo import UndoPlan, plan_undo
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.store.database.connection import reading
from scorekeeper.store.leagues.league import League, reading_league, require_organiser, writing_league
from scorekeeper.store.leagues.meetings.read import read_meetings, read_sit_outs
from scorekeeper.store.leagues.meetings.save import save_meeting
from scorekeeper.store.leagues.models import ImportRow, PlayerRow, SeatRow, SitOutRow, TableRow
from scorekeeper.store.leagues.save_roster import save_roster


class PastImport(NamedTuple):
    id: int
    file_name: str
    created: int
    games: int
    players: int
    sit_outs: int


_IMPORTS = select(
    ImportRow.id,
    ImportRow.file_name,
    ImportRow.created,
    select(func.count()).where(TableRow.import_id == ImportRow.id).scalar_subquery(),
    select(func.count()).where(PlayerRow.import_id == ImportRow.id).scalar_subquery(),
    select(func.count()).where(SitOutRow.import_id == ImportRow.id).scalar_subquery(),
).order_by(ImportRow.id.desc())


def list_imports(league: League) -> list[PastImport]:
    """Returns the league's imports, the latest first."""
    with reading() as connection:
        return _read_imports(connection, require_organiser(league))


def find_import(league: League, token: str) -> PastImport | None:
    """Returns the import that the request with this token made, unless it added nothing or was undone."""
    query = _IMPORTS.where(ImportRow.league_id == require_organiser(league).id, ImportRow.token == token)
    with reading() as connection:
        row = connection.execute(query).first()
    return PastImport._make(row) if row else None


def preview_undo(key: str, import_id: int) -> tuple[League, PastImport, UndoPlan]:
    """Returns what undoing the import would remove, and changes nothing. Raises NotFound."""
    with reading_league(key) as (connection, league):
        past_import = _require_import(connection, require_organiser(league), import_id)
        return (
            league,
            past_import,
            _plan_undo(connection, league, past_import, read_meetings(connection, league)),
        )


def undo_import(key: str, import_id: int) -> UndoPlan:
    """Deletes an import's games and sit-outs, and the players whom only it added. Raises NotFound."""
    with writing_league(key) as (connection, league):
        past_import = _require_import(connection, league, import_id)
        meetings = read_meetings(connection, league)
        plan = _plan_undo(connection, league, past_import, meetings)
        for before, after in zip(meetings, plan.meetings, strict=True):
            save_meeting(connection, league, before, after)
        save_roster(connection, league, plan.roster)
        _reassign_remaining_players(connection, past_import)
        connection.execute(delete(ImportRow).where(ImportRow.id == past_import.id))
        return plan


def reassign_imported_sit_outs(connection: Connection, duplicate_id: int, survivor_id: int) -> None:
    """Gives a merged player's imported sit-outs to the survivor, so that an undo still finds them."""
    own = aliased(SitOutRow)
    same_game = (own.meeting_id == SitOutRow.meeting_id) & (own.game_number == SitOutRow.game_number)
    imported = update(SitOutRow).where(SitOutRow.player_id == duplicate_id, SitOutRow.import_id.is_not(None))
    statement = imported.where(~exists().where(same_game, own.player_id == survivor_id))
    connection.execute(statement.values(player_id=survivor_id))


def _read_imports(connection: Connection, league: League) -> list[PastImport]:
    return list(map(PastImport._make, connection.execute(_IMPORTS.where(ImportRow.league_id == league.id))))


def _require_import(connection: Connection, league: League, import_id: int) -> PastImport:
    for past_import in _read_imports(connection, league):
        if past_import.id == import_id:
            return past_import
    raise NotFound("This league has no such import. It may have been undone already.")


def _plan_undo(
    connection: Connection, league: League, past_import: PastImport, meetings: Sequence[Meeting]
) -> UndoPlan:
    tables = connection.scalars(select(TableRow.game_id).where(TableRow.import_id == past_import.id)).all()
    players = connection.scalars(select(PlayerRow.id).where(PlayerRow.import_id == past_import.id)).all()
    sit_outs = read_sit_outs(connection, SitOutRow.import_id == past_import.id)
    return plan_undo(league.roster, meetings, set(tables), sit_outs, set(players))


def _reassign_remaining_players(connection: Connection, past_import: PastImport) -> None:
    """Moves each player who stays for another import's results to that import, so they can leave with it."""
    seated_by = select(func.min(TableRow.import_id)).join(SeatRow).where(SeatRow.player_id == PlayerRow.id)
    sat_out_by = select(func.min(SitOutRow.import_id)).where(SitOutRow.player_id == PlayerRow.id)
    next_import = func.coalesce(seated_by.scalar_subquery(), sat_out_by.scalar_subquery())
    staying = update(PlayerRow).where(PlayerRow.import_id == past_import.id)
    connection.execute(staying.values(import_id=next_import))
