"""A game as the API and the game page's scripts see it."""

import zlib
from typing import Any

from scorekeeper.rules.game import Game
from scorekeeper.store.games.game import StoredGame
from scorekeeper.store.house_rules import dump_rules
from scorekeeper.web.support.urls import public_url


def game_json(stored: StoredGame) -> dict[str, Any]:
    game = stored.game
    scoring = (
        {"key": stored.scoring_key, "url": public_url("game.show", key=stored.scoring_key)}
        if stored.scoring_key
        else {}
    )
    return scoring | {
        "watch_key": stored.watch_key,
        "watch_url": public_url("game.show", key=stored.watch_key),
        "version": stored.version,
        "setup": zlib.crc32(setup_of(stored).encode()),
        "round": game.round,
        "finished": game.finished,
        "winners": game.winners,
        "ended_early": game.ended_early,
        "final_totals": game.final_totals,
        "rematch": stored.rematch,
        "clock": stored.clock,
        "sides": [_side(game, side) for side in range(len(game.sides))],
    }


def setup_of(stored: StoredGame) -> str:
    """Changes with anything that the game page is built from and cannot redraw by itself."""
    game = stored.game
    ending = (game.ended_early, game.final_totals)
    standing = (stored.watch_key, stored.locked, stored.title, stored.in_league)
    return repr((dump_rules(game.rules), game.sides, ending, standing))


def _side(game: Game, side: int) -> dict[str, Any]:
    return {
        "name": game.sides[side].name,
        "players": game.sides[side].players,
        "total": game.totals[side],
        "minimum_meld": game.round and game.minimum(game.round, side),
        "rounds": [
            {
                "round": number,
                "score": game.score(number, side),
                "revision": record.revision,
                "entry": record.entry,
                "partial": record.partial,
                "note": record.note,
            }
            for (number, whose), record in sorted(game.records.items())
            if whose == side
        ],
    }
