"""The editor's whole form, which is filled from a rule set and parsed back into one."""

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
from scorekeeper.web.house_rules.form.fields import PerRoundField, RuleNumber, add_error, invalid_fields, walk
from scorekeeper.web.house_rules.form.lines import (
    KINDS,
    LineForm,
    line_data,
    lines_data,
    new_key,
    ready_made_lines,
    section_of,
)
from scorekeeper.web.house_rules.form.rounds import RoundsFields, rounds_data

# These fields have the name and the value of a rule.
_NUMBER_FIELDS = ("max_meld_size", "discards_taken")
_UNCONVERTED_FIELDS = (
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
    """Returns a wild limit as the value of its radio button: (1, 2, 3) is "123"."""
    return "".join(map(str, max_wilds))


class RulesForm(RoundsFields, DealFields):
    based_on = HiddenField()
    name = StringField("Name of these rules", default="")

    lines = FieldList(FormField(LineForm), max_entries=MAX_LINES)
    card_values = FieldList(RuleNumber(maximum=1_000), min_entries=len(CARDS), max_entries=len(CARDS))

    max_wilds = RadioField("How many wilds may a meld have?")
    wild_melds = RadioField("Are melds of only wilds allowed?", choices=WILD_MELDS)
    max_meld_size = RuleNumber(
        "Most cards in a meld", BOOK_SIZE, 20, required=False, description="Leave empty for no limit."
    )
    opening_books = RadioField("What if you open with a finished book?", choices=OPENING_BOOKS)

    draw_count = PerRoundField("Cards drawn each turn", MAX_COUNT, minimum=1)
    discards_taken = RuleNumber(
        "Cards taken from the discard pile",
        1,
        MAX_COUNT,
        required=False,
        description="Leave empty for the whole pile.",
    )
    take_with_wild = BooleanField("A natural and a wild can take the pile")
    open_to_take_pile = BooleanField("A team must open before it takes the pile")
    wild_blocks_pile = BooleanField("A wild on top blocks the pile")

    banned_rank = SelectField(
        "Is any card not allowed as a discard?", choices={"": "No, any card is allowed"} | BANNED_RANKS
    )
    ban_ends = RadioField("For how long?", choices=BAN_ENDS, default="never")
    last_card = RadioField("When you go out, what about your last card?", choices=LAST_CARD)
    notes = TextAreaField("Table notes", default="", description="Anything else your table has agreed.")

    added: Field | None = None  # the box that a button has just made, which takes the focus
    pressed = ""  # the name of the field whose button sent the form, which stays unfolded

    @classmethod
    def from_rules(cls, rules: Rules) -> "RulesForm":
        rules = as_played(rules)
        data = {name: getattr(rules, name) for name in (*_NUMBER_FIELDS, *_UNCONVERTED_FIELDS, "draw_count")}
        data |= rounds_data(rules) | deal_data(rules)
        data["lines"] = lines_data(rules)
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
        """The errors for the page's summary. Each names its field, and has the field's id to link to."""
        prefixes = dict.fromkeys(self.minimum_meld, "Minimum, ")
        prefixes |= dict.fromkeys(self.card_values, "Card ")
        prefixes |= dict.fromkeys(self.draw_count, "Cards drawn, ")
        for line in self.line_forms:
            prefixes |= dict.fromkeys(invalid_fields(line), f"{line.heading}, ")
        problems = []
        for field in invalid_fields(self):
            label = f"{prefixes.get(field, '')}{field.label.text}"
            colon = "" if label.endswith("?") else ":"
            problems.append(Problem(field.id, f"{label}{colon} {' '.join(field.errors)}"))
        return problems

    def needs_attention(self, fields: Sequence[Field]) -> bool:
        """Whether one of the fields has an error, was just added, or had its button pressed."""
        if invalid_fields(fields):
            return True
        return any(field is self.added or field.name == self.pressed for field in walk(fields))

    def lines_in(self, section: str) -> "list[FormField[LineForm]]":
        entries = [entry for entry in self.lines if section_of(entry.key.data, entry.kind.data) == section]
        # The choice for red threes comes first, with their cost next to it.
        return sorted(
            entries,
            key=lambda entry: (not entry.form.is_red_threes_bonus, entry.form.key.data != "red_threes_held"),
        )

    def addable_lines(self, section: str) -> dict[str, str]:
        """Returns the label of each key or kind that `add_line` can add to this section of the page."""
        if len(self.lines) >= MAX_LINES:
            return {}
        existing_keys = {line.key.data for line in self.line_forms}
        labels = {}
        for key, line in ready_made_lines(self.based_on.data or "").items():
            if key not in existing_keys and section_of(key, line.kind) == section:
                labels[key] = line.label.lower()
        return labels | {kind: f"your own {kind}" for kind in KINDS if section_of("", kind) == section}

    @property
    def wild_limits(self) -> dict[str, tuple[str, str]]:
        """Each wild limit's name and description. A custom one, from a file or the API, stays a choice."""
        limits = {_digits(limit): (name, wild_limit(limit)) for limit, name in WILD_LIMITS.items()}
        selected = self.max_wilds.data or ""
        if selected not in limits and re.fullmatch("[0-6]{1,12}", selected):
            limits[selected] = ("Your own limit", wild_limit([int(digit) for digit in selected]))
        return limits

    def set_labels_and_choices(self) -> None:
        """Sets the labels and choices that depend on the rest of the form."""
        self.add_round_boxes()
        for card, box in zip(reversed(CARDS), self.card_values, strict=True):
            box.label.text = card.title()
        self.max_wilds.choices = {digits: name for digits, (name, _) in self.wild_limits.items()}
        lines = self.line_forms
        for line in lines:
            others = {str(index): other.heading for index, other in enumerate(lines) if other is not line}
            line.without.form.line.choices = {"": "No condition"} | others
            line.points[0].label.text = "Points off" if line.kind.data == "penalty" else "Points"
            line.to_go_out[0].label.text = "To go out"
        if self.added:
            self.added.render_kw = (self.added.render_kw or {}) | {"autofocus": True}

    def add_line(self, key_or_kind: str) -> None:
        """Adds a ready-made line by its key, or an empty one by its kind."""
        if len(self.lines) >= MAX_LINES:
            return
        if key_or_kind in KINDS:
            entry = self.lines.append_entry({"kind": key_or_kind, "to_go_out": [0]})
            self.added = entry.form.title
            return
        line = ready_made_lines(self.based_on.data or "").get(key_or_kind)
        if line:
            entry = self.lines.append_entry(line_data(key_or_kind, line))
            self.added = entry.form.points[0]

    def add_row(self, list_name: str) -> None:
        """Adds a round, step, extra or deal to the list with this name."""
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

    def to_rules(self) -> Rules | None:
        """Returns the rules, or None after adding errors to fields. A value with no effect is an error."""
        self.set_labels_and_choices()
        self._validate_all()
        if invalid_fields(self):
            return None
        try:
            rules = check_rules(self._document())
        except Invalid as error:
            self.add_problems(error.errors)
            return None
        for problem in unused_values(rules):
            self.add_problems([replace(problem, message=f"{problem.message} Change that, or remove this.")])
        return None if invalid_fields(self) else as_played(rules)

    def add_problems(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            add_error(self._field_for_path(problem.field or ""), problem.message)

    def _validate_all(self) -> None:
        self.prepare_rounds()
        self.prepare_deal()
        self.draw_count[0].required = True
        self.validate()
        self.check_steps()
        self.check_tables()
        names = set()
        for line in self.line_forms:
            if line.removed.data:
                continue
            name = name_key(line.heading)
            if not line.key.data and name in names:
                add_error(line.title, "Another book, bonus or penalty has this name.")
            names.add(name)

    def _line_keys(self) -> list[str]:
        """Returns each line's key, in the form's order. A removed line's is empty."""
        keys: list[str] = []
        taken = {line.key.data or "" for line in self.line_forms if not line.removed.data}
        for line in self.line_forms:
            if line.removed.data:
                keys.append("")
                continue
            key = line.key.data or new_key(line.heading, taken)
            keys.append(key)
            taken.add(key)
        return keys

    def _document(self) -> dict[str, Any]:
        values = self.rounds_values() | self.deal_values()
        values |= {name: getattr(self, name).number for name in _NUMBER_FIELDS}
        values |= {name: self[name].data for name in _UNCONVERTED_FIELDS}
        keys = self._line_keys()
        values["lines"] = {}
        for key, line in zip(keys, self.line_forms, strict=True):
            if key:
                values["lines"][key] = line.values(keys)
        cards = dict(zip(reversed(CARDS), self.card_values, strict=True))
        values["card_values"] = {card: cards[card].number for card in CARDS}
        values["max_wilds"] = [int(digit) for digit in self.max_wilds.data]
        values["draw_count"] = self.draw_count.numbers
        if self.banned_rank.data:
            values["discard_ban"] = {"rank": self.banned_rank.data, "ends": self.ban_ends.data}
        return values

    def _field_for_path(self, path: str) -> Field:
        """Returns the field for a path such as “lines.clean_books.points”, or else the field for the name."""
        name, key, part, *_ = [*path.split("."), "", ""]
        keys = self._line_keys()
        if name == "lines" and key and key in keys:
            return self.line_forms[keys.index(key)].field_for(part)
        if name == "minimum_meld_by_score" and self.filled_steps:
            return self.filled_steps[-1].start
        for table in self.filled_tables:
            if name == "deal_by_players" and key == str(table.players.number):
                return table[part or "players"]
        if name == "discard_ban":
            return self.banned_rank
        if name in self and not isinstance(self[name], FieldList):
            return self[name]
        return self.name
