"""Gives three who would sit out a table of their own, at which each plays alone."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from scorekeeper.league.entrants import Partners, players_in
from scorekeeper.league.meetings.meeting import Meeting, Seats
from scorekeeper.league.seating.seating_input import Seating, SeatingInput

SpareChoice = Literal["sit_out", "six", "three"]  # the seating methods know only the first two


def is_table_of_three(seats: Seats) -> bool:
    return len(seats) == len(players_in(seats)) == 3


def has_table_of_three(meeting: Meeting, partners: Partners) -> bool:
    """Whether the last game has one, so that the next should too."""
    tables = meeting.games.get(meeting.last_game_number, ())
    return not partners.fixed and any(is_table_of_three(table.seats) for table in tables)


def with_tables_of_three(games: Sequence[Seating], inputs: SeatingInput) -> list[Seating]:
    """Adds a last table to each game that three sit out."""
    home_tables: dict[int, int] = {}
    teams: set[frozenset[int]] = set()
    for game in (*inputs.earlier, *games):
        for index, seats in enumerate(game.tables):
            teams.update(map(frozenset, seats))
            for player in set(players_in(seats)).intersection(inputs.stationary):
                home_tables.setdefault(player, index)

    seated = []
    for game in games:
        if len(game.sitting_out) != 3 or game.stage:
            seated.append(game)
            continue
        tables = [*game.tables, tuple((player,) for player in game.sitting_out)]
        for player in game.sitting_out:
            tables = _swap_out_if_misplaced(tables, player, inputs, home_tables, teams)
        teams.update(frozenset(side) for seats in tables for side in seats)
        seated.append(replace(game, tables=tuple(tables), sitting_out=()))
    return seated


def _swap_out_if_misplaced(
    tables: list[Seats],
    player: int,
    inputs: SeatingInput,
    home_tables: dict[int, int],
    teams: set[frozenset[int]],
) -> list[Seats]:
    """Swaps a player away from the last table if they must stay at another, or be kept from someone there."""

    def faults(changed: list[Seats], indexes: Sequence[int]) -> int:
        found = 0
        for index in indexes:
            found += sum(apart.is_broken_by(changed[index]) for apart in inputs.apart)
            found += sum(home_tables.get(other, index) != index for other in players_in(changed[index]))
        return found

    last = len(tables) - 1
    if not faults(tables, [last]):
        return tables
    best, best_cost = tables, (0, False)
    for index, seats in enumerate(tables[:last]):
        for other in players_in(seats):
            swap = {player: other, other: player}
            changed = list(tables)
            for at in (index, last):
                changed[at] = tuple(tuple(swap.get(one, one) for one in side) for side in tables[at])
            repeats_partner = any(player in side and frozenset(side) in teams for side in changed[index])
            cost = faults(changed, [index, last]) - faults(tables, [index, last]), repeats_partner
            if cost < best_cost:
                best, best_cost = changed, cost
    return best
