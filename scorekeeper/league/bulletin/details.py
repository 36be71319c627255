"""Defines what the organiser adds to a bulletin, and suggests it from earlier meetings."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import pairwise
from statistics import mode

from pydantic import BaseModel, Field

from scorekeeper.league.bulletin.kitty import Kitty
from scorekeeper.text.dates import LAST_YEAR

MAX_NOTE = 1_000
MAX_LINE = 120


class Details(BaseModel, frozen=True):
    note: str = Field(default="", max_length=MAX_NOTE)
    next_day: date | None = None
    time_and_place: str = Field(default="", max_length=MAX_LINE)
    contact: str = Field(default="", max_length=MAX_LINE)
    name_lowest: bool = False
    kitty: Kitty | None = None

    @property
    def is_empty(self) -> bool:
        return self == Details()

    def filled_from(self, suggested: "Details") -> "Details":
        """Returns these details, with the suggested value wherever they have none."""
        return self.model_copy(update={name: value for name, value in suggested if not getattr(self, name)})

    def missing_from(self, saved: "Details") -> "Details":
        """Returns only those of these details for which nothing is saved."""
        return Details(**{name: value for name, value in self if not getattr(saved, name)})


def suggest_details(previous: Details, next_day: date | None) -> Details:
    """Carries over what seldom changes. A note and naming the lowest score belong to one day."""
    return Details(
        next_day=next_day,
        time_and_place=previous.time_and_place,
        contact=previous.contact,
        kitty=previous.kitty,
    )


def likely_next_day(day: date, meeting_days: Sequence[date]) -> date | None:
    """Returns the date of the following meeting or, until there is one, the league's usual gap later."""
    later_days = [other for other in meeting_days if other > day]
    if later_days:
        return min(later_days)
    gaps = [later - earlier for earlier, later in pairwise(sorted(meeting_days))]
    next_day = day + mode(gaps or [timedelta(weeks=1)])
    return next_day if next_day.year <= LAST_YEAR else None
