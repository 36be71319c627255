"""Checks and formats the dates of a league's meetings."""

from datetime import date

from scorekeeper.errors import Invalid, Problem

FIRST_YEAR, LAST_YEAR = 1950, 2099  # those that a results file can hold


def check_date(day: date) -> date:
    """Returns the date, or raises Invalid if its year is out of range."""
    if not FIRST_YEAR <= day.year <= LAST_YEAR:
        raise Invalid(Problem("date", f"Enter a date in the years {FIRST_YEAR} to {LAST_YEAR}."))
    return day


def format_date(day: date) -> str:
    return f"{day:%B} {day.day}, {day.year}"
