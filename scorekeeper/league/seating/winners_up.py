"""Seats a game by moving the last game's winners toward table 1."""

from collections.abc import Sequence

from scorekeeper.league.entrants import Entrant
from scorekeeper.league.meetings.meeting import Seats, Table
from scorekeeper.league.seating.draw import Draw, Seating
from scorekeeper.league.seating.earlier_games import EarlierGames


def seat_winners_up(draw: Draw) -> list[Seating]:
    """Winners move up one table, and losers stay. Table 1 keeps its winners, and its losers go to the last.

    Whoever sat out or has just come takes the place of someone who now sits out or has left.
    """
    so_far = EarlierGames(draw)
    last_game = max((table.game_number or 0 for table in draw.earlier_tables), default=0)
    last_tables = [table for table in draw.earlier_tables if table.game_number == last_game]
    ladder, winners = _moved(draw, last_tables)
    waiting = [entrant for entrant in draw.best_first if entrant not in ladder]

    per_table = 2 * draw.entrants_per_side
    from_the_bottom = [entrant for entrant in reversed(ladder + waiting) if entrant in draw.entrants]
    from_the_bottom.sort(key=lambda entrant: (so_far.turn_to_sit_out(entrant), entrant in winners))
    out = from_the_bottom[: len(draw.entrants) % per_table]

    waiting = [entrant for entrant in waiting if entrant not in out]
    playing = []
    for entrant in ladder:
        if entrant in draw.entrants and entrant not in out:
            playing.append(entrant)
        elif waiting:
            playing.append(waiting.pop(0))
    playing += waiting

    last_sides = {frozenset(side) for table in last_tables for side in table.seats}
    tables = []
    for start in range(0, len(playing), per_table):
        tables.append(_sides(playing[start : start + per_table], so_far, last_sides))
    return [Seating(tuple(tables), sum(out, ()))]


def _moved(draw: Draw, tables: Sequence[Table]) -> tuple[list[Entrant], set[Entrant]]:
    """The last game's entrants in the order of their new seats, and those of them who won."""
    if not tables:
        return [], set()
    outcomes = [_winners_and_losers(draw, table) for table in tables]
    (first_winners, first_losers), *others = outcomes
    ladder = list(first_winners)
    staying: list[Entrant] = []
    for winners, losers in others:
        ladder += staying + winners
        staying = losers
    return ladder + staying + first_losers, {entrant for winners, _ in outcomes for entrant in winners}


def _winners_and_losers(draw: Draw, table: Table) -> tuple[list[Entrant], list[Entrant]]:
    """The better half of the sides are the winners. A tie goes to the side that stands higher on the day."""
    place = {player: place for place, entrant in enumerate(draw.best_first) for player in entrant}
    entrant_of = {frozenset(entrant): entrant for entrant in draw.entrants}
    winners: list[Entrant] = []
    losers: list[Entrant] = []
    for position, side in enumerate(table.best_first(place)):
        players = table.seats[side]
        entrants = [players] if draw.entrants_per_side == 1 else [(player,) for player in players]
        half = winners if position < len(table.seats) // 2 else losers
        half.extend(entrant_of.get(frozenset(entrant), entrant) for entrant in entrants)
    return winners, losers


def _sides(entrants: Sequence[Entrant], so_far: EarlierGames, last_sides: set[frozenset[int]]) -> Seats:
    """Two pairs face each other. Four players split, so that nobody keeps a partner."""
    if len(entrants) == 2:
        return tuple(entrants)

    def cost(split: Sequence[tuple[Entrant, Entrant]]) -> tuple[int, int, int]:
        return (
            sum(so_far.must_not_partner(one, other) for one, other in split),
            sum(frozenset(one + other) in last_sides for one, other in split),
            sum(so_far.partnered(one, other) for one, other in split),
        )

    a, b, c, d = entrants
    best = min([((a, c), (b, d)), ((a, d), (b, c)), ((a, b), (c, d))], key=cost)
    return tuple(one + other for one, other in best)
