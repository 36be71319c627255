"""Dates as people and spreadsheets write them. Day and month are never guessed."""

import re
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Literal

from dateutil import parser

from scorekeeper.errors import Invalid, Problem
from scorekeeper.spreadsheets.faults import Faults, fault
from scorekeeper.spreadsheets.grid import FileRow, quoted
from scorekeeper.text.dates import FIRST_YEAR, LAST_YEAR

DateOrder = Literal["day_first", "month_first"]
PossibleDays = dict[DateOrder, date]  # what a cell means under each order that it fits

_EXCEL_DAY_ZERO = date(1899, 12, 30)
_EXCEL_SERIAL = re.compile(r"(\d{5})(?:[.,]\d+)?")
_TIME = re.compile(r"(T|\bat )?\d\d?:\d\d.*", re.IGNORECASE)
_YEAR_LAST = re.compile(r"\D*(\d\d?) \d\d? \d+\D*")  # the one form that leaves the order open


class _English(parser.parserinfo):
    JUMP = [*parser.parserinfo.JUMP, "the", "tues", "weds", "thur", "thurs"]  # noqa: RUF012


_PARSER = parser.parser(_English())


class AmbiguousDates(Invalid):
    """Ask which of two days the example means, then read the file again with that order."""

    def __init__(self, example: str, days: PossibleDays) -> None:
        day_first, month_first = _spelt(days["day_first"]), _spelt(days["month_first"])
        question = f"Is {quoted(example)} {day_first} (day first) or {month_first} (month first)?"
        super().__init__(Problem("date_order", question))
        self.example = example
        self.days = days


def _spelt(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"


def read_date(text: str) -> PossibleDays:
    """Raises Invalid if the text is a date in neither order."""
    if not text:
        raise fault("The date is missing.")
    days = possible_days(text)
    if not days:
        raise fault(f"{quoted(text)} is not a date. Write it with its year, like 2027-01-19.")
    return days


def possible_days(text: str) -> PossibleDays:
    if serial := _EXCEL_SERIAL.fullmatch(text):
        text = str(_EXCEL_DAY_ZERO + timedelta(days=int(serial[1])))
    text = " ".join(re.findall(r"\d+|[^\W\d_]+", _TIME.sub("", text[:100])))
    if re.fullmatch(r"\d{6}|\d \d \d", text):
        return {}  # any of these figures could be the year
    figures = _YEAR_LAST.fullmatch(text)
    if not figures:
        day = _parse(text, day_first=False)
        return {"day_first": day, "month_first": day} if day else {}
    # Where the order asked for does not fit, the parser takes another without saying so.
    days: PossibleDays = {}
    if (day := _parse(text, day_first=True)) and day.day == int(figures[1]):
        days["day_first"] = day
    if (day := _parse(text, day_first=False)) and day.month == int(figures[1]):
        days["month_first"] = day
    return days


@lru_cache(maxsize=256)  # a form's timestamps differ on every row, but their days do not
def _parse(text: str, day_first: bool) -> date | None:
    # A part that the text lacks comes from the default, so two defaults then give two days.
    days = set()
    for default in (datetime(2000, 1, 1), datetime(2004, 3, 20)):
        try:
            days.add(_PARSER.parse(text, default, ignoretz=True, dayfirst=day_first).date())
        except (ValueError, ArithmeticError):
            return None
    day = days.pop()
    return day if not days and FIRST_YEAR <= day.year <= LAST_YEAR else None


def settle_order(dates: dict[str, tuple[FileRow, PossibleDays]], chosen: DateOrder | None) -> DateOrder:
    """The order that fits all of a file's dates, each given by its text with the first row that has it."""
    order, settled_by = chosen, "you chose"
    faults = Faults()
    for text, (row, days) in dates.items():
        if len(days) == 1:
            (only,) = days
            if order is None:
                order, settled_by = only, f"{quoted(text)} is"
            elif only != order:
                faults.add(row, f"{quoted(text)} is {_in_words(only)}, but {settled_by} {_in_words(order)}.")
    faults.refuse_any()
    if order is not None:
        return order
    for text, (_, days) in dates.items():
        if days["day_first"] != days["month_first"]:
            raise AmbiguousDates(text, days)
    return "day_first"  # either gives the same days


def _in_words(order: DateOrder) -> str:
    return order.replace("_", " ")
