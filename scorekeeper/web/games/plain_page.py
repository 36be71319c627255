"""The game without scripts: one form, saved through the same function as the API's."""

from dataclasses import dataclass, field, replace

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.errors import Conflict, Invalid, Problem, Refused, Unavailable
from scorekeeper.rules.checks import order_errors
from scorekeeper.rules.game import Game, Record
from scorekeeper.rules.sheet import books_needed
from scorekeeper.store.games.game import StoredGame, find_game, require_scorer
from scorekeeper.store.games.rounds import save_round
from scorekeeper.text.numbers import format_number
from scorekeeper.web.games.round_form import RoundForm
from scorekeeper.web.support.error_pages import status_of
from scorekeeper.web.support.urls import public_url

pages = Blueprint("plain_page", __name__)


@dataclass(frozen=True)
class Question:
    """Why a posted round is not saved yet."""

    answers: list[str]  # given so far
    problems: list[Problem] = field(default_factory=list)
    anyway: bool = False  # the problems are only warnings
    reseated: bool = False
    stale: list[int] = field(default_factory=list)  # sides that another phone changed
    idle: list[int] = field(default_factory=list)  # sides with no count
    ready: list[int] = field(default_factory=list)


@pages.get("/games/<key:key>/plain")
def show(key: str) -> str:
    stored = find_game(key)
    asked = request.args.get("round", type=int)
    if asked is not None and (errors := list(order_errors(stored.game, asked))):
        raise Invalid(*errors)
    number = asked or stored.game.round
    return _page(stored, RoundForm(stored.game, number) if number and stored.can_score else None)


@pages.post("/games/<key:key>/rounds/<int(min=1, max=99):number>")
def save(key: str, number: int) -> ResponseReturnValue:
    stored = require_scorer(find_game(key))
    form = RoundForm(stored.game, number, request.form)
    # Each answer is a word in the pressed button's value: note, clear, only, zeros, anyway, reseated.
    answers = request.form.get("action", "").split()
    if not all(form.seen_names().values()):
        form.take_names()
        incomplete = Problem(None, "This form arrived incomplete. Check the counts, and save again.")
        return _page(stored, form, Question([], [incomplete])), 422
    if "reseated" in answers:
        form.take_names()
        answers.remove("reseated")
    if "clear" not in answers and not form.validate():
        problems = [form.linked(problem) for problem in form.problems()]
        return _page(stored, form, Question(answers, problems)), 422
    records, idle = _records(form, answers)
    if idle and "only" not in answers:
        return _page(stored, form, Question(answers, idle=idle, ready=list(records))), 422
    if not records:
        flash("Nothing new to save.")
        return redirect(url_for(".show", key=key), 303)
    # The same form sent twice from one browser is the same submission.
    submission = repr((session["csrf_token"], number, records))
    try:
        saved = save_round(key, number, records, submission, "anyway" in answers, form.seen_names())
    except (Invalid, Conflict, Unavailable) as refusal:
        return _page(stored, form, _question(form, answers, refusal)), status_of(refusal)
    flash(_outcome(stored.game, saved.game, number))
    return redirect(url_for(".show", key=key), 303)


def _page(stored: StoredGame, form: RoundForm | None, refusal: Question | None = None) -> str:
    game = stored.game
    return render_template(
        "game/plain.html",
        stored=stored,
        game=game,
        form=form,
        refusal=refusal,
        needed=game.round and books_needed(game.rules, game.round),
        public_url=public_url,
    )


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


def _question(form: RoundForm, answers: list[str], refusal: Refused) -> Question:
    stale = []
    for error in refusal.errors:
        if error.field == "revision" and error.side is not None:
            stale.append(error.side)
            form.take_revision(error.side)
    return Question(
        answers,
        [form.linked(problem) for problem in refusal.errors + refusal.warnings],
        anyway=not refusal.errors,
        reseated=any(error.field == "name" for error in refusal.errors),
        stale=stale,
    )


def _outcome(before: Game, after: Game, number: int) -> str:
    parts = [f"Round {number} saved." if after.is_complete(number) else f"Saved. Round {number} stays open."]
    parts += [
        f"{side.name}: {format_number(old)} → {format_number(new)}."
        for side, old, new in zip(after.sides, before.totals, after.totals, strict=True)
        if old != new
    ]
    if before.finished and before.winners != after.winners:
        parts.append("The result has changed." if after.finished else "This reopens the game.")
    return " ".join(parts)
