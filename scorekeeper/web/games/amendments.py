"""The pages that end, reopen or delete a game, or change its names, links or final totals."""

from dataclasses import replace

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.errors import Invalid
from scorekeeper.rules.game import Game, Side
from scorekeeper.rules.sides import custom_side_name, repeated_names
from scorekeeper.store.games import amendments
from scorekeeper.store.games.game import StoredGame, find_game, require_scorer
from scorekeeper.store.leagues.joined_games import find_former_league_name
from scorekeeper.web.games.side_forms import FinalTotalsForm, NamesForm

pages = Blueprint("amendments", __name__, url_prefix="/games/<key:key>")


@pages.route("/end", methods=["GET", "POST"])
def end(key: str) -> ResponseReturnValue:
    if request.method == "POST":
        return _redirect_to_game(amendments.end_game(key))
    stored = require_scorer(find_game(key))
    return render_template("game/end.html", stored=stored, ended=replace(stored.game, ended_early=True))


@pages.post("/reopen")
def reopen(key: str) -> ResponseReturnValue:
    return _redirect_to_game(amendments.reopen_game(key))


@pages.route("/final-totals", methods=["GET", "POST"])
def final_totals(key: str) -> ResponseReturnValue:
    stored = require_scorer(find_game(key))
    current_totals = stored.game.final_totals or [None] * len(stored.game.sides)
    form = FinalTotalsForm(request.form, totals=current_totals)
    if request.method == "POST" and form.validate():
        totals = [box.number or 0 for box in form.totals]
        return _redirect_to_game(amendments.set_final_totals(key, totals))
    return render_template("game/final_totals.html", stored=stored, form=form), 422 if form.errors else 200


@pages.route("/names", methods=["GET", "POST"])
def names(key: str) -> ResponseReturnValue:
    stored = amendments.require_not_seated_by_league(require_scorer(find_game(key)))
    game = stored.game
    players = [player for side in game.sides for player in side.players]
    current_names = []
    for index, side in enumerate(game.sides):
        # A generated name is left out, so that it is generated again from the corrected players.
        current_names.append({"team": custom_side_name(game.sides, index), "players": side.players})
    form = NamesForm(request.form, sides=current_names, known_names=players)
    if request.method == "POST" and form.validate():
        sides = _edited_sides(game, form)
        if form.check_repeats(sides, already_accepted=repeated_names(game.sides)):
            try:
                return _redirect_to_game(amendments.rename_sides(key, sides))
            except Invalid as error:  # the record that the game counts in cannot take these names
                form.form_errors.append(str(error))
    page = render_template("game/names.html", stored=stored, form=form)
    return page, 422 if request.method == "POST" else 200


@pages.route("/links", methods=["GET", "POST"])
def links(key: str) -> ResponseReturnValue:
    if request.method == "POST":
        stored = amendments.replace_links(key, scoring=request.form.get("which") == "both")
        flash("Replaced. Share the new codes with those who should have them.")
        return redirect(url_for("game.show", key=stored.key, view="more"), 303)
    return render_template("game/links.html", stored=require_scorer(find_game(key)))


@pages.route("/delete", methods=["GET", "POST"])
def delete(key: str) -> ResponseReturnValue:
    if request.method == "POST":
        return _redirect_to_game(amendments.set_deleted(key, deleted=True))
    stored = amendments.require_not_seated_by_league(require_scorer(find_game(key)))
    return render_template("game/delete.html", stored=stored)


@pages.post("/undelete")
def undelete(key: str) -> ResponseReturnValue:
    family_name = find_former_league_name(key)
    stored = amendments.set_deleted(key, deleted=False)
    if family_name and not stored.joined:
        flash(f"The game is back, but no longer counts in {family_name}. See Family record, under More.")
    return _redirect_to_game(stored)


def _edited_sides(game: Game, form: NamesForm) -> list[Side]:
    """Returns the sides in the form. One that was not edited keeps its name, even a generated one."""
    sides = form.to_sides(len(game.sides), alone=game.player_count == len(game.sides))
    for index, (existing, typed) in enumerate(zip(game.sides, form.sides.data, strict=False)):
        if (
            typed["team"] == custom_side_name(game.sides, index)
            and tuple(typed["players"]) == existing.players
        ):
            sides[index] = existing
    return sides


def _redirect_to_game(stored: StoredGame) -> ResponseReturnValue:
    return redirect(url_for("game.show", key=stored.key), 303)
