"""Creates and finds games, and records that one changed."""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import UTC, date, datetime, timedelta
from typing import Any

from sqlalchemy import Connection, Row, Text, bindparam, func, insert, or_, select, update
from sqlalchemy.orm import aliased

from scorekeeper.errors import Conflict, Forbidden, NotFound, Problem
from scorekeeper.rules.game import Game, Record, Side, validate_sides
from scorekeeper.rules.ruleset import Rules
from scorekeeper.store.database.connection import reading, writing
from scorekeeper.store.house_rules import dump_rules, load_rules
from scorekeeper.store.keys import new_key
from scorekeeper.store.models import ChangeRow, GameRow, RevisionRow


@dataclass(frozen=True)
class StoredGame:
    """A game as seen through one key."""

    id: int
    key: str  # the one that it was found by
    scoring_key: str | None  # never loaded for a watcher, so no page can leak it
    watch_key: str
    created: int
    version: int
    game: Game
    title: str = ""
    in_league: bool = False
    locked: bool = False  # against this key
    deleted: bool = False
    rematch: str | None = None  # its key in the same role, so a watcher's is only for watching
    clock: dict[str, Any] | None = None  # as a league's organiser set it
    series_began: int | None = None  # for a rematch: when the first of its run of games was created

    @property
    def can_score(self) -> bool:
        return self.scoring_key is not None

    def predates(self, stamp: int | None) -> bool:
        """Whether a phone may have this game's link from before then. Phones follow a game to its rematch."""
        return stamp is not None and (self.series_began or self.created) < stamp

    @property
    def joined(self) -> bool:
        """Whether it counts in a league that did not seat it. Its title is then that league's name."""
        return bool(self.title) and not self.in_league


@dataclass(frozen=True)
class GameListing:
    """Enough of a game for a line in a list."""

    key: str
    can_score: bool
    title: str
    rules: Rules
    sides: tuple[Side, ...]
    totals: list[int]
    round: int | None
    has_result: bool  # a game ended before any round was complete has none
    created: int
    version: int
    in_league: bool
    deleted: bool


class GameDeleted(NotFound):
    """The scoring link of a deleted game, which can still bring it back."""


# Built once: polling and saving are too frequent to build a statement each time.
_KEY = bindparam("wanted", type_=Text)
_BY_KEY = or_(GameRow.key == _KEY, GameRow.watch_key == _KEY, GameRow.organiser_key == _KEY)
_GAME = select(GameRow).where(_BY_KEY)
_GAME_TO_CHANGE = _GAME.with_for_update()
_VERSION = select(GameRow.version).where(_BY_KEY)
_other = aliased(RevisionRow)
_RECORD = (RevisionRow.revision, RevisionRow.entry, RevisionRow.partial, RevisionRow.note)
_RECORDS = select(RevisionRow.round, RevisionRow.side, *_RECORD).where(
    RevisionRow.game_id == bindparam("game"),
    RevisionRow.revision
    == select(func.max(_other.revision))
    .where(_other.game_id == RevisionRow.game_id, _other.round == RevisionRow.round)
    # Bounded by version, so that a save between the two reads cannot mix two states.
    .where(_other.side == RevisionRow.side, _other.version <= bindparam("version"))
    .scalar_subquery(),
)
_ADD_GAME = insert(GameRow).returning(GameRow.id)
_ADD_CHANGE = insert(ChangeRow)
_ADD_REVISIONS = insert(RevisionRow)
_UPDATE_GAME = update(GameRow).where(GameRow.id == bindparam("game"))

_NO_GAME = Problem("key", "There is no game at this link. It may have been replaced or deleted.")


def now_microseconds() -> int:
    return time.time_ns() // 1000


def next_version(version: int) -> int:
    return max(now_microseconds(), version + 1)


def datetime_of(stamp: int) -> datetime:
    """A game's `created` or `version` as a time."""
    return datetime.fromtimestamp(stamp / 1e6, UTC)


def date_of(stamp: int) -> date:
    return datetime_of(stamp).astimezone().date()  # an evening's game is already tomorrow in UTC


def create_game(rules: Rules, sides: Sequence[Side]) -> StoredGame:
    game = Game(rules, validate_sides(sides))
    with writing() as connection:
        return insert_game(connection, game)


def create_game_once(
    key: str, rules: Rules, sides: Sequence[Side], age: timedelta = timedelta()
) -> StoredGame:
    """The game that has this scoring key, which is made now unless it was before. It began `age` ago."""
    game = Game(rules, validate_sides(sides))
    with writing() as connection:
        if connection.scalar(_VERSION, {"wanted": key}):
            return read_game(connection, key)
        return insert_game(
            connection, game, key=key, created=now_microseconds() - age // timedelta(microseconds=1)
        )


def insert_game(
    connection: Connection,
    game: Game,
    title: str = "",
    in_league: bool = False,
    key: str | None = None,
    created: int | None = None,
    series_began: int | None = None,
) -> StoredGame:
    """Stores a game, with any records that it has, inside the caller's transaction."""
    key, watch_key, version = key or new_key(), new_key(), now_microseconds()
    created = version if created is None else created
    values = {
        "key": key,
        "watch_key": watch_key,
        "organiser_key": new_key() if in_league else None,
        "title": title,
        "locked": False,
        "deleted": False,
        "created": created,
        "series_began": series_began,
        "version": version,
    }
    game_id = connection.execute(_ADD_GAME, values | setup_columns(game) | _summary(game)).scalar_one()
    stored = StoredGame(
        game_id, key, key, watch_key, created, version, game, title, in_league, series_began=series_began
    )
    for number in game.entered_rounds:  # a change holds one round, so that each can be undone
        places = [place for place in game.records if place[0] == number]
        stored = record_change(connection, stored, game, places)
    return stored


