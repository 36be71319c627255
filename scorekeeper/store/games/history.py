"""Lists the changes to a game, and undoes any of them."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, select

from scorekeeper.errors import Conflict, NotFound
from scorekeeper.rules.game import NO_RECORD, Game, Record
from scorekeeper.store.database.connection import reading, writing
from scorekeeper.store.games.amendments import amend, read_game_under_rules, require_not_seated_by_league
from scorekeeper.store.games.game import StoredGame, read_game, unpack_sides
from scorekeeper.store.games.rounds import revise_round
from scorekeeper.store.house_rules import load_rules
from scorekeeper.store.leagues.joined_games import lock_game_and_league, sync_league_with_game
from scorekeeper.store.models import ChangeRow, RevisionRow


@dataclass(frozen=True)
class Revised:
    """One side's record for a round, before and after a change."""

    round: int
    side: int
    before: Record
    after: Record


@dataclass(frozen=True)
class Change:
    """One line of history: revised entries, or amended fields (`rules`, `sides`, `ended_early`...)."""

    version: int
    undoes: int | None
    revised: list[Revised]
    before: dict[str, Any]
    after: dict[str, Any]

    @property
    def touched(self) -> set[object]:
        """What it altered, and an undo would put back: (round, side) pairs and the game's fields."""
        return {(revised.round, revised.side) for revised in self.revised} | set(self.before)

    @property
    def is_setup(self) -> bool:
        """Whether it is of a kind that a league's game leaves to the organiser."""
        return bool(self.before.keys() & {"rules", "sides", "deleted"})


def find_history(key: str) -> tuple[StoredGame, list[Change]]:
    """Returns the game and its changes, oldest first."""
    with reading() as connection:
        stored = read_game(connection, key)
        return stored, _read_changes(connection, stored)


def superseded_versions(changes: list[Change]) -> set[int]:
    """Returns the versions of the changes whose entries or fields a later change has altered."""
    versions: set[int] = set()
    touched: set[object] = set()
    for change in reversed(changes):
        if change.touched & touched:
            versions.add(change.version)
        touched |= change.touched
    return versions


def undo(key: str, version: int, seen_version: int) -> StoredGame:
    """Puts back what the change replaced, as a new change. `seen_version` is what was on screen."""
    with writing() as connection:
        league, stored = lock_game_and_league(connection, key)
        changes = _read_changes(connection, stored)
        by_version = {change.version: change for change in changes}
        change = by_version.get(version)
        if not change or not change.touched:
            raise NotFound("There is no such change to undo.")
        unseen = [later for later in changes if later.version > seen_version]
        conflicting = [later for later in unseen if later.touched & change.touched]
        if conflicting and conflicting[-1].undoes == version:  # a second tap
            return stored
        if conflicting:
            raise Conflict("That was changed again just now. Look at the history once more.")
        if change.revised:
            return _undo_round(connection, stored, change)
        if change.is_setup:
            require_not_seated_by_league(stored)
        game = _with_previous_fields(connection, stored, change.before)
        deleted = change.before.get("deleted", False)
        undone = amend(connection, stored, game, deleted=deleted, undoes=version)
        return sync_league_with_game(connection, league, stored, undone)


def _undo_round(connection: Connection, stored: StoredGame, change: Change) -> StoredGame:
    number = change.revised[0].round
    records = {}
    for revised in change.revised:
        current = stored.game.record(number, revised.side)
        records[revised.side] = replace(revised.before, revision=current.revision)
    return revise_round(connection, stored, number, records, accept_warnings=True, undoes=change.version)


def _with_previous_fields(connection: Connection, stored: StoredGame, before: dict[str, Any]) -> Game:
    """Returns the game with these earlier values of its fields put back."""
    fields = dict(before)
    fields.pop("deleted", None)
    game = stored.game
    if "rules" in fields:
        game = read_game_under_rules(connection, stored, fields.pop("rules"))
    return replace(game, **fields)


def _read_changes(connection: Connection, stored: StoredGame) -> list[Change]:
    revised = defaultdict(list)
    latest: dict[tuple[int, int], Record] = {}
    revisions = select(RevisionRow).where(RevisionRow.game_id == stored.id)
    in_order = revisions.order_by(RevisionRow.version, RevisionRow.round, RevisionRow.side)
    for row in connection.execute(in_order):
        before = latest.get((row.round, row.side), NO_RECORD)
        after = Record(row.revision, row.entry, row.partial, row.note)
        revised[row.version].append(Revised(row.round, row.side, before, after))
        latest[row.round, row.side] = after
    changes = select(ChangeRow).where(ChangeRow.game_id == stored.id, ChangeRow.version <= stored.version)
    return [
        Change(
            version=row.version,
            undoes=row.undoes,
            revised=revised[row.version],
            before=_unpack_fields(row.before),
            after=_unpack_fields(row.after),
        )
        for row in connection.execute(changes.order_by(ChangeRow.version))
    ]


def _unpack_fields(columns: dict[str, Any] | None) -> dict[str, Any]:
    """Converts a change's stored column values to the types that a Game has."""
    fields = dict(columns or {})
    for name, unpack in (("rules", load_rules), ("sides", unpack_sides), ("final_totals", tuple)):
        if fields.get(name):
            fields[name] = unpack(fields[name])
    return fields
