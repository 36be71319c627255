"""The editor's form: a whole rule set in, and a whole rule set out."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from wtforms import (
    BooleanField,
    Field,
    FieldList,
    Form,
    FormField,
    HiddenField,
    RadioField,
    SelectField,
    StringField,
    TextAreaField,
)

from scorekeeper.rules.choices import (
    LAST_CARD,
    OPENING_BOOKS,
    WILD_LIMITS,
    WILD_MELDS,
    decks_by_players,
    wild_limit,
)
from scorekeeper.rules.document import check_rules
from scorekeeper.rules.game import MAX_PLAYERS
from scorekeeper.rules.names import name_key
from scorekeeper.rules.problems import Invalid, Problem
from scorekeeper.rules.ruleset import (
    BOOK_SIZE,
    CARDS,
    MAX_COUNT,
    MAX_LINES,
    MAX_POINTS,
    MAX_ROUNDS,
    MAX_TOTAL,
    Rules,
)
from scorekeeper.web.house_rules.fields import Number, Rounds, faulty, need_together, refuse, walk
from scorekeeper.web.house_rules.lines import KINDS, LineForm, line_data, new_key, ready_lines, section_of

_USUAL_ROUNDS = 4
_USUAL_STEPS = 3
# These fields have the name and the value of a rule.
_NUMBERS = (
    "rounds",
    "target_score",
    "max_meld_size",
    "side_size",
    "hand_size",
    "foot_size",
    "decks",
    "discards_taken",
)
_AS_GIVEN = ("based_on", "name", "wild_melds", "opening_books", "dealer", "last_card", "notes")


def _digits(max_wilds: Iterable[int]) -> str:
    return "".join(map(str, max_wilds))


class StepForm(Form):
    start = Number("From a total of", 1 - MAX_TOTAL, MAX_TOTAL)
    minimum = Number("Minimum", most=MAX_POINTS)


class RulesForm(Form):
    based_on = HiddenField()
    name = StringField("Name of these rules", default="")

    rounds = Number("Rounds", 1, MAX_ROUNDS, needed=False)
    target_score = Number("Target score", 1, MAX_TOTAL, needed=False)

    minimum_by = RadioField("The minimum goes", choices={"round": "By round", "score": "By score"})
    minimum_meld = Rounds("Minimum to open", MAX_POINTS)
    minimum_meld_step = Number(
        "Each later round adds",
        most=MAX_POINTS,
        needed=False,
        description="Leave empty to repeat the last minimum.",
    )
    lowest_minimum = Number("Lowest minimum", most=MAX_POINTS, description="For any total below the steps.")
    lowest_start = Number("", -MAX_TOTAL, MAX_TOTAL, needed=False)  # changes no minimum, so it is hidden
    steps = FieldList(FormField(StepForm), min_entries=_USUAL_STEPS, max_entries=MAX_ROUNDS - 1)

    lines = FieldList(FormField(LineForm), max_entries=MAX_LINES)
    card_values = FieldList(Number(most=1_000), min_entries=len(CARDS), max_entries=len(CARDS))

    max_wilds = RadioField("Most wilds in a meld")
    wild_melds = RadioField("Melds of only wilds", choices=WILD_MELDS)
    max_meld_size = Number(
        "Most cards in a meld", BOOK_SIZE, 20, needed=False, description="Leave empty for no limit."
    )
    opening_books = RadioField("What a finished book adds to an opening", choices=OPENING_BOOKS)

    hand_size = Number("Cards in the hand", 1, MAX_COUNT)
    foot_size = Number("Cards in the foot", 1, MAX_COUNT)
    side_size = Number("Players on a side", 1, MAX_PLAYERS, description="Used when no players are named.")
    decks = Number("Decks", 1, MAX_COUNT, needed=False, description="Leave empty to go by the players.")
    extra_decks = SelectField(
        "Decks, when they go by the players",
        choices={str(extra): decks_by_players(extra) for extra in range(-1, 10)},
        coerce=int,
    )
    dealer = BooleanField("There is a dealer")
    discards_taken = Number(
        "Cards taken from the discard pile",
        1,
        MAX_COUNT,
        needed=False,
        description="Leave empty for the whole pile.",
    )
    last_card = RadioField("Last card when going out", choices=LAST_CARD)
    notes = TextAreaField("Table notes", default="", description="Anything else your table has agreed.")

    @classmethod
    def showing(cls, rules: Rules) -> "RulesForm":
        data = {name: getattr(rules, name) for name in (*_NUMBERS, *_AS_GIVEN, "extra_decks")}
        (start, lowest), *steps = rules.minimum_meld_by_score or ((0, rules.minimum(1)),)
        data |= {
            "minimum_by": "score" if rules.minimum_meld_by_score else "round",
            "minimum_meld": rules.minimum_meld,
            "minimum_meld_step": rules.minimum_meld_step or None,
            "lowest_start": start,
            "lowest_minimum": lowest,
            "steps": [{"start": start, "minimum": minimum} for start, minimum in steps],
            "lines": [line_data(key, line, rules) for key, line in rules.lines.items()],
            "card_values": [rules.card_values[card] for card in reversed(CARDS)],
            "max_wilds": _digits(rules.max_wilds),
        }
        return cls(data=data)

    @property
    def line_forms(self) -> list[LineForm]:
        return [entry.form for entry in self.lines]

    @property
    def problems(self) -> list[Problem]:
        """For the summary, which links to each field and must say which it is."""
        within = {field: f"{line.heading}, " for line in self.line_forms for field in faulty(line)}
        within |= dict.fromkeys(self.minimum_meld, "Minimum, ") | dict.fromkeys(self.card_values, "Card ")
        return [
            Problem(field.id, f"{within.get(field, '')}{field.label.text}: {' '.join(field.errors)}")
            for field in faulty(self)
        ]

    def lines_in(self, section: str) -> list[Field]:
        return [entry for entry in self.lines if section_of(entry.key.data, entry.kind.data) == section]

    def offers_in(self, section: str) -> dict[str, str]:
        """What `add_line` can add to this section of the page, with its name."""
        if len(self.lines) >= MAX_LINES:
            return {}
        present = {line.key.data for line in self.line_forms}
        return {
            key: line.label.lower()
            for key, line in ready_lines(self.based_on.data or "").items()
            if key not in present and section_of(key, line.kind) == section
        } | {kind: f"your own {kind}" for kind in KINDS if section_of("", kind) == section}

    @property
    def wild_limits(self) -> dict[str, tuple[str, str]]:
        """Each choice's name and figures. A limit without a name, from a file or the API, stays a choice."""
        limits = {_digits(limit): (name, wild_limit(limit)) for limit, name in WILD_LIMITS.items()}
        if re.fullmatch("[0-6]{1,12}", own := self.max_wilds.data or ""):
            limits.setdefault(own, ("Your own limit", wild_limit(list(map(int, own)))))
        return limits

    def lay_out(self) -> None:
        """Gives every round a box, and names the fields and choices that depend on the rest of the form."""
        rounds = min(self.rounds.number or _USUAL_ROUNDS, MAX_ROUNDS)
        for field in walk(self):
            if isinstance(field, Rounds):
                while len(field) < rounds:
                    field.append_entry()
                for number, box in enumerate(field, 1):
                    box.label.text = f"Round {number}"
        for card, box in zip(reversed(CARDS), self.card_values, strict=True):
            box.label.text = card.title()
        self.max_wilds.choices = {digits: name for digits, (name, _) in self.wild_limits.items()}
        lines = self.line_forms
        for line in lines:
            others = {str(place): other.heading for place, other in enumerate(lines) if other is not line}
            line.without.form.line.choices = {"": "No condition"} | others
            line.points[0].label.text = "Points off" if line.kind.data == "penalty" else "Points"
            line.to_go_out[0].label.text = "To go out"

    def add_line(self, wanted: str) -> None:
        """A ready-made line by its key, or an empty one by its kind."""
        if len(self.lines) < MAX_LINES:
            if wanted in KINDS:
                self.lines.append_entry({"kind": wanted, "to_go_out": [0]})
            elif line := ready_lines(self.based_on.data or "").get(wanted):
                self.lines.append_entry(line_data(wanted, line))

    def lengthen(self, list_name: str) -> None:
        """One more round, step or extra."""
        for field in walk(self):
            if field.name == list_name and isinstance(field, FieldList) and field is not self.lines:
                if len(field) < (field.max_entries or 0):
                    field.append_entry()
                return

    def read(self) -> Rules | None:
        """The rules, or None with each error put by its field."""
        self.lay_out()
        self._check()
        if faulty(self):
            return None
        try:
            return check_rules(self._values())
        except Invalid as refusal:
            self.refuse(refusal.errors)
            return None

    def refuse(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            refuse(self._field_at(problem.field or ""), problem.message)

    def _check(self) -> None:
        by_score = self.minimum_by.data == "score"
        self.minimum_meld[0].needed = self.minimum_meld.filled or not by_score
        self.lowest_minimum.needed = by_score
        for step in self.steps:
            need_together(step.form.start, step.form.minimum)
        self.validate()
        if by_score:
            starts = [step.form.start for step in self.steps if step.form.start.number is not None]
            for low, high in pairwise(starts):
                if high.amount <= low.amount:
                    refuse(high, "Each step must start at a higher total than the one before.")
        lines = [line for line in self.line_forms if not line.removed.data]
        for index, line in enumerate(lines):
            if not line.key.data and name_key(line.heading) in (name_key(o.heading) for o in lines[:index]):
                refuse(line.title, "Another line has this name.")

    def _keys(self) -> list[str]:
        """Each line's key, in the form's order."""
        keys: list[str] = []
        taken = {line.key.data or "" for line in self.line_forms if not line.removed.data}
        for line in self.line_forms:
            key = "" if line.removed.data else line.key.data or new_key(line.heading, taken)
            keys.append(key)
            taken.add(key)
        return keys

    def _values(self) -> dict[str, Any]:
        keys = self._keys()
        cards = dict(zip(reversed(CARDS), self.card_values, strict=True))
        return (
            {name: getattr(self, name).number for name in _NUMBERS}
            | {name: self[name].data for name in (*_AS_GIVEN, "extra_decks")}
            | {
                "minimum_meld": self.minimum_meld.numbers or None,
                "minimum_meld_step": self.minimum_meld_step.amount,
                "minimum_meld_by_score": self._steps() if self.minimum_by.data == "score" else None,
                "lines": {
                    key: line.values(keys) for key, line in zip(keys, self.line_forms, strict=True) if key
                },
                "card_values": {card: cards[card].number for card in CARDS},
                "max_wilds": list(map(int, self.max_wilds.data)),
            }
        )

    def _steps(self) -> list[tuple[int, int]]:
        rows = [step.form for step in self.steps if step.form.start.filled]
        steps = [(row.start.amount, row.minimum.amount) for row in rows]
        # The lowest minimum starts below every step, so “15 below zero” needs no minus sign.
        start = min([self.lowest_start.amount, *(start - 1 for start, _ in steps)])
        return [(start, self.lowest_minimum.amount), *steps]

    def _field_at(self, path: str) -> Field:
        """The field that shows a key of the rules document. What has none is shown by the name."""
        name, key, part, *_ = [*path.split("."), "", ""]
        if name == "lines" and key and key in (keys := self._keys()):
            line = self.line_forms[keys.index(key)]
            boxes = {"points": line.points[0], "to_go_out": line.to_go_out[0]}
            field: Field = (boxes | {"without": line.without.form.line}).get(part, line.title)
            return field
        return self[name] if name in self and not isinstance(self[name], FieldList) else self.name
