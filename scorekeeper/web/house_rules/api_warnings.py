"""Adds warnings to an API response about the values in a rules document that have no effect."""

from flask import Response, jsonify

from scorekeeper.rules.house_rules.unused import unused_values
from scorekeeper.rules.ruleset import Rules


def with_warnings(response: Response, rules: Rules) -> Response:
    """Returns the JSON response, with a `warnings` key added if the rules have unused values."""
    warnings = [{"field": problem.field, "message": problem.message} for problem in unused_values(rules)]
    if warnings:
        response.set_data(jsonify(response.get_json() | {"warnings": warnings}).get_data())
    return response