def game_version(key: str) -> int | None:
    with reading() as connection:
        return connection.scalar(_VERSION, {"wanted": key})


def find_game(key: str) -> StoredGame:
    """Raises NotFound."""
    with reading() as connection:
        return read_game(connection, key)


def read_game(connection: Connection, key: str) -> StoredGame:
    return _present(_load(connection, connection.execute(_GAME, {"wanted": key}).first(), key))


def lock_game(connection: Connection, key: str, even_deleted: bool = False) -> StoredGame:
    """Loads a game and holds it until the transaction ends. Raises NotFound or Forbidden."""
    stored = _load(connection, connection.execute(_GAME_TO_CHANGE, {"wanted": key}).first(), key)
    if even_deleted and stored.can_score:
        return stored
    return require_scorer(_present(stored))


def require_scorer(stored: StoredGame) -> StoredGame:
    if not stored.can_score:
        raise Forbidden("This link is for watching. Ask the scorekeeper for the scoring link.")
    return stored


def require_unlocked(stored: StoredGame) -> None:
    if stored.locked:
        raise Conflict(Problem("locked", "The organiser has locked this game. Ask them to make the change."))


def list_games(keys: Sequence[str]) -> list[GameListing]:
    """The games that these keys open, in their order and once each, by the scoring key if it is there."""
    with reading() as connection:
        query = select(GameRow).where(or_(GameRow.key.in_(keys), GameRow.watch_key.in_(keys)))
        rows = connection.execute(query).all()
    by_key = {}
    for row in rows:
        if row.key in keys:
            by_key[row.key] = row
        elif not row.deleted:
            by_key[row.watch_key] = row
    return [_listing(by_key[key], key) for key in keys if key in by_key]


def _listing(row: Row[Any], key: str) -> GameListing:
    return GameListing(
        key=key,
        can_score=key == row.key,
        title=row.title,
        rules=load_rules(row.rules),
        sides=unpack_sides(row.sides),
        totals=row.totals,
        round=row.round,
        has_result=row.round is None and bool(row.final_totals or row.round_scores[0]),
        created=row.created,
        version=row.version,
        in_league=row.organiser_key is not None,
        deleted=row.deleted,
    )


def record_change(
    connection: Connection,
    stored: StoredGame,
    game: Game,
    revised: Sequence[tuple[int, int]] = (),
    columns: dict[str, Any] | None = None,
    **change: Any,
) -> StoredGame:
    """Writes `game` as the next version: its `revised` records, these `columns`, and a line of history."""
    version = next_version(stored.version)
    stamp = {"game_id": stored.id, "version": version}
    connection.execute(_ADD_CHANGE, stamp | change)
    revisions = []
    for number, side in revised:
        revisions.append(stamp | {"round": number, "side": side} | asdict(game.record(number, side)))
    if revisions:
        connection.execute(_ADD_REVISIONS, revisions)
    connection.execute(
        _UPDATE_GAME, {"game": stored.id, "version": version} | _summary(game) | (columns or {})
    )
    return replace(stored, version=version, game=game)


def setup_columns(game: Game) -> dict[str, Any]:
    """All that makes a game besides its records, as stored."""
    return {
        "rules": dump_rules(game.rules),
        "sides": [{"name": side.name, "players": list(side.players)} for side in game.sides],
        "ended_early": game.ended_early,
        "final_totals": game.final_totals and list(game.final_totals),
    }


def unpack_sides(sides: Sequence[dict[str, Any]]) -> tuple[Side, ...]:
    return tuple(Side(side["name"], tuple(side["players"])) for side in sides)


def _summary(game: Game) -> dict[str, Any]:
    complete = [number for number in game.counted_rounds if game.is_complete(number)]
    round_scores, clean_books = [], []
    for side in range(len(game.sides)):
        round_scores.append([game.score(number, side) for number in complete])
        entries = [game.record(number, side).entry or {} for number in complete]
        clean_books.append(sum(entry.get("clean_books", 0) for entry in entries))
    return {
        "round": game.round,
        "totals": game.totals,
        "round_scores": round_scores,
        "clean_books": clean_books,
    }


def _load(connection: Connection, row: Row[Any] | None, key: str) -> StoredGame:
    if row is None:
        raise NotFound(_NO_GAME)
    revisions = connection.execute(_RECORDS, {"game": row.id, "version": row.version})
    records = {
        (number, side): Record(revision, entry, partial, note)
        for number, side, revision, entry, partial, note in revisions
    }
    final_totals = tuple(row.final_totals) if row.final_totals else None
    return StoredGame(
        id=row.id,
        key=key,
        scoring_key=None if key == row.watch_key else row.key,
        watch_key=row.watch_key,
        created=row.created,
        version=row.version,
        game=Game(load_rules(row.rules), unpack_sides(row.sides), records, row.ended_early, final_totals),
        title=row.title,
        in_league=row.organiser_key is not None,
        locked=row.locked and key != row.organiser_key,
        deleted=row.deleted,
        rematch=row.rematch_watch_key if key == row.watch_key else row.rematch_key,
        clock=row.clock,
        series_began=row.series_began,
    )


def _present(stored: StoredGame) -> StoredGame:
    if stored.deleted and stored.can_score:
        raise GameDeleted("This game was deleted.")
    if stored.deleted:
        raise NotFound(_NO_GAME)
    return stored
