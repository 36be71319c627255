"""The game page for browsers without scripts: one form, saved through the same function as the API uses."""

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
from scorekeeper.web.games.game_json import links_json
from scorekeeper.web.games.round_form import RoundForm
from scorekeeper.web.support.error_pages import status_of

pages = Blueprint("plain_page", __name__)


@dataclass(frozen=True)
class Rejection:
    """Why a posted round is not saved yet, and so what the page asks next."""

    answers: list[str]  # to earlier questions, which the next button sends again
    problems: list[Problem] = field(default_factory=list)
    only_warnings: bool = False
    reseated: bool = False  # whether the table has other players than the form showed
    stale_sides: list[int] = field(default_factory=list)  # changed by another phone
    uncounted_sides: list[int] = field(default_factory=list)
    ready_sides: list[int] = field(default_factory=list)


@pages.get("/games/<key:key>/plain")
def show(key: str) -> str:
    stored = find_game(key)
    requested = request.args.get("round", type=int)
    if requested is not None:
        errors = list(order_errors(stored.game, requested))
        if errors:
            raise Invalid(*errors)
    number = requested or stored.game.round
    form = RoundForm(stored.game, number) if number and stored.can_score else None
    return _render_page(stored, form)


@pages.post("/games/<key:key>/rounds/<int(min=1, max=99):number>")
def save(key: str, number: int) -> ResponseReturnValue:
    stored = require_scorer(find_game(key))
    form = RoundForm(stored.game, number, request.form)
    # Each answer is a word in the pressed button's value:
    #   note      save what is typed, and leave the round open
    #   clear     remove every side's entry
    #   only      finish the round only for the sides that have a count
    #   zeros     finish it for the other sides too, with their blanks as zeros
    #   anyway    accept the warnings
    #   reseated  save for the players who are at the table now
    answers = request.form.get("action", "").split()
    if not all(form.seen_names().values()):
        form.refresh_names()
        incomplete = Problem(None, "This form arrived incomplete. Check the counts, and save again.")
        return _render_page(stored, form, Rejection([], [incomplete])), 422
    if "reseated" in answers:
        form.refresh_names()
        answers.remove("reseated")
    if "clear" not in answers and not form.validate():
        problems = [form.with_input_id(problem) for problem in form.problems()]
        return _render_page(stored, form, Rejection(answers, problems)), 422
    records, uncounted_sides = _records_to_save(form, answers)
    if uncounted_sides and "only" not in answers:
        rejection = Rejection(answers, uncounted_sides=uncounted_sides, ready_sides=list(records))
        return _render_page(stored, form, rejection), 422
    if not records:
        flash("Nothing new to save.")
        return redirect(url_for(".show", key=key), 303)
    # The same form sent twice from one browser is the same submission.
    submission = repr((session["csrf_token"], number, records))
    accept_warnings = "anyway" in answers
    try:
        saved = save_round(key, number, records, submission, accept_warnings, form.seen_names())
    except (Invalid, Conflict, Unavailable) as error:
        return _render_page(stored, form, _rejection_for(form, answers, error)), status_of(error)
    flash(_saved_message(stored.game, saved.game, number))
    return redirect(url_for(".show", key=key), 303)


def _render_page(stored: StoredGame, form: RoundForm | None, rejection: Rejection | None = None) -> str:
    game = stored.game
    return render_template(
        "game/plain.html",
        stored=stored,
        game=game,
        form=form,
        rejection=rejection,
        books_needed=books_needed(game.rules, game.round) if game.round else None,
        links=links_json(stored),
    )


def _records_to_save(form: RoundForm, answers: list[str]) -> tuple[dict[int, Record], list[int]]:
    """Returns the records to save by side, and the sides with no count, which become zeros only if asked."""
    records, uncounted_sides = {}, []
    for side in form.sides:
        record = form.record(side)
        already_counted = form.game.record(form.round, side).is_final
        if "clear" in answers:
            records[side] = Record(record.revision)
        elif already_counted or "note" in answers:
            if form.changed(side):
                records[side] = replace(record, partial=not already_counted and "note" in answers)
        elif form.has_count(side) or "zeros" in answers:
            records[side] = record
        else:
            uncounted_sides.append(side)
            if form.changed(side) and "only" in answers:
                records[side] = replace(record, partial=True)
    return records, uncounted_sides


def _rejection_for(form: RoundForm, answers: list[str], refusal: Refused) -> Rejection:
    """Builds the rejection of a refused save, and updates the form's stale revisions so that it can retry."""
    stale_sides = []
    for error in refusal.errors:
        if error.field == "revision" and error.side is not None:
            stale_sides.append(error.side)
            form.refresh_revision(error.side)
    return Rejection(
        answers,
        [form.with_input_id(problem) for problem in refusal.errors + refusal.warnings],
        only_warnings=not refusal.errors,
        reseated=any(error.field == "name" for error in refusal.errors),
        stale_sides=stale_sides,
    )


def _saved_message(before: Game, after: Game, number: int) -> str:
    parts = [f"Round {number} saved." if after.is_complete(number) else f"Saved. Round {number} stays open."]
    for side, old, new in zip(after.sides, before.totals, after.totals, strict=True):
        if old != new:
            parts.append(f"{side.name}: {format_number(old)} → {format_number(new)}.")
    if before.finished and not after.finished:
        parts.append("This reopens the game.")
    elif before.finished and before.winners != after.winners:
        parts.append("The result has changed.")
    return " ".join(parts)
