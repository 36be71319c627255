"""Forms with a part for each side: names, and final totals."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from wtforms import Field, FieldList, Form, FormField, HiddenField, StringField, ValidationError

from scorekeeper.errors import Invalid, Problem
from scorekeeper.rules.game import MAX_PLAYERS, MAX_SIDES, Side
from scorekeeper.rules.ruleset import MAX_TOTAL
from scorekeeper.rules.sides import generated_name, repeated_names
from scorekeeper.text.names import parse_name, strip_invisible
from scorekeeper.web.support.number_field import NumberField

_BETWEEN_NAMES = re.compile(r"[,;&+/]|\sand\s")


def _tidy(text: str | None) -> str:
    return " ".join(strip_invisible(text or "").split())


def _check_name(text: str) -> None:
    try:
        parse_name(text)
    except Invalid as refusal:
        raise ValidationError(str(refusal)) from refusal


class PlayersField(Field):
    """A box for each player. A box may also list several, unless it holds a name that is known whole."""

    data: list[str]

    def process_data(self, value: Sequence[str] | None) -> None:
        self.data = list(value or ())

    def process_formdata(self, valuelist: list[Any]) -> None:
        if valuelist:
            self.data = [text for text in map(_tidy, valuelist) if text]

    def split(self, known_names: Collection[str]) -> None:
        names = []
        for text in self.data:
            if text in known_names:
                names.append(text)
            else:
                names += filter(None, map(_tidy, _BETWEEN_NAMES.split(text)))
        self.data = names


class SideForm(Form):
    team = StringField("Team name", filters=[_tidy])
    players = PlayersField("Players")

    def validate_team(self, field: StringField) -> None:
        if field.data:
            _check_name(field.data)

    def validate_players(self, field: PlayersField) -> None:
        if len(field.data) > MAX_PLAYERS:
            raise ValidationError(f"A side has {MAX_PLAYERS} players at most.")
        for name in field.data:
            _check_name(name)


class NamesForm(Form):
    sides = FieldList(FormField(SideForm), max_entries=MAX_SIDES)
    questioned = HiddenField()  # the repeats that were pointed out, so that sending it again accepts them

    def __init__(self, *args: Any, known_names: Collection[str], **kwargs: Any) -> None:
        """`known_names` are never split, though they may hold a comma: “Bob Smith, Jr.”"""
        super().__init__(*args, **kwargs)
        self.repeats: list[str] = []
        tidied = set(map(_tidy, known_names))
        for side in self.sides:
            side.form.players.split(tidied)

    def read(self, count: int, alone: bool) -> list[Side]:
        sides = []
        for place, side in enumerate(self.sides.entries[:count]):
            players = tuple(side.players.data)
            sides.append(Side(side.team.data or generated_name(players, place, count, alone), players))
        return sides

    def accepts_repeats(self, sides: Sequence[Side], accepted: Collection[str] = ()) -> bool:
        """False the first time that a repeated name is sent, and `repeats` then says which."""
        self.repeats = [repeat for repeat in repeated_names(sides) if repeat not in accepted]
        return not self.repeats or self.questioned.data == " ".join(self.repeats)

    def problems(self) -> list[Problem]:
        problems = [Problem(None, message) for message in self.form_errors]
        for number, side in enumerate(self.sides, 1):
            for field in side:
                for message in field.errors:
                    problems.append(Problem(field.id, f"Side {number}, {field.short_name}: {message}"))
        return problems


class FinalTotalsForm(Form):
    totals = FieldList(
        NumberField(
            limits=(-MAX_TOTAL, MAX_TOTAL),
            required=True,
            message="Enter the side's total, such as 12,450 or −340.",
        ),
        max_entries=MAX_SIDES,
    )
