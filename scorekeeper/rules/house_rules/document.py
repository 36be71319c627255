"""Reads, checks and writes the rules document, which is a JSON merge patch (RFC 7396) over a preset."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import Any

from scorekeeper.errors import Invalid, Problem
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import CARDS, MAX_NOTES, SMALLEST_MELD, Deal, DiscardBan, Line, Rules, Without
from scorekeeper.rules.scoring import POINT_FIELDS, TOTAL
from scorekeeper.text.names import MAX_NAME, parse_name, parse_text
from scorekeeper.validation import validate_json

_MAX_DEPTH = 4  # lines, a line, its `without`, a value
PLAIN_BOOKS = ("clean_books", "dirty_books", "wild_books")  # these are of any rank


def parse_rules(document: Any) -> Rules:
    """Returns the rule set for a preset's id or a rules document. Raises Invalid, naming the field."""
    if isinstance(document, str):
        return _preset(document, "rules")
    if not isinstance(document, dict):
        raise Invalid(Problem("rules", "Give a preset's id or a rules document."))
    preset = _preset(document.get("based_on"), "based_on")
    if unknown := list(_unknown_keys(document)):
        raise Invalid(*unknown)
    merged = _merge(preset.model_dump(mode="json", exclude_none=True), document)
    by_round = document.get("minimum_meld") is not None or document.get("minimum_meld_step")
    if by_round and "minimum_meld_by_score" not in document:
        # A preset's minimums by score would override the ones that were asked for.
        merged.pop("minimum_meld_by_score", None)
    return check_rules({"name": preset.name} | merged)


def check_rules(values: dict[str, Any]) -> Rules:
    """Builds a rule set from all its values, taking none from its preset.

    Raises Invalid, naming the field.
    """
    rules = _tidy(validate_json(Rules, values))
    if contradictions := list(_contradictions(rules)):
        raise Invalid(*contradictions)
    return rules


def rules_document(rules: Rules) -> dict[str, Any]:
    """Returns the document that reads back as these rules.

    It spells out every value, so no change to a preset can shift it.
    """
    preset = PRESETS[rules.based_on].rules.model_dump(mode="json")
    return _with_removals(rules.model_dump(mode="json"), preset)


def _preset(name: Any, field: str) -> Rules:
    if isinstance(name, str) and name in PRESETS:
        return PRESETS[name].rules
    not_a_preset = f"“{name[:MAX_NAME]}” is not a preset. " if isinstance(name, str) else ""
    raise Invalid(Problem(field, f"{not_a_preset}Choose one of: {', '.join(PRESETS)}."))


def _merge(target: Any, patch: Any, depth: int = 0) -> Any:
    """Applies a JSON merge patch: null removes a key, objects merge, and anything else replaces."""
    if not isinstance(patch, dict) or depth > _MAX_DEPTH:
        return patch
    merged = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = _merge(merged.get(key), value, depth + 1)
    return merged


def _with_removals(values: dict[str, Any], preset: dict[str, Any]) -> dict[str, Any]:
    """Returns the values with a null for each key that only the preset has, so that merging removes it."""
    document = values | {key: None for key in preset if key not in values}
    for key, value in values.items():
        if isinstance(value, dict) and isinstance(preset.get(key), dict):
            document[key] = _with_removals(value, preset[key])
    return document


def _unknown_keys(document: dict[str, Any]) -> Iterator[Problem]:
    """Yields a problem for each key that rules do not have.

    This runs before merging, which would swallow a misspelt key whose value is null.
    """
    yield from _keys_not_in(document, Rules.model_fields, "")
    yield from _keys_not_in(document.get("card_values"), CARDS, "card_values.")
    yield from _keys_not_in(document.get("discard_ban"), DiscardBan.model_fields, "discard_ban.")
    for players, deal in _dict_or_empty(document.get("deal_by_players")).items():
        yield from _keys_not_in(deal, Deal.model_fields, f"deal_by_players.{players}.")

    # A line that any preset has may be removed from all of them.
    removable: dict[str, Line] = {}
    for preset in PRESETS.values():
        removable |= preset.rules.lines
    for key, line in _dict_or_empty(document.get("lines")).items():
        if line is None:
            yield from _keys_not_in({key: None}, removable, "lines.")
        elif isinstance(line, dict):
            yield from _keys_not_in(line, Line.model_fields, f"lines.{key}.")
            yield from _keys_not_in(line.get("without"), Without.model_fields, f"lines.{key}.without.")


