"""The roster's pages: adding, changing, merging and removing players."""

from collections.abc import Iterator
from dataclasses import replace

from flask import Blueprint, Response, flash
from wtforms import BooleanField, FileField, StringField

from scorekeeper.errors import NotFound, Problem
from scorekeeper.league.roster import Player
from scorekeeper.store.leagues.league import League, find_league, find_league_as_organiser
from scorekeeper.store.leagues.roster import (
    add_players,
    check_merge,
    edit_player,
    merge_players,
    remove_player,
)
from scorekeeper.web.leagues.forms import namesakes
from scorekeeper.web.leagues.forms.base import LeagueForm, isolate_names, redirect_to, render_form_page
from scorekeeper.web.leagues.forms.fields import NamesField, NumberChoice, Required, player_choices

pages = Blueprint("roster", __name__, url_prefix="/leagues/<key:key>/players")

_GONE = "That player is no longer on the roster."


class AddPlayersForm(LeagueForm):
    names = NamesField("Type or paste names")
    file = FileField(
        "A CSV or Excel file", description="With a column of names. You see them before they are added."
    )

    def __init__(self, league: League) -> None:
        super().__init__()
        self.roster, self.partners = league.roster, league.partners
        self.names.description = league.partners.list_hint

    def questions(self) -> Iterator[Problem]:
        yield from namesakes.listed_twice(self.names.repeats)
        yield from namesakes.former_names(self.roster, namesakes.names_of(self.names.lines, self.partners))


class PlayerForm(LeagueForm):
    name = StringField("Name")
    partner = NumberChoice("Partner")
    stationary = BooleanField("Must stay at one table")
    retired = BooleanField("Retired")


class MergeForm(LeagueForm):
    kept = NumberChoice("The same person as", [Required("Choose a player.")])
    sure = BooleanField()


@pages.get("")
def index(key: str) -> Response:
    league = find_league(key)
    return render_form_page("league/roster/index.html", AddPlayersForm(league), league=league)


@pages.post("")
def add(key: str) -> Response:
    league = find_league_as_organiser(key)
    form = AddPlayersForm(league)
    if form.validate():
        with form.refusals():
            flash(f"{add_players(key, form.names.lines):,} added to the roster.")
            _tell_of_known_names(league, form.names.lines)
            return redirect_to(".index", key=key)
    return render_form_page("league/roster/index.html", form, league=league)


def roster_page(league: League, sent: LeagueForm) -> Response:
    """With the problems of an upload that was `sent`."""
    return render_form_page("league/roster/index.html", sent, league=league, form=AddPlayersForm(league))


@pages.route("/<int:player_id>/edit", methods=["GET", "POST"])
def edit(key: str, player_id: int) -> Response:
    league, player = _find_player(key, player_id)
    form = _player_form(league, player)
    if form.validate_on_submit():
        with form.refusals():
            changed = replace(
                player,
                name=form.name.data or "",
                retired=form.retired.data,
                stationary=form.stationary.data,
                partner_id=form.partner.data if form.partner else None,
            )
            edit_player(key, changed)
            flash("Saved.")
            return redirect_to(".index", key=key)
    return _player_page(league, player, form)


@pages.post("/<int:player_id>/merge")
def merge(key: str, player_id: int) -> Response:
    """Asks first, because two players' games cannot be told apart again."""
    league, duplicate = _find_player(key, player_id)
    form = MergeForm()
    if form.validate():
        with form.refusals():
            kept = league.roster.player(form.kept.data, "kept")
            if not form.sure.data:
                check_merge(key, duplicate.id, kept.id)
                return render_form_page(
                    "league/roster/merge.html", form, league=league, duplicate=duplicate, kept=kept
                )
            merge_players(key, duplicate.id, kept.id)
            flash(
                "Every game of "
                + isolate_names(duplicate.name)
                + " now belongs to "
                + isolate_names(kept.name)
                + "."
            )
            return redirect_to(".index", key=key)
    return _player_page(league, duplicate, form)


@pages.post("/<int:player_id>/remove")
def remove(key: str, player_id: int) -> Response:
    league, form = find_league_as_organiser(key), LeagueForm()
    with form.refusals():
        remove_player(key, player_id)
        flash("Removed from the roster." if player_id in league.roster.players else _GONE)
        return redirect_to(".index", key=key)
    return _player_page(league, league.roster.player(player_id), form)


def _find_player(key: str, player_id: int) -> tuple[League, Player]:
    league = find_league_as_organiser(key)
    if player_id not in league.roster.players:
        raise NotFound(_GONE)
    return league, league.roster.players[player_id]


def _player_form(league: League, player: Player, **options: None) -> PlayerForm:
    form = PlayerForm(obj=player, partner=player.partner_id, **options)
    form.partner.choices = player_choices(league.roster, _others(league, player), "No partner")
    if not league.partners.fixed:
        del form.partner
    return form


def _player_page(league: League, player: Player, sent: LeagueForm) -> Response:
    details = sent if isinstance(sent, PlayerForm) else _player_form(league, player, formdata=None)
    merge = sent if isinstance(sent, MergeForm) else MergeForm(None)
    merge.kept.choices = player_choices(league.roster, _others(league, player))
    return render_form_page(
        "league/roster/edit_player.html", sent, league=league, player=player, details=details, merge=merge
    )


def _others(league: League, player: Player) -> list[int]:
    return [other for other in league.roster.players if other != player.id]


def _tell_of_known_names(league: League, lines: list[str]) -> None:
    known = []
    for name in namesakes.names_of(lines, league.partners):
        if player := league.roster.named(name):
            known.append(f"{player.name} (retired)" if player.retired else player.name)
    if known:
        advice = f"For someone else of the same name, {namesakes.TELL_APART}."
        flash("On the roster already: " + isolate_names(*known, between="; ") + f". {advice}")
