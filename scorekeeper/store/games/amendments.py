"""Stores changes to a game other than its rounds: its end, names, rules, links and deletion."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, select

from scorekeeper.errors import Conflict, Forbidden, Invalid, Problem
from scorekeeper.rules.game import Game, Side, validate_sides
from scorekeeper.rules.house_rules.switch import switch_rules
from scorekeeper.rules.ruleset import MAX_TOTAL, Rules
from scorekeeper.store.database.connection import reading, writing
from scorekeeper.store.games.game import (
    StoredGame,
    lock_game,
    read_game,
    record_change,
    require_scorer,
    require_unlocked,
    setup_columns,
)
from scorekeeper.store.games.rematches import unlink_rematch
from scorekeeper.store.keys import new_key
from scorekeeper.store.leagues.joined_games import lock_game_and_league, sync_league_with_game
from scorekeeper.store.models import RevisionRow


def end_game(key: str) -> StoredGame:
    with writing() as connection:
        stored = lock_game(connection, key)
        game = stored.game if stored.game.finished else replace(stored.game, ended_early=True)
        return amend(connection, stored, game)


def reopen_game(key: str) -> StoredGame:
    with writing() as connection:
        stored = lock_game(connection, key)
        return amend(connection, stored, replace(stored.game, ended_early=False, final_totals=None))


def set_final_totals(key: str, totals: Sequence[int]) -> StoredGame:
    with writing() as connection:
        stored = lock_game(connection, key)
        return amend(connection, stored, with_final_totals(stored.game, totals))


def rename_sides(key: str, sides: Sequence[Side]) -> StoredGame:
    with writing() as connection:
        league, stored = lock_game_and_league(connection, key)
        require_not_seated_by_league(stored)
        if len(sides) != len(stored.game.sides):
            raise Invalid(
                Problem("sides", f"This game has {len(stored.game.sides)} {stored.game.side_noun}s.")
            )
        renamed = amend(connection, stored, replace(stored.game, sides=validate_sides(sides)))
        return sync_league_with_game(connection, league, stored, renamed)


def preview_rules(key: str, rules: Rules) -> tuple[StoredGame, Game]:
    """Returns the game as it is now, and as it would stand under `rules`."""
    with reading() as connection:
        stored = require_not_seated_by_league(require_scorer(read_game(connection, key)))
        return stored, read_game_under_rules(connection, stored, rules)


def change_rules(key: str, rules: Rules, previewed_version: int) -> StoredGame:
    with writing() as connection:
        stored = require_not_seated_by_league(lock_game(connection, key))
        game = read_game_under_rules(connection, stored, rules)
        if stored.version != previewed_version and game.rules != stored.game.rules:
            raise Conflict("The game has changed since those totals were shown. Check them again.")
        return amend(connection, stored, game)


def set_deleted(key: str, deleted: bool) -> StoredGame:
    with writing() as connection:
        league, stored = lock_game_and_league(connection, key, allow_deleted=True)
        changed = amend(connection, require_not_seated_by_league(stored), stored.game, deleted=deleted)
        return sync_league_with_game(connection, league, stored, changed)


def replace_links(key: str, scoring: bool) -> StoredGame:
    """Replaces the watch key, and with `scoring` the scoring key too.

    The scoring link shows the watch link, so it is never replaced alone. `key` is the scoring key, or else
    a league organiser's key to the game, which stays. The result has the key for the caller to use next.
    """
    with writing() as connection:
        stored = lock_game(connection, key)
        require_unlocked(stored)
        if scoring and stored.seated_by_league and key == stored.scoring_key:
            raise Forbidden("Only the league's organizer can replace this table's scoring link.")
        unlink_rematch(connection, stored, scorers_too=scoring)
        scoring_key = new_key() if scoring else stored.scoring_key
        watch_key = new_key()
        columns = {"key": scoring_key, "watch_key": watch_key}
        after = {"links": "both" if scoring else "watch"}
        changed = record_change(connection, stored, stored.game, columns=columns, after=after)
        if scoring_key and key == stored.scoring_key:
            key = scoring_key
        return replace(changed, key=key, scoring_key=scoring_key, watch_key=watch_key)


def with_final_totals(game: Game, totals: Sequence[int]) -> Game:
    """Returns the game with totals from paper as its result.

    Any rounds stay stored, and count again if the game is reopened. Raises Invalid.
    """
    if len(totals) != len(game.sides):
        raise Invalid(
            Problem("totals", f"Give one total for each of the {len(game.sides)} {game.side_noun}s.")
        )
    if any(abs(total) > MAX_TOTAL for total in totals):
        raise Invalid(Problem("totals", f"A total is {MAX_TOTAL:,} at most, either way."))
    return replace(game, ended_early=False, final_totals=tuple(totals))


def read_game_under_rules(connection: Connection, stored: StoredGame, rules: Rules) -> Game:
    """Returns the game as it would stand under `rules`, without storing it."""
    # Old revisions too, because an undo can bring any of them back.
    entries = connection.scalars(select(RevisionRow.entry).where(RevisionRow.game_id == stored.id))
    counted_lines: set[str] = set()
    for entry in entries:
        counted_lines.update(entry or ())
    return switch_rules(stored.game, rules, counted_lines)


def require_not_seated_by_league(stored: StoredGame) -> StoredGame:
    if stored.seated_by_league:
        raise Forbidden("This game belongs to a league. Its organizer changes that from the league.")
    return stored


def amend(
    connection: Connection,
    stored: StoredGame,
    game: Game,
    *,
    deleted: bool = False,
    undoes: int | None = None,
) -> StoredGame:
    """Stores the fields in which `game` differs, with their old and new values.

    If none does, it writes nothing.
    """
    require_unlocked(stored)
    old: dict[str, Any] = setup_columns(stored.game) | {"deleted": stored.deleted}
    new = setup_columns(game) | {"deleted": deleted}
    after = {column: value for column, value in new.items() if value != old[column]}
    if not after:
        return stored
    if deleted:
        unlink_rematch(connection, stored, scorers_too=True)
    before = {column: old[column] for column in after}
    changed = record_change(
        connection, stored, game, columns=after, before=before, after=after, undoes=undoes
    )
    return replace(changed, deleted=deleted)
