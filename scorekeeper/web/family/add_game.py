"""Adds a game to a family's record, starts a record with it, or takes it out again."""

from typing import NamedTuple

from flask import Blueprint, Response, flash, render_template, request, session, url_for

from scorekeeper.errors import Invalid, NotFound
from scorekeeper.league.joined_games import likeliest_roster, line_up
from scorekeeper.store.games.game import StoredGame, find_game, require_scorer
from scorekeeper.store.leagues.family import list_own_families, start_family_record
from scorekeeper.store.leagues.joined_games import join_league, leave_league
from scorekeeper.store.leagues.league import League, find_league
from scorekeeper.store.leagues.meetings.read import find_meeting_of_game
from scorekeeper.web.leagues.forms.base import redirect_to
from scorekeeper.web.support.device_cookies import remembered
from scorekeeper.web.support.idempotency import key_for_request
from scorekeeper.web.support.request_limits import limit_creation_rate

pages = Blueprint("add_game", __name__, url_prefix="/games/<key:key>/record")

_NEW_RECORD = "new"  # the form's choice that starts a record


class RecordButton(NamedTuple):
    """The button on Game over that leads to a record. It posts to `address`."""

    address: str
    label: str


@pages.app_template_global()
def record_offer(stored: StoredGame) -> RecordButton | None:
    """Returns the button for this device's likeliest next step, or None if the game cannot join a record."""
    if not stored.can_score or stored.seated_by_league:
        return None
    address = url_for("add_game.add", key=stored.key)
    if stored.joined:
        return RecordButton(address, "See the record")
    if _obstacle(stored):
        return None
    label = "Add to record" if _likeliest_family(stored) else "Start a record"
    return RecordButton(address, label)


@pages.get("")
def show(key: str) -> Response | str:
    stored = require_scorer(find_game(key))
    if stored.seated_by_league:
        return redirect_to("league.from_game", key=key)
    families = list_own_families(remembered("leagues"))
    return render_template(
        "family/add_game.html",
        stored=stored,
        families=families,
        obstacle=_obstacle(stored),
        new_record=_NEW_RECORD,
    )


@pages.post("")
def add(key: str) -> Response:
    """Opens the game's record. A game without one is first added to the chosen or the likeliest record."""
    stored = require_scorer(find_game(key))
    if stored.joined:
        return _open_record(stored)
    chosen = request.form.get("record")
    family = _chosen_family(chosen) if chosen else _likeliest_family(stored)
    if family:
        join_league(family.key, key)
        flash("That game is in the record.")
        return redirect_to("record.show", key=family.key)
    limit_creation_rate()
    started_key = start_family_record(key, _new_record_key(key))
    if not started_key:  # another tap was quicker
        return _open_record(find_game(key))
    flash("Your record is started. From now on, this phone’s new games and rematches count here.")
    return redirect_to("record.show", key=started_key)


@pages.post("/leave")
def leave(key: str) -> Response:
    leave_league(key)
    flash("The game is taken out. Its scores are as they were.")
    return redirect_to(".show", key=key)


def _open_record(stored: StoredGame) -> Response:
    """Redirects to the game's record, which is read-only unless this device has the record's own link."""
    known_keys = [*remembered("leagues"), _new_record_key(stored.key)]
    try:
        key, _ = find_meeting_of_game(stored, known_keys)
    except NotFound:  # taken out just now
        return redirect_to(".show", key=stored.key)
    return redirect_to("record.show" if find_league(key).family else "league.show", key=key)


def _new_record_key(game_key: str) -> str:
    """Returns the key for a record that this device starts with this game.

    A second tap gets the same key, so that a lost response does not lose the family its link.
    """
    tap = repr(("record", game_key, session["csrf_token"], remembered("leagues")))
    return key_for_request(tap)


def _obstacle(stored: StoredGame) -> str | None:
    """Returns why the game cannot join a record, or None if it can."""
    try:
        line_up(stored.game.rules, stored.game.sides)
    except Invalid as error:
        return str(error)
    return None


def _chosen_family(chosen: str) -> League | None:
    """Returns the record that the form chose, or None if it asked for a new one."""
    if chosen == _NEW_RECORD:
        return None
    for family in list_own_families(remembered("leagues")):
        if family.key == chosen:
            return family
    raise NotFound("That record's link has been replaced or deleted.")


def _likeliest_family(stored: StoredGame) -> League | None:
    """Returns the record on this device whose roster best matches the game's players, if any does."""
    families = list_own_families(remembered("leagues"))
    names = line_up(stored.game.rules, stored.game.sides)
    index = likeliest_roster([family.roster for family in families], names)
    return None if index is None else families[index]
