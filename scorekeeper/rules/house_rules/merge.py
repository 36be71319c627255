"""Merges two people's changes to the same rules."""

from typing import Any

from scorekeeper.errors import Invalid
from scorekeeper.rules.house_rules.document import check_rules
from scorekeeper.rules.house_rules.unused import as_played
from scorekeeper.rules.ruleset import Rules


def merge_changes(start: Rules, mine: Rules, theirs: Rules) -> Rules:
    """Makes a three-way merge of two edits of `start`.

    Mine wins where both changed one value. If the merged rules contradict themselves, mine is returned whole.
    """
    values = [as_played(rules).model_dump(exclude_none=True) for rules in (start, mine, theirs)]
    try:
        return check_rules(_merge_value(*values))
    except Invalid:
        return mine


def _merge_value(start: Any, mine: Any, theirs: Any) -> Any:
    """Merges one value, key by key if it is a dict. None stands for a key that is not there."""
    if mine == start:
        return theirs
    if not all(isinstance(value, dict) for value in (start, mine, theirs)):
        return mine
    merged = {}
    for key in mine | theirs:
        value = _merge_value(start.get(key), mine.get(key), theirs.get(key))
        if value is not None:
            merged[key] = value
    return merged
