"""The pages that change a running game's rules: edit them, review the new totals, and confirm."""

import json
from collections.abc import Sequence

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.errors import Conflict, Invalid, Problem
from scorekeeper.rules.game import Game
from scorekeeper.rules.house_rules.differences import Difference, differences, differences_from_preset
from scorekeeper.rules.house_rules.document import rules_document
from scorekeeper.rules.house_rules.listing import find_rules_key, unique_labels
from scorekeeper.rules.house_rules.merge import merge_changes
from scorekeeper.rules.house_rules.switch import rules_for_next_game
from scorekeeper.rules.house_rules.unused import as_played, unused_values
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Rules
from scorekeeper.rules.scoring import TOTAL
from scorekeeper.store.games.amendments import change_rules, preview_rules, require_not_seated_by_league
from scorekeeper.store.games.game import StoredGame, find_game, require_scorer
from scorekeeper.store.house_rules import find_rules
from scorekeeper.text.names import name_key
from scorekeeper.text.numbers import format_number
from scorekeeper.web.house_rules.editing import (
    handle_posted_form,
    redirect_as_json,
    render_editor,
    rules_on_device,
    save_on_device,
    saved_and_presets,
)
from scorekeeper.web.house_rules.form.rules_form import RulesForm
from scorekeeper.web.house_rules.rules_file import parse_rules_file

pages = Blueprint("game_rules", __name__, url_prefix="/games/<key:key>/rules")
pages.after_request(redirect_as_json)

_SAVE_AS_NEW = "new"


@pages.route("/edit", methods=["GET", "POST"])
def edit(key: str) -> ResponseReturnValue:
    stored = _find_editable_game(key)
    if request.method != "POST":
        return _render_editor(stored, RulesForm.from_rules(stored.game.rules), stored.game.rules)
    original = _original_rules(stored)
    if "proposed" in request.form:  # “Keep editing”, from the review
        return _render_editor(stored, RulesForm.from_rules(_posted_rules("proposed")), original)
    form, rules = handle_posted_form()
    if rules and "keep" in request.form:
        saved = rules_for_next_game(_with_accurate_name(rules))
        save_on_device(saved)
        flash(f"“{saved.name}” is saved on this device, for new games. This game's rules have not changed.")
    elif rules:
        rules = _merge_concurrent_changes(stored, rules)
        if rules != stored.game.rules:
            rules = _with_accurate_name(rules)
        return _render_review(stored, rules)
    return _render_editor(stored, form, original)


@pages.route("/change", methods=["GET", "POST"])
def change(key: str) -> ResponseReturnValue:
    """Shows the review of a switch to other rules or, on POST, applies the reviewed rules."""
    stored = _find_editable_game(key)
    if request.method != "POST":
        return _render_review(stored, find_rules(request.args.get("rules", "")))
    rules = _merge_concurrent_changes(stored, _posted_rules("proposed"))
    try:
        change_rules(key, rules, request.form.get("version", default=0, type=int))
    except (Conflict, Invalid) as error:
        return _render_review(stored, rules, error.errors)
    flash("The rules are changed. You can undo that in the game's history.")
    if keep_as := request.form.get("keep_as"):
        save_on_device(rules_for_next_game(rules), instead_of="" if keep_as == _SAVE_AS_NEW else keep_as)
        flash(f"“{rules.name}” is saved on this device, for new games.")
    return redirect(url_for("game.show", key=key), 303)


@pages.post("/keep")
def save(key: str) -> ResponseReturnValue:
    """Saves the game's rules as house rules on this device."""
    rules = require_scorer(find_game(key)).game.rules
    saved_key = save_on_device(rules_for_next_game(rules))
    return redirect(url_for("house_rules.about", key=saved_key), 303)


def _find_editable_game(key: str) -> StoredGame:
    return require_not_seated_by_league(require_scorer(find_game(key)))


def _to_json(rules: Rules) -> str:
    return json.dumps(rules_document(rules), separators=(",", ":"))


def _posted_rules(field: str) -> Rules:
    return parse_rules_file(request.form.get(field, "").encode())


