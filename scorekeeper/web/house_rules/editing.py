"""What the editor of saved rules and that of a running game's have in common."""

from typing import Any

from flask import abort, render_template, request

from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Rules
from scorekeeper.store.house_rules import list_house_rules, save_house_rules
from scorekeeper.web.house_rules.form.fields import faulty
from scorekeeper.web.house_rules.form.lines import KINDS
from scorekeeper.web.house_rules.form.rules_form import RulesForm
from scorekeeper.web.support import device_cookies
from scorekeeper.web.support.security import limit_creation_rate


def saved_rules() -> dict[str, Rules]:
    return list_house_rules(device_cookies.remembered("rules"))


def saved_and_presets() -> dict[str, Rules]:
    return saved_rules() | {key: preset.rules for key, preset in PRESETS.items()}


def keep_on_device(rules: Rules, instead_of: str = "") -> str:
    """Returns their key. Rules that this device already has are not stored twice."""
    key = next((key for key, saved in saved_rules().items() if saved == rules), None)
    if not key:
        limit_creation_rate()
        key = save_house_rules(rules)
    device_cookies.remember("rules", key, instead_of)
    return key


def posted_form() -> tuple[RulesForm, Rules | None]:
    """The form as sent, and its rules if it was sent to be saved and they are sound."""
    form = RulesForm(request.form)
    if form.based_on.data not in PRESETS or any(line.kind.data not in KINDS for line in form.line_forms):
        abort(400, "This form arrived incomplete. Go back, reload the page and send it again.")
    if "add" in request.form:
        form.add_line(request.form["add"])
    elif "more" in request.form:
        form.lengthen(request.form["more"])
    elif "fewer" in request.form:
        form.remove_round()
    else:
        return form, form.read()
    return form, None


def editor_page(template: str, form: RulesForm, **context: Any) -> tuple[str, int]:
    form.lay_out()
    page = render_template(template, form=form, **context)
    return page, 422 if faulty(form) else 200
