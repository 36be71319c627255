"""The form for what the organiser adds to a bulletin."""

import re
from datetime import date
from typing import Any

from wtforms import BooleanField, StringField, TextAreaField
from wtforms.widgets import DateInput

from scorekeeper.errors import Invalid, Problem
from scorekeeper.league.bulletin.details import MAX_LINE, MAX_NOTE, Details
from scorekeeper.league.bulletin.kitty import parse_kitty
from scorekeeper.text.dates import check_date, format_date
from scorekeeper.text.names import parse_text, strip_invisible
from scorekeeper.web.leagues.forms.base import LeagueForm
from scorekeeper.web.leagues.forms.fields import parse_date, require_sent


class BulletinForm(LeagueForm):
    note = TextAreaField("Your note", [require_sent])
    next_day = StringField("Next meeting", [require_sent], widget=DateInput())
    time_and_place = StringField("Time and place", [require_sent])
    contact = StringField("Contact", [require_sent], description="A name and phone number, for all to see.")
    name_lowest = BooleanField("Name the lowest score")
    fee = StringField("Each player pays", [require_sent], description="Such as $2.")
    shares = StringField(
        "Each place's share",
        [require_sent],
        description="Percentages from first place down, such as 50, 30, 20.",
    )

    def details(self, day: date) -> Details:
        """Returns what was typed for the meeting on that day. Raises Invalid."""
        return Details(
            note=_parse_note(self.note.data or ""),
            next_day=_parse_next_day(self.next_day.data or "", day),
            time_and_place=_parse_line(self.time_and_place),
            contact=_parse_line(self.contact),
            name_lowest=self.name_lowest.data,
            kitty=parse_kitty(self.fee.data or "", self.shares.data or ""),
        )


def form_values(details: Details) -> dict[str, Any]:
    values = details.model_dump(mode="json", exclude={"kitty"})
    if kitty := details.kitty:
        values |= {"fee": kitty.format_money(kitty.fee), "shares": kitty.shares_text}
    return values


def _parse_note(text: str) -> str:
    lines = "\n".join(line.rstrip() for line in strip_invisible(text).splitlines())
    return parse_text(re.sub("\n{3,}", "\n\n", lines), "note", MAX_NOTE)


def _parse_line(field: StringField) -> str:
    return parse_text(" ".join(strip_invisible(field.data or "").split()), field.name, MAX_LINE)


def _parse_next_day(text: str, day: date) -> date | None:
    if not text.strip():
        return None
    try:
        next_day = check_date(parse_date(text))
    except Invalid as error:
        raise Invalid(Problem("next_day", str(error))) from error
    if next_day <= day:
        raise Invalid(Problem("next_day", f"Enter a date after this meeting's, {format_date(day)}."))
    return next_day
