"""The pages that list, compare, edit, save and share house rules."""

from collections.abc import Sequence

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.errors import Invalid, Problem
from scorekeeper.rules.house_rules.differences import at_a_glance, compare_two, differences_from_preset
from scorekeeper.rules.house_rules.listing import unique_labels
from scorekeeper.rules.house_rules.unused import unused_values
from scorekeeper.rules.presets import PRESETS
from scorekeeper.store.house_rules import find_rules, list_house_rules
from scorekeeper.web.house_rules.editing import (
    handle_posted_form,
    redirect_as_json,
    render_editor,
    save_on_device,
    saved_and_presets,
)
from scorekeeper.web.house_rules.form.rules_form import RulesForm
from scorekeeper.web.house_rules.rules_file import file_warnings, parse_rules_file, rules_file_response
from scorekeeper.web.support import device_cookies
from scorekeeper.web.support.urls import public_url, qr_response

pages = Blueprint("house_rules", __name__)
pages.after_request(redirect_as_json)


@pages.get("/rules")
def index() -> str:
    return _render_index()


@pages.post("/rules")
def open_file() -> ResponseReturnValue:
    upload = request.files.get("file")
    try:
        if not upload:
            raise Invalid("Choose a rules file first.")
        data = upload.read()
        rules = parse_rules_file(data)
    except Invalid as error:
        return _render_index(error.errors), 422
    for warning in file_warnings(data):
        flash(warning)
    return redirect(url_for(".about", key=save_on_device(rules)), 303)


@pages.route("/rules/<key:key>/edit", methods=["GET", "POST"])
def edit(key: str) -> ResponseReturnValue:
    original = find_rules(key)
    if request.method != "POST":
        named = original.model_copy(update={"name": "Our house rules"}) if key in PRESETS else original
        form = RulesForm.from_rules(named)
        return render_editor("house_rules/edit.html", form, original, key=key, unused=unused_values(original))
    form, rules = handle_posted_form()
    if not rules:
        return render_editor("house_rules/edit.html", form, original, key=key, unused=[])
    # Under a new name they are a new rule set, and the old one stays on the list.
    replaces = key not in PRESETS and rules != original and rules.name == original.name
    if replaces:
        flash("Links and games made before this change keep the old rules. Share the new link below.")
    saved_key = save_on_device(rules, instead_of=key if replaces else "")
    return redirect(url_for(".about", key=saved_key), 303)


@pages.get("/rules/<key:key>/about")
def about(key: str) -> str:
    rules = find_rules(key)
    if key not in PRESETS:
        device_cookies.remember("rules", key)
    offered = {key: rules} | saved_and_presets()
    return render_template(
        "house_rules/about.html",
        key=key,
        rules=rules,
        label=unique_labels(offered)[key],
        preset=PRESETS[rules.based_on],
        changes=differences_from_preset(rules),
        unused=unused_values(rules),
        url=public_url(".about", key=key),
    )


@pages.get("/rules/<key:key>/qr.svg")
def qr(key: str) -> Response:
    find_rules(key)
    return qr_response(public_url(".about", key=key))


@pages.get("/rules/<key:key>/rules.json")
def download(key: str) -> Response:
    return rules_file_response(find_rules(key))


@pages.post("/rules/<key:key>/forget")
def forget(key: str) -> ResponseReturnValue:
    device_cookies.forget("rules", key)
    return redirect(url_for(".index", forgot=key), 303)


def _render_index(file_problems: Sequence[Problem] = ()) -> str:
    offered = saved_and_presets()
    left = request.args.get("left", next(iter(offered)))
    right = request.args.get("right", "classic")
    compared = {left: find_rules(left), right: find_rules(right)}
    forgotten_key = request.args.get("forgot", "")
    return render_template(
        "house_rules/index.html",
        presets=PRESETS,
        at_a_glance=at_a_glance,
        saved={key: rules for key, rules in offered.items() if key not in PRESETS},
        labels=unique_labels(offered | compared),
        forgotten=list_house_rules([forgotten_key]) if forgotten_key.isalnum() else {},
        left=left,
        right=right,
        comparison=compare_two(compared[left], compared[right]),
        file_problems=file_problems,
    )
