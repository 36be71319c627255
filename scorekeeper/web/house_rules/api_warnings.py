"""What the API says about a rules document that it accepts, but part of which has no effect."""

from flask import Response, jsonify

from scorekeeper.rules.house_rules.unused import unused_values
from scorekeeper.rules.ruleset import Rules


def with_warnings(answer: Response, rules: Rules) -> Response:
    """A JSON answer, which gains `warnings` if there are any."""
    warnings = [{"field": problem.field, "message": problem.message} for problem in unused_values(rules)]
    if warnings:
        answer.set_data(jsonify(answer.get_json() | {"warnings": warnings}).get_data())
    return answer
