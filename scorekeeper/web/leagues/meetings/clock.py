"""Handles the organiser's buttons for a game's clock, and serves the time that every screen counts by."""

from dataclasses import astuple
from datetime import date
from math import ceil

from flask import Blueprint, Response, jsonify
from wtforms import StringField
from wtforms.validators import AnyOf

from scorekeeper.errors import Conflict
from scorekeeper.league.meetings.clock import Clock, start_clock
from scorekeeper.store.games.game import now_microseconds
from scorekeeper.store.leagues.meetings.changes import change_clock
from scorekeeper.store.leagues.meetings.read import find_meeting_as_organiser
from scorekeeper.web.leagues.forms.base import LeagueForm, redirect_to
from scorekeeper.web.leagues.forms.fields import FORM_DAMAGED
from scorekeeper.web.leagues.meetings.meeting import meeting_page
from scorekeeper.web.support.number_field import NumberField

pages = Blueprint("clock", __name__)

_EXTRA_MINUTES = 5
_MILLISECONDS_PER_MINUTE = 60_000


class ClockForm(LeagueForm):
    action = StringField(validators=[AnyOf(["start", "pause", "resume", "extend", "remove"], FORM_DAMAGED)])
    minutes = NumberField()
    seen = StringField()  # the clock on the organiser's screen, so that a double tap adds the minutes once

    def change(self, clock: Clock | None) -> Clock | None:
        """Returns the clock after the form's action, or None if it is removed. Raises Invalid or Conflict."""
        action = self.action.data
        now = _now_milliseconds()
        if action == "remove":
            return None
        if action == "start":
            return clock or start_clock(self.minutes.number or 0, now)
        if not clock:
            raise Conflict("That game no longer has a clock.")
        if action == "pause":
            return clock.pause(now)
        if action == "resume":
            return clock.resume(now)
        if self.seen.data != clock_state(clock):
            return clock
        return clock.extend(_EXTRA_MINUTES, now)


@pages.app_template_filter()
def clock_state(clock: Clock) -> str:
    """Returns the clock as text, which the form sends back as `seen`."""
    return " ".join(map(str, astuple(clock)))


@pages.app_template_filter()
def minutes_left(clock: Clock) -> int:
    """Returns the minutes left, rounded up, for a page whose script has not taken over."""
    return ceil(clock.left(_now_milliseconds()) / _MILLISECONDS_PER_MINUTE)


@pages.get("/time")
def time() -> Response:
    """Returns the server's time, since a phone's own clock can be minutes out."""
    response = jsonify(now=_now_milliseconds())
    response.cache_control.no_store = True
    return response


@pages.post("/leagues/<key:key>/meetings/<day:day>/games/<int:game>/clock")
def change(key: str, day: date, game: int) -> Response:
    league, meeting = find_meeting_as_organiser(key, day)
    form = ClockForm()
    if form.validate():
        with form.catch_errors():
            change_clock(key, day, game, form.change)
            return redirect_to("meeting.show", key=key, day=day)
    return meeting_page(league, meeting, form)


def _now_milliseconds() -> int:
    return now_microseconds() // 1000
