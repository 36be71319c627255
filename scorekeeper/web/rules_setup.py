"""The pages of “Set up our rules”. The answers travel in the address, and nothing is stored until the end.

So does `form`, which says where the rules are wanted: "game", "league", or the key of a league's settings.
"""

from typing import Any

from flask import Blueprint, Response, abort, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.errors import Invalid, Problem
from scorekeeper.rules.setup.answers import (
    Answers,
    next_question,
    parse_figures,
    question_for,
    read_answers,
    required_questions,
    with_typed_answer,
    write_answers,
)
from scorekeeper.rules.setup.questions import ALWAYS_ASKED, EXTRAS, QUESTIONS
from scorekeeper.rules.setup.summary import summarise
from scorekeeper.rules.setup.table_rules import BASE, rules_from, with_usual_answers
from scorekeeper.text.numbers import format_number
from scorekeeper.web.house_rules.editing import save_on_device
from scorekeeper.web.support.form_drafts import save_draft

pages = Blueprint("rules_setup", __name__, url_prefix="/our-rules")

_KEY = f"<any({', '.join(QUESTIONS)}):key>"


def leave_for_questions(form: str) -> Response:
    """Keeps what was typed in the form that was sent, and goes to the first question."""
    save_draft(_form_url(form), request.form)
    return make_response(redirect(url_for("rules_setup.ask", key=ALWAYS_ASKED[0], form=form), 303))


@pages.post("/draft")
def update_draft() -> ResponseReturnValue:
    save_draft(_form_url(_form()), request.form)
    return "", 204


@pages.get(f"/{_KEY}")
def ask(key: str) -> str:
    answers = read_answers(request.args)
    question = question_for(key, answers)
    options = [(option, _next_url(answers | {key: option.figures})) for option in question.options]
    return _render(
        "question.html",
        answers,
        key=key,
        question=question,
        options=options,
        given=with_usual_answers(answers).get(key),
        extras=EXTRAS if key == "extras" else {},
        back=_back_url(key, answers),
    )


@pages.get(f"/{_KEY}/figures")
def type_figures(key: str) -> ResponseReturnValue:
    answers = read_answers(request.args)
    question = question_for(key, answers)
    texts = request.args.getlist("figure")
    problems = []
    if texts:
        try:
            return redirect(_next_url(with_typed_answer(answers, key, parse_figures(question, texts))), 303)
        except Invalid as error:
            problems = [Problem(it.field and f"figure-{it.field}", it.message) for it in error.errors]
    else:
        texts = [format_number(figure) for figure in with_usual_answers(answers).get(key, ())]
    page = _render(
        "figures.html",
        answers,
        key=key,
        question=question,
        texts=texts,
        problems=problems,
        back=_url(".ask", answers, key=key),
    )
    return page, 422 if problems else 200


@pages.route("", methods=["GET", "POST"])
def summary() -> ResponseReturnValue:
    answers = read_answers(request.args)
    if next_question(answers):
        return redirect(_next_url(answers), 303)
    rules = rules_from(answers)
    if request.method == "POST":
        key = save_on_device(rules)
        if "edit" in request.form:
            return redirect(url_for("house_rules.edit", key=key), 303)
        return redirect(_form_url(_form(), rules=key), 303)
    # Without its answer, the last question leads further back and not straight here again.
    last = ALWAYS_ASKED[-1]
    back = _url(".ask", {key: answers[key] for key in answers if key != last}, key=last)
    return _render("summary.html", answers, lines=summarise(rules), base=BASE, back=back)


def _form() -> str:
    form = request.args.get("form", "game")
    if not (form.isascii() and form.isalnum()):
        abort(404)
    return form


def _form_url(form: str, **query: Any) -> str:
    if form == "game":
        return url_for("new_game.form", **query)
    if form == "league":
        return url_for("league_setup.new", **query)
    return url_for("league_setup.settings", key=form, **query)


def _query(answers: Answers) -> dict[str, Any]:
    return {"form": _form()} | write_answers(answers)


def _url(endpoint: str, answers: Answers, **values: Any) -> str:
    return url_for(endpoint, **values, **_query(answers))


def _next_url(answers: Answers) -> str:
    key = next_question(answers)
    return _url(".ask", answers, key=key) if key else _url(".summary", answers)


def _back_url(key: str, answers: Answers) -> str:
    required = required_questions(answers)
    if key not in required or not next_question(answers):  # it was opened from the extras or the summary
        return _next_url(answers)
    position = required.index(key)
    return _url(".ask", answers, key=required[position - 1]) if position else _form_url(_form(), rules="")


def _render(template: str, answers: Answers, **context: Any) -> str:
    return render_template(
        f"rules_setup/{template}",
        answers=answers,
        query=_query(answers),
        required=required_questions(answers) if next_question(answers) else [],
        **context,
    )
