"""The page that starts a league's next season."""

import json
from collections.abc import Iterator

from flask import Blueprint, Response, flash
from wtforms import HiddenField, StringField

from scorekeeper.errors import Problem
from scorekeeper.league.next_season import next_season_name
from scorekeeper.store.keys import new_key
from scorekeeper.store.leagues.league import League, require_organiser
from scorekeeper.store.leagues.meetings.read import find_meeting_listings
from scorekeeper.store.leagues.next_season import start_next_season
from scorekeeper.text.names import name_key
from scorekeeper.web.leagues.forms.base import LeagueForm, redirect_to, render_form_page
from scorekeeper.web.support.idempotency import key_for_request
from scorekeeper.web.support.request_limits import limit_creation_rate

pages = Blueprint("next_season", __name__, url_prefix="/leagues/<key:key>")


class NextSeasonForm(LeagueForm):
    name = StringField("Name of the new season")
    submission = HiddenField(default=new_key)

    def __init__(self, league: League) -> None:
        super().__init__(name=next_season_name(league.name))
        self.league = league

    def questions(self) -> Iterator[Problem]:
        if name_key(self.name.data or "") == name_key(self.league.name):
            message = "Both seasons would have the same name. Change it, or press the button again."
            yield Problem("name", message)

    def league_key(self) -> str:
        """Returns the new season's key. The same answers give the same key, so a double tap makes one."""
        answers = json.dumps([self.league.key, self.submission.data, self.name.data])
        return key_for_request(answers)


@pages.route("/next-season", methods=["GET", "POST"])
def start(key: str) -> Response:
    league, meetings = find_meeting_listings(key)
    form = NextSeasonForm(require_organiser(league))
    if form.validate_on_submit():
        with form.catch_errors():
            limit_creation_rate()
            start_next_season(key, form.name.data or "", form.league_key())
            flash("The new season has links of its own. Keep this one safe, and share the new public link.")
            return redirect_to("league.show", key=form.league_key())
    unfinished_games = sum(meeting.tables - meeting.finished for meeting in meetings)
    return render_form_page("league/next_season.html", form, league=league, unfinished_games=unfinished_games)
