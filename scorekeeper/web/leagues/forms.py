"""What the league's forms have in common."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import Any

from flask import Response, make_response, redirect, render_template, request, url_for
from werkzeug.exceptions import BadRequest
from wtforms import Field, Form

from scorekeeper.files.roster_file import read_pasted_roster
from scorekeeper.rules.numbers import read_number
from scorekeeper.rules.problems import Conflict, Invalid, Problem, Refused, TooLarge
from scorekeeper.store.leagues.access import League, find_league, require_organiser
from scorekeeper.store.leagues.meetings import Meeting, find_meeting
from scorekeeper.web.errors import status_of

# The refusals that the person can do something about, on the form itself.
MENDABLE = (Invalid, Conflict, TooLarge)


def own_league(key: str) -> League:
    return require_organiser(find_league(key))


def own_meeting(key: str, day: date) -> tuple[League, Meeting]:
    own_league(key)  # a public link is refused whatever the date
    return find_meeting(key, day)


def go(endpoint: str, **values: Any) -> Response:
    return make_response(redirect(url_for(endpoint, **values), 303))


def form_page(
    template: str, refusal: Refused | None, form: Form | None = None, /, **context: Any
) -> Response:
    """The page, with each of a refusal's problems at the top and beside its field."""
    problems = refusal.errors if refusal else ()
    for field in form or ():
        field.errors = [problem.message for problem in problems if problem.field == field.name]
    page = render_template(f"league/{template}.html", **{"form": form, "problems": problems} | context)
    return make_response(page, status_of(refusal) if refusal else 200)


def number_in(field: Field, message: str) -> int:
    """Raises Invalid."""
    if (number := read_number(field.data or "")) is None:
        raise Invalid(Problem(field.name, message))
    return number


def chosen(field: Field, message: str = "Choose a player.") -> int:
    """The id picked in a list. Raises Invalid."""
    return number_in(field, message)


def sent_numbers(name: str) -> list[int]:
    """The ids or versions that a page put in its own fields, so that nobody had to type them."""
    words = " ".join(request.form.getlist(name)).split()
    if not all(re.fullmatch("[0-9]{1,18}", word) for word in words):
        raise BadRequest("This form is damaged. Reload the page and send it again.")
    return list(map(int, words))


def read_day(text: str | None) -> date:
    """A plain date, which no time zone can shift. Raises Invalid."""
    with suppress(ValueError):
        if text and re.fullmatch(r"\d{4}-\d\d-\d\d", text.strip()):
            return date.fromisoformat(text.strip())
    raise Invalid(Problem("date", "Enter a date, such as 2027-01-05."))


def typed_roster(text: str | None, pairs: bool) -> list[str]:
    """Raises Invalid, about the box that the names were typed in."""
    try:
        return read_pasted_roster(text or "", pairs)
    except MENDABLE as refusal:
        raise Invalid(*(Problem("names", problem.message) for problem in refusal.errors)) from refusal


def uploaded() -> bytes:
    if (file := request.files.get("file")) is None or not (data := file.read()):
        raise Invalid(Problem("file", "Choose a CSV or XLSX file that is not empty."))
    return bytes(data)


def player_choices(league: League, player_ids: Iterable[int], blank: str = "Choose…") -> dict[str, str]:
    wanted = set(player_ids)
    return {"": blank} | {str(p.id): p.name for p in league.players.values() if p.id in wanted}
