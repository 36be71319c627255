"""A game's history, with undo."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rules.differences import differences
from scorekeeper.rules.scoring import score
from scorekeeper.rules.sheet import rows_by_key
from scorekeeper.store import history

pages = Blueprint("history", __name__, url_prefix="/games/<key:key>/history")


@pages.get("")
def show(key: str) -> str:
    stored, changes = history.game_history(key)
    return render_template(
        "game/history.html",
        stored=stored,
        changes=changes,
        numbers={change.version: number for number, change in enumerate(changes, 1)},
        overtaken=history.overtaken(changes),
        rows=rows_by_key(stored.game.rules),
        score=score,
        differences=differences,
    )


@pages.post("/<int:version>/undo/<int:seen>")
def undo(key: str, version: int, seen: int) -> ResponseReturnValue:
    if history.undo(key, version, seen).deleted:
        return redirect(url_for("game.show", key=key), 303)
    flash("Undone. The undo is listed too, so it can be taken back.")
    return redirect(url_for("history.show", key=key), 303)
