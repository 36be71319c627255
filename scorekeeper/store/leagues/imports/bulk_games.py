"""Inserts finished games by the thousand, where `insert_game` would lock the database for too long."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, insert

from scorekeeper.league.meetings.meeting import Table
from scorekeeper.league.results import GameResult
from scorekeeper.rules.scoring import TOTAL
from scorekeeper.store.games.game import now_microseconds
from scorekeeper.store.house_rules import dump_rules, load_rules
from scorekeeper.store.keys import new_key
from scorekeeper.store.leagues.league import League
from scorekeeper.store.leagues.meetings.table_games import sides_column, table_title
from scorekeeper.store.models import ChangeRow, GameRow, RevisionRow


class PastGame(NamedTuple):
    """A game from a results file, ready to insert."""

    columns: dict[str, Any]
    rounds: Sequence[Sequence[int]]  # each round's scores, by side


def prepare_past_game(league: League, result: GameResult, table: Table, meeting_locked: bool) -> PastGame:
    """Returns the game of an imported table. A forfeit's is unplayed, in case the forfeit is taken back."""
    rounds = list(zip(*(side.rounds for side in result.sides), strict=True))
    totals = [side.total for side in result.sides]
    created = now_microseconds()
    columns = {
        "key": new_key(),
        "watch_key": new_key(),
        "organiser_key": new_key(),
        "title": table_title(league, result.date, table),
        "locked": meeting_locked or bool(table.forfeited),
        "created": created,
        "version": created + len(rounds),
        "rules": _rules_with_rounds(league.rules_json, len(rounds)),
        "sides": sides_column([side.players for side in result.sides]),
        "ended_early": False,
        "final_totals": None if rounds or table.forfeited else totals,
        "deleted": False,
        "round": table.round,
        "totals": totals,
        "round_scores": [side.rounds for side in result.sides],
        "clean_books": [0] * len(totals),
    }
    return PastGame(columns, rounds)


def insert_past_games(connection: Connection, games: Sequence[PastGame]) -> list[int]:
    """Inserts the games, with a change and revisions for each round. Returns their ids, in order."""
    rows = [game.columns for game in games]
    inserted = connection.execute(insert(GameRow).returning(GameRow.key, GameRow.id), rows)
    by_key = {row.key: row.id for row in inserted}
    ids = [by_key[game.columns["key"]] for game in games]
    changes, revisions = [], []
    for game_id, game in zip(ids, games, strict=True):
        for number, scores in enumerate(game.rounds, 1):
            change = {"game_id": game_id, "version": game.columns["created"] + number}
            changes.append(change)
            revision = change | {"round": number, "revision": 1, "partial": False, "note": ""}
            for side, score in enumerate(scores):
                revisions.append(revision | {"side": side, "entry": {TOTAL: score}})
    if changes:
        connection.execute(insert(ChangeRow), changes)
        connection.execute(insert(RevisionRow), revisions)
    return ids


@lru_cache(maxsize=64)
def _rules_with_rounds(rules: str, rounds: int) -> str:
    """Returns the rules with this number of rounds, so that the game ends where the file's rounds do."""
    if not rounds:
        return rules
    return dump_rules(load_rules(rules).model_copy(update={"rounds": rounds, "target_score": None}))
