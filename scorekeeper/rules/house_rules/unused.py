"""Finds and removes the values that a rule set can hold but that no game under it will ever use."""

from collections.abc import Iterator
from typing import Any

from scorekeeper.errors import Problem
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import SMALLEST_MELD, Line, Rules
from scorekeeper.rules.scoring import WENT_OUT


def unused_values(rules: Rules) -> list[Problem]:
    """Returns a warning for each unused value, with its path in the rules document.

    A value that merely came with the preset is skipped.
    """
    preset = PRESETS[rules.based_on].rules
    problems = []
    for key, message in _unused_keys(rules):
        if getattr(rules, key) != getattr(preset, key):
            problems.append(Problem(key, message))
    for key, line in rules.live_lines.items():
        for part, message in _unused_in_line(rules, key, line):
            problems.append(Problem(f"lines.{key}.{part}", message))
    return problems


def as_played(rules: Rules) -> Rules:
    """Returns the rules without values that are overridden, or are for rounds or melds that never come."""
    preset = PRESETS[rules.based_on].rules
    last = rules.last_round
    changes: dict[str, Any] = {"draw_count": rules.draw_count[:last], "lines": {}}
    for key, line in rules.lines.items():
        to_go_out = line.to_go_out[:last] if any(line.to_go_out[:last]) else (0,)
        changes["lines"][key] = line.model_copy(update={"points": line.points[:last], "to_go_out": to_go_out})

    minimums = rules.minimum_meld or ()
    if rules.minimum_meld_by_score:
        changes |= {"minimum_meld": preset.minimum_meld, "minimum_meld_step": 0}
    elif len(minimums) >= last:
        changes |= {"minimum_meld": minimums[:last], "minimum_meld_step": 0}
    elif rules.rounds and rules.minimum_meld_step:
        every_round = tuple(rules.minimum(number) for number in range(1, last + 1))
        changes |= {"minimum_meld": every_round, "minimum_meld_step": 0}

    if rules.decks:
        changes["extra_decks"] = preset.extra_decks
    if rules.max_meld_size:
        changes["max_wilds"] = rules.max_wilds[: rules.max_meld_size - SMALLEST_MELD + 1]
    return rules.model_copy(update=changes)


def _unused_keys(rules: Rules) -> Iterator[tuple[str, str]]:
    yield from _unused_minimums(rules)
    if len(rules.draw_count) > rules.last_round:
        yield "draw_count", _past_the_end(rules, "The cards drawn")
    if rules.decks and rules.extra_decks:
        yield "extra_decks", f"The extra decks are never used, because the decks are fixed at {rules.decks}."
    largest = rules.max_meld_size
    if largest and len(rules.max_wilds) > largest - SMALLEST_MELD + 1:
        yield "max_wilds", f"The wild limits past {largest} cards are never used, because a meld stops there."


def _unused_minimums(rules: Rules) -> Iterator[tuple[str, str]]:
    minimums = rules.minimum_meld or ()
    step = rules.minimum_meld_step
    if not rules.minimum_meld_by_score:
        if len(minimums) > rules.last_round:
            yield "minimum_meld", _past_the_end(rules, "The minimums")
        if step and len(minimums) >= rules.last_round:
            yield "minimum_meld_step", f"The rise of {step:,} is never used: each round has its own minimum."
        return
    if minimums:
        yield "minimum_meld", "The minimums by round are never used, because the minimum goes by score."
    if step:
        yield "minimum_meld_step", f"The rise of {step:,} is never used, because the minimum goes by score."
    _, *steps = rules.minimum_meld_by_score
    highest = steps[-1][0] if steps else 0
    target = rules.target_score
    if target and highest >= target:
        yield "minimum_meld_by_score", f"The step from {highest:,} is never used: {target:,} ends the game."
    elif rules.rounds == 1 and highest > 0:
        yield "minimum_meld_by_score", f"The step from {highest:,} is never used in a game of one round."


def _unused_in_line(rules: Rules, key: str, line: Line) -> Iterator[tuple[str, str]]:
    if len(line.points) > rules.last_round:
        yield "points", _past_the_end(rules, f"The points for “{line.label}”")
    if len(line.to_go_out) > rules.last_round:
        yield "to_go_out", _past_the_end(rules, f"The numbers of “{line.label}” to go out")
    if key == WENT_OUT and max(line.extra_at, default=1) > 1:
        yield "extra_at", f"The extra at {max(line.extra_at)} is never reached: a team goes out once a round."
    if key == "wild_books" and rules.wild_melds == "never":
        yield "points", f"“{line.label}” can never be made, because melds of only wilds are not allowed."
    if key == "dirty_books" and not any(rules.max_wilds):
        yield "points", f"“{line.label}” can never be made, because no meld may hold a wild."


def _past_the_end(rules: Rules, values: str) -> str:
    return f"{values} after round {rules.last_round} are never used, because the game ends there."
