"""Whom a ruling is worded for: the rules, the game, and what the question named."""

from dataclasses import dataclass
from functools import cached_property

from scorekeeper.rules.game import Game
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Line, Rules

# The presets that share a rule sheet, for customs that no value expresses.
REMASTERED = ("remastered-teams", "remastered-singles")
RED_BLACK = ("red-black",)
CLASSIC = ("classic", "knee", "pennies")  # its relatives play as it does where their own sheets are silent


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
        if self.game:
            return self.game.player_count > len(self.game.sides)
        return self.rules.side_size > 1

    @property
    def players(self) -> int | None:
        if self.players_asked:
            return self.players_asked
        return self.game.player_count if self.game else None

    @property
    def packets(self) -> dict[str, int]:
        return self.rules.packets_for(self.players or 2 * self.rules.side_size)

    def follows(self, sheet: tuple[str, ...]) -> bool:
        return self.rules.based_on in sheet

    def lines_of(self, kind: str) -> list[str]:
        """The keys of the books, bonuses or penalties; only the one asked about, if it is of that kind."""
        keys = [key for key, line in self.lines.items() if line.kind == kind]
        return [self.line_asked] if self.line_asked in keys else keys


def context_of_game(game: Game) -> RulingContext:
    return RulingContext(game.rules, game, game.round)
