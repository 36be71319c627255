"""Defines what the organiser says about a file, and the questions that only the organiser can settle."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from scorekeeper.spreadsheets.roles import Shape

# How far the file itself bears a suggestion out. The preview needs an answer unless it is sure. Without one,
# the API warns of what is likely, and refuses what is unsure.
Certainty = Literal["sure", "likely", "unsure"]


class LayoutChoices(BaseModel):
    """The choices for the tabs that have the same headings. Whatever is None is suggested."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    heading_line: int | None = None  # 0 if there are no headings
    shape: Shape | None = None
    roles: list[str] | None = None  # one for each column, from the left
    answers: dict[str, str] = {}


class Choices(BaseModel):
    """The choices for a whole file. The API takes and returns them as JSON."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    encoding: str | None = None
    separator: Literal[",", ";", "\t", "|", "none"] | None = None
    layouts: dict[int, LayoutChoices] = {}  # by the number of the layout's first tab
    left_out: dict[str, bool] = {}  # by a tab's number, or a row's key
    answers: dict[str, str] = {}


class Question(NamedTuple):
    key: str  # of its answer in the choices
    text: str
    options: Mapping[str, str]  # labels by value; none if the answer is typed
    suggested: str
    certainty: Certainty = "unsure"
    given: str | None = None  # the organiser's answer
    layout: int = 0  # the number of the layout that it is about, or 0 for the whole file

    @property
    def answer(self) -> str:
        """The organiser's answer or, until there is one, the suggestion."""
        return self.given or self.suggested

    @property
    def is_open(self) -> bool:
        return not self.given and self.certainty != "sure"

    def answered_from(self, answers: Mapping[str, str]) -> "Question":
        """Returns the question with the organiser's answer, if they have given one that is on offer."""
        given = answers.get(self.key)
        return self._replace(given=given if given in self.options or not self.options else None)


def sure_if(is_settled: bool) -> Certainty:
    return "sure" if is_settled else "unsure"
