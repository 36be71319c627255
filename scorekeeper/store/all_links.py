"""Lists every game's and league's private link, for whoever runs the server and never for a phone's page."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from sqlalchemy import select

from scorekeeper.store.database.connection import reading
from scorekeeper.store.games.game import date_of, unpack_sides
from scorekeeper.store.leagues.models import LeagueRow, MeetingRow, PlayerRow, TableRow
from scorekeeper.store.models import GameRow


@dataclass(frozen=True)
class GameLink:
    key: str
    name: str
    players: list[str]
    day: date  # its meeting's, if it has one: an imported game was stored long after it was played
    deleted: bool


@dataclass(frozen=True)
class LeagueLink:
    key: str
    name: str
    players: list[str]
    family: bool


def list_all_games() -> list[GameLink]:
    """Returns every game with its scoring key, in the order that they were stored."""
    columns = GameRow.key, GameRow.title, GameRow.sides, GameRow.created, GameRow.deleted, MeetingRow.day
    query = select(*columns).select_from(GameRow).outerjoin(TableRow).outerjoin(MeetingRow)
    with reading() as connection:
        rows = connection.execute(query.order_by(GameRow.id)).all()
    links = []
    for row in rows:
        sides = unpack_sides(row.sides)
        matchup = " vs ".join(side.name for side in sides)
        name = f"{row.title}: {matchup}" if row.title else matchup
        players = [player for side in sides for player in side.players]
        day = row.day or date_of(row.created)
        links.append(GameLink(key=row.key, name=name, players=players, day=day, deleted=row.deleted))
    return links


def list_all_leagues() -> list[LeagueLink]:
    """Returns every league with its organiser's key, oldest first."""
    players = defaultdict(list)
    with reading() as connection:
        for league_id, name in connection.execute(select(PlayerRow.league_id, PlayerRow.name)):
            players[league_id].append(name)
        rows = connection.execute(select(LeagueRow).order_by(LeagueRow.id)).all()
    return [LeagueLink(row.key, row.name, players[row.id], family=row.family) for row in rows]
