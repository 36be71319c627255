"""Defines what the reading of any file has to show, whether it is a roster or results."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorekeeper.errors import Problem
from scorekeeper.spreadsheets.choices import Choices, LayoutChoices, Question
from scorekeeper.spreadsheets.columns.layouts import Layout
from scorekeeper.spreadsheets.files.encoding import ENCODINGS
from scorekeeper.spreadsheets.files.grid import Grid, Row, quoted
from scorekeeper.spreadsheets.roles import LEFT_OUT, NAMED_SCORE, SCORES

_MAX_LISTED = 10
_API_FIELDS = ("date", "date_order")  # the answers that the API takes as fields of their own


class RowNote(NamedTuple):
    """Why a row cannot be imported, or why it seems to be no result."""

    row: Row
    message: str
    # A bad row with no figures may be only a note, and one that seems to be a total may be a result.
    is_unsure: bool = False

    def __str__(self) -> str:
        return f"{self.row.location}: {self.message}"


class Preview(NamedTuple):
    choices: Choices  # as they were given
    separator: str | None
    encoding: str | None
    layouts: Sequence[Layout]
    questions: Sequence[Question] = ()
    errors: Sequence[str] = ()  # that leaving out rows cannot fix
    bad_rows: Sequence[RowNote] = ()
    skipped_rows: Sequence[RowNote] = ()  # left out unless the choices say otherwise
    warnings: Sequence[Problem] = ()

    @property
    def open_questions(self) -> list[Question]:
        return [question for question in self.questions if question.is_open]

    @property
    def doubts(self) -> list[str]:
        return [f"{layout.location}: {doubt}" for layout in self.layouts for doubt in layout.doubts]

    @property
    def is_settled(self) -> bool:
        """Whether nothing is left to ask or to fix."""
        return not (self.doubts or self.errors or self.bad_rows or self.open_questions)

    def obstacles(self) -> list[Problem]:
        """Returns what keeps the file from being stored unseen."""
        notes = [*self.bad_rows, *(note for note in self.skipped_rows if note.is_unsure)]
        messages = [*self.doubts, *self.errors, *map(str, notes[:_MAX_LISTED])]
        if len(notes) > _MAX_LISTED:
            messages.append(f"And {len(notes) - _MAX_LISTED:,} more to fix.")
        about_fields = []
        for question in self.open_questions:
            field = question.key.partition(":")[0]
            if question.certainty == "unsure" and field in _API_FIELDS:
                about_fields.append(Problem(field, _with_options(question)))
            elif question.certainty == "unsure":
                messages.append(_with_options(question))
        return about_fields + [Problem("file", message) for message in messages]

    def assumptions(self) -> list[Problem]:
        """Returns the warnings for a file that is stored unseen."""
        assumed = []
        for question in self.open_questions:
            assumed.append(f"{question.text} Assumed: {question.options.get(question.answer, 'one player')}.")
        assumed += map(str, self.skipped_rows[:_MAX_LISTED])
        return [*self.warnings, *(Problem("file", message) for message in assumed)]

    def suggested_choices(self) -> Choices:
        """Returns the choices that were given, with a suggestion for all else that has one."""
        answers: dict[int, dict[str, str]] = {0: dict(self.choices.answers)}
        answers |= {layout.number: dict(layout.choices.answers) for layout in self.layouts}
        for question in self.questions:
            if question.answer:
                answers[question.layout][question.key] = question.answer
        layouts = {}
        for layout in self.layouts:
            layouts[layout.number] = LayoutChoices(
                heading_line=layout.heading_line,
                shape=layout.shape,
                roles=list(layout.roles),
                answers=answers[layout.number],
            )
        notes = [*self.skipped_rows, *(note for note in self.bad_rows if note.is_unsure)]
        left_out = {note.row.key: True for note in notes} | self.choices.left_out
        changes = {"encoding": self.encoding, "layouts": layouts, "left_out": left_out, "answers": answers[0]}
        return self.choices.model_copy(update=changes | {"separator": self.separator})


def start_preview(grid: Grid, choices: Choices, layouts: Sequence[Layout]) -> Preview:
    """Returns a preview that names the encoding assumed, and the tabs and columns that are not read."""
    warnings = []
    if grid.encoding:
        cells = [cell for tab in grid.tabs for row in tab.rows for cell in row.cells if not cell.isascii()]
        name = ENCODINGS.get(grid.encoding, grid.encoding)
        message = f"This file does not say how its letters are stored. It is read as {name}."
        if cells:
            message += f" If these are misspelled, choose another encoding: {_listed(cells)}."
        warnings.append(Problem("encoding", message))
    hidden: list[str] = []
    tabs: list[str] = []
    columns = []
    for layout in layouts:
        for tab in layout.tabs:
            if layout.shape == "nothing" or choices.left_out.get(str(tab.number)):
                (hidden if tab.hidden else tabs).append(tab.title)
        if layout.shape != "nothing" and not layout.is_our_export:
            unread = [column for column in layout.having(LEFT_OUT) if column.heading.kind != "aside"]
            is_roster = not layout.having(NAMED_SCORE, *SCORES)  # which has no use for figures
            columns += [
                column.name for column in unread if (column.holds_words if is_roster else column.values)
            ]
    for what, names in (("Hidden tabs", hidden), ("Tabs", tabs), ("Columns", columns)):
        if names:
            warnings.append(Problem("file", f"{what} left out: {_listed(names)}."))
    return Preview(choices, grid.separator, grid.encoding, layouts, warnings=warnings)


def _listed(texts: Iterable[str]) -> str:
    """Returns the first few different texts, quoted for a message."""
    different = list(dict.fromkeys(texts))
    shown = ", ".join(map(quoted, different[:_MAX_LISTED]))
    return f"{shown} and {len(different) - _MAX_LISTED:,} more" if len(different) > _MAX_LISTED else shown


def _with_options(question: Question) -> str:
    options = "; ".join(f"{label} ({value})" for value, label in question.options.items())
    return f"{question.text} {options}." if options else question.text
