"""House rules: choosing, making, keeping and sharing them."""

from collections.abc import Sequence

from flask import Blueprint, Response, flash, json, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.errors import Invalid, Problem
from scorekeeper.rules.house_rules.differences import at_a_glance, compare_two, from_preset
from scorekeeper.rules.house_rules.listing import unique_labels
from scorekeeper.rules.house_rules.unused import unused_values
from scorekeeper.rules.presets import PRESETS
from scorekeeper.store.house_rules import find_rules, list_house_rules
from scorekeeper.web.house_rules import running_game
from scorekeeper.web.house_rules.editing import editor_page, keep_on_device, posted_form, saved_and_presets
from scorekeeper.web.house_rules.file import doubts_about, read_rules_file, rules_file
from scorekeeper.web.house_rules.form.rules_form import RulesForm
from scorekeeper.web.support import device_cookies
from scorekeeper.web.support.urls import public_url, qr_response

pages = Blueprint("house_rules", __name__)
pages.route("/games/<key:key>/rules/edit", methods=["GET", "POST"])(running_game.edit_game)
pages.route("/games/<key:key>/rules/change", methods=["GET", "POST"])(running_game.change_game)
pages.post("/games/<key:key>/rules/keep")(running_game.keep_game)


@pages.after_request
def _tell_script_where_to_go(response: Response) -> Response:
    """A script that followed a redirect itself would use up the messages meant for the next page."""
    if response.status_code == 303 and request.accept_mimetypes.best == "application/json":
        # Changed in place, because it carries the cookies that were set.
        response.set_data(json.dumps({"location": response.headers.pop("Location")}))
        response.status_code, response.mimetype = 200, "application/json"
    return response


@pages.get("/rules")
def index() -> str:
    return _index()


@pages.post("/rules")
def open_file() -> ResponseReturnValue:
    upload = request.files.get("file")
    try:
        if not upload:
            raise Invalid("Choose a rules file first.")
        data = upload.read()
        rules = read_rules_file(data)
    except Invalid as refusal:
        return _index(refusal.errors), 422
    for doubt in doubts_about(data):
        flash(doubt)
    return redirect(url_for(".about", key=keep_on_device(rules)), 303)


@pages.route("/rules/<key:key>/edit", methods=["GET", "POST"])
def edit(key: str) -> ResponseReturnValue:
    start = find_rules(key)
    if request.method != "POST":
        named = start.model_copy(update={"name": "Our house rules"}) if key in PRESETS else start
        form = RulesForm.showing(named)
        return editor_page("house_rules/edit.html", form, key=key, start=start, unused=unused_values(start))
    form, rules = posted_form()
    if not rules:
        return editor_page("house_rules/edit.html", form, key=key, start=start, unused=[])
    replaces = key not in PRESETS and rules != start and rules.name == start.name
    if replaces:
        flash("Links and games made before this change keep the old rules. Share the new link below.")
    return redirect(url_for(".about", key=keep_on_device(rules, instead_of=key if replaces else "")), 303)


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
        changes=from_preset(rules),
        unused=unused_values(rules),
        url=public_url(".about", key=key),
    )


@pages.get("/rules/<key:key>/qr.svg")
def qr(key: str) -> Response:
    find_rules(key)
    return qr_response(public_url(".about", key=key))


@pages.get("/rules/<key:key>/rules.json")
def download(key: str) -> Response:
    return rules_file(find_rules(key))


@pages.post("/rules/<key:key>/forget")
def forget(key: str) -> ResponseReturnValue:
    device_cookies.forget("rules", key)
    return redirect(url_for(".index", forgot=key), 303)


def _index(file_problems: Sequence[Problem] = ()) -> str:
    offered = saved_and_presets()
    left = request.args.get("left", next(iter(offered)))
    right = request.args.get("right", "classic")
    compared = {left: find_rules(left), right: find_rules(right)}
    forgot = request.args.get("forgot", "")
    return render_template(
        "house_rules/index.html",
        presets=PRESETS,
        at_a_glance=at_a_glance,
        saved={key: rules for key, rules in offered.items() if key not in PRESETS},
        labels=unique_labels(offered | compared),
        forgotten=list_house_rules([forgot]) if forgot.isalnum() else {},
        left=left,
        right=right,
        comparison=compare_two(compared[left], compared[right]),
        file_problems=file_problems,
    )
