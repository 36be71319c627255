"""Move to a new phone: one code carries this device's games, rules and leagues."""

from collections.abc import Sequence

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.store.games.game import list_games
from scorekeeper.store.house_rules import list_house_rules
from scorekeeper.store.leagues.league import list_leagues
from scorekeeper.store.phone_moves import MINUTES, Carried, find_move, start_move, stop_move
from scorekeeper.web.support.device_cookies import KINDS, MAX_REMEMBERED, Kind, merge_remembered, remembered
from scorekeeper.web.support.security import limit_creation_rate
from scorekeeper.web.support.urls import public_url, qr_response

pages = Blueprint("new_phone", __name__, url_prefix="/move")

_WORDS = {"games": "games", "leagues": "records and leagues", "rules": "sets of house rules"}


@pages.after_request
def _never_kept(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    return response


@pages.route("", methods=["GET", "POST"])
def start() -> ResponseReturnValue:
    carried: Carried = {kind: _still_open(kind, remembered(kind)) for kind in KINDS}
    if request.method == "POST" and any(carried.values()):
        limit_creation_rate()
        return redirect(url_for(".code", key=start_move(carried)), 303)
    return render_template("new_phone/start.html", counts=_counts(carried))


@pages.get("/<key:key>/code")
def code(key: str) -> str:
    find_move(key)
    return render_template(
        "new_phone/code.html", key=key, url=public_url(".arrive", key=key), minutes=MINUTES
    )


@pages.get("/<key:key>/qr.svg")
def qr(key: str) -> Response:
    find_move(key)
    return qr_response(public_url(".arrive", key=key))


@pages.post("/<key:key>/stop")
def stop(key: str) -> ResponseReturnValue:
    stop_move(key)
    flash("The code is stopped. This phone still has its games.")
    return redirect(url_for("home.show"), 303)


@pages.route("/<key:key>", methods=["GET", "POST"])
def arrive(key: str) -> ResponseReturnValue:
    """Asks first, so that merely opening a link never changes a phone's lists."""
    carried = find_move(key)
    if request.method == "GET":
        return render_template("new_phone/arrive.html", counts=_counts(carried))
    flash("Moved. What this phone had is still here too.")
    for kind in KINDS:
        own, arriving = remembered(kind), carried[kind]
        best = set(_still_open(kind, own + arriving))  # of two links to one thing, the one that can do more
        if left := merge_remembered(
            kind, [key for key in own if key in best], [key for key in arriving if key in best]
        ):
            flash(
                f"A phone lists {MAX_REMEMBERED} {_WORDS[kind]}, so the {left} oldest are left off. "
                "Their links work."
            )
    return redirect(url_for("home.show"), 303)


def _still_open(kind: Kind, keys: Sequence[str]) -> list[str]:
    if kind == "games":
        return [game.key for game in list_games(keys)]
    if kind == "leagues":
        return [league.key for league in list_leagues(keys)]
    return list(list_house_rules(keys))


def _counts(carried: Carried) -> dict[str, int]:
    """By what the page calls each, without those that there are none of."""
    leagues = list_leagues(carried["leagues"])
    records = [league for league in leagues if league.family]
    counts = {
        "Games": len(carried["games"]),
        "Family records": len(records),
        "Leagues": len(leagues) - len(records),
        "House rules": len(carried["rules"]),
    }
    return {label: count for label, count in counts.items() if count}
