"""Changing the rules of a running game."""

import json
from collections.abc import Sequence

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.errors import Conflict, Invalid, Problem
from scorekeeper.rules.game import Game
from scorekeeper.rules.house_rules.differences import Difference, differences, from_preset
from scorekeeper.rules.house_rules.document import rules_document
from scorekeeper.rules.house_rules.listing import find_rules_key, unique_labels
from scorekeeper.rules.house_rules.merge import merge_changes
from scorekeeper.rules.house_rules.switch import rules_for_next_game
from scorekeeper.rules.house_rules.unused import as_played, unused_values
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Rules
from scorekeeper.rules.scoring import TOTAL
from scorekeeper.store.games.amendments import change_rules, preview_rules, require_not_in_league
from scorekeeper.store.games.game import StoredGame, find_game, require_scorer
from scorekeeper.store.house_rules import find_rules
from scorekeeper.text.names import name_key
from scorekeeper.text.numbers import format_number
from scorekeeper.web.house_rules.editing import (
    editor_page,
    keep_on_device,
    posted_form,
    saved_and_presets,
    saved_rules,
)
from scorekeeper.web.house_rules.file import read_rules_file
from scorekeeper.web.house_rules.form.rules_form import RulesForm

_AS_NEW = "new"


def edit_game(key: str) -> ResponseReturnValue:
    stored = _own_game(key)
    if request.method != "POST":
        return _editor(stored, RulesForm.showing(stored.game.rules), stored.game.rules)
    start = _started_from(stored)
    if "proposed" in request.form:
        return _editor(stored, RulesForm.showing(_sent_rules("proposed")), start)
    form, rules = posted_form()
    if rules and "keep" in request.form:
        kept = rules_for_next_game(_named(rules))
        keep_on_device(kept)
        flash(f"“{kept.name}” is saved on this device, for new games. This game's rules have not changed.")
    elif rules:
        rules = _with_others_changes(stored, rules)
        return _review(stored, rules if rules == stored.game.rules else _named(rules))
    return _editor(stored, form, start)


def change_game(key: str) -> ResponseReturnValue:
    stored = _own_game(key)
    if request.method != "POST":
        return _review(stored, find_rules(request.args.get("rules", "")))
    rules = _with_others_changes(stored, _sent_rules("proposed"))
    try:
        change_rules(key, rules, request.form.get("version", 0, int))
    except (Conflict, Invalid) as refusal:
        return _review(stored, rules, refusal.errors)
    flash("The rules are changed. You can undo that in the game's history.")
    if keep_as := request.form.get("keep_as"):
        keep_on_device(rules_for_next_game(rules), instead_of="" if keep_as == _AS_NEW else keep_as)
        flash(f"“{rules.name}” is saved on this device, for new games.")
    return redirect(url_for("game.show", key=key), 303)


def keep_game(key: str) -> ResponseReturnValue:
    rules = require_scorer(find_game(key)).game.rules
    return redirect(url_for(".about", key=keep_on_device(rules_for_next_game(rules))), 303)


def _own_game(key: str) -> StoredGame:
    return require_not_in_league(require_scorer(find_game(key)))


def _as_text(rules: Rules) -> str:
    return json.dumps(rules_document(rules), separators=(",", ":"))


def _sent_rules(field: str) -> Rules:
    return read_rules_file(request.form.get(field, "").encode())


def _started_from(stored: StoredGame) -> Rules:
    """The game's rules when the page was drawn. Another phone may have changed them since."""
    if request.form.get("started_from") in (None, _as_text(stored.game.rules)):
        return stored.game.rules
    return _sent_rules("started_from")


def _with_others_changes(stored: StoredGame, rules: Rules) -> Rules:
    start, present = _started_from(stored), stored.game.rules
    if differences(start, present):
        rules = merge_changes(start, rules, present)
    return present if as_played(rules) == as_played(present) else rules


def _given_names(rules: Rules) -> tuple[str, str]:
    """What rules are called until the table names them: as their preset, and once changed."""
    plain = PRESETS[rules.based_on].rules.name
    return plain, f"{plain}, with house rules"


def _named(rules: Rules) -> Rules:
    """A game's sheet names a preset only while the game follows it."""
    plain, changed = _given_names(rules)
    if rules.name not in (plain, changed):
        return rules
    return rules.model_copy(update={"name": changed if from_preset(rules_for_next_game(rules)) else plain})


def _editor(stored: StoredGame, form: RulesForm, start: Rules) -> tuple[str, int]:
    offered = saved_and_presets()
    return editor_page(
        "house_rules/edit_game.html",
        form,
        stored=stored,
        started_from=_as_text(start),
        unused=unused_values(start) if request.method != "POST" else [],
        others=unique_labels(offered),
        presets=PRESETS,
        present=find_rules_key(stored.game.rules, offered),
    )


def _review(stored: StoredGame, rules: Rules, problems: Sequence[Problem] = ()) -> tuple[str, int]:
    present = stored.game.rules
    try:
        previewed, after = preview_rules(stored.key, rules)
    except Invalid as refusal:
        form = RulesForm.showing(rules)
        form.refuse(refusal.errors)
        return _editor(stored, form, present)
    changes = differences(previewed.game.rules, after.rules)
    meanwhile = differences(_started_from(stored), previewed.game.rules)
    changed_again = {change.label for change in changes}
    page = render_template(
        "house_rules/review.html",
        stored=previewed,
        before=previewed.game,
        after=after,
        totals=_totals(previewed.game, after),
        changes=changes,
        meanwhile=meanwhile,
        overruled=[change.label for change in meanwhile if change.label in changed_again],
        kept=[line.label for key, line in after.rules.lines.items() if key not in rules.lines],
        on_paper=after.final_totals
        or any(TOTAL in (record.entry or {}) for record in after.records.values()),
        ways_to_keep=_ways_to_keep(present, rules),
        proposed=_as_text(rules),
        started_from=_as_text(previewed.game.rules),
        problems=problems,
    )
    return page, 409 if problems else 200


def _totals(before: Game, after: Game) -> list[Difference]:
    totals = zip(before.sides, before.totals, after.totals, strict=True)
    return [Difference(side.name, format_number(old), format_number(new)) for side, old, new in totals]


def _ways_to_keep(old: Rules, new: Rules) -> dict[str, str]:
    """How this device can have the new rules for later games, the likeliest first. Empty if it has them."""
    if find_rules_key(new, saved_and_presets()):
        return {}
    saved = saved_rules()
    updates = {}
    for key, label in unique_labels(saved).items():
        if name_key(saved[key].name) in (name_key(old.name), name_key(new.name)):
            updates[key] = f"Update “{label}” too"
    source = find_rules_key(old, saved)
    # The game may have strayed from them before. A name that the table chose still says which they are.
    if not source and len(updates) == 1 and old.name not in _given_names(old):
        (source,) = updates
    # A new name asks for a new rule set, as it does in the editor of saved rules.
    first = {source: updates[source]} if source and old.name == new.name else {}
    return first | {_AS_NEW: "Save them as new house rules"} | updates | {"": "Change this game only"}
