"""Stores a phone's lists for a short while, so that one short code can carry them to a new phone."""

from datetime import timedelta

from sqlalchemy import delete, insert, select

from scorekeeper.errors import NotFound
from scorekeeper.store.database.connection import reading, writing
from scorekeeper.store.games.game import now_microseconds
from scorekeeper.store.keys import new_key
from scorekeeper.store.models import MoveRow

EXPIRY_MINUTES = 15  # the code opens all that the phone can, so it does not last

Carried = dict[str, list[str]]  # keys, by their kind


def start_move(carried: Carried) -> str:
    """Stores the lists, deletes any that have expired, and returns the key for the code."""
    key = new_key()
    with writing() as connection:
        connection.execute(delete(MoveRow).where(MoveRow.created < _expiry_cutoff()))
        connection.execute(insert(MoveRow), {"key": key, "created": now_microseconds(), "carried": carried})
    return key


def find_move(key: str) -> Carried:
    """Returns the lists stored under this key. Raises NotFound if they expired or were deleted."""
    query = select(MoveRow.carried).where(MoveRow.key == key, MoveRow.created >= _expiry_cutoff())
    with reading() as connection:
        carried = connection.scalar(query)
    if carried is None:
        raise NotFound("This code has expired or was stopped. On the old phone, show a new one.")
    return carried


def stop_move(key: str) -> None:
    with writing() as connection:
        connection.execute(delete(MoveRow).where(MoveRow.key == key))


def _expiry_cutoff() -> int:
    return now_microseconds() - timedelta(minutes=EXPIRY_MINUTES) // timedelta(microseconds=1)
