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
from scorekeeper.spreadsheets.roster import read_pasted_roster
from scorekeeper.text.names import name_key, strip_invisible
from scorekeeper.web.leagues.forms.couples import names_by_line

FORM_DAMAGED = "This form is damaged. Reload the page and send it again."


class Required:
    """A validator for a field that must have a value. An unreadable value gets the same `message`."""

    def __init__(self, message: str) -> None:
        self.message = message

    def __call__(self, form: object, field: Field) -> None:
        if field.data is None or field.process_errors:
            field.errors = []
            raise StopValidation(self.message)


def require_sent(form: object, field: Field) -> None:
    """Refuses a form that lacks this field. WTForms would silently use the value that the page began with."""
    if not field.raw_data:
        raise StopValidation(FORM_DAMAGED)


class DateField(Field):
    widget = DateInput()
    data: date

    def process_formdata(self, valuelist: list[str]) -> None:
        try:
            self.data = parse_date(valuelist[0] if valuelist else "")
        except Invalid as error:
            raise ValueError(str(error)) from error

    def _value(self) -> str:
        if self.raw_data:
            return str(self.raw_data[0])
        return str(self.data or "")


class NumberChoice(SelectField):
    """A select whose value is an id, a game number or None. The league's rules refuse an unlisted value."""

    def __init__(self, label: str, validators: Any = None, **options: Any) -> None:
        super().__init__(label, validators, coerce=_int_or_none, validate_choice=False, **options)


class NumbersField(Field):
    """A list of numbers that the page supplies, such as checked players' ids. One input may hold several."""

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
    """The hashes of the questions asked so far. `questions_asked` in league/parts.html renders them."""

    data: list[str]

    def process_data(self, value: None) -> None:
        self.data = []

    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = list(valuelist)


class NamesField(TextAreaField):
    """A text area of names. Once it is validated, `lines` has a line for each player or pair."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.lines: list[str] = []
        self.repeats: list[str] = []  # names that were typed more than once
        self.couples: dict[str, list[str]] = {}  # where partners rotate, the players of a line with several

    def post_validate(self, form: Any, validation_stopped: bool) -> None:
        if not (self.data or "").strip():
            return
        try:
            _, self.lines, self.repeats = read_pasted_roster(self.data or "", form.partners.fixed)
        except (Invalid, TooLarge) as error:
            self.errors = [problem.message for problem in error.errors]
        if not form.partners.fixed:
            self._split_couples(form.roster)

    def _split_couples(self, roster: Roster) -> None:
        """Gives each player of “Ann & Bo” a line. `LeagueForm` asks before they are stored that way."""
        lines: dict[str, str] = {}
        for line, names in names_by_line(self.lines, roster).items():
            if len(names) > 1:
                self.couples[line] = names
            for name in names:
                if name_key(name) in lines:
                    self.repeats.append(name)
                lines.setdefault(name_key(name), name)
        self.lines = list(lines.values())


def player_choices(roster: Roster, player_ids: Iterable[int], blank: str = "Choose…") -> dict[str, str]:
    """Returns a select's choices for these players, in the roster's order.

    An <option> cannot isolate a name, so any direction marks in an old name are removed.
    """
    included = set(player_ids)
    choices = {"": blank}
    for player in roster.players.values():
        if player.id in included:
            choices[str(player.id)] = strip_invisible(player.name)
    return choices


def parse_date(text: str) -> date:
    """Parses YYYY-MM-DD into a plain date, which no time zone can shift. Raises Invalid."""
    with suppress(ValueError):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text.strip()):
            return date.fromisoformat(text.strip())
    raise Invalid(Problem("date", "Enter a date, such as 2027-01-05."))


def _int_or_none(value: str | int | None) -> int | None:
    return int(value) if value else None
