"""House rules as a file: the rules document, in JSON."""

import json

from flask import Response

from scorekeeper.files.encoding import decode
from scorekeeper.rules.document import read_rules, write_rules
from scorekeeper.rules.problems import Invalid, Problem
from scorekeeper.rules.ruleset import Rules
from scorekeeper.web.downloads import named
from scorekeeper.web.guards import MAX_BODY

_NOT_RULES = Problem(None, "This is not a rules file. Choose one saved with “Download a rules file”.")


def rules_file(rules: Rules) -> Response:
    text = json.dumps(write_rules(rules), ensure_ascii=False, indent=2)
    return named(Response(text, mimetype="application/json"), rules.name, "json")


def read_rules_file(data: bytes) -> Rules:
    """Raises Invalid, with messages that say where in the file the fault is."""
    if len(data) > MAX_BODY:
        raise Invalid(Problem(None, f"A rules file is {MAX_BODY // 1024} KB at most. This one is larger."))
    try:
        document = json.loads(decode(data))
    except json.JSONDecodeError as error:
        damaged = Problem(None, f"This file is damaged or cut short at line {error.lineno}.")
        raise Invalid(damaged if error.doc.lstrip().startswith("{") else _NOT_RULES) from error
    except (Invalid, ValueError, RecursionError) as error:
        raise Invalid(_NOT_RULES) from error
    if not isinstance(document, dict) or "based_on" not in document:
        raise Invalid(_NOT_RULES)
    try:
        return read_rules(document)
    except Invalid as refusal:
        raise Invalid(*map(_located, refusal.errors[:10])) from refusal


def _located(problem: Problem) -> Problem:
    message = f"At “{problem.field}”: {problem.message}" if problem.field else problem.message
    # It quotes the file, which may hold half a character that no page can show.
    return Problem(None, message.encode(errors="replace").decode())
