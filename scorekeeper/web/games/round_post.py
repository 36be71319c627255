"""Saves the entry form when it is posted without scripts, asking the questions that the scripts would."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rules.game import Game, Record
from scorekeeper.rules.numbers import show_number
from scorekeeper.rules.problems import Conflict, Invalid, Refused, Unavailable
from scorekeeper.store.games import find_game, require_scorer
from scorekeeper.store.rounds import save_round
from scorekeeper.web.errors import status_of
from scorekeeper.web.games.game_page import refused_page
from scorekeeper.web.games.round_form import RoundForm

pages = Blueprint("round_post", __name__)


@pages.post("/games/<key:key>/rounds/<int(min=1, max=99):number>")
def save(key: str, number: int) -> ResponseReturnValue:
    stored = require_scorer(find_game(key))
    form = RoundForm(stored.game, number, request.form)
    # Each answer is a word in the pressed button's value: note, clear, only, zeros, anyway.
    answers = request.form.get("action", "").split()

    def again(status: int, **refusal: Any) -> ResponseReturnValue:
        blank = {"problems": [], "anyway": False, "stale": [], "idle": [], "ready": [], "answers": answers}
        return refused_page(stored, form, blank | refusal), status

    if "clear" not in answers and not form.validate():
        return again(422, problems=[form.linked(problem) for problem in form.problems()])
    records, idle = _records(form, answers)
    if idle and "only" not in answers:
        return again(422, idle=idle, ready=list(records))
    if not records:
        flash("Nothing new to save.")
        return redirect(url_for("game.show", key=key), 303)
    # The same page sent twice is the same submission.
    submission = repr((request.form["csrf_token"], number, records))
    try:
        saved = save_round(key, number, records, submission, "anyway" in answers)
    except (Invalid, Conflict, Unavailable) as refusal:
        problems = [form.linked(problem) for problem in refusal.errors + refusal.warnings]
        return again(
            status_of(refusal), problems=problems, anyway=not refusal.errors, stale=_stale(form, refusal)
        )
    flash(_outcome(stored.game, saved.game, number))
    return redirect(url_for("game.show", key=key), 303)


def _records(form: RoundForm, answers: list[str]) -> tuple[dict[int, Record], list[int]]:
    """What to save by side, and the sides with no count, which are not to become zeros unasked."""
    records, idle = {}, []
    for side in form.sides:
        record, counted = form.record(side), form.game.record(form.round, side).counts
        if "clear" in answers:
            records[side] = Record(record.revision)
        elif counted or "note" in answers:
            if form.changed(side):
                records[side] = replace(record, partial=not counted and "note" in answers)
        elif form.counting(side) or "zeros" in answers:
            records[side] = record
        else:
            idle.append(side)
            if form.changed(side) and "only" in answers:
                records[side] = replace(record, partial=True)
    return records, idle


def _stale(form: RoundForm, refusal: Refused) -> list[int]:
    sides = [error.side for error in refusal.errors if error.field == "revision" and error.side is not None]
    for side in sides:
        form.take_revision(side)
    return sides


def _outcome(before: Game, after: Game, number: int) -> str:
    parts = [f"Round {number} saved." if after.is_complete(number) else f"Saved. Round {number} stays open."]
    parts += [
        f"{side.name}: {show_number(old)} → {show_number(new)}."
        for side, old, new in zip(after.sides, before.totals, after.totals, strict=True)
        if old != new
    ]
    if before.finished and before.winners != after.winners:
        parts.append("The result has changed." if after.finished else "This reopens the game.")
    return " ".join(parts)
