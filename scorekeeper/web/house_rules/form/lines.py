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
from scorekeeper.rules.ruleset import MAX_COUNT, MAX_POINTS, Line, Rules
from scorekeeper.rules.scoring import POINT_FIELDS, TOTAL
from scorekeeper.text.names import name_key, parse_name
from scorekeeper.web.house_rules.form.fields import Rounds, RuleNumber, faulty, need_together, refuse

KINDS = ("book", "bonus", "penalty")
_SIGNS = {"plus": "Plus", "minus": "Minus"}
_OTHER_BOOKS = {
    "sevens_books": Line(label="Books of sevens", kind="book", points=(1500,), rank="7"),
    "fives_books": Line(label="Books of fives", kind="book", points=(3000,), rank="5"),
    "run_books": Line(label="Runs", kind="book", points=(2000,)),
}


def ready_lines(based_on: str) -> dict[str, Line]:
    """Those that one tap adds, as this preset has them if it does."""
    lines = {}
    for preset in ("remastered-teams", "red-black", "classic"):
        for key, line in PRESETS[preset].rules.lines.items():
            lines[key] = line.model_copy(update={"to_go_out": (0,)})
    return lines | _OTHER_BOOKS | PRESETS[based_on].rules.lines


def section_of(key: str, kind: str) -> str:
    """Where on the page a line goes."""
    return "books" if kind == "book" else "threes" if "_threes_" in key else "others"


def _signed(points: int) -> dict[str, Any]:
    return {"sign": "minus" if points < 0 else "plus", "points": abs(points)}


class SignedForm(Form):
    sign = SelectField("Plus or minus", choices=_SIGNS, default="plus")
    points = RuleNumber("Points", most=MAX_POINTS)

    @property
    def signed(self) -> int:
        return self.points.amount * (-1 if self.sign.data == "minus" else 1)


class ExtraForm(SignedForm):
    count = RuleNumber("On reaching", 1, MAX_COUNT)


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
    def can_have_rank(self) -> bool:
        return self.kind.data == "book" and self.key.data not in PLAIN_BOOKS

    @property
    def folded_fields(self) -> list[Field]:
        later_rounds = [*self.points.entries[1:], *self.to_go_out.entries[1:]]
        name = [self.title] if self.key.data else []
        return [*name, self.rank, *later_rounds, self.extras, self.without]

    @property
    def folded_away(self) -> list[str]:
        """What its folded part holds, in a word or two each."""
        holds = {
            "no wilds": self.no_wilds.data,
            "changes by round": self.points.varies or self.to_go_out.varies,
            "an extra": any(extra.form.count.filled for extra in self.extras),
            "a condition": self.without.form.line.data,
        }
        return [words for words, held in holds.items() if held]

    def field_for(self, part: str) -> Field:
        """The field that shows this key of a line in the rules document."""
        fields: dict[str, Field] = {
            "points": self.points[0],
            "to_go_out": self.to_go_out[0],
            "extra_at": max((extra.form.count for extra in self.extras), key=lambda count: count.amount),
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
            need_together(extra.form.count, extra.form.points)
        without = self.without.form
        without.points.required = bool(without.line.data)
        super().validate(extra_validators)
        if without.points.filled and not without.line.data:
            refuse(without.line, "Choose the other line, or empty the points.")
        counts = [extra.form.count for extra in self.extras if extra.form.count.number]
        for index, count in enumerate(counts):
            if any(count.number == other.number for other in counts[:index]):
                refuse(count, f"There is already an extra at {count.number}.")
        try:
            parse_name(self.title.data or "")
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
            "rank": self.rank.data or None,
            "takes_wilds": not self.no_wilds.data,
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
        "rank": line.rank or "",
        "no_wilds": not line.takes_wilds,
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
