"""Helpers for both rules editors: the one for saved rules, and the one for a running game's rules."""

from hashlib import sha256
from typing import Any

from flask import Response, abort, json, render_template, request

from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Rules
from scorekeeper.store.house_rules import list_house_rules, save_house_rules
from scorekeeper.web.house_rules.form.fields import invalid_fields
from scorekeeper.web.house_rules.form.lines import KINDS
from scorekeeper.web.house_rules.form.rules_form import RulesForm
from scorekeeper.web.house_rules.form.summaries import summarise
from scorekeeper.web.support import device_cookies
from scorekeeper.web.support.request_limits import limit_creation_rate


def rules_on_device() -> dict[str, Rules]:
    return list_house_rules(device_cookies.remembered("rules"))


def saved_and_presets() -> dict[str, Rules]:
    return rules_on_device() | {key: preset.rules for key, preset in PRESETS.items()}


def save_on_device(rules: Rules, instead_of: str = "") -> str:
    """Saves the rules, lists them on this device, and returns their key. It stores no second copy."""
    matching_keys = [key for key, saved in rules_on_device().items() if saved == rules]
    if matching_keys:
        key = matching_keys[0]
    else:
        limit_creation_rate()
        key = save_house_rules(rules)
    device_cookies.remember("rules", key, instead_of)
    return key


def handle_posted_form() -> tuple[RulesForm, Rules | None]:
    """Does what the pressed button asks. Returns the form, and its rules if valid and to be saved."""
    form = RulesForm(request.form)
    if form.based_on.data not in PRESETS or any(line.kind.data not in KINDS for line in form.line_forms):
        abort(400, "This form arrived incomplete. Go back, reload the page and send it again.")
    if "add" in request.form:
        form.add_line(request.form["add"])
    elif "more" in request.form:
        form.pressed = request.form["more"]
        form.add_row(form.pressed)
    elif "fewer" in request.form:
        form.pressed = form.minimum_meld.name
        form.remove_round()
    else:
        return form, form.to_rules()
    return form, None


def render_editor(template: str, form: RulesForm, original: Rules, **context: Any) -> tuple[str, int]:
    """Renders the form. `original` is the rules that the editing started from."""
    form.set_labels_and_choices()
    page = render_template(
        template,
        form=form,
        summaries=summarise(form),
        original=original,
        original_hash=sha256(original.model_dump_json().encode()).hexdigest(),
        **context,
    )
    return page, 422 if invalid_fields(form) else 200


def redirect_as_json(response: Response) -> Response:
    """Turns a redirect into JSON with its location, if the editor's script sent the request.

    A script that followed the redirect itself would use up the messages meant for the next page.
    """
    if response.status_code == 303 and request.accept_mimetypes.best == "application/json":
        # The same response is changed, because it carries the cookies that were set.
        response.set_data(json.dumps({"location": response.headers.pop("Location")}))
        response.status_code = 200
        response.mimetype = "application/json"
    return response
