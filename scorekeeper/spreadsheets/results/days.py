"""Works out the day of each written date, and of each tab that has no dates in its rows."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from scorekeeper.errors import Invalid
from scorekeeper.spreadsheets.choices import Question, sure_if
from scorekeeper.spreadsheets.columns.layouts import Layout
from scorekeeper.spreadsheets.dates import NO_YEAR, ask_about_order, find_date, possible_days
from scorekeeper.spreadsheets.files.grid import quoted
from scorekeeper.spreadsheets.results.entries import Entry
from scorekeeper.text.dates import check_date

UNKNOWN_DAY = str(date.min)  # stands in until a question is answered, so that the rows can still be checked


class Days(NamedTuple):
    """Each day is in the form YYYY-MM-DD."""

    by_text: dict[str, str]  # lacks any text that is no date
    by_tab: dict[int, str]
    questions: list[Question]


def read_days(entries: Sequence[Entry], layouts: Sequence[Layout], answers: Mapping[str, str]) -> Days:
    lacking_dates = {entry.row.tab for entry in entries if not entry.date}
    undated = []
    for layout in layouts:
        has_dates = any(column.values for column in layout.having("date"))
        for tab in layout.tabs:
            if tab.number in lacking_dates and not has_dates:
                titles = [" ".join(row.filled) for row in layout.titles if row.tab == tab.number]
                undated.append((tab, max(map(find_date, [tab.title, *titles]), key=len)))
    texts = {entry.date for entry in entries}.union(text for _, text in undated)
    by_text, questions = _read_texts(sorted(texts), answers)

    by_tab = {}
    for tab, text in undated:
        key, asked = "date", "On what date were these games played?"
        if len(undated) > 1:
            key, asked = f"date:{tab.number}", f"On what date was the tab {quoted(tab.title)} played?"
        given = _typed_day(answers.get(key) or (None if text else answers.get("date")))
        suggested = by_text.get(text, "").replace(UNKNOWN_DAY, "")
        is_named_by_date = bool(suggested) and text == tab.title
        questions.append(Question(key, asked, {}, suggested, sure_if(is_named_by_date), given))
        by_tab[tab.number] = questions[-1].answer or UNKNOWN_DAY
    return Days(by_text, by_tab, questions)


def _read_texts(texts: list[str], answers: Mapping[str, str]) -> tuple[dict[str, str], list[Question]]:
    order = ask_about_order(texts, answers)
    questions = [order] if order else []
    days = {text: possible_days(text).get(order.answer if order else "month_first") for text in texts}
    start = _typed_day(answers.get("season_start"))
    if yearless := [text for text, day in days.items() if day and day.year == NO_YEAR]:
        asked = f"Dates such as {quoted(yearless[0])} have no year. On what date did this season begin?"
        questions.append(Question("season_start", asked, {}, "", given=start))
    return {text: _with_year(day, start) for text, day in days.items() if day}, questions


def _with_year(day: date, season_start: str | None) -> str:
    """Puts a date that has no year within the year from the season's start."""
    if day.year != NO_YEAR:
        return str(day)
    if not season_start:
        return UNKNOWN_DAY
    start = date.fromisoformat(season_start)
    is_next_year = (day.month, day.day) < (start.month, start.day)
    return str(day + relativedelta(year=start.year + is_next_year))


def _typed_day(answer: str | None) -> str | None:
    """Returns a typed date in its plain form, or None if it is no date that a league can have."""
    with suppress(ValueError, Invalid):
        return str(check_date(date.fromisoformat(answer or "")))
    return None
