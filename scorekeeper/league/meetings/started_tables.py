"""Refuses a change to tables that have started, naming them and saying how to clear a stray tap."""

from collections.abc import Iterable

from scorekeeper.errors import Conflict, Problem
from scorekeeper.league.meetings.meeting import Meeting, Table

_MAX_NAMED = 3


def started_from(meeting: Meeting, first_game: int) -> list[Table]:
    """Returns the started tables from this game on. The latest game is first, as a stray tap is there."""
    started = []
    for number, tables in reversed(meeting.games.items()):
        if number >= first_game:
            started += [table for table in tables if table.started]
    return started


def started_ahead(meeting: Meeting) -> list[Table]:
    """Returns the started tables of games after the one being played, which may be stray taps."""
    return started_from(meeting, (meeting.current_game_number or 0) + 1)


def refuse_started(tables: Iterable[Table], consequence: str) -> None:
    """Raises Conflict if any of these tables has started. `consequence` says what that prevents."""
    started = [table for table in tables if table.started]
    if not started:
        return
    named = started[:_MAX_NAMED]
    sentences = []
    for table in named:
        sentences.append(f"Game {table.name} {'is forfeited' if table.forfeited else 'has a score'}.")
    if len(started) > len(named):
        sentences.append(f"Other tables that have started: {len(started) - len(named)}.")
    sentences.append(consequence)
    if not all(table.forfeited for table in named):
        sentences.append(
            "To clear a stray tap, open that table's game, choose More, then “History and undo”, "
            "and undo its changes, newest first."
        )
    if any(table.forfeited for table in named):
        sentences.append("A forfeit can be taken back on its table's page.")
    raise Conflict(Problem("first_game", " ".join(sentences)))
