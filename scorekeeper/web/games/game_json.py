"""Builds the JSON of a game, for the API and the game page's scripts."""

import zlib
from typing import Any

from scorekeeper.rules.game import Game
from scorekeeper.store.games.game import StoredGame
from scorekeeper.store.house_rules import dump_rules
from scorekeeper.web.support.urls import public_url


def game_json(stored: StoredGame) -> dict[str, Any]:
    game = stored.game
    return links_json(stored) | {
        "version": stored.version,
        "setup": _setup_hash(stored),
        "round": game.round,
        "finished": game.finished,
        "winners": game.winners,
        "ended_early": game.ended_early,
        "final_totals": game.final_totals,
        "rematch": stored.rematch,
        "clock": stored.clock,
        "sides": [_side_json(game, side) for side in range(len(game.sides))],
    }


def links_json(stored: StoredGame) -> dict[str, Any]:
    """Returns the keys and addresses that this key's holder may share. A watcher gets no scoring link."""
    links = {}
    if stored.scoring_key:
        links["key"] = stored.scoring_key
        links["url"] = public_url("game.show", key=stored.scoring_key)
    links["watch_key"] = stored.watch_key
    links["watch_url"] = public_url("game.show", key=stored.watch_key)
    return links


def _setup_hash(stored: StoredGame) -> int:
    """Hashes all that the game page cannot redraw by itself. An open page reloads when the hash changes."""
    game = stored.game
    ending = (game.ended_early, game.final_totals)
    status = (stored.watch_key, stored.locked, stored.title, stored.seated_by_league)
    return zlib.crc32(repr((dump_rules(game.rules), game.sides, ending, status)).encode())


def _side_json(game: Game, side: int) -> dict[str, Any]:
    rounds = []
    for (number, record_side), record in sorted(game.records.items()):
        if record_side == side:
            rounds.append(
                {
                    "round": number,
                    "score": game.score(number, side),
                    "revision": record.revision,
                    "entry": record.entry,
                    "partial": record.partial,
                    "note": record.note,
                }
            )
    return {
        "name": game.sides[side].name,
        "players": game.sides[side].players,
        "total": game.totals[side],
        "minimum_meld": game.minimum(game.round, side) if game.round else None,
        "rounds": rounds,
    }
