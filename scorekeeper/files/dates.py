"""Dates as people and spreadsheets write them. Day and month are never guessed."""

import re
from contextlib import suppress
from datetime import date, timedelta
from typing import Literal

from scorekeeper.files.grid import Faults, Row, fault, quoted
from scorekeeper.rules.problems import Invalid, Problem

DateOrder = Literal["day_first", "month_first"]
Readings = dict[DateOrder, date]  # what a cell means under each order that it fits

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_TIME = re.compile(
    r"(t|,? (at )?)\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]\.?m\.?)? ?(z|utc|gmt|[+-]\d\d(:?\d\d)?)?$"
)
_FILLER = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b|\b(of|the)\b")
_EXCEL_DAY_ZERO = date(1899, 12, 30)


class AmbiguousDates(Invalid):
    """Ask which of two days the example means, then read the file again with that order."""

    def __init__(self, example: str, day_first: date, month_first: date) -> None:
        question = (
            f"Is {quoted(example)} {_spelt(day_first)} (day first) or {_spelt(month_first)} (month first)?"
        )
        super().__init__(Problem("date_order", question))
        self.example = example
        self.day_first = day_first
        self.month_first = month_first


def _spelt(day: date) -> str:
    return f"{day.day} {_MONTHS[day.month - 1].title()} {day.year}"


def read_date(text: str) -> Readings:
    """Raises Invalid if the text is a date in neither order."""
    if not text:
        raise fault("The date is missing.")
    plain = _FILLER.sub(" ", _TIME.sub("", " ".join(text[:100].casefold().split()))).strip(" ,'")
    readings: Readings = {}
    for order in ("day_first", "month_first"):
        with suppress(ValueError):
            day = _parse(plain, order)
            if 1950 <= day.year <= 2099:
                readings[order] = day
    if not readings:
        raise fault(f"{quoted(text)} is not a date. Write it with its year, like 2027-01-19.")
    return readings


def _parse(text: str, order: DateOrder) -> date:
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return _EXCEL_DAY_ZERO + timedelta(days=int(text[:5]))
    if re.fullmatch(r"\d{8}", text):
        return date(int(text[:4]), int(text[4:6]), int(text[6:]))
    parts = re.findall(r"\d+|[^\W\d]+", text)
    first, second, third = parts
    if any(part.isdigit() and len(part) not in (1, 2, 4) for part in parts):
        raise ValueError(text)
    if first.isdigit() and len(first) == 4:
        return date(int(first), _month(second), int(third))
    if first.isalpha() or (second.isdigit() and order == "month_first"):
        return date(_year(third), _month(first), int(second))
    return date(_year(third), _month(second), int(first))


def _month(text: str) -> int:
    names = (number for number, name in enumerate(_MONTHS, start=1) if name.startswith(text))
    return next(names, 0) if len(text) >= 3 else int(text)


def _year(text: str) -> int:
    if len(text) == 2:
        return int(text) + (1900 if int(text) >= 70 else 2000)
    return int(text)


def settle_order(dates: dict[str, tuple[Row, Readings]], chosen: DateOrder | None) -> DateOrder:
    """The order that fits all of a file's dates, each given by its text with the first row that has it."""
    telling = [(text, row, next(iter(fits))) for text, (row, fits) in dates.items() if len(fits) == 1]
    order = chosen or (telling[0][2] if telling else None)
    if order is None:
        for text, (_, fits) in dates.items():
            if fits["day_first"] != fits["month_first"]:
                raise AmbiguousDates(text, fits["day_first"], fits["month_first"])
        return "day_first"  # either gives the same days
    faults = Faults()
    for text, row, fit in telling:
        if fit != order:
            other = "you chose" if chosen else f"{quoted(telling[0][0])} is"
            faults.add(row, f"{quoted(text)} is {_words(fit)}, but {other} {_words(order)}.")
    faults.refuse_any()
    return order


def _words(order: DateOrder) -> str:
    return order.replace("_", " ")
