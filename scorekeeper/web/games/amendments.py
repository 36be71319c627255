"""Pages that change a game other than its rounds."""

from dataclasses import replace

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rules.numbers import read_number
from scorekeeper.store import amendments
from scorekeeper.store.games import StoredGame, find_game, require_scorer
from scorekeeper.web.games.side_forms import NamesForm, TotalsForm

pages = Blueprint("amendments", __name__, url_prefix="/games/<key:key>")


@pages.route("/end", methods=["GET", "POST"])
def end(key: str) -> ResponseReturnValue:
    if request.method == "POST":
        return _back(amendments.end_game(key))
    stored = require_scorer(find_game(key))
    return render_template("game/end.html", stored=stored, ended=replace(stored.game, ended_early=True))


@pages.post("/reopen")
def reopen(key: str) -> ResponseReturnValue:
    return _back(amendments.reopen_game(key))


@pages.route("/final-totals", methods=["GET", "POST"])
def final_totals(key: str) -> ResponseReturnValue:
    stored = require_scorer(find_game(key))
    shown = stored.game.final_totals or [""] * len(stored.game.sides)
    form = TotalsForm(request.form, totals=[str(total) for total in shown])
    if request.method == "POST" and form.validate():
        return _back(amendments.set_final_totals(key, [read_number(text) or 0 for text in form.totals.data]))
    return render_template("game/final_totals.html", stored=stored, form=form), 422 if form.errors else 200


@pages.route("/names", methods=["GET", "POST"])
def names(key: str) -> ResponseReturnValue:
    stored = amendments.require_own(require_scorer(find_game(key)))
    game = stored.game
    shown = [{"team": side.name, "players": ", ".join(side.players)} for side in game.sides]
    form = NamesForm(request.form, sides=shown)
    if request.method == "POST" and form.validate():
        sides = form.read(len(game.sides), game.rules)
        for index, (part, old) in enumerate(zip(form.sides.data, game.sides, strict=False)):
            if part["players"] == shown[index]["players"]:  # a name may itself hold a comma
                sides[index] = replace(sides[index], players=old.players)
        return _back(amendments.rename_sides(key, sides))
    return render_template("game/names.html", stored=stored, form=form), 422 if form.errors else 200


@pages.route("/links", methods=["GET", "POST"])
def links(key: str) -> ResponseReturnValue:
    if request.method == "POST":
        stored = amendments.replace_links(key, scoring=request.form.get("which") == "both")
        flash("Replaced. Share the new codes with those who should have them.")
        return redirect(url_for("game.show", key=stored.link, view="more"), 303)
    return render_template("game/links.html", stored=require_scorer(find_game(key)))


@pages.route("/delete", methods=["GET", "POST"])
def delete(key: str) -> ResponseReturnValue:
    if request.method == "POST":
        return _back(amendments.set_deleted(key, True))
    return render_template("game/delete.html", stored=amendments.require_own(require_scorer(find_game(key))))


@pages.post("/undelete")
def undelete(key: str) -> ResponseReturnValue:
    return _back(amendments.set_deleted(key, False))


def _back(stored: StoredGame) -> ResponseReturnValue:
    return redirect(url_for("game.show", key=stored.link), 303)
