"""House rules as a file: the rules document, in JSON."""

import json
from collections import Counter

from flask import Response

from scorekeeper.errors import Invalid, Problem
from scorekeeper.rules.house_rules.document import parse_rules, rules_document
from scorekeeper.rules.ruleset import Rules
from scorekeeper.spreadsheets.encoding import ENCODINGS, decode
from scorekeeper.web.support.downloads import download
from scorekeeper.web.support.security import MAX_BODY

_NOT_RULES = "This is not a rules file. Choose one saved with “Download a rules file”."


def rules_file(rules: Rules) -> Response:
    text = json.dumps(rules_document(rules), ensure_ascii=False, indent=2)
    return download(text.encode(), rules.name, "json")


def read_rules_file(data: bytes) -> Rules:
    """Raises Invalid, with messages that say where in the file the fault is."""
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
    except Invalid as refusal:
        raise Invalid(*map(_located, refusal.errors[:10])) from refusal


def doubts_about(data: bytes) -> list[str]:
    """What had to be guessed in a file that has been read."""
    text, assumed = decode(data)
    doubts = []
    if assumed and not assumed.startswith("utf"):
        doubts.append(
            f"The file is not Unicode, so it was read as {ENCODINGS[assumed]}. Check the letters in its "
            "names and notes below. If any are wrong, change them, or save the file as UTF-8 and open it "
            "again."
        )
    for key in _repeated_keys(text):
        doubts.append(f"The file gives “{key}” more than once. Only the last one is used.")
    return doubts


def _repeated_keys(text: str) -> list[str]:
    """A key added by hand is often there already, further down."""
    repeated: list[str] = []

    def note(pairs: list[tuple[str, object]]) -> None:
        counts = Counter(key for key, _ in pairs)
        repeated.extend(key for key, count in counts.items() if count > 1)

    json.loads(text, object_pairs_hook=note)
    # Few and short, since the messages travel in a cookie.
    return [_showable(key[:40]) for key in dict.fromkeys(repeated)][:5]


def _located(problem: Problem) -> str:
    message = f"At “{problem.field}”: {problem.message}" if problem.field else problem.message
    return _showable(message)


def _showable(quotation: str) -> str:
    """A file may hold half a character, which no page can show."""
    return quotation.encode(errors="replace").decode()
