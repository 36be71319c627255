"""The page that starts a league's next season."""

import json
from collections.abc import Iterator
from datetime import date

from flask import Blueprint, Response, flash
from wtforms import BooleanField, HiddenField, StringField

from scorekeeper.errors import Problem
from scorekeeper.league.next_season import next_season_name
from scorekeeper.store.keys import new_key
from scorekeeper.store.leagues.league import League, find_league_as_organiser
from scorekeeper.store.leagues.next_season import SeasonEnd, start_next_season
from scorekeeper.text.names import name_key
from scorekeeper.web.leagues.forms.base import redirect_to, render_form_page
from scorekeeper.web.leagues.season_end import EndSeasonForm, season_end_context
from scorekeeper.web.support.idempotency import key_for_request
from scorekeeper.web.support.request_limits import limit_creation_rate

pages = Blueprint("next_season", __name__, url_prefix="/leagues/<key:key>")


class NextSeasonForm(EndSeasonForm):
    name = StringField("Name of the new season")
    ends_season = BooleanField("End this season too")
    replaces = StringField()  # the public key of the next season that the organiser was asked about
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
    form = NextSeasonForm(find_league_as_organiser(key))
    if form.validate_on_submit():
        with form.catch_errors():
            limit_creation_rate()
            end = SeasonEnd(date.today(), form.seen_first.data) if form.ends_season.data else None
            start_next_season(key, form.name.data or "", form.league_key(), form.replaces.data, end)
            flash("The new season has links of its own. Keep this one safe, and share the new public link.")
            return redirect_to("league.show", key=form.league_key())
    return render_form_page("league/next_season.html", form, **season_end_context(key))
