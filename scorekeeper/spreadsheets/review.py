"""What the organiser has said about a file, and what its reading has to say back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from scorekeeper.errors import Problem
from scorekeeper.spreadsheets.dates import AmbiguousDates, DateOrder
from scorekeeper.spreadsheets.faults import fault
from scorekeeper.spreadsheets.grid import FileRow
from scorekeeper.spreadsheets.layout import Layout
from scorekeeper.spreadsheets.roles import Roles


@dataclass(frozen=True)
class Choices:
    """Whatever is not given here is guessed."""

    encoding: str | None = None
    day: date | None = None  # for a file without dates
    date_order: DateOrder | None = None
    header_lines: Mapping[int, int] = field(default_factory=dict)  # by worksheet; 0 for no header
    roles: Mapping[int, Roles] = field(default_factory=dict)  # by worksheet
    answers: Mapping[str, str] = field(default_factory=dict)  # by the key of a question or a repeat


class FileQuestion(NamedTuple):
    key: str
    text: str
    options: Mapping[str, str]
    assumed: str  # the option that holds until there is an answer
    unlikely: bool = True  # the preview insists on an answer, and the API warns


class RepeatedName(NamedTuple):
    """A name that a roster has had on an earlier row. Under its key, the organiser may give another."""

    key: str
    name: str
    row: FileRow
    first_row: FileRow


@dataclass
class Review:
    """Filled in as the file is read, so that a preview has something to show even after a refusal."""

    choices: Choices = field(default_factory=Choices)
    previewed: bool = False  # the organiser sees the result before it is stored
    encoding: str | None = None  # the one taken, for a file that is not Unicode
    needs_day: bool = False
    date_question: AmbiguousDates | None = None
    layouts: list[Layout] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    questions: list[FileQuestion] = field(default_factory=list)
    repeats: list[RepeatedName] = field(default_factory=list)

    def warn(self, message: str, about: str = "file") -> None:
        if Problem(about, message) not in self.warnings:
            self.warnings.append(Problem(about, message))

    def doubt(self, message: str) -> None:
        """A guess that is too unsure to store unseen. Raises Invalid where there is no preview."""
        if not self.previewed:
            raise fault(message)
        self.doubts.append(message)

    def ask(self, question: FileQuestion) -> str:
        """The organiser's answer, or the one assumed."""
        self.questions.append(question)
        if answer := self.answer(question):
            return answer
        if question.unlikely and not self.previewed:
            self.warn(f"{question.text} Assumed: {question.options[question.assumed]}.")
        return question.assumed

    def answer(self, question: FileQuestion) -> str | None:
        answer = self.choices.answers.get(question.key)
        return answer if answer in question.options else None

    @property
    def unanswered(self) -> list[FileQuestion]:
        return [question for question in self.questions if question.unlikely and not self.answer(question)]
