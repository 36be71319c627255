"""The page that offers the smallest change of seats for latecomers and leavers, and makes it."""

from datetime import date
from typing import NamedTuple

from flask import Blueprint, Response, flash, request

from scorekeeper.errors import Invalid
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.meetings.started_tables import started_from
from scorekeeper.league.seating.keep_apart import tables_breaking_keep_apart
from scorekeeper.league.seating.seat_changes import SeatChanges
from scorekeeper.league.seating.table_of_three import SpareChoice
from scorekeeper.store.leagues.keep_apart import find_keep_apart
from scorekeeper.store.leagues.league import League
from scorekeeper.store.leagues.meetings.read import find_meeting_as_organiser
from scorekeeper.store.leagues.meetings.seating import find_smallest_changes, seat_keeping_seats
from scorekeeper.web.leagues.forms import namesakes
from scorekeeper.web.leagues.forms.base import redirect_to, render_form_page
from scorekeeper.web.leagues.meetings.reprint import REPRINT_ARGUMENTS, reprint_arguments
from scorekeeper.web.leagues.meetings.sign_in import flash_leavers_sitting_out, sign_in_page
from scorekeeper.web.leagues.meetings.sign_in_forms import CameOrLeftForm, seat_again_form
from scorekeeper.web.support.concurrency import SEATINGS

pages = Blueprint("came_or_left", __name__, url_prefix="/leagues/<key:key>/meetings/<day:day>/seat")


class Offer(NamedTuple):
    spare: SpareChoice
    changes: SeatChanges
    not_kept_apart: set[tuple[int, int]]
    reprint_arguments: dict[str, str]


@pages.post("/offer")
def offer(key: str, day: date) -> Response:
    """Shows the ways to make the change, and stores nothing."""
    league, meeting = find_meeting_as_organiser(key, day)
    form = CameOrLeftForm(league, meeting)
    if "back" in request.form or not form.validate():
        return sign_in_page(league, meeting, form)
    return _offer_page(league, meeting, form)


@pages.post("/keep")
def keep(key: str, day: date) -> Response:
    """Makes the change that was offered. A second tap changes nothing, and leads to the same page."""
    league, meeting = find_meeting_as_organiser(key, day)
    form = CameOrLeftForm(league, meeting)
    if not form.validate():
        return sign_in_page(league, meeting, form)
    with form.catch_errors():
        first_game = form.first_game.data
        with SEATINGS.acquire():
            seating_request = form.seating_request(day, first_game=first_game)
            seated = seat_keeping_seats(key, seating_request, offered=form.offered.data or "")
        arguments = {name: request.args[name] for name in REPRINT_ARGUMENTS if request.args.get(name)}
        newcomers = seated.league.roster.ids_of(namesakes.names_of(form.names.lines, league.partners))
        if "only_tables" not in request.args:
            flash("The seats are changed. Print the new sheets, and throw away any old ones.")
        else:
            flash("The seats are changed.")
            players = [*arguments.get("only_players", "").split(","), *map(str, newcomers)]
            arguments["only_players"] = ",".join(filter(None, players))
        flash_leavers_sitting_out(seated.league, seated.meeting, first_game)
        return redirect_to("meeting.show", key=key, day=day, first_game=first_game, **arguments)
    return _offer_page(league, meeting, form)


def _offer_page(league: League, meeting: Meeting, form: CameOrLeftForm) -> Response:
    first_game = form.first_game.data
    offers: list[Offer] = []
    with form.catch_errors(), SEATINGS.acquire():
        offers = _offers(league, meeting, form)
    if form.status == 422:  # the list of players needs fixing
        return sign_in_page(league, meeting, form)
    return render_form_page(
        "league/meetings/offer.html",
        form,
        problems=list(dict.fromkeys(form.problems)),
        league=league,
        meeting=meeting,
        offers=offers,
        started=started_from(meeting, first_game),
        again_from=max(first_game, meeting.first_open_game_number),
        again_form=seat_again_form(league, meeting, formdata=None),
    )


def _offers(league: League, meeting: Meeting, form: CameOrLeftForm) -> list[Offer]:
    """Returns the different ways to keep the seats, with the one that moves the fewest first."""
    first_game = form.first_game.data
    if first_game not in meeting.games:
        raise Invalid("That game is no longer seated. Choose another.")
    spares: list[SpareChoice] = ["sit_out", "six"] if league.partners.fixed else ["sit_out", "three", "six"]
    seating_request = form.seating_request(meeting.day, first_game=first_game)
    by_spare = find_smallest_changes(league.key, seating_request, spares)
    if by_spare["sit_out"].after == by_spare["sit_out"].before:
        return []

    _, kept_apart = find_keep_apart(league.key)
    offers: dict[str, Offer] = {}
    for spare, changes in by_spare.items():
        broken = tables_breaking_keep_apart(changes.after, kept_apart)
        changed = {(change.game_number, change.table_number) for change in changes.tables}
        couples = {apart.players for position, apart in broken.items() if position in changed}
        offers.setdefault(changes.fingerprint, Offer(spare, changes, couples, reprint_arguments(changes)))

    # A third team changes a table that was fine, so it comes first only where the meeting has had one.
    has_six = any(len(table.players) == 6 for table in meeting.tables)
    order = ["six", "three", "sit_out"] if has_six else ["three", "sit_out", "six"]
    return sorted(offers.values(), key=lambda offer: (offer.changes.moved, order.index(offer.spare)))
