"""Starting a league, and its settings and links."""

from flask import Blueprint, Response, flash, render_template, request
from wtforms import BooleanField, Form, RadioField, SelectField, StringField, TextAreaField

from scorekeeper.league.metrics import MAX_BEST, METRICS
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.problems import Invalid, Problem
from scorekeeper.rules.ruleset import Rules
from scorekeeper.store.house_rules import find_rules, list_house_rules
from scorekeeper.store.leagues import setup
from scorekeeper.store.leagues.access import find_league
from scorekeeper.store.leagues.setup import Setup
from scorekeeper.web.addresses import public_url, qr_response
from scorekeeper.web.device import remember, remembered
from scorekeeper.web.guards import count_creation
from scorekeeper.web.leagues.forms import MENDABLE, form_page, go, number_in, own_league, typed_roster

pages = Blueprint("league_setup", __name__, url_prefix="/leagues/<key:key>")

_METRICS = {key: metric.label for key, metric in METRICS.items()} | {"best": "Best games only"}
_KEEP = "keep"  # the league's present rules, which need not be saved anywhere else


class SetupForm(Form):
    name = StringField("League name")
    rules = SelectField("Rules")
    minimum_games = StringField(
        "Games needed for a place", description="Players with fewer are listed last.", default="0"
    )
    best = StringField("How many best games count", description="Only for “Best games only”.")
    count_ended_early = BooleanField("Count games that were ended early")

    def ranks(self) -> list[SelectField]:
        return [field for field in self if isinstance(field, SelectField) and field.name.startswith("rank_")]

    def show(self, current: Setup) -> None:
        self.process(obj=current, rules=_KEEP)
        for field, key in zip(self.ranks(), current.rank_by, strict=False):
            field.data, _, games = key.partition(":")
            self.best.data = self.best.data or games

    def read(self, present_rules: Rules | None = None) -> Setup:
        """Raises Invalid."""
        keys = [field.data for field in self.ranks() if field.data]
        if "best" in keys:
            message = f"Say how many best games count, from 1 to {MAX_BEST:,}."
            if not 1 <= (games := number_in(self.best, message)) <= MAX_BEST:
                raise Invalid(Problem("best", message))
            keys = [f"best:{games}" if key == "best" else key for key in keys]
        return Setup(
            self.name.data or "",
            present_rules
            if present_rules and self.rules.data == _KEEP
            else find_rules(self.rules.data or ""),
            keys,
            number_in(self.minimum_games, "Enter a number of games, or 0."),
            self.count_ended_early.data,
        )


# One list for each metric that there is.
SetupForm.rank_by = SelectField("Rank by", choices=_METRICS)
for _place in range(2, len(_METRICS) + 1):
    _choices = {"": "Nothing more"} | _METRICS
    setattr(SetupForm, f"rank_{_place}", SelectField("If still level, by", choices=_choices))


class NewLeagueForm(SetupForm):
    partners = RadioField(default="rotating")
    names = TextAreaField(
        "Players",
        description="One on each line, or a pair such as Ann & Bo for fixed pairs. You can add more later.",
    )


def new() -> Response:
    form, refusal = NewLeagueForm(request.form), None
    asked = request.values.get("rules") or next(iter(PRESETS))
    form.rules.choices = _rule_choices(asked)
    if request.method == "POST":
        try:
            pairs = form.partners.data == "fixed"
            roster = typed_roster(form.names.data, pairs) if (form.names.data or "").strip() else []
            count_creation()
            key = setup.create_league(form.read(), pairs, roster)
            return go("league.show", key=key)
        except MENDABLE as error:
            refusal = error
    else:
        form.show(Setup("", find_rules(asked)))
        form.rules.data = asked
    return form_page("new", refusal, form)


@pages.route("/settings", methods=["GET", "POST"])
def settings(key: str) -> Response:
    league, form, refusal = own_league(key), SetupForm(request.form), None
    form.rules.choices = {_KEEP: f"{league.rules.name} (as now)"} | _rule_choices()
    if request.method == "POST":
        try:
            setup.change_setup(key, form.read(league.rules))
            flash("Settings saved.")
            return go("league.show", key=key)
        except MENDABLE as error:
            refusal = error
    else:
        form.show(
            Setup(league.name, league.rules, league.rank_by, league.minimum_games, league.count_ended_early)
        )
    return form_page("settings", refusal, form, league=league)


@pages.get("/share")
def share(key: str) -> str:
    return render_template("league/share.html", league=find_league(key))


@pages.get("/qr.svg")
def qr(key: str) -> Response:
    return qr_response(public_url("league.show", key=find_league(key).link))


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


def _rule_choices(asked: str | None = None) -> dict[str, str]:
    choices = {key: preset.rules.name for key, preset in PRESETS.items()}
    choices |= {key: rules.name for key, rules in list_house_rules(remembered("rules")).items()}
    return choices | ({asked: find_rules(asked).name} if asked else {})
