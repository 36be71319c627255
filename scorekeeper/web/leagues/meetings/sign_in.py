"""The pages that sign players in and seat them all: for a new meeting, for more games, or over again."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from flask import Blueprint, Response, flash, request

from scorekeeper.league.meetings.itineraries import repeats
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.meetings.started_tables import started_ahead
from scorekeeper.league.seating.finals import tied_for_last_seat
from scorekeeper.league.seating.keep_apart import tables_breaking_keep_apart
from scorekeeper.league.seating.next_game import USUAL_PLAN
from scorekeeper.league.seating.seat_games import SeatingRequest, in_only_some_games, sign_in_list
from scorekeeper.league.seating.table_of_three import SpareChoice, has_table_of_three
from scorekeeper.store.leagues.keep_apart import find_keep_apart
from scorekeeper.store.leagues.league import League
from scorekeeper.store.leagues.meetings.read import find_last_seated, find_meeting_as_organiser
from scorekeeper.store.leagues.meetings.seating import seat_games, start_meeting
from scorekeeper.store.leagues.season import meeting_summary
from scorekeeper.web.leagues.forms.base import isolate_names, redirect_to, render_form_page
from scorekeeper.web.leagues.meetings.meeting import meeting_page
from scorekeeper.web.leagues.meetings.sign_in_forms import (
    CameOrLeftForm,
    FirstGameForm,
    NewMeetingForm,
    SeatNextForm,
    seat_again_form,
)
from scorekeeper.web.support.concurrency import SEATINGS

pages = Blueprint("sign_in", __name__, url_prefix="/leagues/<key:key>/meetings")


@pages.route("/new", methods=["GET", "POST"])
def new(key: str) -> Response:
    league, previous = find_last_seated(key)
    suggested_games = previous.last_game_number if previous and not league.tournament else 1
    plan = {}
    if league.tournament and request.method == "GET":
        plan = {"planned_games": USUAL_PLAN.games, "has_final": USUAL_PLAN.has_final}
    form = NewMeetingForm(league, date=date.today(), games=suggested_games, **plan)
    if form.validate_on_submit():
        with form.catch_errors():
            with SEATINGS.acquire():
                seated = start_meeting(key, form.seating_request(form.date.data), form.plan())
            _flash_seating_warnings(league, seated.meeting, first_game=1)
            return redirect_to("meeting.show", key=key, day=form.date.data)
    return render_form_page(
        "league/meetings/sign_in.html",
        form,
        league=league,
        meeting=None,
        entrants=league.partners.on_roster(league.roster),
        came_or_left=False,
        in_some_games=[],
        present_last_time=previous.present(previous.last_game_number) if previous else [],
    )


@pages.route("/<day:day>/seat", methods=["GET", "POST"])
def seat_again(key: str, day: date) -> Response:
    """Asks who came or left, or with `?more` who plays another game. A post seats everyone from a game on."""
    league, meeting = find_meeting_as_organiser(key, day)
    if request.method != "POST" and "more" not in request.args and meeting.unfinished_game_numbers:
        return sign_in_page(league, meeting, CameOrLeftForm(league, meeting))
    form = seat_again_form(league, meeting)
    if form.validate_on_submit():
        with form.catch_errors():
            first_game = form.first_game.data
            games_replaced = meeting.last_game_number + 1 - first_game
            default_games = max(games_replaced, 1) if form.by.data == "mix" else 1
            seating_request = form.seating_request(day, default_games, first_game)
            return _seat(league, meeting, replace(seating_request, by=form.by.data))
    return sign_in_page(league, meeting, form)


def sign_in_page(league: League, meeting: Meeting, form: FirstGameForm) -> Response:
    return render_form_page(
        "league/meetings/sign_in.html",
        form,
        league=league,
        meeting=meeting,
        came_or_left=isinstance(form, CameOrLeftForm),
        entrants=sign_in_list(meeting, league.roster, league.partners),
        in_some_games=in_only_some_games(meeting),
        started_ahead=started_ahead(meeting),
        present_last_time=[],
    )


@pages.post("/<day:day>/next")
def seat_next(key: str, day: date) -> Response:
    """Seats one more game at a single tap, for those who were in the last game."""
    league, meeting = find_meeting_as_organiser(key, day)
    form = SeatNextForm()
    if form.validate():
        game = form.first_game.number
        if game in meeting.games:
            flash(f"Game {game} is seated already.")
            return redirect_to("meeting.show", key=key, day=day)
        with form.catch_errors():
            present = meeting.present(meeting.last_game_number)
            spare: SpareChoice = "three" if has_table_of_three(meeting, league.partners) else "sit_out"
            seating_request = SeatingRequest(day, present, 1, spare, first_game=game, by=form.by.data)
            return _seat(league, meeting, seating_request)
    return meeting_page(league, meeting, form)


def _seat(league: League, meeting: Meeting, seating_request: SeatingRequest) -> Response:
    """Seats games in an existing meeting, flashes what the organiser should know, and redirects to it."""
    with SEATINGS.acquire():
        seated = seat_games(league.key, seating_request)
    first_game = seated.games[0]
    flash(_seated_message(seated.games, previous_last_game_number=meeting.last_game_number))
    flash_leavers_sitting_out(league, seated.meeting, first_game)
    _flash_seating_warnings(league, seated.meeting, first_game)
    if seated.meeting.stage(first_game):
        _flash_tie_for_last_seat(seated.league, seated.meeting)
    return redirect_to("meeting.show", key=league.key, day=meeting.day, first_game=first_game)


def _seated_message(games: Sequence[int], previous_last_game_number: int) -> str:
    first, last = games[0], games[-1]
    message = f"Game {first} is seated." if first == last else f"Games {first} to {last} are seated."
    if last < previous_last_game_number:
        message += f" The games after game {last} are canceled."
    if first <= previous_last_game_number:
        message += " Print the new sheets, and throw away any old ones."
    return message


def flash_leavers_sitting_out(league: League, meeting: Meeting, first_game: int) -> None:
    """Names any leavers who are still credited for sitting out the game before.

    Only the organiser knows whether they waited that game out or had gone already.
    """
    previous_game = first_game - 1
    staying = meeting.present(first_game)
    leavers = [player for player in meeting.sitting_out(previous_game) if player not in staying]
    if leavers and league.sit_out == "average" and not meeting.stage(previous_game):
        names = isolate_names(*league.roster.names(leavers))
        advice = "You can take that back beside the game."
        flash(f"Still credited for sitting out game {previous_game}: " + names + f". {advice}")


def _flash_seating_warnings(league: League, meeting: Meeting, first_game: int) -> None:
    """Warns if the new games repeat a partnership or a match, or seat together two who are kept apart."""
    games = [game for game, _ in repeats(meeting, league.partners) if game and game >= first_game]
    if games:
        repeat = league.partners.repeat
        flash(f"The seating could not avoid {repeat}, first in game {games[0]}. Those tables are marked.")
    _, kept_apart = find_keep_apart(league.key)
    not_kept_apart = tables_breaking_keep_apart(meeting, kept_apart)
    if any(game and game >= first_game for game, _ in not_kept_apart):
        flash("The seating could not keep everyone apart as you asked. Those tables are marked.")


def _flash_tie_for_last_seat(league: League, meeting: Meeting) -> None:
    """Names any entrants who were tied for the last seat in the semi-finals or the final."""
    standings = meeting_summary(league, meeting).standings
    tied = tied_for_last_seat(meeting, league.roster, standings)
    if tied:
        names = isolate_names(*tied)
        flash("Tied for the last seat, which went by alphabetical order: " + names + ". You can swap them.")
