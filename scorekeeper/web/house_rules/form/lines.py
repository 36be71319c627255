"""The editor's form for one book, bonus or penalty."""

import re
import zlib
from collections.abc import Collection, Sequence
from typing import Any

from wtforms import BooleanField, Field, FieldList, Form, FormField, HiddenField, SelectField, StringField

from scorekeeper.errors import Invalid
from scorekeeper.rules.house_rules.document import PLAIN_BOOKS
from scorekeeper.rules.house_rules.options import RANKS
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import MAX_COUNT, MAX_LINES, MAX_POINTS, Line, Rules
from scorekeeper.rules.scoring import POINT_FIELDS, TOTAL
from scorekeeper.text.names import name_key, parse_name
from scorekeeper.web.house_rules.form.fields import (
    PerRoundField,
    RuleNumber,
    add_error,
    invalid_fields,
    require_together,
)

KINDS = ("book", "bonus", "penalty")
RED_THREES_PLAYED = "red_threes_played"
_SIGNS = {"plus": "Plus", "minus": "Minus"}
_OTHER_BOOKS = {
    "sevens_books": Line(label="Books of sevens", kind="book", points=(1500,), rank="7"),
    "fives_books": Line(label="Books of fives", kind="book", points=(3000,), rank="5"),
    "run_books": Line(label="Runs", kind="book", points=(2000,)),
}


def ready_made_lines(based_on: str) -> dict[str, Line]:
    """Returns the lines that one tap can add. Where the preset has a line, its own version is used."""
    lines = {}
    for preset in ("remastered-teams", "red-black", "classic"):
        for key, line in PRESETS[preset].rules.lines.items():
            lines[key] = line.model_copy(update={"to_go_out": (0,)})
    return lines | _OTHER_BOOKS | PRESETS[based_on].rules.lines


def section_of(key: str, kind: str) -> str:
    """Returns the section of the editor that a line goes in."""
    if kind == "book":
        return "books"
    if "_threes_" in key:
        return "threes"
    return "others"


def _signed_data(points: int) -> dict[str, Any]:
    return {"sign": "minus" if points < 0 else "plus", "points": abs(points)}


class SignedForm(Form):
    """Points with their sign in a menu, since a number pad has no minus."""

    sign = SelectField("Plus or minus", choices=_SIGNS, default="plus")
    points = RuleNumber("Points", maximum=MAX_POINTS)

    @property
    def signed(self) -> int:
        return self.points.amount * (-1 if self.sign.data == "minus" else 1)


class ExtraForm(SignedForm):
    """Extra points for reaching a count on a line."""

    count = RuleNumber("For having", 1, MAX_COUNT)


class WithoutForm(SignedForm):
    """What a line counts instead when the team has nothing on another line."""

    # The other line's index in the form, because a new line has no key until it is saved.
    line = SelectField("When a team has none of these", default="")


