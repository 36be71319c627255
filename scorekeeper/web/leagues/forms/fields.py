"""Fields that read what the league's forms send: numbers, dates, ids and lists of names."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import Any

from wtforms import Field, SelectField, TextAreaField
from wtforms.validators import StopValidation
from wtforms.widgets import DateInput

from scorekeeper.errors import Invalid, Problem, TooLarge
from scorekeeper.league.roster import Roster
from scorekeeper.spreadsheets.review import Review
from scorekeeper.spreadsheets.roster_file import read_pasted_roster
from scorekeeper.text.names import strip_invisible

FORM_DAMAGED = "This form is damaged. Reload the page and send it again."


class Required:
    """A validator for a field that must have a value. `message` also stands for one that cannot be read."""

    def __init__(self, message: str) -> None:
        self.message = message

    def __call__(self, form: object, field: Field) -> None:
        if field.data is None or field.process_errors:
            field.errors = []
            raise StopValidation(self.message)


class DateField(Field):
    widget = DateInput()
    data: date

    def process_formdata(self, valuelist: list[str]) -> None:
        try:
            self.data = parse_date(valuelist[0] if valuelist else "")
        except Invalid as refusal:
            raise ValueError(str(refusal)) from refusal

    def _value(self) -> str:
        return str(self.raw_data[0] if self.raw_data else self.data or "")


class NumberChoice(SelectField):
    """An id or a game number from a list, or None. The league's rules refuse one not on it."""

    def __init__(self, label: str, validators: Any = None, **options: Any) -> None:
        super().__init__(label, validators, coerce=_chosen_number, validate_choice=False, **options)


class NumbersField(Field):
    """Numbers that the page supplies, such as ticked players' ids. One input may hold several."""

    data: list[int]

    def process_data(self, value: Iterable[int] | None) -> None:
        self.data = list(value or ())

    def process_formdata(self, valuelist: list[str]) -> None:
        words = " ".join(valuelist).split()
        self.data = []
        if not all(re.fullmatch("-?[0-9]{1,18}", word) for word in words):
            raise ValueError(FORM_DAMAGED)
        self.data = [int(word) for word in words]


class QuestionsField(Field):
    """A mark for each question that the page has put. `questions_asked` in league/parts.html draws them."""

    data: list[str]

    def process_data(self, value: None) -> None:
        self.data = []

    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = list(valuelist)


class NamesField(TextAreaField):
    """Typed or pasted names. Once it is validated, `lines` has one for each player or pair."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.lines: list[str] = []
        self.repeats: list[str] = []  # names that were typed more than once

    def post_validate(self, form: Any, validation_stopped: bool) -> None:
        if not (self.data or "").strip():
            return
        review = Review()
        try:
            self.lines = read_pasted_roster(self.data or "", form.partners.fixed, review)
            self.repeats = [repeat.name for repeat in review.repeats]
        except (Invalid, TooLarge) as refusal:
            self.errors = [problem.message for problem in refusal.errors]


def player_choices(roster: Roster, player_ids: Iterable[int], blank: str = "Choose…") -> dict[str, str]:
    """In the roster's order. A list cannot isolate a name, so an old one's direction marks are left out."""
    wanted = set(player_ids)
    choices = {"": blank}
    for player in roster.players.values():
        if player.id in wanted:
            choices[str(player.id)] = strip_invisible(player.name)
    return choices


def parse_date(text: str) -> date:
    """A plain date, which no time zone can shift. Raises Invalid."""
    with suppress(ValueError):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text.strip()):
            return date.fromisoformat(text.strip())
    raise Invalid(Problem("date", "Enter a date, such as 2027-01-05."))


def _chosen_number(value: str | int | None) -> int | None:
    return int(value) if value else None
