"""Writes and parses a rules file, which is the rules document as JSON."""

import json
from collections import Counter

from flask import Response

from scorekeeper.errors import Invalid, Problem
from scorekeeper.rules.house_rules.document import parse_rules, rules_document
from scorekeeper.rules.ruleset import Rules
from scorekeeper.spreadsheets.files.encoding import ENCODINGS, decode
from scorekeeper.web.support.downloads import download
from scorekeeper.web.support.request_limits import MAX_BODY

_NOT_RULES = "This is not a rules file. Choose one saved with “Download a rules file”."


def rules_file_response(rules: Rules) -> Response:
    text = json.dumps(rules_document(rules), ensure_ascii=False, indent=2)
    return download(text.encode(), rules.name, "json")


def parse_rules_file(data: bytes) -> Rules:
    """Returns the rules in a file. Raises Invalid, with messages that say where in the file each error is."""
    if len(data) > MAX_BODY:
        raise Invalid(f"A rules file is {MAX_BODY // 1024} KB at most. This one is larger.")
    try:
        document = json.loads(decode(data).text)
    except json.JSONDecodeError as error:
        damaged = f"This file is damaged or cut short at line {error.lineno}."
        raise Invalid(damaged if error.doc.lstrip().startswith("{") else _NOT_RULES) from error
    except (Invalid, ValueError, RecursionError) as error:
        raise Invalid(_NOT_RULES) from error
    if not isinstance(document, dict) or "based_on" not in document:
        raise Invalid(_NOT_RULES)
    try:
        return parse_rules(document)
    except Invalid as error:
        messages = [_message_with_path(problem) for problem in error.errors[:10]]
        raise Invalid(*messages) from error


def file_warnings(data: bytes) -> list[str]:
    """Returns a warning for each guess that parsing a valid file took: its encoding, or a repeated key."""
    text, encoding = decode(data)  # the encoding is None for plain Unicode
    warnings = []
    if encoding and not encoding.startswith("utf"):
        warnings.append(
            f"The file is not Unicode, so it was read as {ENCODINGS[encoding]}. Check the letters in its "
            "names and notes below. If any are wrong, change them, or save the file as UTF-8 and open it "
            "again."
        )
    for key in _repeated_keys(text):
        warnings.append(f"The file gives “{key}” more than once. Only the last one is used.")
    return warnings


def _repeated_keys(text: str) -> list[str]:
    """Returns the keys that an object gives twice. One added by hand is often there already, further down."""
    repeated: list[str] = []

    def collect_repeats(pairs: list[tuple[str, object]]) -> None:
        counts = Counter(key for key, _ in pairs)
        repeated.extend(key for key, count in counts.items() if count > 1)

    json.loads(text, object_pairs_hook=collect_repeats)
    # Few and short, since the messages travel in a cookie.
    return [_replace_surrogates(key[:40]) for key in dict.fromkeys(repeated)][:5]


def _message_with_path(problem: Problem) -> str:
    message = f"At “{problem.field}”: {problem.message}" if problem.field else problem.message
    return _replace_surrogates(message)


def _replace_surrogates(text: str) -> str:
    """Replaces any half of a surrogate pair with “?”. JSON may hold one, but no page can show it."""
    return text.encode(errors="replace").decode()
