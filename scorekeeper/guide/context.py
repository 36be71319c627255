"""The context that a ruling is worded for: the rules, the game, and what the question named."""

from dataclasses import dataclass
from functools import cached_property

from scorekeeper.rules.game import Game
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Line, Rules

# The presets that share a rule sheet, for customs that no value expresses.
REMASTERED = ("remastered-teams", "remastered-singles")
RED_BLACK = ("red-black",)
CLASSIC = ("classic", "knee", "pennies")  # knee and pennies follow Classic where their sheets are silent


@dataclass(frozen=True)
class RulingContext:
    rules: Rules
    game: Game | None = None
    round: int | None = None
    cards_asked: tuple[str, ...] = ()
    players_asked: int | None = None
    line_asked: str | None = None

    @cached_property
    def lines(self) -> dict[str, Line]:
        return self.rules.live_lines

    @property
    def preset(self) -> Rules:
        return PRESETS[self.rules.based_on].rules

    @property
    def partners(self) -> bool:
        """Whether anyone at this table has a partner."""
        if self.game:
            return self.game.player_count > len(self.game.sides)
        return self.rules.side_size > 1

    @property
    def side_noun(self) -> str:
        """What this table calls those who share a score."""
        return "team" if self.partners else "player"

    @property
    def you(self) -> str:
        return "your team" if self.partners else "you"

    @property
    def you_have(self) -> str:
        return "your team has" if self.partners else "you have"

    @property
    def players(self) -> int | None:
        """The number of players that the question named, or else the game's, if there is one."""
        if self.players_asked:
            return self.players_asked
        return self.game.player_count if self.game else None

    @property
    def packets(self) -> dict[str, int]:
        return self.rules.packets_for(self.players or 2 * self.rules.side_size)

    def follows(self, presets: tuple[str, ...]) -> bool:
        """Whether the rules are based on one of these presets."""
        return self.rules.based_on in presets

    def lines_of(self, kind: str) -> list[str]:
        """Returns the keys of the books, bonuses or penalties.

        If the question named a line of that kind, returns only that one.
        """
        keys = [key for key, line in self.lines.items() if line.kind == kind]
        return [self.line_asked] if self.line_asked in keys else keys


def context_of_game(game: Game) -> RulingContext:
    return RulingContext(game.rules, game, game.round)
