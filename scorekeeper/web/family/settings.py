"""The pages that rename a record, edit its players, replace its links and delete it."""

from dataclasses import replace

from flask import Blueprint, Response, flash, make_response, render_template
from wtforms import BooleanField, StringField

from scorekeeper.errors import NotFound
from scorekeeper.league.roster import Player
from scorekeeper.store.leagues import setup
from scorekeeper.store.leagues.family import find_own_family
from scorekeeper.store.leagues.league import League
from scorekeeper.store.leagues.roster import check_merge, edit_player, merge_players
from scorekeeper.web.leagues.forms.base import LeagueForm, redirect_to
from scorekeeper.web.support.device_cookies import forget, remember

pages = Blueprint("record_settings", __name__, url_prefix="/records/<key:key>")


class NameForm(LeagueForm):
    name = StringField("The record’s name", default="")


class FamilyPlayerForm(LeagueForm):
    name = StringField("Name", default="", description="To join two spellings of one person, type the other.")
    retired = BooleanField("No longer plays")
    same_person = BooleanField()


@pages.route("/settings", methods=["GET", "POST"])
def show(key: str) -> Response:
    league = find_own_family(key)
    form = NameForm(name=league.name)
    if form.validate_on_submit():
        with form.catch_errors():
            setup.change_setup(key, replace(setup.setup_of(league), name=form.name.data or ""))
            return redirect_to("record.show", key=key)
    return _render("settings", form, league=league)


@pages.route("/players/<int:player_id>", methods=["GET", "POST"])
def player(key: str, player_id: int) -> Response:
    """Edits a player. Another player's name merges the two, but asks first, as that cannot be undone."""
    league = find_own_family(key)
    player = _require_player(league, player_id)
    form = FamilyPlayerForm(obj=player)
    if form.validate_on_submit():
        with form.catch_errors():
            name = form.name.data or ""
            namesake = league.roster.named(name)
            if not namesake or namesake == player:
                edit_player(key, replace(player, name=name, retired=form.retired.data))
                flash("Saved.")
            elif form.same_person.data:
                merge_players(key, player.id, namesake.id)
                flash(f"Every game of {player.name} now belongs to {namesake.name}.")
            else:
                check_merge(key, player.id, namesake.id)
                return _render("merge", form, league=league, player=player, namesake=namesake)
            return redirect_to(".show", key=key)
    return _render("player", form, league=league, player=player)


@pages.post("/replace-links")
def replace_links(key: str) -> Response:
    new_key = setup.replace_family_links(find_own_family(key).key)
    remember("leagues", new_key, instead_of=key)
    flash("The links are new, and the old ones no longer work. Send the family the new one.")
    return redirect_to("record.share", key=new_key)


@pages.route("/delete", methods=["GET", "POST"])
def delete(key: str) -> Response:
    league = find_own_family(key)
    form = LeagueForm()
    if form.validate_on_submit():
        setup.delete_league(key)
        forget("leagues", key)
        flash(f"The record “{league.name}” is deleted. Its games are not.")
        return redirect_to("home.show")
    return _render("delete", form, league=league)


def _require_player(league: League, player_id: int) -> Player:
    if player_id not in league.roster.players:
        raise NotFound("That player is no longer in the record.")
    return league.roster.players[player_id]


def _render(template: str, form: LeagueForm, **context: object) -> Response:
    return make_response(render_template(f"family/{template}.html", form=form, **context), form.status)
