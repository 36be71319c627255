"""Forms with a part for each side: names, and final totals."""

import re

from wtforms import FieldList, Form, FormField, StringField, ValidationError

from scorekeeper.rules.game import MAX_PLAYERS, MAX_SIDES, Side
from scorekeeper.rules.names import MAX_NAME, read_name
from scorekeeper.rules.numbers import read_number
from scorekeeper.rules.problems import Invalid, Problem
from scorekeeper.rules.ruleset import MAX_TOTAL, Rules


def _check_name(text: str) -> None:
    try:
        read_name(text)
    except Invalid as refusal:
        raise ValidationError(str(refusal)) from refusal


class SideForm(Form):
    team = StringField("Team name")
    players = StringField("Players", description="With commas between: Ann, Bo")

    @property
    def player_names(self) -> tuple[str, ...]:
        parts = re.split(r"[,;&+/]|\sand\s", self.players.data or "")
        return tuple(part.strip() for part in parts if part.strip())

    def validate_team(self, field: StringField) -> None:
        if field.data and field.data.strip():
            _check_name(field.data)

    def validate_players(self, _field: StringField) -> None:
        if len(self.player_names) > MAX_PLAYERS:
            raise ValidationError(f"A side has {MAX_PLAYERS} players at most.")
        for name in self.player_names:
            _check_name(name)

    def side(self, index: int, sides: int, rules: Rules) -> Side:
        """A side with no team name goes by its players' names, or else by its place."""
        together = " & ".join(self.player_names)
        name = (self.team.data or "").strip() or (together if len(together) <= MAX_NAME else "")
        if rules.side_size == 1:
            by_place = f"Player {index + 1}"
        else:
            by_place = ("Us", "Them")[index] if sides == 2 else f"Team {index + 1}"
        return Side(name or by_place, self.player_names)


class NamesForm(Form):
    sides = FieldList(FormField(SideForm), max_entries=MAX_SIDES)

    def read(self, count: int, rules: Rules) -> list[Side]:
        parts: list[SideForm] = [entry.form for entry in self.sides.entries[:count]]
        return [part.side(index, count, rules) for index, part in enumerate(parts)]

    def problems(self) -> list[Problem]:
        return [
            Problem(field.id, f"Side {number}, {field.short_name}: {message}")
            for number, side in enumerate(self.sides, 1)
            for field in side
            for message in field.errors
        ]


def _check_total(_form: Form, field: StringField) -> None:
    total = read_number(field.data or "")
    if total is None or abs(total) > MAX_TOTAL:
        raise ValidationError("Enter the side's total, such as 12,450 or −340.")


class TotalsForm(Form):
    totals = FieldList(StringField(validators=[_check_total]), max_entries=MAX_SIDES)
