"""The page for typing in a pile of paper sheets or tally cards, and the one that asks for their date."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import Any

from flask import Blueprint, Response, flash, request

from scorekeeper.errors import NotFound, Problem
from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.league.meetings.typed_sheets import (
    USUAL_GAMES,
    Sheet,
    describe_sheet,
    is_from_paper,
    next_position,
    sheets_in,
)
from scorekeeper.league.results import TablePosition
from scorekeeper.store.leagues.bulletin import find_bulletin
from scorekeeper.store.leagues.league import League, require_open_season, require_organiser
from scorekeeper.store.leagues.meetings.read import MeetingMoved, find_meeting, find_meeting_listings
from scorekeeper.store.leagues.meetings.typed_sheets import find_meeting_or_empty, remove_sheet, save_sheet
from scorekeeper.text.dates import check_date
from scorekeeper.web.leagues.forms.base import LeagueForm, isolate_names, redirect_to, render_form_page
from scorekeeper.web.leagues.forms.fields import DateField
from scorekeeper.web.leagues.meetings.sheet_form import MAX_CARD_SCORES, Shape, SheetForm, parse_shape

pages = Blueprint("typed_sheets", __name__, url_prefix="/leagues/<key:key>/meetings")

_TABLE_SHAPES = {
    "Two teams of 2": Shape(2, 2, 2),
    "Two teams of 3": Shape(2, 3, 2),
    "Three teams of 2": Shape(3, 2, 3),
    "3 playing alone": Shape(3, 1, 3),
    "4 playing alone": Shape(4, 1, 4),
    "5 or 6 playing alone": Shape(6, 1, 6),
}
_BULLETIN_GOES_TOO = (
    "Nothing else is in for this date, so the meeting would go, with what you added to its bulletin. "
    "To go ahead, choose Remove again."
)


class DateForm(LeagueForm):
    date = DateField("When were these games played?")


@pages.route("/sheets", methods=["GET", "POST"])
def choose_date(key: str) -> Response:
    league, meetings = find_meeting_listings(key)
    require_organiser(league)
    form = DateForm(date=date.today())
    if form.validate_on_submit():
        with form.catch_errors():
            day = check_date(form.date.data)
            if not any(meeting.day == day for meeting in meetings):
                require_open_season(league)
            return redirect_to(".enter", key=key, day=day)
    return render_form_page("league/meetings/sheets_date.html", form, league=league, meetings=meetings)


@pages.route("/<day:day>/sheets", methods=["GET", "POST"])
def enter(key: str, day: date) -> Response:
    """Takes one sheet at a time, or with `?cards` one tally card. `?correct=ID` opens one that is in."""
    league, meeting = find_meeting_or_empty(key, day)
    if request.method != "POST":
        return _page(league, meeting, _new_form(league, meeting))
    if "had_tables" in request.form and not meeting.tables:
        _follow_move(key, day)

    shape = parse_shape(request.form.get("redraw") or request.form.get("shape", ""))
    form = SheetForm(league, meeting, shape)
    if "remove" in request.form:
        if _takes_bulletin_along(league, meeting, form.corrects.data):
            form.ask(Problem(None, _BULLETIN_GOES_TOO))
        if not form.problems:
            with form.catch_errors():
                return _remove(league, meeting, form)
    elif "redraw" not in request.form and form.validate():
        with form.catch_errors():
            is_new = save_sheet(key, day, form.sheet, form.plan_questions)
            _flash_saved(form.sheet, is_new)
            return _redirect_to_next(league, meeting, form, form.sheet.position)
    return _page(league, meeting, form)


def _follow_move(key: str, day: date) -> None:
    """Raises MeetingMoved if the page's meeting has another date by now. Its old date is free for reuse."""
    try:
        find_meeting(key, day)
    except MeetingMoved:
        raise
    except NotFound:
        return


def _new_form(league: League, meeting: Meeting) -> SheetForm:
    form = SheetForm(league, meeting, _usual_shape(league, meeting))
    last = None
    with suppress(KeyError, ValueError):
        last = TablePosition(int(request.args["game"]), int(request.args["after"]))
    form.show_position(next_position(meeting, last))
    for tables in sheets_in(meeting):
        if tables[0].id == request.args.get("correct", type=int) and _can_correct(tables):
            form.show_for_correcting(tables)
    return form


def _can_correct(tables: list[Table]) -> bool:
    """Whether the form can hold them. A sheet needs a game number, which an imported game may lack."""
    return all(map(is_from_paper, tables)) and bool(tables[0].unopposed or tables[0].game_number)


def _usual_shape(league: League, meeting: Meeting) -> Shape:
    if "cards" in request.args:
        longest_card = max(map(len, sheets_in(meeting)), default=0)
        return Shape(1, league.partners.size, min(max(longest_card, USUAL_GAMES), MAX_CARD_SCORES))
    if league.plays_alone:
        return Shape(4, 1, 4)
    return Shape(2, 2 if league.partners.fixed else league.rules.side_size, 2)


def _takes_bulletin_along(league: League, meeting: Meeting, removed_ids: Sequence[int]) -> bool:
    is_last = bool(meeting.tables) and all(table.id in removed_ids for table in meeting.tables)
    return is_last and not find_bulletin(league.key, meeting.day).details.is_empty


def _remove(league: League, meeting: Meeting, form: SheetForm) -> Response:
    remove_sheet(league.key, meeting.day, form.corrects.data)
    removed = [table for table in meeting.tables if table.id in form.corrects.data]
    if removed:
        flash("Removed: " + isolate_names(describe_sheet(league.roster, removed)) + ".")
    return _redirect_to_next(league, meeting, form, None)


def _flash_saved(sheet: Sheet, is_new: bool) -> None:
    if sheet.position:
        what = f"Game {sheet.position.game_number}, table {sheet.position.table_number}"
    else:
        what = "The card of " + isolate_names(*sheet.sides[0], between=" & ")
    flash(what + (" is saved." if is_new else " was in already, just like that. It counts once."))


def _redirect_to_next(
    league: League, meeting: Meeting, form: SheetForm, saved: TablePosition | None
) -> Response:
    query = {}
    if form.shape.is_card:
        query = {"cards": 1}
    elif saved and not form.corrects.data:
        query = {"game": saved.game_number, "after": saved.table_number}
    return redirect_to(".enter", key=league.key, day=meeting.day, **query)


def _page(league: League, meeting: Meeting, form: SheetForm) -> Response:
    return render_form_page(
        "league/meetings/sheets.html",
        form,
        league=league,
        meeting=meeting,
        shapes=_shapes_offered(league, form.shape),
        sheets=[(tables, _can_correct(tables)) for tables in sheets_in(meeting)],
        tables_in=_tables_in(league, meeting, form),
        date_form=DateForm(formdata=None, date=meeting.day),
    )


def _shapes_offered(league: League, current: Shape) -> dict[str, Shape]:
    if current.is_card:
        return {"Add a game": current._replace(totals=min(current.totals + 1, MAX_CARD_SCORES))}
    if league.partners.fixed:
        return {label: shape for label, shape in _TABLE_SHAPES.items() if shape.side_size == 2}
    return _TABLE_SHAPES


def _tables_in(league: League, meeting: Meeting, form: SheetForm) -> list[dict[str, Any]]:
    """Returns who is at each table that has a result, for the page's script to warn of a second use."""
    tables = []
    for table in meeting.tables:
        if table.finished and table.id not in form.corrects.data:
            game = 0 if table.unopposed else table.game_number  # a card has no game of its own
            tables.append(
                {"game": game, "table": table.table_number, "names": league.roster.names(table.players)}
            )
    return tables
