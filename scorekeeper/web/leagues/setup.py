"""Starting and deleting a league, and its settings and links."""

from flask import Blueprint, Response, flash, render_template, request
from wtforms import BooleanField, StringField, ValidationError

from scorekeeper.rules.house_rules.listing import find_rules_key
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Rules
from scorekeeper.store.house_rules import find_rules, list_house_rules
from scorekeeper.store.leagues import setup
from scorekeeper.store.leagues.league import League, find_league, find_league_as_organiser, require_organiser
from scorekeeper.store.leagues.meetings.read import find_meeting_listings
from scorekeeper.text.names import name_key
from scorekeeper.web.leagues.forms.base import LeagueForm, isolate_names, redirect_to, render_form_page
from scorekeeper.web.leagues.setup_form import KEEP, NewLeagueForm, SetupForm, suggested_setup
from scorekeeper.web.support.device_cookies import forget, remember, remembered
from scorekeeper.web.support.security import limit_creation_rate
from scorekeeper.web.support.urls import public_url, qr_response

pages = Blueprint("league_setup", __name__, url_prefix="/leagues/<key:key>")


class DeleteForm(LeagueForm):
    name = StringField("Type the league's name to delete it", default="")
    sure = BooleanField()

    def __init__(self, league: League, has_games: bool) -> None:
        super().__init__()
        self.league, self.has_games = league, has_games

    def validate_name(self, name: StringField) -> None:
        if self.has_games and name_key(name.data or "") != name_key(self.league.name):
            raise ValidationError("That is not the league's name, so nothing was deleted.")


def new() -> Response:
    chosen = request.values.get("rules") or next(iter(PRESETS))
    offered = _rules_on_this_device() | {chosen: find_rules(chosen)}
    form = NewLeagueForm(suggested_setup(request.values.get("kind"), offered[chosen]), offered, chosen)
    if form.validate_on_submit():
        with form.refusals():
            limit_creation_rate()
            key = setup.create_league(form.setup(), form.partners, form.names.lines, form.league_key())
            return redirect_to("league.show", key=key)
    return render_form_page("league/new.html", form, presets=PRESETS)


@pages.route("/settings", methods=["GET", "POST"])
def settings(key: str) -> Response:
    league = find_league_as_organiser(key)
    others = _rules_on_this_device()
    others.pop(find_rules_key(league.rules, others) or "", None)
    form = SetupForm(setup.setup_of(league), {KEEP: league.rules} | others, KEEP)
    if form.validate_on_submit():
        with form.refusals():
            setup.change_setup(key, form.setup())
            flash("Settings saved.")
            return redirect_to("league.show", key=key)
    return render_form_page("league/settings.html", form, league=league, presets=PRESETS)


@pages.route("/delete", methods=["GET", "POST"])
def delete(key: str) -> Response:
    league, meetings = find_meeting_listings(key)
    games = sum(meeting.tables for meeting in meetings)
    form = DeleteForm(require_organiser(league), has_games=games > 0)
    if form.validate_on_submit() and form.sure.data:
        setup.delete_league(key)
        forget("leagues", key)
        flash(isolate_names(league.name) + " is deleted.")
        return redirect_to("home.show")
    return render_form_page("league/delete.html", form, league=league, games=games)


@pages.get("/share")
def share(key: str) -> str:
    return render_template("league/share.html", league=find_league(key))


@pages.get("/qr.svg")
def qr(key: str) -> Response:
    return qr_response(public_url("league.show", key=find_league(key).key))


@pages.post("/replace-public-link")
def replace_public_link(key: str) -> Response:
    setup.replace_public_link(key)
    flash("The public link is new. The old one no longer works.")
    return redirect_to(".share", key=key)


@pages.post("/replace-organiser-link")
def replace_organiser_link(key: str) -> Response:
    new_key = setup.replace_organiser_link(key)
    remember("leagues", new_key)
    flash("Your link is new, and the old one no longer works. Keep the new one safe.")
    return redirect_to(".share", key=new_key)


def _rules_on_this_device() -> dict[str, Rules]:
    presets = {key: preset.rules for key, preset in PRESETS.items()}
    return presets | list_house_rules(remembered("rules"))
