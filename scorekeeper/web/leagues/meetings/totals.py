"""The page for typing the final totals of every table that scored on paper."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from flask import Blueprint, Response, flash
from wtforms import Field, ValidationError

from scorekeeper.errors import Problem
from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.league.meetings.paper_totals import (
    TABLES_CHANGED,
    TableProblem,
    TypedTotals,
    final_totals,
    unlikely_sides,
)
from scorekeeper.rules.ruleset import MAX_TOTAL
from scorekeeper.store.leagues.league import League
from scorekeeper.store.leagues.meetings.changes import enter_totals
from scorekeeper.store.leagues.meetings.read import find_meeting_as_organiser
from scorekeeper.text.numbers import format_number, parse_number
from scorekeeper.web.leagues.forms.base import LeagueForm, redirect_to, render_form_page
from scorekeeper.web.leagues.forms.fields import NumbersField

_SUM = re.compile(r"[0-9]\s*[-+−–]")


class TotalsField(Field):
    """One table's boxes. `data` has their totals, with None for an unreadable one, unless all are empty."""

    data: list[int | None]

    def process_data(self, value: list[int]) -> None:
        self.data = list(value)
        self.texts = [format_number(total) for total in value]

    def process_formdata(self, valuelist: list[str]) -> None:
        self.texts = [text.strip() for text in valuelist]
        self.data = [_read_total(text) for text in self.texts] if any(self.texts) else []


@dataclass
class TableBoxes:
    """One table's part of the form."""

    table: Table
    totals: TotalsField
    shown: NumbersField  # the totals that the boxes held when the page was first drawn
    version: NumbersField
    errors: dict[int, str] = field(default_factory=dict)  # by side

    @property
    def changed(self) -> bool:
        """A table left as it was shown is passed by, whatever a phone has saved since."""
        return bool(self.totals.raw_data) and self.totals.data != self.shown.data

    def box_id(self, side: int) -> str:
        return f"{self.totals.id}-{side}"


class TotalsForm(LeagueForm):
    table = NumbersField()  # the ids of the tables on the page

    def __init__(self, league: League, meeting: Meeting) -> None:
        super().__init__()
        self.league, self.meeting = league, meeting
        self.boxes: dict[int | None, TableBoxes] = {}
        for table in meeting.tables:
            fields = (self[f"{name}-{table.id}"] for name in ("total", "shown", "version"))
            boxes = self.boxes[table.id] = TableBoxes(table, *fields)
            if not boxes.changed:
                _draw_afresh(boxes)

    def validate_table(self, tables: NumbersField) -> None:
        if not self.boxes.keys() >= set(tables.data):
            raise ValidationError(TABLES_CHANGED)

    def validate(self, extra_validators: object = None) -> bool:
        for boxes in self._changed():
            if len(boxes.totals.texts) != len(boxes.table.seats):
                self.show(TableProblem(None, TABLES_CHANGED, table_id=boxes.table.id))
                continue
            for side, total in enumerate(boxes.totals.data):
                if total is None:
                    self.show(self._about(boxes, side, _why_unread(boxes.totals.texts[side])))
        if self.problems:
            self.status = 422
            return False
        return super().validate(extra_validators)

    def questions(self) -> Iterator[Problem]:
        for boxes in self._changed():
            totals = self._totals(boxes)
            unlikely = unlikely_sides(self.league.rules, totals)
            for side, total in enumerate(totals):
                text, value = boxes.totals.texts[side], format_number(total)
                if _SUM.search(text):
                    doubt = f"“{text}” works out as {value}. Each side's total has a box of its own."
                    yield self._about(boxes, side, f"{doubt} If you mean {value}, save again.")
                elif side in unlikely:
                    yield self._about(boxes, side, f"{value} is unusually large. If it is right, save again.")

    def typed(self) -> dict[int, TypedTotals]:
        typed = {}
        for boxes in self._changed():
            typed[boxes.table.id or 0] = TypedTotals(self._totals(boxes), max(boxes.version.data, default=0))
        return typed

    def show(self, problem: Problem) -> None:
        if not isinstance(problem, TableProblem):
            return super().show(problem)
        boxes, side = self.boxes[problem.table_id], problem.side or 0
        boxes.errors[side] = problem.message
        self.problems.append(Problem(boxes.box_id(side), problem.message))
        if problem.version:  # a table counts as seen afresh once the organiser has been told how it changed
            boxes.version.data = [problem.version]
        return None

    def _changed(self) -> list[TableBoxes]:
        return [boxes for boxes in self.boxes.values() if boxes.changed]

    def _totals(self, boxes: TableBoxes) -> list[int]:
        return [total for total in boxes.totals.data if total is not None]

    def _about(self, boxes: TableBoxes, side: int, message: str) -> TableProblem:
        names = " & ".join(self.meeting.names_at(self.league.roster, boxes.table)[side])
        return TableProblem(None, f"{boxes.table.label}, {names}: {message}", side, table_id=boxes.table.id)


def totals_form(league: League, meeting: Meeting) -> TotalsForm:
    class MeetingTotalsForm(TotalsForm):
        pass

    for table in meeting.tables:
        setattr(MeetingTotalsForm, f"total-{table.id}", TotalsField(default=()))
        setattr(MeetingTotalsForm, f"shown-{table.id}", NumbersField())
        setattr(MeetingTotalsForm, f"version-{table.id}", NumbersField())
    return MeetingTotalsForm(league, meeting)


def _draw_afresh(boxes: TableBoxes) -> None:
    totals = final_totals(boxes.table)
    boxes.totals.process_data(totals)
    boxes.shown.data = totals
    boxes.version.data = [boxes.table.version]


def _read_total(text: str) -> int | None:
    total = parse_number(text)
    return total if total is not None and abs(total) <= MAX_TOTAL else None


def _why_unread(text: str) -> str:
    return (
        f"“{text[:40]}” is not a total. Enter one such as 7,250." if text else "Enter this side's total too."
    )


pages = Blueprint("totals", __name__)


@pages.route("/leagues/<key:key>/meetings/<day:day>/totals", methods=["GET", "POST"])
def enter(key: str, day: date) -> Response:
    league, meeting = find_meeting_as_organiser(key, day)
    form = totals_form(league, meeting)
    if form.validate_on_submit():
        with form.refusals():
            typed = form.typed()
            waiting = len(enter_totals(key, day, typed).unfinished)
            if not typed:
                flash("No totals were changed.")
            elif waiting:
                flash(f"Totals saved. Tables still to finish: {waiting}.")
            else:
                flash("Totals saved. Every table is in.")
            if waiting or league.tournament:
                return redirect_to("meeting.show", key=key, day=day)
            return redirect_to("league.show", key=key)
    return render_form_page("league/meetings/totals.html", form, league=league, meeting=meeting)
