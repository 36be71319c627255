"""A meeting's page, and locking, moving and cancelling it."""

from datetime import date
from typing import Any

from flask import Blueprint, Response, flash, make_response, redirect, render_template, request, url_for
from wtforms import BooleanField

from scorekeeper.league.meetings.clock import USUAL_MINUTES
from scorekeeper.league.meetings.finals import obstacle_to_final
from scorekeeper.league.meetings.itineraries import itineraries, repeats
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.seating.finals import passed_over
from scorekeeper.league.seating.keep_apart import tables_breaking_keep_apart
from scorekeeper.league.seating.next_game import next_seating_methods
from scorekeeper.league.seating.seat_games import cancel_from
from scorekeeper.store.leagues.keep_apart import find_apart
from scorekeeper.store.leagues.league import League
from scorekeeper.store.leagues.meetings.changes import cancel_games, move_meeting, set_locked
from scorekeeper.store.leagues.meetings.read import (
    MeetingMoved,
    find_meeting,
    find_meeting_as_organiser,
    find_meeting_listings,
)
from scorekeeper.store.leagues.season import meeting_summary, season_version
from scorekeeper.web.leagues.forms.base import LeagueForm, isolate_names, redirect_to, render_form_page
from scorekeeper.web.leagues.forms.fields import DateField, NumberChoice, Required
from scorekeeper.web.leagues.meetings.winners import winners_of
from scorekeeper.web.support.polling import not_modified

pages = Blueprint("meeting", __name__, url_prefix="/leagues/<key:key>/meetings")


class LockForm(LeagueForm):
    locked = BooleanField(false_values=("", "no"))


class MoveForm(LeagueForm):
    date = DateField("Date")


class CancelForm(LeagueForm):
    first_game = NumberChoice("From which game", [Required("Choose a game.")])
    sure = BooleanField()


@pages.app_errorhandler(MeetingMoved)
def _moved(moved: MeetingMoved) -> Response:
    """307, so that a form opened before the date changed keeps what was typed."""
    values: dict[str, Any] = {**(request.view_args or {}), "day": moved.day}
    address = url_for(request.endpoint or "", **values)
    return make_response(redirect(f"{address}?{request.query_string.decode('latin-1')}".rstrip("?"), 307))


@pages.get("")
def index(key: str) -> str:
    league, meetings = find_meeting_listings(key)
    return render_template("league/meetings/index.html", league=league, meetings=meetings)


@pages.get("/<day:day>")
def show(key: str, day: date) -> Response:
    stamp = season_version(key)  # before the meeting is read, so that the page is never older than its stamp
    return not_modified(stamp) or meeting_page(*find_meeting(key, day), LeagueForm(), stamp)


@pages.post("/<day:day>/lock")
def lock(key: str, day: date) -> Response:
    meeting = set_locked(key, day, LockForm().locked.data)
    if not meeting.locked:
        flash("Unlocked. The tables can score again.")
    elif meeting.unfinished:
        missing = f"Results still missing: {len(meeting.unfinished)}"
        flash(f"Locked. {missing}. Those tables' phones cannot save now, so enter their totals, or unlock.")
    else:
        flash("Locked. Only you can change these games now.")
    return redirect_to(".show", key=key, day=day)


@pages.post("/<day:day>/move")
def move(key: str, day: date) -> Response:
    league, meeting = find_meeting_as_organiser(key, day)
    form = MoveForm()
    if form.validate():
        with form.refusals():
            move_meeting(key, day, form.date.data)
            return redirect_to(".show", key=key, day=form.date.data)
    return meeting_page(league, meeting, form)


@pages.post("/<day:day>/cancel")
def cancel(key: str, day: date) -> Response:
    """Asks first, because a table on paper looks unstarted and its seats cannot be brought back."""
    league, meeting = find_meeting_as_organiser(key, day)
    form = CancelForm()
    if form.validate():
        with form.refusals():
            first = max(form.first_game.data, 1)
            if not form.sure.data:
                left = cancel_from(meeting, first)
                return render_form_page(
                    "league/meetings/cancel.html",
                    form,
                    league=league,
                    meeting=meeting,
                    first=first,
                    left=left,
                )
            if cancel_games(key, day, first).tables:
                flash(f"Cancelled from game {first} on.")
                return redirect_to(".show", key=key, day=day)
            flash("The meeting is cancelled.")
            return redirect_to("league.show", key=key)
    return meeting_page(league, meeting, form)


def meeting_page(league: League, meeting: Meeting, sent: LeagueForm, stamp: str = "") -> Response:
    move = sent if isinstance(sent, MoveForm) else MoveForm(None, date=meeting.day)
    cancel = sent if isinstance(sent, CancelForm) else CancelForm(None, first_game=meeting.last_game)
    open_games = [number for number in meeting.games if number >= meeting.first_open_game]
    cancel.first_game.choices = {str(number): f"Game {number} and any after it" for number in open_games}
    return render_form_page(
        "league/meetings/show.html",
        sent,
        league=league,
        meeting=meeting,
        move=move,
        cancel=cancel,
        stamp=stamp,
        itineraries=itineraries(meeting, league.roster, meeting.games),
        repeats=repeats(meeting, league.partners),
        together=tables_breaking_keep_apart(meeting, find_apart(league.key)[1])
        if league.is_organiser
        else {},
        winners=winners_of(league, meeting),
        ways=next_seating_methods(meeting) if league.tournament and league.is_organiser else [],
        finals_warning=_finals_warning(league, meeting),
        usual_minutes=meeting.clocks[max(meeting.clocks)].minutes if meeting.clocks else USUAL_MINUTES,
    )


def _finals_warning(league: League, meeting: Meeting) -> str | None:
    """What the organiser should mend in the semi-finals or the final, while those are the last game."""
    last = meeting.last_game
    stage = meeting.stage(last)
    if not stage or not league.is_organiser or meeting.locked:
        return None
    tables = meeting.games[last]
    obstacle = obstacle_to_final(meeting.tables)
    if obstacle and (stage == "final" or all(table.finished for table in tables)):
        return obstacle
    if all(table.finished and not table.in_standings for table in tables):  # set aside already
        return None
    missed = passed_over(meeting, league.roster, meeting_summary(league, meeting.before(last)).standings)
    if not missed:
        return None
    advice = "Seat it again under “Someone came or left”."
    if last < meeting.first_open_game:
        advice = "To play it again, leave it out of the standings once it is over."
    who = isolate_names(missed.left_out, missed.seated, between=" stood higher than ")
    return f"The seats in game {last} no longer follow the results: " + who + f". {advice}"
