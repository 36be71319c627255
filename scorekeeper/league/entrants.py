"""Groups players into entrants, as rotating partners or as fixed pairs.

An entrant is what is signed in, seated and ranked as one: a player, or a fixed pair.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TypeVar

from scorekeeper.errors import Invalid, Problem
from scorekeeper.league.roster import Roster
from scorekeeper.text.names import name_key, parse_name

Entrant = tuple[int, ...]  # players' ids
Member = TypeVar("Member", int, str)  # a player's id or name

_BETWEEN_PARTNERS = re.compile(r"\s*[&+/]\s*|\s+and\s+")


class Partners(ABC):
    """How a league's players make up its entrants."""

    fixed: bool
    size: int  # players in an entrant
    noun: str
    description: str
    list_hint: str  # how to type a list of entrants
    swap_hint: str
    repeat: str  # what the seating avoids above all

    @abstractmethod
    def names_in(self, line: str) -> list[str]:
        """Parses one line of a list into its entrant's names. Raises Invalid."""

    @abstractmethod
    def in_side(self, side: Sequence[Member]) -> list[tuple[Member, ...]]:
        """Returns the entrants that make up one side of a game."""

    @abstractmethod
    def group_into_entrants(
        self, roster: Roster, players: Sequence[int], sides: Iterable[Entrant] = ()
    ) -> list[Entrant]:
        """Groups the players into entrants. One who lacks a partner is alone, and so short of `size`.

        `sides` are those that have played together at this meeting, as a stand-in and a partner do.
        """

    def whole_entrants(
        self, roster: Roster, players: Sequence[int], sides: Iterable[Entrant] = ()
    ) -> list[Entrant]:
        """Groups the players as `group_into_entrants` does, leaving out anyone who lacks a partner."""
        entrants = self.group_into_entrants(roster, players, sides)
        return [entrant for entrant in entrants if len(entrant) == self.size]

    def lacking_partners(
        self, roster: Roster, players: Sequence[int], sides: Iterable[Entrant] = ()
    ) -> list[int]:
        entrants = self.group_into_entrants(roster, players, sides)
        return [entrant[0] for entrant in entrants if len(entrant) < self.size]

    def on_roster(self, roster: Roster) -> list[Entrant]:
        """Returns the whole entrants that have not retired."""
        return self.whole_entrants(roster, [player.id for player in roster.active])

    def unpaired_on_roster(self, roster: Roster) -> list[int]:
        """Returns the players who have not retired, and cannot be seated for want of a partner."""
        return self.lacking_partners(roster, [player.id for player in roster.active])


class _Rotating(Partners):
    fixed = False
    size = 1
    noun = "player"
    description = "rotating partners"
    list_hint = "One on each line."
    swap_hint = "In this game only, at tables that have not started."
    repeat = "repeating partners"

    def names_in(self, line: str) -> list[str]:
        return [parse_name(line, "names")]

    def in_side(self, side: Sequence[Member]) -> list[tuple[Member, ...]]:
        return [(player,) for player in side]

    def group_into_entrants(
        self, roster: Roster, players: Sequence[int], sides: Iterable[Entrant] = ()
    ) -> list[Entrant]:
        return self.in_side(players)


class _FixedPairs(Partners):
    fixed = True
    size = 2
    noun = "pair"
    description = "fixed pairs"
    list_hint = "One pair on each line, such as Ann & Bo."
    swap_hint = "In this game only, at tables that have not started. Partners move together."
    repeat = "a rematch"

    def names_in(self, line: str) -> list[str]:
        names = _BETWEEN_PARTNERS.split(line)
        if len(names) > 2 or len(set(map(name_key, names))) < len(names):
            raise Invalid(Problem("names", f"“{line}” is not a pair. Write two names, such as Ann & Bo."))
        return [parse_name(name, "names") for name in names]

    def in_side(self, side: Sequence[Member]) -> list[tuple[Member, ...]]:
        return [tuple(side)]

    def group_into_entrants(
        self, roster: Roster, players: Sequence[int], sides: Iterable[Entrant] = ()
    ) -> list[Entrant]:
        unpaired = set(players)
        entrants: list[Entrant] = []
        for pair in (*roster.all_pairs, *sides):
            if len(pair) == 2 and unpaired.issuperset(pair):
                unpaired.difference_update(pair)
                entrants.append(pair)
        return entrants + [(player,) for player in players if player in unpaired]


ROTATING: Partners = _Rotating()
FIXED_PAIRS: Partners = _FixedPairs()


def players_in(groups: Iterable[Sequence[int]]) -> tuple[int, ...]:
    """Returns all the players of these entrants or sides, in order."""
    return tuple(chain.from_iterable(groups))


def index_by_player(entrants: Iterable[Entrant]) -> dict[int, int]:
    """Maps each player to the index of their entrant."""
    indexes = {}
    for index, entrant in enumerate(entrants):
        for player in entrant:
            indexes[player] = index
    return indexes
