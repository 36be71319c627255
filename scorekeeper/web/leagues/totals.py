"""One screen for the final totals of every table that scored on paper."""

from collections.abc import Mapping
from datetime import date

from flask import Blueprint, Response, flash, request

from scorekeeper.rules.numbers import read_number
from scorekeeper.rules.problems import Conflict, Invalid, Problem, Refused
from scorekeeper.rules.ruleset import MAX_TOTAL
from scorekeeper.store.leagues.access import League
from scorekeeper.store.leagues.meetings import Meeting
from scorekeeper.store.leagues.totals import Typed, enter_totals
from scorekeeper.web.leagues.forms import form_page, go, own_meeting, sent_numbers

pages = Blueprint("totals", __name__, url_prefix="/leagues/<key:key>/meetings/<day:day>/totals")


@pages.get("")
def form(key: str, day: date) -> Response:
    return _page(*own_meeting(key, day))


@pages.post("")
def save(key: str, day: date) -> Response:
    own_meeting(key, day)
    changed = _changed_tables()
    try:
        enter_totals(key, day, _read(changed))
    except (Invalid, Conflict) as refusal:
        return _page(*own_meeting(key, day), refusal, changed)
    _, meeting = own_meeting(key, day)
    if waiting := len(meeting.tables) - meeting.finished:
        flash(f"Totals saved. Tables still to finish: {waiting}." if changed else "No totals were changed.")
        return go("meeting.show", key=key, day=day)
    flash("Totals saved. Every table is in." if changed else "No totals were changed.")
    return go("league.show", key=key)


def _changed_tables() -> dict[int, list[str]]:
    """What was typed, by table. One left as it was shown is passed by, whatever a phone has saved since."""
    changed = {}
    for table in sent_numbers("table"):
        texts = [text.strip() for text in request.form.getlist(f"total-{table}")]
        if " ".join(texts).strip() != request.form.get(f"shown-{table}", ""):
            changed[table] = texts
    return changed


def _read(changed: Mapping[int, list[str]]) -> dict[int, Typed]:
    typed, problems = {}, []
    for table, texts in changed.items():
        totals = []
        for side, text in enumerate(texts if any(texts) else ()):
            if (total := read_number(text)) is not None and abs(total) <= MAX_TOTAL:
                totals.append(total)
            else:
                wrong = (
                    f"“{text[:40]}” is not a total. Enter one such as 7,250."
                    if text
                    else "Enter this side's total too."
                )
                problems.append(Problem(f"total-{table}-{side}", wrong))
        typed[table] = Typed(totals, _seen_version(table))
    if problems:
        raise Invalid(*problems)
    return typed


def _seen_version(table: int) -> int:
    return max(sent_numbers(f"version-{table}"), default=0)


def _page(
    league: League,
    meeting: Meeting,
    refusal: Refused | None = None,
    typed: Mapping[int, list[str]] | None = None,
) -> Response:
    errors = {problem.field: problem.message for problem in refusal.errors} if refusal else {}
    # A table counts as seen afresh only once the organiser has been told how it changed.
    told = {t.id for t in meeting.tables if isinstance(refusal, Conflict) and f"total-{t.id}-0" in errors}
    versions = {table: _seen_version(table) for table in typed or () if table not in told}
    return form_page(
        "totals", refusal, league=league, meeting=meeting, typed=typed or {}, errors=errors, versions=versions
    )