class LineForm(Form):
    key = HiddenField(default="")
    kind = HiddenField()
    title = StringField("Name", default="")
    removed = BooleanField("We do not score this")
    points = PerRoundField("Points", MAX_POINTS)
    to_go_out = PerRoundField("To go out", MAX_COUNT)
    extras = FieldList(FormField(ExtraForm), min_entries=1, max_entries=MAX_COUNT)
    without = FormField(WithoutForm)
    rank = SelectField(
        "Made of",
        choices={"": "Any cards"} | RANKS,
        default="",
        description="A book of one rank counts here, and not as clean or dirty.",
    )
    no_wilds = BooleanField("No wilds in a meld of this rank")

    @property
    def heading(self) -> str:
        return (self.title.data or "").strip() or f"New {self.kind.data}"

    @property
    def is_red_threes_bonus(self) -> bool:
        """Whether `removed` is asked as a choice: red threes score when laid down, or they only hurt."""
        return self.key.data == RED_THREES_PLAYED and self.kind.data == "bonus"

    @property
    def can_have_rank(self) -> bool:
        return self.kind.data == "book" and self.key.data not in PLAIN_BOOKS

    @property
    def folded_fields(self) -> list[Field]:
        """The fields under “More, or remove”."""
        later_rounds = [*self.points.entries[1:], *self.to_go_out.entries[1:]]
        name = [self.title] if self.key.data else []
        return [*name, self.rank, *later_rounds, self.extras, self.without]

    @property
    def folded_summary(self) -> list[str]:
        """What is set under “More, or remove”, in a word or two each."""
        settings = {
            "no wilds": self.no_wilds.data,
            "changes by round": self.points.varies or self.to_go_out.varies,
            "an extra": any(extra.form.count.filled for extra in self.extras),
            "a condition": self.without.form.line.data,
        }
        return [label for label, is_set in settings.items() if is_set]

    def field_for(self, part: str) -> Field:
        """Returns the field that shows this key of a line in the rules document."""
        extra_counts = [extra.form.count for extra in self.extras]
        fields: dict[str, Field] = {
            "points": self.points[0],
            "to_go_out": self.to_go_out[0],
            "extra_at": max(extra_counts, key=lambda count: count.amount),
            "without": self.without.form.line,
        }
        if self.can_have_rank:
            fields |= {"rank": self.rank, "takes_wilds": self.rank}
        return fields.get(part, self.title)

    def validate(self, extra_validators: Any = None) -> bool:
        if self.removed.data:
            return True
        self.points[0].required = True
        self.to_go_out[0].required = self.kind.data == "book" or self.to_go_out.filled
        for extra in self.extras:
            require_together(extra.form.count, extra.form.points)
        without = self.without.form
        without.points.required = bool(without.line.data)
        super().validate(extra_validators)
        if without.points.filled and not without.line.data:
            add_error(without.line, "Choose the other line, or empty the points.")
        seen_counts = set()
        for extra in self.extras:
            count = extra.form.count
            if count.number and count.number in seen_counts:
                add_error(count, f"There is already an extra at {count.number}.")
            seen_counts.add(count.number)
        try:
            parse_name(self.title.data or "")
        except Invalid as error:
            add_error(self.title, str(error))
        return not invalid_fields(self)

    def values(self, keys: Sequence[str]) -> dict[str, Any]:
        """Returns the line's part of the rules document. `keys` has the key of each line in the form."""
        sign = -1 if self.kind.data == "penalty" else 1
        without = self.without.form
        condition = None
        if without.line.data:
            condition = {"line": keys[int(without.line.data)], "points": without.signed}
        extras = [extra.form for extra in self.extras if extra.form.count.filled]
        return {
            "label": self.title.data,
            "kind": self.kind.data,
            "points": [sign * points for points in self.points.numbers],
            "to_go_out": self.to_go_out.numbers or [0],
            "rank": self.rank.data or None,
            "takes_wilds": not self.no_wilds.data,
            "extra_at": {extra.count.number: extra.signed for extra in extras},
            "without": condition,
        }


def lines_data(rules: Rules) -> list[dict[str, Any]]:
    """Returns the form data for every line.

    Where red threes only hurt, their bonus is there as a removed line, so that one tap brings it back.
    """
    keys = list(rules.lines)
    data = {key: line_data(key, line, keys) for key, line in rules.lines.items()}
    has_room = RED_THREES_PLAYED in data or len(data) < MAX_LINES
    if RED_THREES_PLAYED not in rules.live_lines and has_room:
        bonus = ready_made_lines(rules.based_on)[RED_THREES_PLAYED]
        data[RED_THREES_PLAYED] = line_data(RED_THREES_PLAYED, bonus, keys) | {"removed": True}
    return list(data.values())


def line_data(key: str, line: Line, keys: Sequence[str] = ()) -> dict[str, Any]:
    """Returns the form data that shows a line. One that depends on another needs the form's `keys`."""
    data: dict[str, Any] = {
        "key": key,
        "kind": line.kind,
        "title": line.label,
        "points": [abs(points) for points in line.points],
        "to_go_out": line.to_go_out,
        "rank": line.rank or "",
        "no_wilds": not line.takes_wilds,
        "extras": [{"count": count} | _signed_data(points) for count, points in line.extra_at.items()],
    }
    if line.without and line.without.line in keys:
        index = keys.index(line.without.line)
        data["without"] = {"line": str(index)} | _signed_data(line.without.points)
    return data


def new_key(label: str, taken: Collection[str]) -> str:
    """Makes a new line's key from its name, so that a game's counts follow it into other rule sets."""
    name = name_key(label)
    stem = name.replace(" ", "_")
    if not re.fullmatch("[a-z][a-z0-9_]{0,49}", stem):
        stem = f"line_{zlib.crc32(name.encode()):08x}"
    unavailable = {*taken, *POINT_FIELDS, TOTAL}
    key = stem
    number = 2
    while key in unavailable:
        key = f"{stem}_{number}"
        number += 1
    return key
