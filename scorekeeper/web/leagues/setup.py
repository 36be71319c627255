"""Starting and deleting a league, and its settings and links."""

from flask import Blueprint, Response, flash, render_template, request
from wtforms import BooleanField, StringField, ValidationError

from scorekeeper.rules.names import name_key
from scorekeeper.rules.offered import key_of
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Rules
from scorekeeper.store.house_rules import find_rules, list_house_rules
from scorekeeper.store.leagues import setup
from scorekeeper.store.leagues.access import League, find_league, find_own_league, require_organiser
from scorekeeper.store.leagues.meetings import find_meetings
from scorekeeper.web.addresses import public_url, qr_response
from scorekeeper.web.device import forget, remember, remembered
from scorekeeper.web.guards import count_creation
from scorekeeper.web.leagues.forms import LeagueForm, go, isolated, page
from scorekeeper.web.leagues.setup_form import KEEP, NewLeagueForm, SetupForm, suggested_setup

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
            count_creation()
            key = setup.create_league(form.setup(), form.partners, form.names.lines, form.league_key())
            return go("league.show", key=key)
    return page("new", form, presets=PRESETS)


@pages.route("/settings", methods=["GET", "POST"])
def settings(key: str) -> Response:
    league = find_own_league(key)
    others = _rules_on_this_device()
    others.pop(key_of(league.rules, others) or "", None)
    form = SetupForm(setup.setup_of(league), {KEEP: league.rules} | others, KEEP)
    if form.validate_on_submit():
        with form.refusals():
            setup.change_setup(key, form.setup())
            flash("Settings saved.")
            return go("league.show", key=key)
    return page("settings", form, league=league, presets=PRESETS)


@pages.route("/delete", methods=["GET", "POST"])
def delete(key: str) -> Response:
    league, meetings = find_meetings(key)
    games = sum(meeting.tables for meeting in meetings)
    form = DeleteForm(require_organiser(league), has_games=games > 0)
    if form.validate_on_submit() and form.sure.data:
        setup.delete_league(key)
        forget("leagues", key)
        flash(isolated(league.name) + " is deleted.")
        return go("home.show")
    return page("delete", form, league=league, games=games)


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
    return go(".share", key=key)


@pages.post("/replace-organiser-link")
def replace_organiser_link(key: str) -> Response:
    new_key = setup.replace_organiser_link(key)
    remember("leagues", new_key)
    flash("Your link is new, and the old one no longer works. Keep the new one safe.")
    return go(".share", key=new_key)


def _rules_on_this_device() -> dict[str, Rules]:
    presets = {key: preset.rules for key, preset in PRESETS.items()}
    return presets | list_house_rules(remembered("rules"))
