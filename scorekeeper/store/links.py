"""Every game's private link, for whoever runs the server."""

from dataclasses import dataclass

from sqlalchemy import select

from scorekeeper.store.database import reading
from scorekeeper.store.games import unpack_sides
from scorekeeper.store.models import GameRow


@dataclass(frozen=True)
class GameLink:
    key: str
    name: str
    created: int
    deleted: bool


def list_all_games() -> list[GameLink]:
    """Oldest first."""
    query = select(GameRow.key, GameRow.title, GameRow.sides, GameRow.created, GameRow.deleted)
    with reading() as connection:
        rows = connection.execute(query.order_by(GameRow.id)).all()
    links = []
    for key, title, sides, created, deleted in rows:
        names = " v ".join(side.name for side in unpack_sides(sides))
        links.append(GameLink(key, f"{title}: {names}" if title else names, created, deleted))
    return links
