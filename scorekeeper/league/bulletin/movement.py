"""Works out how far each entrant has moved in the standings."""

from typing import Literal

from scorekeeper.league.standings.ranking import Standings

Move = int | Literal["new"]  # places gained, or lost if below 0


def moves_since(before: Standings, now: Standings) -> dict[frozenset[str], Move]:
    """Returns each ranked entrant's move, by its players' names. One that had no rank before is new."""
    old_ranks = {frozenset(standing.players): standing.rank for standing in before.rows}
    moves: dict[frozenset[str], Move] = {}
    for standing in now.rows:
        if standing.rank:
            players = frozenset(standing.players)
            old_rank = old_ranks.get(players)
            moves[players] = old_rank - standing.rank if old_rank else "new"
    return moves
