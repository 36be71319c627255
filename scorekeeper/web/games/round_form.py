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
from scorekeeper.text.numbers import parse_number
from scorekeeper.web.support.number_field import NumberField

NOTE = "_note"  # a line's key starts with a letter, so these are free
REVISION = "_revision"
NAME = "_name"  # of the side when the form was shown, since a league's table can be seated again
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
                self._show(side, game.record(round_number, side))
        else:
            self.process(posted)

    def at(self, side: int, key: str) -> Any:
        return self[field_id(side, key)]

    def record(self, side: int) -> Record:
        """What is typed for the side, with the revision that it was typed over. Validate first."""
        numbers = {key: self.at(side, key).number for key in self.rows}
        entry = {key: n for key, n in numbers.items() if n or (n == 0 and key == TOTAL)}
        revision = parse_number(self.at(side, REVISION).data or "")
        if revision is None:
            raise Invalid("This form is incomplete. Open the game again.")
        return Record(revision, entry, note=self.at(side, NOTE).data or "")

    def changed(self, side: int) -> bool:
        return bool(json.dumps(self._texts(side)) != self.at(side, SHOWN).data)

    def counting(self, side: int) -> bool:
        """Whether more is typed than a perfect deal or a wrong meld."""
        return any(key not in (*EARLY_LINES, NOTE) for key in self._texts(side))

    def seen_names(self) -> dict[int, str]:
        return {side: self.at(side, NAME).data for side in self.sides}

    def take_names(self) -> None:
        for side in self.sides:
            self.at(side, NAME).data = self.game.sides[side].name

    def take_revision(self, side: int) -> None:
        """After a conflict has been shown, saving again overrules the other phone."""
        self.at(side, REVISION).data = str(self.game.record(self.round, side).revision)

    def problems(self) -> list[Problem]:
        return [
            Problem(key, f"{self.game.sides[side].name}, {row.label}: {message}", side)
            for side in self.sides
            for key, row in self.rows.items()
            for message in self.at(side, key).errors
        ]

    def linked(self, problem: Problem) -> Problem:
        """The problem with the id of its input as its field, if it has one."""
        name = field_id(problem.side or 0, NOTE if problem.field == "note" else problem.field or "")
        return replace(problem, field=name if name in self else None)

    def _unbound_fields(self) -> Iterator[tuple[str, Any]]:
        for side in self.sides:
            for key, row in self.rows.items():
                yield field_id(side, key), NumberField(row.label, (row.least, row.most), message=row.hint)
            yield field_id(side, NOTE), StringField("Note")
            yield field_id(side, REVISION), HiddenField()
            yield field_id(side, SHOWN), HiddenField()
            yield field_id(side, NAME), HiddenField()

    def _show(self, side: int, record: Record) -> None:
        entry = record.entry or {}
        for key in self.rows:
            self.at(side, key).data = str(entry[key]) if key in entry and (entry[key] or key == TOTAL) else ""
        self.at(side, NOTE).data = record.note
        self.at(side, NAME).data = self.game.sides[side].name
        self.at(side, REVISION).data = str(record.revision)
        self.at(side, SHOWN).data = json.dumps(self._texts(side))

    def _texts(self, side: int) -> dict[str, str]:
        texts = {key: (self.at(side, key).data or "").strip() for key in (*self.rows, NOTE)}
        return {key: text for key, text in texts.items() if text}
