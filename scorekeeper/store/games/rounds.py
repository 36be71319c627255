"""Saves and corrects rounds."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace

from sqlalchemy import Connection, bindparam, func, select

from scorekeeper.errors import Conflict, Invalid, Problem
from scorekeeper.rules.checks import entry_errors, order_errors, round_errors, round_warnings
from scorekeeper.rules.game import Game, Record
from scorekeeper.store.database.connection import writing
from scorekeeper.store.games.game import StoredGame, lock_game, record_change, require_unlocked
from scorekeeper.store.models import ChangeRow, RevisionRow
from scorekeeper.text.names import parse_text

MAX_NOTE = 200

_VERSION_OF_SUBMISSION = select(ChangeRow.version).where(
    ChangeRow.game_id == bindparam("game"), ChangeRow.submission == bindparam("submission")
)


def save_round(
    key: str,
    round_number: int,
    records: Mapping[int, Record],
    submission: str,
    accept_warnings: bool,
    seen_names: Mapping[int, str] | None = None,
    undo: bool = False,
) -> StoredGame:
    """Saves all of `records`, by side, or none. Each carries the revision that its writer last saw.

    A repeated `submission` is stored only once.
    With `undo`, the history lists the save as taking back the last change to these entries.
    """
    # A digest, so that any text of any length can serve.
    digest = hashlib.sha256(submission.encode(errors="surrogatepass")).hexdigest()[:32]
    with writing() as connection:
        stored = lock_game(connection, key)
        if connection.scalar(_VERSION_OF_SUBMISSION, {"game": stored.id, "submission": digest}):
            return stored
        if stored.seated_by_league:
            _require_same_players(stored.game, seen_names or {})
        undoes = _read_last_change_version(connection, stored, round_number, records) if undo else None
        return revise_round(
            connection,
            stored,
            round_number,
            records,
            accept_warnings=accept_warnings,
            submission=digest,
            undoes=undoes,
        )


def revise_round(
    connection: Connection,
    stored: StoredGame,
    round_number: int,
    records: Mapping[int, Record],
    *,
    accept_warnings: bool,
    submission: str | None = None,
    undoes: int | None = None,
) -> StoredGame:
    """Checks and saves a round's records, in a game whose row the caller has locked.

    Raises Conflict or Invalid.
    """
    game = stored.game
    require_unlocked(stored)
    _require_not_ended(game, round_number)
    _require_latest_revisions(game, round_number, records)
    is_undo = undoes is not None
    errors = list(order_errors(game, round_number, is_undo))
    for side, record in records.items():
        errors += entry_errors(game.rules, side, record.entry or {})
    if errors:
        raise Invalid(*errors)
    revised = {(round_number, side): _next_revision(record) for side, record in records.items()}
    game = replace(game, records={**game.records, **revised})
    errors = list(round_errors(game, round_number))
    if errors:
        raise Invalid(*errors)
    if not accept_warnings:
        warnings = tuple(round_warnings(game, round_number, records))
        if warnings:
            raise Invalid(warnings=warnings)
    return record_change(
        connection, stored, game, revised=list(revised), submission=submission, undoes=undoes
    )


def _read_last_change_version(
    connection: Connection, stored: StoredGame, round_number: int, records: Mapping[int, Record]
) -> int | None:
    """Returns the version of the last change to any of these sides' entries in the round."""
    if not 1 <= round_number <= stored.game.rules.last_round:
        return None
    sides = [side for side in range(len(stored.game.sides)) if side in records]
    query = select(func.max(RevisionRow.version)).where(
        RevisionRow.game_id == stored.id, RevisionRow.round == round_number, RevisionRow.side.in_(sides)
    )
    return connection.scalar(query)


def _next_revision(record: Record) -> Record:
    partial = record.partial and record.entry is not None
    note = parse_text(record.note, "note", MAX_NOTE)
    return Record(revision=record.revision + 1, entry=record.entry, partial=partial, note=note)


def _require_not_ended(game: Game, round_number: int) -> None:
    if game.final_totals is not None:
        raise Conflict(
            Problem("ended", "This game holds final totals from paper. Reopen it to enter rounds.")
        )
    if game.ended_early and not game.is_complete(round_number):
        raise Conflict(Problem("ended", "This game was ended early. Reopen it to enter more."))


def _require_same_players(game: Game, seen_names: Mapping[int, str]) -> None:
    """Raises Conflict if a side's name is not the one that the phone saw.

    A table can be seated again while its phone is offline with an unsent round.
    """
    problems = []
    for index, side in enumerate(game.sides):
        seen = seen_names.get(index, side.name)
        if seen != side.name:
            message = f"This was entered for {seen}, but the organizer now has {side.name} there."
            problems.append(Problem("name", message, index))
    if problems:
        raise Conflict(*problems)


def _require_latest_revisions(game: Game, round_number: int, records: Mapping[int, Record]) -> None:
    """Raises Conflict if another phone has changed one of these entries since the writer saw it."""
    if any(not 0 <= side < len(game.sides) for side in records):
        raise Invalid(
            Problem("side", f"This game's {game.side_noun}s are numbered 0 to {len(game.sides) - 1}.")
        )
    problems = []
    for side, record in records.items():
        if record.revision != game.record(round_number, side).revision:
            message = f"Round {round_number} for {game.sides[side].name} was changed on another phone."
            problems.append(Problem("revision", message, side))
    if problems:
        raise Conflict(*problems)