def _keys_not_in(values: Any, known: Collection[str], path: str) -> Iterator[Problem]:
    for key in _dict_or_empty(values):
        if key not in known:
            yield Problem(f"{path}{key}", f"“{key}” is not a known key. Known: {', '.join(known)}.")


def _dict_or_empty(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _tidy(rules: Rules) -> Rules:
    """Normalises the name, the notes and the lines. Raises Invalid for text that cannot be stored."""
    lines = {key: _tidy_line(key, line) for key, line in rules.lines.items()}
    notes = parse_text(rules.notes.replace("\r\n", "\n").replace("\r", "\n"), "notes", MAX_NOTES)
    return rules.model_copy(update={"name": parse_name(rules.name), "notes": notes, "lines": lines})


def _tidy_line(key: str, line: Line) -> Line:
    label = parse_name(line.label, f"lines.{key}.label")
    to_go_out = line.to_go_out if any(line.to_go_out) else (0,)
    return line.model_copy(update={"label": label, "to_go_out": to_go_out})


def _contradictions(rules: Rules) -> Iterator[Problem]:
    """Yields a problem for each value that is valid alone, but not with the other rules."""
    if not rules.rounds and not rules.target_score:
        yield Problem("rounds", "The game needs an end: a number of rounds, a target score or both.")
    if not rules.minimum_meld and not rules.minimum_meld_by_score:
        yield Problem("minimum_meld", "Give the minimums by round or by score. Use 0 for no minimum.")
    starts = [start for start, _ in rules.minimum_meld_by_score or ()]
    if any(earlier >= later for earlier, later in pairwise(starts)):
        yield Problem("minimum_meld_by_score", "Each step must start at a higher score than the last.")
    for card in CARDS:
        if card not in rules.card_values:
            yield Problem(f"card_values.{card}", "Every card needs a value.")
    for size, wilds in enumerate(rules.max_wilds, SMALLEST_MELD):
        if wilds >= size:
            yield Problem("max_wilds", f"A meld of {size} cards with {wilds} wilds has no natural card.")
    for players, deal in rules.deal_by_players.items():
        if deal == Deal():
            yield Problem(f"deal_by_players.{players}", f"Say what changes from {players} players up.")
        if deal.knee_size and not rules.knee_size:
            yield Problem(f"deal_by_players.{players}.knee_size", "These rules have no knee.")
    ban = rules.discard_ban
    if ban and ban.rank == "wild" and ban.ends != "never" and rules.wild_melds == "never":
        yield Problem("discard_ban.ends", "No team can have a wild book: wild melds are never allowed.")
    if rules.take_with_wild and not rules.wilds_allowed(SMALLEST_MELD):
        yield Problem("take_with_wild", "A wild cannot help take the pile: no meld of three may hold one.")
    for key, line in rules.lines.items():
        for field, message in _line_contradictions(rules, key, line):
            yield Problem(f"lines.{key}{field}", message)


def _line_contradictions(rules: Rules, key: str, line: Line) -> Iterator[tuple[str, str]]:
    """Yields the path within the line, and the message, for each contradiction in one line."""
    if key in POINT_FIELDS or key == TOTAL:
        yield "", f"“{key}” is already part of every entry. Choose another key."
    if line.kind == "penalty" and max(line.points) > 0:
        yield ".points", f"{line.label} is a penalty, so its points are minus or 0."
    if line.kind != "penalty" and min(line.points) < 0:
        yield ".points", f"{line.label} is a {line.kind}, so its points cannot be minus."
    if line.without and (line.without.line == key or line.without.line not in rules.lines):
        yield ".without.line", f"{line.label} must depend on another line of these rules."
    if line.rank and (line.kind != "book" or key in PLAIN_BOOKS):
        yield ".rank", f"{line.label} cannot have a rank. Add a book of your own for that rank."
    elif line.rank and rules.book_of(line.rank) != key:
        yield ".rank", f"Another line already scores books of {line.rank}s."
    if not line.takes_wilds and not line.rank:
        yield ".takes_wilds", f"Only a book of one rank can forbid wilds. Give {line.label} a rank."
    if any(line.to_go_out):
        if line.kind != "book":
            yield ".to_go_out", f"Only books can be needed to go out, and {line.label} is a {line.kind}."
        if key == "wild_books" and rules.wild_melds == "never":
            yield ".to_go_out", f"{line.label} are needed to go out, but wild melds are never allowed."
        if key == "dirty_books" and not any(rules.max_wilds):
            yield ".to_go_out", f"{line.label} are needed to go out, but no meld may hold a wild."
