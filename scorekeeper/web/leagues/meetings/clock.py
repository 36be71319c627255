"""The organiser's clock for a game, and the time that every screen counts it by."""

from dataclasses import astuple
from datetime import date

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


class ClockForm(LeagueForm):
    action = StringField(validators=[AnyOf(["start", "pause", "resume", "extend", "remove"], FORM_DAMAGED)])
    minutes = NumberField()
    seen = StringField()  # the clock on the organiser's screen, so that a double tap adds the minutes once

    def change(self, clock: Clock | None) -> Clock | None:
        """Raises Invalid or Conflict."""
        action, moment = self.action.data, _milliseconds()
        if action == "remove":
            return None
        if action == "start":
            return clock or start_clock(self.minutes.number or 0, moment)
        if not clock:
            raise Conflict("That game no longer has a clock.")
        if action == "extend":
            return clock.extend(_EXTRA_MINUTES, moment) if self.seen.data == clock_mark(clock) else clock
        return clock.pause(moment) if action == "pause" else clock.resume(moment)


@pages.app_template_filter()
def clock_mark(clock: Clock) -> str:
    return " ".join(map(str, astuple(clock)))


@pages.app_template_filter()
def minutes_left(clock: Clock) -> int:
    """Rounded up, for a page whose script has not taken over."""
    return -(-clock.left(_milliseconds()) // 60_000)


@pages.get("/time")
def time() -> Response:
    """A phone's own clock can be minutes out."""
    response = jsonify(now=_milliseconds())
    response.cache_control.no_store = True
    return response


@pages.post("/leagues/<key:key>/meetings/<day:day>/games/<int:game>/clock")
def change(key: str, day: date, game: int) -> Response:
    league, meeting = find_meeting_as_organiser(key, day)
    form = ClockForm()
    if form.validate():
        with form.refusals():
            change_clock(key, day, game, form.change)
            return redirect_to("meeting.show", key=key, day=day)
    return meeting_page(league, meeting, form)


def _milliseconds() -> int:
    return now_microseconds() // 1000
