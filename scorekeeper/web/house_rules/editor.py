"""House rules: making, keeping and sharing them, and changing a running game's."""

import json
from collections.abc import Sequence

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rules.differences import compare, differences, from_preset
from scorekeeper.rules.document import write_rules
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.problems import Conflict, Invalid, Problem
from scorekeeper.rules.ruleset import Rules
from scorekeeper.rules.scoring import TOTAL
from scorekeeper.store.amendments import change_rules, preview_rules, require_own
from scorekeeper.store.games import StoredGame, find_game, require_scorer
from scorekeeper.store.house_rules import find_rules, list_house_rules, save_house_rules
from scorekeeper.web import device
from scorekeeper.web.addresses import public_url, qr_response
from scorekeeper.web.guards import count_creation
from scorekeeper.web.house_rules.fields import faulty
from scorekeeper.web.house_rules.file import read_rules_file, rules_file
from scorekeeper.web.house_rules.form import RulesForm
from scorekeeper.web.house_rules.lines import KINDS

pages = Blueprint("house_rules", __name__)


@pages.get("/rules")
def index() -> str:
    return _index()


@pages.post("/rules")
def open_file() -> ResponseReturnValue:
    upload = request.files.get("file")
    try:
        if not upload:
            raise Invalid(Problem(None, "Choose a rules file first."))
        rules = read_rules_file(upload.read())
    except Invalid as refusal:
        return _index(refusal.errors), 422
    return _keep(rules)


@pages.route("/rules/<key:key>/edit", methods=["GET", "POST"])
def edit(key: str) -> ResponseReturnValue:
    start = find_rules(key)
    if request.method != "POST":
        named = start.model_copy(update={"name": "Our house rules"}) if key in PRESETS else start
        return _editor(RulesForm.showing(named), start)
    form, rules = _posted()
    if not rules:
        return _editor(form, start)
    if key not in PRESETS and rules != start and rules.name == start.name:
        flash("Links and games made before this change keep the old rules. Share the new link below.")
        return _keep(rules, replaces=key)
    return _keep(rules)


@pages.get("/rules/<key:key>/about")
def about(key: str) -> str:
    rules = find_rules(key)
    if key not in PRESETS:
        device.remember("rules", key)
    return render_template(
        "house_rules/about.html",
        key=key,
        rules=rules,
        preset=PRESETS[rules.based_on],
        changes=from_preset(rules),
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
    device.forget("rules", key)
    return redirect(url_for(".index", forgot=key), 303)


@pages.route("/games/<key:key>/rules/edit", methods=["GET", "POST"])
def edit_game(key: str) -> ResponseReturnValue:
    stored = _own_game(key)
    start = stored.game.rules
    if request.method != "POST":
        return _editor(RulesForm.showing(start), start, stored)
    if "proposed" in request.form:
        return _editor(RulesForm.showing(_proposed()), start, stored)
    form, rules = _posted()
    if not rules:
        return _editor(form, start, stored)
    if rules != start and rules.name == PRESETS[rules.based_on].rules.name and from_preset(rules):
        # Otherwise the sheet would name a preset that the game no longer follows.
        rules = rules.model_copy(update={"name": f"{rules.name}, with house rules"})
    return _review(stored, rules)


@pages.route("/games/<key:key>/rules/change", methods=["GET", "POST"])
def change_game(key: str) -> ResponseReturnValue:
    stored = _own_game(key)
    if request.method != "POST":
        return _review(stored, find_rules(request.args.get("rules", "")))
    rules = _proposed()
    try:
        change_rules(key, rules, request.form.get("version", 0, int))
    except (Conflict, Invalid) as refusal:
        return _review(stored, rules, refusal.errors)
    flash("The rules are changed. You can undo that in the game's history.")
    return redirect(url_for("game.show", key=key), 303)


@pages.post("/games/<key:key>/rules/keep")
def keep_game(key: str) -> ResponseReturnValue:
    return _keep(require_scorer(find_game(key)).game.rules)


def _saved() -> dict[str, Rules]:
    return list_house_rules(device.remembered("rules"))


def _index(file_problems: Sequence[Problem] = ()) -> str:
    forgot = request.args.get("forgot", "")
    return render_template(
        "house_rules/index.html",
        presets=PRESETS,
        saved=_saved(),
        forgotten=list_house_rules([forgot]) if forgot.isalnum() else {},
        comparison=compare([preset.rules for preset in PRESETS.values()]),
        file_problems=file_problems,
    )


def _keep(rules: Rules, replaces: str | None = None) -> ResponseReturnValue:
    """Rules that this device already has are not stored twice."""
    key = next((key for key, saved in _saved().items() if saved == rules), None)
    if not key:
        count_creation()
        key = save_house_rules(rules)
    if replaces:
        device.forget("rules", replaces)  # the next page remembers the new key
    else:
        device.remember("rules", key)
    return redirect(url_for(".about", key=key), 303)


def _own_game(key: str) -> StoredGame:
    return require_own(require_scorer(find_game(key)))


def _proposed() -> Rules:
    return read_rules_file(request.form.get("proposed", "").encode())


def _posted() -> tuple[RulesForm, Rules | None]:
    """The form as sent, and its rules if it was sent to be saved and they are sound."""
    form = RulesForm(request.form)
    if form.based_on.data not in PRESETS or any(line.kind.data not in KINDS for line in form.line_forms):
        abort(400, "This form arrived incomplete. Go back, reload the page and send it again.")
    if "add" in request.form:
        form.add_line(request.form["add"])
    elif "more" in request.form:
        form.lengthen(request.form["more"])
    else:
        return form, form.read()
    return form, None


def _editor(form: RulesForm, start: Rules, stored: StoredGame | None = None) -> tuple[str, int]:
    form.lay_out()
    page = render_template(
        "house_rules/edit.html",
        form=form,
        start=start,
        stored=stored,
        others={key: preset.rules for key, preset in PRESETS.items()} | _saved() if stored else {},
        faulty=faulty,
    )
    return page, 422 if faulty(form) else 200


def _review(stored: StoredGame, rules: Rules, problems: Sequence[Problem] = ()) -> tuple[str, int]:
    try:
        stored, after = preview_rules(stored.link, rules)
    except Invalid as refusal:
        form = RulesForm.showing(rules)
        form.refuse(refusal.errors)
        return _editor(form, stored.game.rules, stored)
    page = render_template(
        "house_rules/review.html",
        stored=stored,
        before=stored.game,
        after=after,
        changes=differences(stored.game.rules, after.rules),
        kept=[line.label for key, line in after.rules.lines.items() if key not in rules.lines],
        on_paper=after.final_totals
        or any(TOTAL in (record.entry or {}) for record in after.records.values()),
        proposed=json.dumps(write_rules(rules), separators=(",", ":")),
        problems=problems,
    )
    return page, 409 if problems else 200
