"""Moves a running game to other rules without discarding any count."""

from collections.abc import Collection
from dataclasses import replace

from scorekeeper.errors import Invalid, Problem
from scorekeeper.rules.game import Game
from scorekeeper.rules.ruleset import MAX_LINES, Line, Rules
from scorekeeper.rules.scoring import WENT_OUT


def switch_rules(game: Game, rules: Rules, counted: Collection[str]) -> Game:
    """Returns the game under the new rules. Raises Invalid if its rounds or lines do not fit them.

    A line in `counted` that the new rules drop stays on the sheet, worth 0.
    """
    last = max(game.entered_rounds, default=0)
    if last > rules.last_round:
        message = f"Round {last} is already entered. Keep {last} rounds or more, or clear that round first."
        raise Invalid(Problem("rounds", message))
    retired = {}
    for key, line in game.rules.lines.items():
        if key in counted and key not in rules.lines:
            retired[key] = Line(label=line.label, kind=line.kind, points=(0,))
    if len(rules.lines) + len(retired) > MAX_LINES:
        raise Invalid(Problem("lines", f"With the lines already counted, that makes more than {MAX_LINES}."))
    return replace(game, rules=rules.model_copy(update={"lines": rules.lines | retired}))


def rules_for_next_game(rules: Rules) -> Rules:
    """Returns a game's rules without the lines that remain only to hold that game's counts."""
    live = rules.live_lines
    lines = {key: line for key, line in rules.lines.items() if key in live or key == WENT_OUT}
    return rules.model_copy(update={"lines": lines})
