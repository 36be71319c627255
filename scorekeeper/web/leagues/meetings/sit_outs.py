"""The page for correcting who sat out a game."""

from datetime import date
from itertools import chain

from flask import Blueprint, Response, flash
from wtforms import BooleanField
from wtforms.validators import DataRequired

from scorekeeper.league.entrants import Entrant
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.meetings.sit_outs import entrants_sitting_out
from scorekeeper.store.leagues.league import League
from scorekeeper.store.leagues.meetings.changes import set_sitting_out
from scorekeeper.store.leagues.meetings.read import find_meeting_as_organiser
from scorekeeper.web.leagues.forms.base import LeagueForm, isolate_names, redirect_to, render_form_page
from scorekeeper.web.leagues.forms.fields import NumbersField

pages = Blueprint("sit_outs", __name__)


class SitOutForm(LeagueForm):
    players = NumbersField(validators=[DataRequired("Choose who.")])
    sat_out = BooleanField(false_values=("", "no"))


@pages.route("/leagues/<key:key>/meetings/<day:day>/games/<int:game>/sit-outs", methods=["GET", "POST"])
def edit(key: str, day: date, game: int) -> Response:
    league, meeting = find_meeting_as_organiser(key, day)
    meeting.require_game(game)
    form = SitOutForm()
    if form.validate_on_submit():
        with form.catch_errors():
            players = form.players.data
            names = [league.roster.player(player).name for player in players]
            who = isolate_names(*names, between=" & ")
            set_sitting_out(key, day, game, players, form.sat_out.data)
            if form.sat_out.data:
                flash(who + f" sat out game {game}.")
            else:
                reminder = _later_games_reminder(meeting, game, players)
                flash("The sit-out of " + who + f" is taken back.{reminder}")
            return redirect_to(".edit", key=key, day=day, game=game)
    sitting_out = _sitting_out(league, meeting, game)
    present = set(meeting.present(game))
    absent = [entrant for entrant in league.partners.on_roster(league.roster) if present.isdisjoint(entrant)]
    return render_form_page(
        "league/meetings/sit_outs.html",
        form,
        league=league,
        meeting=meeting,
        game=game,
        sitting_out=sitting_out,
        absent=absent,
    )


def _sitting_out(league: League, meeting: Meeting, game: int) -> list[Entrant]:
    """Returns the entrants who sit out this game, and then any player who sits out without a partner."""
    entrants = entrants_sitting_out(meeting, league.roster, league.partners, game)
    listed = set(chain.from_iterable(entrants))
    unpaired: list[Entrant] = [(player,) for player in meeting.sitting_out(game) if player not in listed]
    return entrants + unpaired


def _later_games_reminder(meeting: Meeting, game: int, players: list[int]) -> str:
    """Returns a reminder if the players are in a later game too, since they may have gone home."""
    for number in meeting.games:
        if number > game and not set(players).isdisjoint(meeting.present(number)):
            return f" They are still in game {number}. If they went home, change that game too."
    return ""
