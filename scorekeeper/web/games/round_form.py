"""The plain page's form for one round, built from the game's rules."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import HiddenField, StringField
from wtforms.form import BaseForm

from scorekeeper.errors import Invalid, Problem
from scorekeeper.rules.game import Game, Record
from scorekeeper.rules.scoring import TOTAL
from scorekeeper.rules.sheet import EARLY_LINES, rows_by_key
from scorekeeper.rules.wording import counting_hints
from scorekeeper.text.numbers import parse_number
from scorekeeper.web.support.number_field import NumberField

# Each side's other fields. A line's key starts with a letter, so these cannot clash with one.
NOTE = "_note"
REVISION = "_revision"
NAME = "_name"  # the side's name when the form was shown, since a league's table can be seated again
SHOWN = "_shown"  # the texts that the form began with, to tell an untouched side


def field_id(side: int, key: str) -> str:
    return f"s{side}-{key}"


class RoundForm(BaseForm):
    def __init__(self, game: Game, round_number: int, posted: MultiDict[str, str] | None = None) -> None:
        self.game, self.round = game, round_number
        self.rows = rows_by_key(game.rules)
        self.sides = range(len(game.sides))
        super().__init__(list(self._unbound_fields()))
        if posted is None:
            for side in self.sides:
                self._fill(side, game.record(round_number, side))
        else:
            self.process(posted)

    def field(self, side: int, key: str) -> Any:
        return self[field_id(side, key)]

    def record(self, side: int) -> Record:
        """Returns what is typed for the side, with the revision that it was typed over. Validate first."""
        entry = {}
        for key in self.rows:
            number = self.field(side, key).number
            if _is_entered(key, number):
                entry[key] = number
        revision = parse_number(self.field(side, REVISION).data or "")
        if revision is None:
            raise Invalid("This form is incomplete. Open the game again.")
        return Record(revision, entry, note=self.field(side, NOTE).data or "")

    def changed(self, side: int) -> bool:
        return bool(json.dumps(self._texts(side)) != self.field(side, SHOWN).data)

    def has_count(self, side: int) -> bool:
        """Whether more is typed than a perfect deal or a wrong meld."""
        return any(key not in (*EARLY_LINES, NOTE) for key in self._texts(side))

    def seen_names(self) -> dict[int, str]:
        return {side: self.field(side, NAME).data for side in self.sides}

    def refresh_names(self) -> None:
        for side in self.sides:
            self.field(side, NAME).data = self.game.sides[side].name

    def refresh_revision(self, side: int) -> None:
        """Takes the stored revision, so that saving again after a conflict overrules the other phone."""
        self.field(side, REVISION).data = str(self.game.record(self.round, side).revision)

    def problems(self) -> list[Problem]:
        problems = []
        for side in self.sides:
            side_name = self.game.sides[side].name
            for key, row in self.rows.items():
                for message in self.field(side, key).errors:
                    problems.append(Problem(key, f"{side_name}, {row.label}: {message}", side))
        return problems

    def with_input_id(self, problem: Problem) -> Problem:
        """Returns the problem with its `field` set to the id of its input, or to None if it has no input."""
        key = NOTE if problem.field == "note" else problem.field
        input_id = field_id(problem.side or 0, key or "")
        return replace(problem, field=input_id if input_id in self else None)

    def _unbound_fields(self) -> Iterator[tuple[str, Any]]:
        hints = counting_hints(self.game.rules, self.game.player_count)
        for side in self.sides:
            for key, row in self.rows.items():
                limits = (row.least, row.most)
                box = NumberField(row.label, limits, message=row.hint, description=hints.get(key, ""))
                yield field_id(side, key), box
            yield field_id(side, NOTE), StringField("Note")
            yield field_id(side, REVISION), HiddenField()
            yield field_id(side, SHOWN), HiddenField()
            yield field_id(side, NAME), HiddenField()

    def _fill(self, side: int, record: Record) -> None:
        entry = record.entry or {}
        for key in self.rows:
            self.field(side, key).data = str(entry[key]) if _is_entered(key, entry.get(key)) else ""
        self.field(side, NOTE).data = record.note
        self.field(side, NAME).data = self.game.sides[side].name
        self.field(side, REVISION).data = str(record.revision)
        self.field(side, SHOWN).data = json.dumps(self._texts(side))

    def _texts(self, side: int) -> dict[str, str]:
        """Returns the text of each of the side's boxes that is not empty."""
        texts = {key: (self.field(side, key).data or "").strip() for key in (*self.rows, NOTE)}
        return {key: text for key, text in texts.items() if text}


def _is_entered(key: str, number: int | None) -> bool:
    """Whether the number belongs in an entry. Zero is the same as an empty box, except as a paper total."""
    if key == TOTAL:
        return number is not None
    return bool(number)
