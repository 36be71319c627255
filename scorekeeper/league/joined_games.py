"""Seats a game that players created themselves in a league or family's record, at an unnumbered table."""

from collections.abc import Sequence
from itertools import chain

from scorekeeper.errors import Invalid, Problem
from scorekeeper.league.entrants import Partners
from scorekeeper.league.meetings.meeting import Meeting, Seats, Table
from scorekeeper.league.roster import Roster, add_names, pair_up
from scorekeeper.rules.game import Side
from scorekeeper.rules.ruleset import Rules
from scorekeeper.rules.sides import custom_side_name
from scorekeeper.text.names import name_key

LineUp = Sequence[Sequence[str]]  # players' names, by side


def line_up(rules: Rules, sides: Sequence[Side]) -> LineUp:
    """Returns the names of a game's players, by side. Raises Invalid.

    Where each plays alone, a side's own name is its player's.
    """
    names = []
    seen = set()
    for index, side in enumerate(sides):
        players = side.players
        if not players and rules.side_size == 1 and custom_side_name(sides, index):
            players = (side.name,)
        if not players:
            raise Invalid(
                Problem("game", f"A game counts only if its players are named. “{side.name}” has none.")
            )
        for player in players:
            if name_key(player) in seen:
                advice = "An initial will tell two people apart."
                raise Invalid(Problem("game", f"A game cannot count with “{player}” in it twice. {advice}"))
            seen.add(name_key(player))
        names.append(players)
    return names


def roster_with(roster: Roster, partners: Partners, names: LineUp) -> Roster:
    """Returns the roster with a game's new names added. Raises Invalid.

    In fixed pairs, two who have no partner yet become a pair. A name that someone once had is new too: two
    players can be merged later, but one cannot be split.
    """
    roster = add_names(roster, chain.from_iterable(names))
    pairs = []
    for side in names:
        for entrant in partners.in_side(side):
            if len(entrant) != partners.size:
                raise Invalid(Problem("game", "This league ranks pairs, so each team needs two players."))
            if len(entrant) == 2:
                pairs.append(roster.ids_of(entrant))
    return pair_up(roster, pairs)


def seats_of(roster: Roster, names: LineUp) -> Seats:
    return tuple(tuple(roster.ids_of(side)) for side in names)


def next_table(meeting: Meeting, seats: Seats) -> Table:
    """Returns a table that follows the date's other unnumbered games, under a name that none of them has."""
    others = meeting.unnumbered_tables
    names = {table.name for table in others}
    number = others[-1].table_number + 1 if others else 1
    while str(number) in names:
        number += 1
    return Table(None, number, seats)


def likeliest_roster(rosters: Sequence[Roster], names: LineUp) -> int | None:
    """Returns the index of the first roster that has most of these players, if it has at least half.

    new-game.js does the same.
    """
    players = list(chain.from_iterable(names))
    known_counts = []
    for roster in rosters:
        known = [name for name in players if roster.once_named(name)]
        known_counts.append(len(known))
    if known_counts and 2 * max(known_counts) >= len(players):
        return known_counts.index(max(known_counts))
    return None


def current_line_up(roster: Roster, names: LineUp, seats: Sequence[Sequence[int]] | None) -> LineUp:
    """Returns the current names of a deleted game's players. `seats` has their ids, if they were stored.

    Raises Invalid if two of them have been merged since.
    """
    line_up_now = []
    for side, side_names in enumerate(names):
        side_now = []
        for position, name in enumerate(side_names):
            player = roster.players.get(seats[side][position]) if seats else None
            side_now.append(player.name if player else roster.current_name(name))
        line_up_now.append(side_now)
    everyone = list(chain.from_iterable(line_up_now))
    if len(set(everyone)) < len(everyone):
        raise Invalid("Two of this game's players have been merged into one.")
    return line_up_now
