"""The page that starts a league's next season."""

import json
from collections.abc import Iterator

from flask import Blueprint, Response, flash
from wtforms import HiddenField, StringField

from scorekeeper.league.next_season import next_name
from scorekeeper.refusals import Problem
from scorekeeper.rules.names import name_key
from scorekeeper.store.keys import new_key
from scorekeeper.store.leagues.access import League, require_organiser
from scorekeeper.store.leagues.meetings import find_meetings
from scorekeeper.store.leagues.next_season import start_next_season
from scorekeeper.web.double_taps import key_for_request
from scorekeeper.web.guards import count_creation
from scorekeeper.web.leagues.forms import LeagueForm, go, page

pages = Blueprint("next_season", __name__, url_prefix="/leagues/<key:key>")


class NextSeasonForm(LeagueForm):
    name = StringField("Name of the new season")
    submission = HiddenField(default=new_key)

    def __init__(self, league: League) -> None:
        super().__init__(name=next_name(league.name))
        self.league = league

    def questions(self) -> Iterator[Problem]:
        if name_key(self.name.data or "") == name_key(self.league.name):
            message = "Both seasons would have the same name. Change it, or press the button again."
            yield Problem("name", message)

    def league_key(self) -> str:
        """The same for a page that is sent twice unchanged, so that a double tap makes one season."""
        answers = json.dumps([self.league.key, self.submission.data, self.name.data])
        return key_for_request(answers)


@pages.route("/next-season", methods=["GET", "POST"])
def start(key: str) -> Response:
    league, meetings = find_meetings(key)
    form = NextSeasonForm(require_organiser(league))
    if form.validate_on_submit():
        with form.refusals():
            count_creation()
            start_next_season(key, form.name.data or "", form.league_key())
            flash("The new season has links of its own. Keep this one safe, and share the new public link.")
            return go("league.show", key=form.league_key())
    missing = sum(meeting.tables - meeting.finished for meeting in meetings)
    return page("next_season", form, league=league, missing=missing)
