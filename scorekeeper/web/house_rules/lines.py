"""The editor's form for one book, bonus or penalty."""

import re
import zlib
from collections.abc import Collection, Sequence
from typing import Any

from wtforms import BooleanField, FieldList, Form, FormField, HiddenField, SelectField, StringField

from scorekeeper.rules.names import name_key, read_name
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.problems import Invalid
from scorekeeper.rules.ruleset import MAX_COUNT, MAX_POINTS, Line, Rules
from scorekeeper.rules.scoring import POINT_FIELDS, TOTAL
from scorekeeper.web.house_rules.fields import Number, Rounds, faulty, need_together, refuse

KINDS = ("book", "bonus", "penalty")
_SIGNS = {"plus": "Plus", "minus": "Minus"}
_OTHER_BOOKS = {
    "sevens_books": Line(label="Books of sevens", kind="book", points=(1500,)),
    "fives_books": Line(label="Books of fives", kind="book", points=(3000,)),
    "run_books": Line(label="Runs", kind="book", points=(2000,)),
}


def ready_lines(based_on: str) -> dict[str, Line]:
    """Those that one tap adds, as this preset has them if it does."""
    lines = {key: line for preset in PRESETS.values() for key, line in preset.rules.lines.items()}
    optional = {key: line.model_copy(update={"to_go_out": (0,)}) for key, line in lines.items()}
    return optional | PRESETS[based_on].rules.lines | _OTHER_BOOKS


def section_of(key: str, kind: str) -> str:
    """Where on the page a line goes."""
    return "books" if kind == "book" else "threes" if "_threes_" in key else "others"


def _signed(points: int) -> dict[str, Any]:
    return {"sign": "minus" if points < 0 else "plus", "points": abs(points)}


class SignedForm(Form):
    sign = SelectField("Plus or minus", choices=_SIGNS, default="plus")
    points = Number("Points", most=MAX_POINTS)

    @property
    def signed(self) -> int:
        return self.points.amount * (-1 if self.sign.data == "minus" else 1)


class ExtraForm(SignedForm):
    count = Number("On reaching", 1, MAX_COUNT)


class WithoutForm(SignedForm):
    # By place in the form, because a new line has no key until it is saved.
    line = SelectField("When the side has nothing on", default="")


class LineForm(Form):
    key = HiddenField(default="")
    kind = HiddenField()
    title = StringField("Name", default="")
    removed = BooleanField("Remove this line")
    points = Rounds("Points", MAX_POINTS)
    to_go_out = Rounds("To go out", MAX_COUNT)
    extras = FieldList(FormField(ExtraForm), min_entries=1, max_entries=MAX_COUNT)
    without = FormField(WithoutForm)

    @property
    def heading(self) -> str:
        return (self.title.data or "").strip() or f"New {self.kind.data}"

    @property
    def unusual(self) -> bool:
        """Whether its folded part holds anything."""
        extras = any(extra.form.count.filled for extra in self.extras)
        return self.points.varies or self.to_go_out.varies or extras or bool(self.without.form.line.data)

    def validate(self, extra_validators: Any = None) -> bool:
        if self.removed.data:
            return True
        self.points[0].needed = True
        self.to_go_out[0].needed = self.kind.data == "book" or self.to_go_out.filled
        for extra in self.extras:
            need_together(extra.form.count, extra.form.points)
        without = self.without.form
        without.points.needed = bool(without.line.data)
        super().validate(extra_validators)
        if without.points.filled and not without.line.data:
            refuse(without.line, "Choose the other line, or empty the points.")
        counts = [extra.form.count for extra in self.extras if extra.form.count.number]
        for index, count in enumerate(counts):
            if any(count.number == other.number for other in counts[:index]):
                refuse(count, f"There is already an extra at {count.number}.")
        try:
            read_name(self.title.data or "")
        except Invalid as refusal:
            refuse(self.title, str(refusal))
        return not faulty(self)

    def values(self, keys: Sequence[str]) -> dict[str, Any]:
        """The line as the rules hold it. `keys` has the key of each line in the form."""
        sign = -1 if self.kind.data == "penalty" else 1
        without = self.without.form
        extras = [extra.form for extra in self.extras if extra.form.count.filled]
        return {
            "label": self.title.data,
            "kind": self.kind.data,
            "points": [sign * points for points in self.points.numbers],
            "to_go_out": self.to_go_out.numbers or [0],
            "extra_at": {extra.count.number: extra.signed for extra in extras},
            "without": {"line": keys[int(without.line.data)], "points": without.signed}
            if without.line.data
            else None,
        }


def line_data(key: str, line: Line, rules: Rules | None = None) -> dict[str, Any]:
    """What fills a LineForm. Only a line that depends on another needs its `rules`."""
    data: dict[str, Any] = {
        "key": key,
        "kind": line.kind,
        "title": line.label,
        "points": [abs(points) for points in line.points],
        "to_go_out": line.to_go_out,
        "extras": [{"count": count} | _signed(points) for count, points in line.extra_at.items()],
    }
    if line.without and rules:
        place = list(rules.lines).index(line.without.line)
        data["without"] = {"line": str(place)} | _signed(line.without.points)
    return data


def new_key(label: str, taken: Collection[str]) -> str:
    """Made from the name, so that a game's counts follow a line into other rules that also have it."""
    name = name_key(label)
    key = name.replace(" ", "_")
    if not re.fullmatch("[a-z][a-z0-9_]{0,49}", key):
        key = f"line_{zlib.crc32(name.encode()):08x}"
    candidates = (key, *(f"{key}_{number}" for number in range(2, len(taken) + 3)))
    return next(key for key in candidates if key not in (*taken, *POINT_FIELDS, TOTAL))
