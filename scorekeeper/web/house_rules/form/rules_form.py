"""The editor's form: a whole rule set in, and a whole rule set out."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from wtforms import (
    BooleanField,
    Field,
    FieldList,
    FormField,
    HiddenField,
    RadioField,
    SelectField,
    StringField,
    TextAreaField,
)

from scorekeeper.errors import Invalid, Problem
from scorekeeper.rules.house_rules.document import check_rules
from scorekeeper.rules.house_rules.options import (
    BAN_ENDS,
    BANNED_RANKS,
    LAST_CARD,
    OPENING_BOOKS,
    WILD_LIMITS,
    WILD_MELDS,
    wild_limit,
)
from scorekeeper.rules.house_rules.unused import as_played, unused_values
from scorekeeper.rules.ruleset import BOOK_SIZE, CARDS, MAX_COUNT, MAX_LINES, Rules
from scorekeeper.text.names import name_key
from scorekeeper.web.house_rules.form.deal import DealFields, deal_data
from scorekeeper.web.house_rules.form.fields import Rounds, RuleNumber, faulty, refuse, walk
from scorekeeper.web.house_rules.form.lines import (
    KINDS,
    LineForm,
    line_data,
    new_key,
    ready_lines,
    section_of,
)
from scorekeeper.web.house_rules.form.rounds import RoundsFields, rounds_data

# These fields have the name and the value of a rule.
_NUMBERS = ("max_meld_size", "discards_taken")
_AS_GIVEN = (
    "based_on",
    "name",
    "wild_melds",
    "opening_books",
    "take_with_wild",
    "open_to_take_pile",
    "wild_blocks_pile",
    "last_card",
    "notes",
)


def _digits(max_wilds: Iterable[int]) -> str:
    return "".join(map(str, max_wilds))


class RulesForm(RoundsFields, DealFields):
    based_on = HiddenField()
    name = StringField("Name of these rules", default="")

    lines = FieldList(FormField(LineForm), max_entries=MAX_LINES)
    card_values = FieldList(RuleNumber(most=1_000), min_entries=len(CARDS), max_entries=len(CARDS))

    max_wilds = RadioField("Most wilds in a meld")
    wild_melds = RadioField("Melds of only wilds", choices=WILD_MELDS)
    max_meld_size = RuleNumber(
        "Most cards in a meld", BOOK_SIZE, 20, required=False, description="Leave empty for no limit."
    )
    opening_books = RadioField("What a finished book adds to an opening", choices=OPENING_BOOKS)

    draw_count = Rounds("Cards drawn each turn", MAX_COUNT, least=1)
    discards_taken = RuleNumber(
        "Cards taken from the discard pile",
        1,
        MAX_COUNT,
        required=False,
        description="Leave empty for the whole pile.",
    )
    take_with_wild = BooleanField("A natural and a wild can take the pile")
    open_to_take_pile = BooleanField("A side must open before it takes the pile")
    wild_blocks_pile = BooleanField("A wild on top blocks the pile")

    banned_rank = SelectField("Cards that may not be discarded", choices={"": "None"} | BANNED_RANKS)
    ban_ends = RadioField("For how long", choices=BAN_ENDS, default="never")
    last_card = RadioField("Last card when going out", choices=LAST_CARD)
    notes = TextAreaField("Table notes", default="", description="Anything else your table has agreed.")

    added: Field | None = None  # the box that a button has just made, which takes the focus

    @classmethod
    def showing(cls, rules: Rules) -> "RulesForm":
        rules = as_played(rules)
        data = {name: getattr(rules, name) for name in (*_NUMBERS, *_AS_GIVEN, "draw_count")}
        data |= rounds_data(rules) | deal_data(rules)
        data["lines"] = [line_data(key, line, rules) for key, line in rules.lines.items()]
        data["card_values"] = [rules.card_values[card] for card in reversed(CARDS)]
        data["max_wilds"] = _digits(rules.max_wilds)
        if rules.discard_ban:
            data |= {"banned_rank": rules.discard_ban.rank, "ban_ends": rules.discard_ban.ends}
        return cls(data=data)

    @property
    def line_forms(self) -> list[LineForm]:
        return [entry.form for entry in self.lines]

    @property
    def problems(self) -> list[Problem]:
        """For the summary, which links to each field and must say which it is."""
        within = dict.fromkeys(self.minimum_meld, "Minimum, ") | dict.fromkeys(self.card_values, "Card ")
        within |= dict.fromkeys(self.draw_count, "Cards drawn, ")
        for line in self.line_forms:
            within |= dict.fromkeys(faulty(line), f"{line.heading}, ")
        return [
            Problem(field.id, f"{within.get(field, '')}{field.label.text}: {' '.join(field.errors)}")
            for field in faulty(self)
        ]

    def needs_showing(self, fields: Sequence[Field]) -> bool:
        """Whether one of them has an error, or was just added."""
        return bool(faulty(fields)) or any(field is self.added for field in walk(fields))

    def lines_in(self, section: str) -> list[Field]:
        return [entry for entry in self.lines if section_of(entry.key.data, entry.kind.data) == section]

    def offers_in(self, section: str) -> dict[str, str]:
        """What `add_line` can add to this section of the page, with its name."""
        if len(self.lines) >= MAX_LINES:
            return {}
        present = {line.key.data for line in self.line_forms}
        offers = {}
        for key, line in ready_lines(self.based_on.data or "").items():
            if key not in present and section_of(key, line.kind) == section:
                offers[key] = line.label.lower()
        return offers | {kind: f"your own {kind}" for kind in KINDS if section_of("", kind) == section}

    @property
    def wild_limits(self) -> dict[str, tuple[str, str]]:
        """Each choice's name and figures. A limit without a name, from a file or the API, stays a choice."""
        limits = {_digits(limit): (name, wild_limit(limit)) for limit, name in WILD_LIMITS.items()}
        if re.fullmatch("[0-6]{1,12}", own := self.max_wilds.data or ""):
            limits.setdefault(own, ("Your own limit", wild_limit(list(map(int, own)))))
        return limits

    def lay_out(self) -> None:
        """Names the fields and choices that depend on the rest of the form."""
        self.lay_out_rounds()
        for card, box in zip(reversed(CARDS), self.card_values, strict=True):
            box.label.text = card.title()
        self.max_wilds.choices = {digits: name for digits, (name, _) in self.wild_limits.items()}
        lines = self.line_forms
        for line in lines:
            others = {str(place): other.heading for place, other in enumerate(lines) if other is not line}
            line.without.form.line.choices = {"": "No condition"} | others
            line.points[0].label.text = "Points off" if line.kind.data == "penalty" else "Points"
            line.to_go_out[0].label.text = "To go out"
        if self.added:
            self.added.render_kw = (self.added.render_kw or {}) | {"autofocus": True}

    def add_line(self, wanted: str) -> None:
        """A ready-made line by its key, or an empty one by its kind."""
        if wanted in KINDS and len(self.lines) < MAX_LINES:
            self.added = self.lines.append_entry({"kind": wanted, "to_go_out": [0]}).form.title
        elif (line := ready_lines(self.based_on.data or "").get(wanted)) and len(self.lines) < MAX_LINES:
            self.added = self.lines.append_entry(line_data(wanted, line)).form.points[0]

    def lengthen(self, list_name: str) -> None:
        """One more round, step, extra or deal."""
        lists = [
            self.minimum_meld,
            self.steps,
            self.larger_tables,
            *(line.extras for line in self.line_forms),
        ]
        for rows in lists:
            if rows.name == list_name and len(rows) < (rows.max_entries or 0):
                row = rows.append_entry()
                self.added = next(field for field in walk([row]) if isinstance(field, RuleNumber))

    def read(self) -> Rules | None:
        """The rules, or None with each error put by its field. A value that has no effect is an error."""
        self.lay_out()
        self._check()
        if faulty(self):
            return None
        try:
            rules = check_rules(self._values())
        except Invalid as refusal:
            self.refuse(refusal.errors)
            return None
        for problem in unused_values(rules):
            self.refuse([replace(problem, message=f"{problem.message} Change that, or remove this.")])
        return None if faulty(self) else as_played(rules)

    def refuse(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            refuse(self._field_at(problem.field or ""), problem.message)

    def _check(self) -> None:
        self.prepare_rounds()
        self.prepare_deal()
        self.draw_count[0].required = True
        self.validate()
        self.check_steps()
        self.check_tables()
        names = set()
        for line in self.line_forms:
            if not line.removed.data:
                if not line.key.data and name_key(line.heading) in names:
                    refuse(line.title, "Another line has this name.")
                names.add(name_key(line.heading))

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
        values = self.rounds_values() | self.deal_values()
        values |= {name: getattr(self, name).number for name in _NUMBERS}
        values |= {name: self[name].data for name in _AS_GIVEN}
        keys = self._keys()
        values["lines"] = {
            key: line.values(keys) for key, line in zip(keys, self.line_forms, strict=True) if key
        }
        cards = dict(zip(reversed(CARDS), self.card_values, strict=True))
        values["card_values"] = {card: cards[card].number for card in CARDS}
        values["max_wilds"] = list(map(int, self.max_wilds.data))
        values["draw_count"] = self.draw_count.numbers
        if self.banned_rank.data:
            values["discard_ban"] = {"rank": self.banned_rank.data, "ends": self.ban_ends.data}
        return values

    def _field_at(self, path: str) -> Field:
        """The field that shows a key of the rules document. What has none is shown by the name."""
        name, key, part, *_ = [*path.split("."), "", ""]
        keys = self._keys()
        if name == "lines" and key and key in keys:
            return self.line_forms[keys.index(key)].field_for(part)
        if name == "minimum_meld_by_score" and self.filled_steps:
            return self.filled_steps[-1].start
        for table in self.filled_tables:
            if name == "deal_by_players" and key == str(table.players.number):
                return table[part or "players"]
        name = "banned_rank" if name == "discard_ban" else name
        return self[name] if name in self and not isinstance(self[name], FieldList) else self.name
