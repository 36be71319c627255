"""One screen for the final totals of every table that scored on paper."""

from datetime import date

from flask import Blueprint, Response, flash

from scorekeeper.store.leagues.meetings import find_own_meeting
from scorekeeper.store.leagues.totals import enter_totals
from scorekeeper.web.leagues.forms import go, page
from scorekeeper.web.leagues.totals_form import totals_form

pages = Blueprint("totals", __name__)


@pages.route("/leagues/<key:key>/meetings/<day:day>/totals", methods=["GET", "POST"])
def enter(key: str, day: date) -> Response:
    league, meeting = find_own_meeting(key, day)
    form = totals_form(league, meeting)
    if form.validate_on_submit():
        with form.refusals():
            typed = form.typed()
            waiting = len(enter_totals(key, day, typed).unfinished)
            if not typed:
                flash("No totals were changed.")
            elif waiting:
                flash(f"Totals saved. Tables still to finish: {waiting}.")
            else:
                flash("Totals saved. Every table is in.")
            if waiting or league.tournament:
                return go("meeting.show", key=key, day=day)
            return go("league.show", key=key)
    return page("totals", form, league=league, meeting=meeting)
