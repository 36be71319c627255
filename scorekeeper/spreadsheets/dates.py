"""Reads dates as people and spreadsheets write them. The order of their parts is never guessed."""

import re
from collections.abc import Collection, Mapping
from datetime import date, datetime, timedelta
from functools import lru_cache

from dateutil import parser

from scorekeeper.spreadsheets.choices import Question, sure_if
from scorekeeper.spreadsheets.files.grid import quoted
from scorekeeper.text.dates import FIRST_YEAR, LAST_YEAR, format_date

# Each order's label, and which of a date's numbers are then its month and its day.
ORDERS = {
    "month_first": ("Month first", 0, 1),
    "day_first": ("Day first", 1, 0),
    "year_first": ("Year first", 1, 2),
}
NO_YEAR = 4  # stands for the year of a date that gives none; a leap year, so that February 29 fits

_EXCEL_DAY_ZERO = date(1899, 12, 30)
_EXCEL_SERIAL = re.compile(r"(\d{5})(?:[.,]\d+)?")
_TIME = re.compile(r"(T|\bat )?\d\d?:\d\d.*", re.IGNORECASE)
_WEEKDAY = re.compile(r"\b((mon|tues?|wed(nes|s)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?|the)\b", re.IGNORECASE)
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE_IN_TEXT = re.compile(
    rf"\b(\d{{1,4}}[-/.]\d\d?[-/.]\d{{2,4}}|({_MONTH}\.? \d\d?[a-z]*|\d\d?[a-z]* {_MONTH})(,? \d{{4}})?)\b",
    re.IGNORECASE,
)


def is_date(text: str) -> bool:
    return bool(possible_days(text))


def find_date(text: str) -> str:
    """Returns the date in a text such as “Results for November 3, 2026”, or else a blank."""
    if is_date(text):
        return text
    found = _DATE_IN_TEXT.search(text[:200])
    return found[0] if found and is_date(found[0]) else ""


def possible_days(text: str) -> Mapping[str, date]:
    """Returns the day that the text means, under each order that it fits."""
    if serial := _EXCEL_SERIAL.fullmatch(text):
        text = str(_EXCEL_DAY_ZERO + timedelta(days=int(serial[1])))
    parts = re.findall(r"\d+|[^\W\d_]+", _WEEKDAY.sub("", _TIME.sub("", text[:100])))
    return _possible_days(tuple(parts))


@lru_cache(maxsize=4096)  # a form's timestamps differ on every row, but their days do not
def _possible_days(parts: tuple[str, ...]) -> Mapping[str, date]:
    if len(parts) == 1 and len(parts[0]) == 8:
        parts = parts[0][:4], parts[0][4:6], parts[0][6:]
    if not all(map(str.isdecimal, parts)):  # the month has a name
        day = _parse(parts, "month_first")
        return dict.fromkeys(ORDERS, day) if day else {}
    if len(parts) not in (2, 3) or (len(parts) == 3 and len(parts[0]) < 4 and len(parts[2]) < 2):
        return {}
    days = {}
    for order, (_, month_at, day_at) in ORDERS.items():
        if order == "year_first" and (len(parts) < 3 or len(parts[0]) < 2):
            continue
        day = _parse(parts, order)
        # Where the order asked for does not fit, the parser takes another without saying so.
        if day and (day.month, day.day) == (int(parts[month_at]), int(parts[day_at])):
            days[order] = day
    if len(parts[0]) == 4:
        return dict.fromkeys(ORDERS, days["year_first"]) if "year_first" in days else {}
    if len(parts[-1]) == 4 or min(map(len, parts)) == 1:  # nobody who puts the year first drops a zero
        days.pop("year_first", None)
    return days


def _parse(parts: tuple[str, ...], order: str) -> date | None:
    # A part that the text lacks comes from the default, so two defaults then give two days.
    days = set()
    for default in (datetime(NO_YEAR, 1, 1), datetime(NO_YEAR, 3, 20)):
        try:
            parsed = parser.parse(
                " ".join(parts),
                default=default,
                ignoretz=True,
                dayfirst=order == "day_first",
                yearfirst=order == "year_first",
            )
        except (ValueError, ArithmeticError):
            return None
        days.add(parsed.date())
    day = days.pop()
    return day if not days and (day.year == NO_YEAR or FIRST_YEAR <= day.year <= LAST_YEAR) else None


def ask_about_order(texts: Collection[str], answers: Mapping[str, str]) -> Question | None:
    """Returns the question of the dates' order, or None if it makes no difference to any of them."""
    readings = {}
    for text in texts:
        days = possible_days(text)
        if days and list(days.values()) != [days.get("month_first")] * len(ORDERS):
            readings[text] = days
    if not readings:
        return None
    fits = {order: sum(order in days for days in readings.values()) for order in ORDERS}
    best = [order for order in ORDERS if fits[order] == max(fits.values())]
    unsettled = [text for text, days in readings.items() if len({days.get(order) for order in best}) > 1]
    example = unsettled[0] if unsettled else max(readings, key=lambda text: len(set(readings[text].values())))
    options = {}
    for order, (label, _, _) in ORDERS.items():
        if day := readings[example].get(order):
            options[order] = f"{label}: {format_date(day).removesuffix(f', {NO_YEAR}')}"
        elif fits[order] or order == answers.get("date_order"):
            options[order] = label
    text = f"Which date is {quoted(example)}?"
    return Question("date_order", text, options, best[0], sure_if(not unsettled)).answered_from(answers)
