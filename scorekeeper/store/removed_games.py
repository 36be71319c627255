"""Games that a restore took away. A phone that still holds one's rounds can make it again and send them."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, delete, exists, insert, select

from scorekeeper.rules.game import Game, Side
from scorekeeper.store.database import reading, writing
from scorekeeper.store.games import StoredGame, insert_game, read_game, require_scorer, unpack_sides
from scorekeeper.store.house_rules import unpack_rules
from scorekeeper.store.leagues.models import TableRow
from scorekeeper.store.models import GameRow, RemovedGameRow

Rows = list[dict[str, Any]]

_IS_IMPORTED = exists().where(TableRow.game_id == GameRow.id, TableRow.import_id.is_not(None))
_ON_A_PHONE = select(
    GameRow.key, GameRow.watch_key, GameRow.id.label("game_id"), GameRow.created, GameRow.rules, GameRow.sides
).where(~GameRow.deleted, ~_IS_IMPORTED)


def games_on_phones(connection: Connection) -> Rows:
    """Every game that a phone may hold, with those that an earlier restore took away."""
    removed_earlier = connection.execute(select(RemovedGameRow)).all()
    return [row._asdict() for row in (*removed_earlier, *connection.execute(_ON_A_PHONE))]


def note_removed(connection: Connection, games: Rows) -> None:
    """Notes those of `games_on_phones` that the restored database lacks."""
    restored = connection.execute(select(GameRow.key, GameRow.id, GameRow.created)).all()
    keys = {row.key for row in restored}
    identities = {(row.id, row.created) for row in restored}  # the same game may have had its link replaced
    removed = {}
    for game in games:
        if game["key"] not in keys and (game["game_id"], game["created"]) not in identities:
            removed[game["key"]] = game
    connection.execute(delete(RemovedGameRow))
    if removed:
        connection.execute(insert(RemovedGameRow), list(removed.values()))


def list_removed(keys: Sequence[str]) -> dict[str, tuple[Side, ...]]:
    """The sides of the removed games among these keys."""
    with reading() as connection:
        rows = connection.execute(select(RemovedGameRow).where(RemovedGameRow.key.in_(keys))).all()
    return {row.key: unpack_sides(row.sides) for row in rows}


def remake_game(key: str) -> StoredGame:
    """With its old links and no rounds, outside any league. Twice makes it once. Raises Refused."""
    with writing() as connection:
        removal = delete(RemovedGameRow).where(RemovedGameRow.key == key)
        row = connection.execute(removal.returning(*RemovedGameRow.__table__.columns)).first()
        if not row:
            return require_scorer(read_game(connection, key))
        identity = {"key": key, "watch_key": row.watch_key, "created": row.created}
        # A phone keeps the rounds under the game's id, which only another server's backup can have taken.
        if not connection.scalar(select(GameRow.id).where(GameRow.id == row.game_id)):
            identity["id"] = row.game_id
        return insert_game(connection, Game(unpack_rules(row.rules), unpack_sides(row.sides)), **identity)
