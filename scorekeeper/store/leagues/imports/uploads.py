"""Stores a file between its preview and its import. That leaves the league's version unchanged."""

from sqlalchemy import Connection, delete, insert, select

from scorekeeper.errors import Conflict, Problem
from scorekeeper.store.database.connection import reading, writing
from scorekeeper.store.keys import new_key
from scorekeeper.store.leagues.league import League, read_league, require_organiser
from scorekeeper.store.leagues.models import LeagueRow, UploadRow


def save_upload(league: League, data: bytes) -> str:
    """Stores the file, replacing the league's previous upload. Returns its key."""
    upload_key = new_key()
    with writing() as connection:
        connection.execute(select(LeagueRow.id).where(LeagueRow.id == league.id).with_for_update()).all()
        league = require_organiser(read_league(connection, league.key))
        delete_upload(connection, league)
        connection.execute(insert(UploadRow), {"league_id": league.id, "key": upload_key, "data": data})
    return upload_key


def find_upload(league: League, upload_key: str) -> bytes:
    """Returns the uploaded file. Raises Conflict if it has been imported or replaced."""
    query = select(UploadRow.key, UploadRow.data).where(UploadRow.league_id == require_organiser(league).id)
    with reading() as connection:
        row = connection.execute(query).first()
    if not row or row.key != upload_key:
        raise Conflict(Problem("file", "That file has been imported already, or another was chosen since."))
    return bytes(row.data)


def delete_upload(connection: Connection, league: League) -> None:
    connection.execute(delete(UploadRow).where(UploadRow.league_id == league.id))
