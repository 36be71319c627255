"""The pages that start and delete a league, change its settings, and share or replace its links."""

from flask import Blueprint, Response, flash, render_template, request
from werkzeug.datastructures import MultiDict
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
from scorekeeper.web.leagues.setup_form import CURRENT_RULES, NewLeagueForm, SetupForm, suggested_setup
from scorekeeper.web.rules_setup import leave_for_questions
from scorekeeper.web.support.device_cookies import forget, remember, remembered
from scorekeeper.web.support.form_drafts import delete_draft, find_draft
from scorekeeper.web.support.request_limits import limit_creation_rate
from scorekeeper.web.support.urls import public_url, qr_response

pages = Blueprint("league_setup", __name__)


class DeleteForm(LeagueForm):
    name = StringField("Type the league's name to delete it", default="")
    sure = BooleanField()

    def __init__(self, league: League, has_games: bool) -> None:
        super().__init__()
        self.league, self.has_games = league, has_games

    def validate_name(self, name: StringField) -> None:
        if self.has_games and name_key(name.data or "") != name_key(self.league.name):
            raise ValidationError("That is not the league's name, so nothing was deleted.")


def _draft_on_return() -> MultiDict[str, str] | None:
    """Returns the form's typing on the way back from the questions. Otherwise it was abandoned."""
    return find_draft() if "rules" in request.args else None


@pages.route("/leagues/new", methods=["GET", "POST"])
def new() -> Response:
    first_preset = next(iter(PRESETS))
    selected_key = request.values.get("rules") or first_preset
    offered = _rules_on_this_device() | {selected_key: find_rules(selected_key)}
    suggested = suggested_setup(request.values.get("kind"), offered[selected_key])
    draft = _draft_on_return()
    if draft and request.args.get("kind") not in (None, draft.get("kind")):
        draft = None  # the other kind has settings of its own
    form = NewLeagueForm(suggested, offered, selected_key, draft)
    if "set_up_rules" in request.form:
        with form.catch_errors():
            return leave_for_questions("league")
    elif form.validate_on_submit():
        with form.catch_errors():
            limit_creation_rate()
            key = setup.create_league(form.setup(), form.partners, form.names.lines, form.league_key())
            delete_draft()
            return redirect_to("league.show", key=key)
    return render_form_page("league/new.html", form, presets=PRESETS, has_draft=bool(draft))


@pages.route("/leagues/<key:key>/settings", methods=["GET", "POST"])
def settings(key: str) -> Response:
    league = find_league_as_organiser(key)
    other_rules = _rules_on_this_device()
    same_as_current = find_rules_key(league.rules, other_rules)
    if same_as_current:
        del other_rules[same_as_current]
    offered = {CURRENT_RULES: league.rules} | other_rules
    requested = request.args.get("rules", "")
    draft = _draft_on_return()
    form = SetupForm(
        setup.setup_of(league), offered, requested if requested in offered else CURRENT_RULES, draft
    )
    if "set_up_rules" in request.form:
        with form.catch_errors():
            return leave_for_questions(key)
    elif form.validate_on_submit():
        with form.catch_errors():
            setup.change_setup(key, form.setup())
            delete_draft()
            flash("Settings saved.")
            return redirect_to("league.show", key=key)
    return render_form_page(
        "league/settings.html",
        form,
        league=league,
        presets=PRESETS,
        has_draft=bool(draft),
        is_unsaved=bool(draft or requested),
    )


@pages.route("/leagues/<key:key>/delete", methods=["GET", "POST"])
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


@pages.get("/leagues/<key:key>/share")
def share(key: str) -> str:
    return render_template("league/share.html", league=find_league(key))


@pages.get("/leagues/<key:key>/qr.svg")
def qr(key: str) -> Response:
    return qr_response(public_url("league.show", key=find_league(key).key))


@pages.post("/leagues/<key:key>/replace-public-link")
def replace_public_link(key: str) -> Response:
    setup.replace_public_link(key)
    flash("The public link is new. The old one no longer works.")
    return redirect_to(".share", key=key)


@pages.post("/leagues/<key:key>/replace-organiser-link")
def replace_organiser_link(key: str) -> Response:
    new_key = setup.replace_organiser_link(key)
    remember("leagues", new_key)
    flash("Your link is new, and the old one no longer works. Keep the new one safe.")
    return redirect_to(".share", key=new_key)


def _rules_on_this_device() -> dict[str, Rules]:
    """Returns the presets and the house rules that this device has saved, by key."""
    presets = {key: preset.rules for key, preset in PRESETS.items()}
    return presets | list_house_rules(remembered("rules"))
