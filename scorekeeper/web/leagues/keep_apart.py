"""The page where the organiser lists the players to keep apart."""

from flask import Blueprint, Response, flash
from wtforms import BooleanField

from scorekeeper.store.leagues.keep_apart import add_keep_apart, find_keep_apart, remove_keep_apart
from scorekeeper.web.leagues.forms.base import LeagueForm, redirect_to, render_form_page
from scorekeeper.web.leagues.forms.fields import NumberChoice, Required, player_choices

pages = Blueprint("keep_apart", __name__)


class ApartForm(LeagueForm):
    one = NumberChoice("Keep", [Required("Choose a player.")])
    other = NumberChoice("Apart from", [Required("Choose the other player.")])
    whole_table = BooleanField(false_values=("", "no"))
    remove = BooleanField()


@pages.route("/leagues/<key:key>/apart", methods=["GET", "POST"])
def edit(key: str) -> Response:
    league, kept_apart = find_keep_apart(key)
    form = ApartForm()
    if form.validate_on_submit():
        with form.catch_errors():
            players = form.one.data, form.other.data
            if form.remove.data:
                remove_keep_apart(key, players)
                flash("They can be seated together again.")
            else:
                add_keep_apart(key, players, form.whole_table.data)
                flash("Saved. It applies to games seated from now on.")
            return redirect_to(".edit", key=key)
    active = [player.id for player in league.roster.active]
    form.one.choices = form.other.choices = player_choices(league.roster, active)
    return render_form_page("league/roster/keep_apart.html", form, league=league, kept_apart=kept_apart)
