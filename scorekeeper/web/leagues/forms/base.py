"""The base of every league form, and the two ways that a page answers: itself, or a redirect.

if form.validate_on_submit():
    with form.refusals():
        change_setup(key, form.setup())
        return go("league.show", key=key)
return page("league/settings.html", form, league=league)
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
from scorekeeper.web.leagues.forms.fields import QuestionsField
from scorekeeper.web.support.error_pages import status_of

# A flashed message travels in a cookie, which holds 4 KB.
_MOST_NAMED = 10
_MOST_LETTERS = 300


class LeagueForm(FlaskForm):  # type: ignore[misc]
    class Meta:
        csrf = False  # the app checks every post's token before its route is reached

    asked = QuestionsField()

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.problems: list[Problem] = []  # for the top of the page, each with the id of its input
        self.status = 200

    def validate(self, extra_validators: Any = None) -> bool:
        """Checks each field, and then asks any of the form's `questions` that it has not asked before."""
        if not super().validate(extra_validators):
            self.problems = list(self.field_problems())
        else:
            for question in self.questions():
                mark = sha256(question.message.encode()).hexdigest()[:12]
                if mark not in self.asked.data:
                    self.asked.data.append(mark)
                    self.show(question)
        if self.problems:
            self.status = 422
        return not self.problems

    def field_problems(self) -> Iterator[Problem]:
        for field in self:
            for message in field.errors:
                yield Problem(field.id if field.widget else None, message)

    def questions(self) -> Iterator[Problem]:
        """What is allowed but unlikely. Sending the form again unchanged says that it is meant."""
        return iter(())

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Puts on the form any refusal that its user can mend there. Others go on to the error page."""
        try:
            yield
        except (Invalid, Conflict, TooLarge) as refusal:
            self.status = status_of(refusal)
            for problem in refusal.errors:
                self.show(problem)

    def show(self, problem: Problem) -> None:
        """At the top of the page, and beside the field that has the name which the problem gives."""
        field: Field | None = self._fields.get(problem.field)
        if field:
            field.errors = [*field.errors, problem.message]
        self.problems.append(Problem(field.id if field else None, problem.message))


def render_form_page(template: str, form: LeagueForm, /, **context: Any) -> Response:
    """Renders a page with the problems and status of the form that was sent, if one was."""
    html = render_template(template, **{"form": form, "problems": form.problems} | context)
    return make_response(html, form.status)


def isolate_names(*names: str, between: str = ", ") -> Markup:
    """For a flashed message, where a name written right to left must leave its neighbours alone."""
    fitting = list(names[:_MOST_NAMED])
    while len(fitting) > 1 and len("".join(fitting)) > _MOST_LETTERS:
        fitting.pop()
    shown = [Markup("<bdi>{}</bdi>").format(name) for name in fitting]
    more = f" and {len(names) - len(fitting):,} more" if len(names) > len(fitting) else ""
    return escape(between).join(shown) + more


def redirect_to(endpoint: str, **values: Any) -> Response:
    return make_response(redirect(url_for(endpoint, **values), 303))
