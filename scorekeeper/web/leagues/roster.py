"""The roster's pages: adding, changing, merging and removing players."""

from flask import Blueprint, Response, flash, render_template, request
from wtforms import BooleanField, FileField, Form, SelectField, StringField, TextAreaField

from scorekeeper.files.roster_file import read_roster
from scorekeeper.rules.names import name_key
from scorekeeper.rules.problems import Missing, Problem, Refused
from scorekeeper.store.leagues import roster
from scorekeeper.store.leagues.access import League, Player, find_league
from scorekeeper.web.leagues.forms import (
    MENDABLE,
    chosen,
    form_page,
    go,
    own_league,
    player_choices,
    typed_roster,
    uploaded,
)

pages = Blueprint("roster", __name__, url_prefix="/leagues/<key:key>/players")


class NamesForm(Form):
    names = TextAreaField("Type or paste names")
    file = FileField(
        "A CSV or Excel file", description="With a column of names. You see them before they are added."
    )


class PlayerForm(Form):
    name = StringField("Name")
    partner = SelectField("Partner")
    stationary = BooleanField("Must stay at one table")
    retired = BooleanField("Retired")
    kept = SelectField("The same person as")


@pages.get("")
def index(key: str) -> Response:
    return _roster_page(find_league(key))


@pages.post("")
def add(key: str) -> Response:
    league = own_league(key)
    try:
        # The names ticked in a file's preview are exact, so they are not read a second time.
        previewed = "previewed" in request.form
        typed = request.form.get("names")
        lines = request.form.getlist("name") if previewed else typed_roster(typed, league.fixed_pairs)
        added = roster.add_players(key, lines)
    except MENDABLE as refusal:
        return _roster_page(league, refusal)
    flash(
        f"{added:,} added to the roster."
        if added
        else "Those names are on the roster already, perhaps as retired."
    )
    return go(".index", key=key)


@pages.post("/preview")
def preview(key: str) -> Response | str:
    league = own_league(key)
    try:
        lines = roster.as_now_named(key, read_roster(uploaded(), league.fixed_pairs))
        new = [
            line
            for line in lines
            if not league.ids.keys() >= set(map(name_key, roster.names_in(league, line)))
        ]
        roster.check_room(league, len(new))
    except MENDABLE as refusal:
        return _roster_page(league, refusal)
    return render_template("league/roster_preview.html", league=league, new=new, known=len(lines) - len(new))


@pages.route("/<int:player_id>/edit", methods=["GET", "POST"])
def edit(key: str, player_id: int) -> Response:
    league = own_league(key)
    if request.method == "GET":
        return _player_page(league, player_id)
    form = PlayerForm(request.form)
    try:
        partner = chosen(form.partner) if form.partner.data else None
        changed = Player(player_id, form.name.data or "", form.retired.data, form.stationary.data, partner)
        roster.change_player(key, changed)
    except MENDABLE as refusal:
        return _player_page(league, player_id, refusal, form)
    flash("Saved.")
    return go(".index", key=key)


@pages.post("/<int:player_id>/merge")
def merge(key: str, player_id: int) -> Response | str:
    """Asks first, because two players' games cannot be told apart again."""
    league = own_league(key)
    try:
        duplicate, kept = (
            _player(league, player_id),
            league.player(chosen(PlayerForm(request.form).kept), "kept"),
        )
        if "sure" not in request.form:
            return render_template("league/merge.html", league=league, duplicate=duplicate, kept=kept)
        roster.merge_players(key, duplicate.id, kept.id)
    except MENDABLE as refusal:
        return _player_page(league, player_id, refusal)
    flash(f"Every game of {duplicate.name} now belongs to {kept.name}.")
    return go(".index", key=key)


@pages.post("/<int:player_id>/remove")
def remove(key: str, player_id: int) -> Response:
    try:
        roster.remove_player(key, player_id)
    except MENDABLE as refusal:
        return _player_page(own_league(key), player_id, refusal)
    flash("Removed from the roster.")
    return go(".index", key=key)


def _roster_page(league: League, refusal: Refused | None = None) -> Response:
    form = NamesForm(request.form)
    form.names.description = (
        "One pair on each line, such as Ann & Bo." if league.fixed_pairs else "One on each line."
    )
    return form_page("roster", refusal, form, league=league)


def _player(league: League, player_id: int) -> Player:
    if player_id not in league.players:
        raise Missing(Problem(None, "That player is no longer on the roster."))
    return league.players[player_id]


def _player_page(
    league: League, player_id: int, refusal: Refused | None = None, form: PlayerForm | None = None
) -> Response:
    player = _player(league, player_id)
    form = form or PlayerForm(obj=player, partner=player.partner_id or "")
    others = [other for other in league.players if other != player_id]
    form.partner.choices = player_choices(league, others, "No partner")
    form.kept.choices = player_choices(league, others)
    return form_page("edit_player", refusal, form, league=league, player=player)
