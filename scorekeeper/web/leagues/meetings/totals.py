"""The page for typing the final totals of every table that scored on paper."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from flask import Blueprint, Response, flash, url_for
from markupsafe import Markup
from wtforms import Field, ValidationError

from scorekeeper.errors import Problem
from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.league.meetings.paper_totals import (
    TABLES_CHANGED,
    TableProblem,
    TypedTotals,
    final_totals,
    parse_total,
    questions_about_totals,
    unreadable_total_message,
)
from scorekeeper.store.leagues.league import League
from scorekeeper.store.leagues.meetings.changes import enter_totals
from scorekeeper.store.leagues.meetings.read import find_meeting_as_organiser
from scorekeeper.text.numbers import format_number
from scorekeeper.web.leagues.forms.base import LeagueForm, redirect_to, render_form_page
from scorekeeper.web.leagues.forms.fields import NumbersField

pages = Blueprint("totals", __name__)


@pages.route("/leagues/<key:key>/meetings/<day:day>/totals", methods=["GET", "POST"])
def enter(key: str, day: date) -> Response:
    league, meeting = find_meeting_as_organiser(key, day)
    form = _totals_form(league, meeting)
    if form.validate_on_submit():
        with form.catch_errors():
            typed = form.typed_totals()
            unfinished = len(enter_totals(key, day, typed).unfinished)
            if not typed:
                flash("No totals were changed.")
            elif unfinished:
                flash(f"Totals saved. Tables still to finish: {unfinished}.")
            elif league.tournament:
                flash("Totals saved. Every table is in.")
            else:
                link = Markup('<a href="{}">Send the results</a>').format(
                    url_for("bulletin.edit", key=key, day=day)
                )
                flash("Totals saved. Every table is in. " + link)
            if unfinished or league.tournament:
                return redirect_to("meeting.show", key=key, day=day)
            return redirect_to("league.show", key=key)
    return render_form_page("league/meetings/totals.html", form, league=league, meeting=meeting)


class TotalsField(Field):
    """One table's boxes for its totals.

    `texts` is what each box holds. `data` has each side's total, with None for an unreadable one.
    It is empty if every box is.
    """

    data: list[int | None]

    def process_data(self, value: list[int]) -> None:
        self.data = list(value)
        self.texts = [format_number(total) for total in value]

    def process_formdata(self, valuelist: list[str]) -> None:
        self.texts = [text.strip() for text in valuelist]
        self.data = [parse_total(text) for text in self.texts] if any(self.texts) else []


@dataclass
class TableBoxes:
    """One table's part of the form."""

    table: Table
    totals: TotalsField
    shown: NumbersField  # the totals that the boxes held when the page was first rendered
    version: NumbersField  # of the table's game at that time
    errors: dict[int, str] = field(default_factory=dict)  # by side

    @property
    def changed(self) -> bool:
        """Whether the organiser changed the totals. Others are skipped, whatever a phone saved since."""
        return bool(self.totals.raw_data) and self.totals.data != self.shown.data

    @property
    def readable_totals(self) -> list[int]:
        return [total for total in self.totals.data if total is not None]

    def box_id(self, side: int) -> str:
        return f"{self.totals.id}-{side}"

    def load_stored_totals(self) -> None:
        totals = final_totals(self.table)
        self.totals.process_data(totals)
        self.shown.data = totals
        self.version.data = [self.table.version]


class TotalsForm(LeagueForm):
    """The boxes of every table in a meeting. Build it with `_totals_form`, which adds each table's fields."""

    table = NumbersField()  # the ids of the tables on the page

    def __init__(self, league: League, meeting: Meeting) -> None:
        super().__init__()
        self.league, self.meeting = league, meeting
        self.boxes: dict[int | None, TableBoxes] = {}
        for table in meeting.tables:
            boxes = TableBoxes(
                table,
                totals=self[f"total-{table.id}"],
                shown=self[f"shown-{table.id}"],
                version=self[f"version-{table.id}"],
            )
            if not boxes.changed:
                boxes.load_stored_totals()
            self.boxes[table.id] = boxes

    def validate_table(self, table_ids: NumbersField) -> None:
        if any(table_id not in self.boxes for table_id in table_ids.data):
            raise ValidationError(TABLES_CHANGED)

    def validate(self, extra_validators: object = None) -> bool:
        for boxes in self._changed_boxes():
            if len(boxes.totals.texts) != len(boxes.table.seats):
                self.add_problem(TableProblem(None, TABLES_CHANGED, table_id=boxes.table.id))
                continue
            for side, total in enumerate(boxes.totals.data):
                if total is None:
                    message = unreadable_total_message(boxes.totals.texts[side])
                    self.add_problem(self._side_problem(boxes, side, message))
        if self.problems:
            self.status = 422
            return False
        return super().validate(extra_validators)

    def questions(self) -> Iterator[Problem]:
        for boxes in self._changed_boxes():
            for side, message in questions_about_totals(self.league.rules, boxes.totals.texts):
                yield self._side_problem(boxes, side, message)

    def typed_totals(self) -> dict[int, TypedTotals]:
        """Returns the totals that the organiser changed, by table id."""
        typed = {}
        for boxes in self._changed_boxes():
            seen_version = max(boxes.version.data, default=0)
            typed[boxes.table.id or 0] = TypedTotals(boxes.readable_totals, seen_version)
        return typed

    def add_problem(self, problem: Problem) -> None:
        """Adds a problem to the top of the page, and beside its box if it is about one table."""
        if not isinstance(problem, TableProblem):
            super().add_problem(problem)
            return
        boxes = self.boxes[problem.table_id]
        side = problem.side or 0
        boxes.errors[side] = problem.message
        self.problems.append(Problem(boxes.box_id(side), problem.message))
        if problem.version:  # the message tells how the table changed, so this version now counts as seen
            boxes.version.data = [problem.version]

    def _changed_boxes(self) -> list[TableBoxes]:
        return [boxes for boxes in self.boxes.values() if boxes.changed]

    def _side_problem(self, boxes: TableBoxes, side: int, message: str) -> TableProblem:
        names = " & ".join(self.meeting.names_at(self.league.roster, boxes.table)[side])
        whose = names if boxes.table.unopposed else f"{boxes.table.label}, {names}"
        return TableProblem(None, f"{whose}: {message}", side, table_id=boxes.table.id)


def _totals_form(league: League, meeting: Meeting) -> TotalsForm:
    """Builds the form for a meeting. WTForms takes its fields from the class, so each form needs its own."""

    class MeetingTotalsForm(TotalsForm):
        pass

    for table in meeting.tables:
        setattr(MeetingTotalsForm, f"total-{table.id}", TotalsField(default=()))
        setattr(MeetingTotalsForm, f"shown-{table.id}", NumbersField())
        setattr(MeetingTotalsForm, f"version-{table.id}", NumbersField())
    return MeetingTotalsForm(league, meeting)
