"""A phone's lists, held for a short while so that one short code can carry any number of keys."""

from datetime import timedelta

from sqlalchemy import delete, insert, select

from scorekeeper.errors import NotFound
from scorekeeper.store.database.connection import reading, writing
from scorekeeper.store.games.game import now_microseconds
from scorekeeper.store.keys import new_key
from scorekeeper.store.models import MoveRow

MINUTES = 15  # the code opens all that the phone can, so it does not last

Carried = dict[str, list[str]]  # keys, by their kind


def start_move(carried: Carried) -> str:
    """Returns the code's key."""
    key = new_key()
    with writing() as connection:
        connection.execute(delete(MoveRow).where(MoveRow.created < _oldest()))
        connection.execute(insert(MoveRow), {"key": key, "created": now_microseconds(), "carried": carried})
    return key


def find_move(key: str) -> Carried:
    """Raises NotFound."""
    query = select(MoveRow.carried).where(MoveRow.key == key, MoveRow.created >= _oldest())
    with reading() as connection:
        carried = connection.scalar(query)
    if carried is None:
        raise NotFound("This code has run out or was stopped. On the old phone, show a new one.")
    return carried


def stop_move(key: str) -> None:
    with writing() as connection:
        connection.execute(delete(MoveRow).where(MoveRow.key == key))


def _oldest() -> int:
    return now_microseconds() - timedelta(minutes=MINUTES) // timedelta(microseconds=1)
