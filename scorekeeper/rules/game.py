"""A game's sides and entries, and what they add up to. static/js/rules/game.js is its twin."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest

from scorekeeper.errors import Invalid, Problem
from scorekeeper.rules.ruleset import Rules
from scorekeeper.rules.scoring import Entry, score
from scorekeeper.text.names import parse_name

MIN_SIDES = 2
MAX_SIDES = 8
MAX_PLAYERS = 8  # on one side


@dataclass(frozen=True, slots=True)
class Side:
    name: str
    players: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Record:
    """The latest save for one side in one round. Revision 0 means that nothing was ever saved."""

    revision: int = 0
    entry: Entry | None = None
    partial: bool = False
    note: str = ""

    @property
    def is_final(self) -> bool:
        """Whether the entry is finished, and so has a score."""
        return self.entry is not None and not self.partial


NO_RECORD = Record()


@dataclass(frozen=True)
class Game:
    rules: Rules
    sides: tuple[Side, ...]
    records: Mapping[tuple[int, int], Record] = field(default_factory=dict)  # by round number and side
    ended_early: bool = False
    final_totals: tuple[int, ...] | None = None  # a paper result, which stands in for the rounds

    def record(self, round_number: int, side: int) -> Record:
        return self.records.get((round_number, side), NO_RECORD)

    def round_records(self, round_number: int) -> list[Record]:
        return [self.record(round_number, side) for side in range(len(self.sides))]

    def score(self, round_number: int, side: int) -> int | None:
        """Returns the side's score for the round, or None while it has no finished entry."""
        return self._scores.get((round_number, side))

    def total_after(self, round_number: int, side: int) -> int:
        return sum(self.score(number, side) or 0 for number in self.counted_rounds if number <= round_number)

    def minimum(self, round_number: int, side: int) -> int:
        """Returns the points that the side needs to open in this round."""
        return self.rules.minimum(round_number, self.total_after(round_number - 1, side))

    def is_complete(self, round_number: int) -> bool:
        """Whether every side has a score for the round."""
        return all((round_number, side) in self._scores for side in range(len(self.sides)))

    @cached_property
    def _scores(self) -> dict[tuple[int, int], int]:
        scores = {}
        for (number, side), record in self.records.items():
            if record.entry is not None and not record.partial:
                scores[number, side] = score(self.rules, number, record.entry)
        return scores

    @cached_property
    def entered_rounds(self) -> list[int]:
        """The rounds that hold an entry, finished or partial."""
        return sorted({number for (number, _), record in self.records.items() if record.entry is not None})

    @cached_property
    def counted_rounds(self) -> list[int]:
        """The rounds whose scores make up the totals. Half a round cannot decide a game."""
        if self.final_totals is not None:
            return []
        scored = sorted({number for number, _ in self._scores})
        if not self.finished:
            return scored
        return [number for number in scored if self.is_complete(number)]

    @cached_property
    def totals(self) -> tuple[int, ...]:
        if self.final_totals:
            return self.final_totals
        return tuple(self.total_after(self.rules.last_round, side) for side in range(len(self.sides)))

    @cached_property
    def round(self) -> int | None:
        """The round in play, which is the first that is not complete. None once the game is over."""
        if self.ended_early or self.final_totals is not None:
            return None
        number = 1
        while self.is_complete(number):
            number += 1
        if number > self.rules.last_round or self._target_reached_before(number):
            return None
        return number

    def _target_reached_before(self, round_number: int) -> bool:
        if not self.rules.target_score:
            return False
        # A cleared round with complete ones after it leaves the game open, whatever the totals.
        for later in range(round_number + 1, self.rules.last_round + 1):
            if self.is_complete(later):
                return False
        for side in range(len(self.sides)):
            total = sum(self._scores[played, side] for played in range(1, round_number))
            if total >= self.rules.target_score:
                return True
        return False

    @property
    def finished(self) -> bool:
        return self.round is None

    @property
    def has_result(self) -> bool:
        """Whether the game finished with scores. One ended before any round was complete has none."""
        return self.finished and bool(self.counted_rounds or self.final_totals)

    @property
    def unopposed(self) -> bool:
        """Whether this is a score with no opponent, from a league's tally card or results file."""
        return len(self.sides) == 1

    @property
    def leaders(self) -> list[int]:
        best = max(self.totals)
        return [side for side, total in enumerate(self.totals) if total == best]

    @property
    def winners(self) -> list[int]:
        """The leaders of a game that has a result. A score with no opponent wins nothing."""
        return self.leaders if self.has_result and not self.unopposed else []

    def side_size(self, side: int) -> int:
        return len(self.sides[side].players) or self.rules.side_size

    @property
    def player_count(self) -> int:
        return sum(map(self.side_size, range(len(self.sides))))

    @property
    def side_noun(self) -> str:
        """What people call a side of this game."""
        return "team" if self.player_count > len(self.sides) else "player"

    @property
    def decks(self) -> int:
        return self.rules.decks_for(self.player_count)

    @property
    def dealers(self) -> list[str]:
        """The players in the order in which they deal: partners sit apart and the deal passes left.

        Empty unless the rules have a dealer and every side names its players.
        """
        if not self.rules.dealer or not all(side.players for side in self.sides):
            return []
        dealers: list[str] = []
        for seats in zip_longest(*(side.players for side in self.sides)):
            dealers += [name for name in seats if name]
        return dealers


def validate_sides(sides: Sequence[Side]) -> tuple[Side, ...]:
    """Returns the sides with their names tidied.

    Raises Invalid for a bad name or number of sides or players.
    """
    if not MIN_SIDES <= len(sides) <= MAX_SIDES:
        raise Invalid(Problem("sides", f"A game has {MIN_SIDES} to {MAX_SIDES} teams or players."))
    return tuple(_validate_side(side, index) for index, side in enumerate(sides))


def _validate_side(side: Side, index: int) -> Side:
    if len(side.players) > MAX_PLAYERS:
        raise Invalid(Problem(f"sides.{index}.players", f"A team has {MAX_PLAYERS} players at most.", index))
    players = tuple(parse_name(player, f"sides.{index}.players") for player in side.players)
    return Side(parse_name(side.name, f"sides.{index}.name"), players)
