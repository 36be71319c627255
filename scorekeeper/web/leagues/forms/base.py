"""The base class of every league form, and helpers that render a form's page or redirect.

A view that has a form follows this pattern:

    if form.validate_on_submit():
        with form.catch_errors():
            change_setup(key, form.setup())
            return redirect_to("league.show", key=key)
    return render_form_page("league/settings.html", form, league=league)
"""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any

from flask import Response, make_response, redirect, render_template, url_for
from flask_wtf import FlaskForm
from markupsafe import Markup, escape
from wtforms import Field

from scorekeeper.errors import Conflict, Invalid, Problem, TooLarge
from scorekeeper.web.leagues.forms.couples import ask_about_couples
from scorekeeper.web.leagues.forms.fields import NamesField, QuestionsField
from scorekeeper.web.support.error_pages import status_of

# A flashed message travels in a cookie, which holds 4 KB.
_MAX_NAMES = 10
_MAX_CHARACTERS = 300


class LeagueForm(FlaskForm):  # type: ignore[misc]
    """A form that collects the problems to show at the top of its page, and the page's HTTP status."""

    class Meta:
        csrf = False  # the app checks every post's token before its route is reached

    asked = QuestionsField()
    fixed_pairs_advice = (
        "Partners change in this league. Pairs who stay together need a league of fixed pairs."
    )

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.problems: list[Problem] = []  # for the top of the page, each with the id of its input
        self.status = 200

    def validate(self, extra_validators: Any = None) -> bool:
        """Checks each field, and then asks any of the form's `questions` that it has not asked before."""
        if super().validate(extra_validators):
            self._ask_new_questions()
        else:
            self.problems = list(self.field_problems())
        if self.problems:
            self.status = 422
        return not self.problems

    def field_problems(self) -> Iterator[Problem]:
        for field in self:
            for message in field.errors:
                yield Problem(field.id if field.widget else None, message)

    def questions(self) -> Iterator[Problem]:
        """Yields a question for each value that is allowed but unlikely. Sending it again confirms it."""
        return iter(())

    def ask(self, question: Problem) -> None:
        """Adds the question to the form's problems, unless its page has asked it already."""
        question_hash = sha256(question.message.encode()).hexdigest()[:12]
        if question_hash not in self.asked.data:
            self.asked.data.append(question_hash)
            self.add_problem(question)
            self.status = 422

    @contextmanager
    def catch_errors(self) -> Iterator[None]:
        """Catches errors that the user can fix, and adds them to the form. Others reach the error page."""
        try:
            yield
        except (Invalid, Conflict, TooLarge) as error:
            self.status = status_of(error)
            for problem in error.errors:
                self.add_problem(problem)

    def add_problem(self, problem: Problem) -> None:
        """Adds a problem to the list at the top of the page, and to the errors of the field that it names."""
        field: Field | None = self._fields.get(problem.field)
        if field:
            field.errors = [*field.errors, problem.message]
        self.problems.append(Problem(field.id if field else None, problem.message))

    def _ask_new_questions(self) -> None:
        questions = list(self.questions())
        for field in self:
            if isinstance(field, NamesField) and field.couples:
                questions.insert(0, ask_about_couples(field.couples, self.fixed_pairs_advice))
        for question in questions:
            self.ask(question)


def render_form_page(template: str, form: LeagueForm, /, **context: Any) -> Response:
    """Renders a page with the problems and status of the form that was sent, if one was."""
    defaults = {"form": form, "problems": form.problems}
    html = render_template(template, **(defaults | context))
    return make_response(html, form.status)


def redirect_to(endpoint: str, **values: Any) -> Response:
    return make_response(redirect(url_for(endpoint, **values), 303))


def isolate_names(*names: str, between: str = ", ") -> Markup:
    """Joins names as HTML for a flashed message, and cuts a long list short.

    Each is wrapped in <bdi>, so that a name written right to left leaves its neighbours alone.
    """
    shown = list(names[:_MAX_NAMES])
    while len(shown) > 1 and len("".join(shown)) > _MAX_CHARACTERS:
        shown.pop()
    html = escape(between).join(Markup("<bdi>{}</bdi>").format(name) for name in shown)
    omitted = len(names) - len(shown)
    if omitted:
        html += f" and {omitted:,} more"
    return html