def _original_rules(stored: StoredGame) -> Rules:
    """Returns the game's rules as they were when editing began. Another phone may have changed them since."""
    posted = request.form.get("started_from")  # None in a GET
    if posted is None or posted == _to_json(stored.game.rules):
        return stored.game.rules
    return _posted_rules("started_from")


def _merge_concurrent_changes(stored: StoredGame, rules: Rules) -> Rules:
    """Returns the edited rules, with any changes that another phone made during the editing."""
    original = _original_rules(stored)
    current = stored.game.rules
    if differences(original, current):
        rules = merge_changes(original, rules, current)
    return current if as_played(rules) == as_played(current) else rules


def _default_names(rules: Rules) -> tuple[str, str]:
    """Returns the two names that rules have until the table names them: unchanged, and changed."""
    preset_name = PRESETS[rules.based_on].rules.name
    return preset_name, f"{preset_name}, with house rules"


def _with_accurate_name(rules: Rules) -> Rules:
    """Updates a default name, so that a game's sheet names a preset only while the game follows it."""
    preset_name, changed_name = _default_names(rules)
    if rules.name not in (preset_name, changed_name):
        return rules
    differs_from_preset = bool(differences_from_preset(rules_for_next_game(rules)))
    return rules.model_copy(update={"name": changed_name if differs_from_preset else preset_name})


def _render_editor(stored: StoredGame, form: RulesForm, original: Rules) -> tuple[str, int]:
    offered = saved_and_presets()
    return render_editor(
        "house_rules/edit_game.html",
        form,
        original,
        stored=stored,
        started_from=_to_json(original),
        unused=unused_values(original) if request.method != "POST" else [],
        labels=unique_labels(offered),
        presets=PRESETS,
        current_key=find_rules_key(stored.game.rules, offered),
    )


def _render_review(stored: StoredGame, rules: Rules, problems: Sequence[Problem] = ()) -> tuple[str, int]:
    current = stored.game.rules
    try:
        previewed, after = preview_rules(stored.key, rules)
    except Invalid as error:
        form = RulesForm.from_rules(rules)
        form.add_problems(error.errors)
        return _render_editor(stored, form, current)
    changes = differences(previewed.game.rules, after.rules)
    concurrent_changes = differences(_original_rules(stored), previewed.game.rules)
    changed_labels = {difference.label for difference in changes}
    overruled = [difference.label for difference in concurrent_changes if difference.label in changed_labels]
    has_paper_round = any(TOTAL in (record.entry or {}) for record in after.records.values())
    page = render_template(
        "house_rules/review.html",
        stored=previewed,
        before=previewed.game,
        after=after,
        totals=_compare_totals(previewed.game, after),
        changes=changes,
        concurrent_changes=concurrent_changes,
        overruled=overruled,
        retired_labels={key: line.label for key, line in after.rules.lines.items() if key not in rules.lines},
        has_paper_totals=bool(after.final_totals) or has_paper_round,
        save_options=_save_options(current, rules),
        proposed=_to_json(rules),
        started_from=_to_json(previewed.game.rules),
        problems=problems,
    )
    return page, 409 if problems else 200


def _compare_totals(before: Game, after: Game) -> list[Difference]:
    totals = zip(before.sides, before.totals, after.totals, strict=True)
    return [Difference(side.name, format_number(old), format_number(new)) for side, old, new in totals]


def _save_options(old: Rules, new: Rules) -> dict[str, str]:
    """Returns the labelled choices for saving the new rules on this device, the likeliest first.

    There are none if the device already has these rules.
    """
    if find_rules_key(new, saved_and_presets()):
        return {}
    saved = rules_on_device()
    updates = {}
    for key, label in unique_labels(saved).items():
        if name_key(saved[key].name) in (name_key(old.name), name_key(new.name)):
            updates[key] = f"Update “{label}” too"
    source_key = find_rules_key(old, saved)
    # The game's rules may already differ from their source. A name that the table chose still identifies it.
    if not source_key and len(updates) == 1 and old.name not in _default_names(old):
        source_key = next(iter(updates))
    options = {}
    # A new name asks for a new rule set, as it does in the editor of saved rules.
    if source_key and old.name == new.name:
        options[source_key] = updates[source_key]
    options[_SAVE_AS_NEW] = "Save them as new house rules"
    options |= updates
    options[""] = "Change this game only"
    return options
