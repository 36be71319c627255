"""The forms that ask for each side's names, and for each side's final total."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from wtforms import Field, FieldList, Form, FormField, HiddenField, StringField, ValidationError

from scorekeeper.errors import Invalid, Problem
from scorekeeper.rules.game import MAX_PLAYERS, MAX_SIDES, Side
from scorekeeper.rules.ruleset import MAX_TOTAL
from scorekeeper.rules.sides import default_side_name, repeated_names
from scorekeeper.text.names import parse_name, strip_invisible
from scorekeeper.web.support.number_field import NumberField

_NAME_SEPARATOR = re.compile(r"[,;&+/]|\sand\s")


def _clean(text: str | None) -> str:
    return " ".join(strip_invisible(text or "").split())


def _clean_all(texts: Iterable[str]) -> list[str]:
    """Cleans each text, and leaves out the empty ones."""
    return [text for text in map(_clean, texts) if text]


def _check_name(text: str) -> None:
    try:
        parse_name(text)
    except Invalid as error:
        raise ValidationError(str(error)) from error


class PlayersField(Field):
    """A box for each player. A box may also list several, unless it holds a name that is known whole."""

    data: list[str]

    def process_data(self, value: Sequence[str] | None) -> None:
        self.data = list(value or ())

    def process_formdata(self, valuelist: list[Any]) -> None:
        if valuelist:
            self.data = _clean_all(valuelist)

    def split(self, known_names: Collection[str]) -> None:
        """Splits each box that lists several players into their names."""
        names = []
        for text in self.data:
            if text in known_names:
                names.append(text)
            else:
                names += _clean_all(_NAME_SEPARATOR.split(text))
        self.data = names


class SideForm(Form):
    team = StringField("Name", filters=[_clean])
    players = PlayersField("Players")

    def validate_team(self, field: StringField) -> None:
        if field.data:
            _check_name(field.data)

    def validate_players(self, field: PlayersField) -> None:
        if len(field.data) > MAX_PLAYERS:
            raise ValidationError(f"A team has {MAX_PLAYERS} players at most.")
        for name in field.data:
            _check_name(name)


class NamesForm(Form):
    sides = FieldList(FormField(SideForm), max_entries=MAX_SIDES)
    # The warnings of repeated names that the page showed, so that sending the form again accepts them.
    shown_repeats = HiddenField(name="questioned")

    def __init__(self, *args: Any, known_names: Collection[str], **kwargs: Any) -> None:
        """Splits the boxes that list several players. `known_names` stay whole, as “Bob Smith, Jr.” must."""
        super().__init__(*args, **kwargs)
        self.repeats: list[str] = []
        cleaned = set(map(_clean, known_names))
        for side in self.sides:
            side.form.players.split(cleaned)

    def to_sides(self, count: int, alone: bool) -> list[Side]:
        sides = []
        for index, side in enumerate(self.sides.entries[:count]):
            players = tuple(side.players.data)
            sides.append(Side(side.team.data or default_side_name(players, index, count, alone), players))
        return sides

    def check_repeats(self, sides: Sequence[Side], already_accepted: Collection[str] = ()) -> bool:
        """Whether no name is repeated, or the user has seen the warning. Puts the warnings in `repeats`."""
        self.repeats = [repeat for repeat in repeated_names(sides) if repeat not in already_accepted]
        return not self.repeats or self.shown_repeats.data == " ".join(self.repeats)

    def problems(self) -> list[Problem]:
        problems = [Problem(None, message) for message in self.form_errors]
        for number, side in enumerate(self.sides, 1):
            for field in side:
                for message in field.errors:
                    problems.append(
                        Problem(field.id, f"Team {number}, {str(field.label.text).lower()}: {message}")
                    )
        return problems


class FinalTotalsForm(Form):
    totals = FieldList(
        NumberField(
            limits=(-MAX_TOTAL, MAX_TOTAL),
            required=True,
            message="Enter the total, such as 12,450 or −340.",
        ),
        max_entries=MAX_SIDES,
    )
