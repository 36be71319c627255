"""Scores one side's entry for one round. static/js/rules/scoring.js is the twin of this file."""

from collections.abc import Mapping

from scorekeeper.rules.ruleset import Rules, nth

Entry = Mapping[str, int]

# Typed as points rather than counted, with the sign that each takes in the score.
POINT_FIELDS = {"melded_points": 1, "held_points": -1, "adjustment": 1}
TOTAL = "total"  # stands alone in an entry, for a round scored on paper
WENT_OUT = "went_out"


def itemise(rules: Rules, round_number: int, entry: Entry) -> dict[str, int]:
    """Returns the points that each part of the entry adds to the score."""
    return {key: _points(rules, round_number, entry, key) for key, count in entry.items() if count}


def score(rules: Rules, round_number: int, entry: Entry) -> int:
    return sum(itemise(rules, round_number, entry).values())


def _points(rules: Rules, round_number: int, entry: Entry, key: str) -> int:
    count = entry[key]
    if key == TOTAL:
        return count
    if key in POINT_FIELDS:
        return count * POINT_FIELDS[key]
    line = rules.lines[key]
    if line.without and not entry.get(line.without.line):
        return count * line.without.points
    extra = sum(points for reached, points in line.extra_at.items() if count >= reached)
    return count * nth(line.points, round_number) + extra
