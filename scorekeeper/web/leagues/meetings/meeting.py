"""A meeting's page, and the forms that plan, lock, move and cancel it."""

from datetime import date
from typing import Any

from flask import Blueprint, Response, flash, make_response, redirect, render_template, request, url_for
from wtforms import BooleanField

from scorekeeper.errors import Invalid
from scorekeeper.league.meetings.clock import DEFAULT_MINUTES
from scorekeeper.league.meetings.finals import obstacle_to_final
from scorekeeper.league.meetings.itineraries import itineraries, repeats
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.meetings.started_tables import started_ahead
from scorekeeper.league.seating.finals import passed_over
from scorekeeper.league.seating.keep_apart import tables_breaking_keep_apart
from scorekeeper.league.seating.seat_games import cancel_from
from scorekeeper.store.leagues.keep_apart import find_keep_apart
from scorekeeper.store.leagues.league import League
from scorekeeper.store.leagues.meetings.changes import cancel_games, move_meeting, set_locked, set_plan
from scorekeeper.store.leagues.meetings.read import (
    MeetingMoved,
    find_meeting,
    find_meeting_as_organiser,
    find_meeting_listings,
)
from scorekeeper.store.leagues.season import find_season_version, meeting_summary
from scorekeeper.web.leagues.forms.base import LeagueForm, isolate_names, redirect_to, render_form_page
from scorekeeper.web.leagues.forms.fields import FORM_DAMAGED, DateField, NumberChoice, Required
from scorekeeper.web.leagues.meetings.next_step import game_in_play, next_step
from scorekeeper.web.leagues.meetings.reprint import REPRINT_ARGUMENTS, read_reprint
from scorekeeper.web.leagues.meetings.sign_in_forms import PlanForm
from scorekeeper.web.leagues.meetings.winners import winners_of
from scorekeeper.web.support.polling import not_modified

pages = Blueprint("meeting", __name__, url_prefix="/leagues/<key:key>/meetings")


class LockForm(LeagueForm):
    locked = BooleanField(false_values=("", "no"))


class MoveForm(LeagueForm):
    date = DateField("Date")


class CancelForm(LeagueForm):
    first_game = NumberChoice("From which game", [Required("Choose a game.")])
    sure = BooleanField()


@pages.app_errorhandler(MeetingMoved)
def _redirect_to_new_date(moved: MeetingMoved) -> Response:
    """Redirects a request for a meeting's former date. A 307 keeps what was typed in a form opened before."""
    values: dict[str, Any] = {**(request.view_args or {}), "day": moved.day}
    address = url_for(request.endpoint or "", **values)
    query = request.query_string.decode("latin-1")
    return make_response(redirect(f"{address}?{query}".rstrip("?"), 307))


@pages.get("")
def index(key: str) -> str:
    league, meetings = find_meeting_listings(key)
    return render_template("league/meetings/index.html", league=league, meetings=meetings)


@pages.get("/<day:day>")
def show(key: str, day: date) -> Response:
    # Before the meeting is read, so that the page is never older than its version.
    version = find_season_version(key)
    unchanged = not_modified(version)
    if unchanged:
        return unchanged
    league, meeting = find_meeting(key, day)
    return meeting_page(league, meeting, LeagueForm(), version)


@pages.post("/<day:day>/lock")
def lock(key: str, day: date) -> Response:
    meeting = set_locked(key, day, LockForm().locked.data)
    if not meeting.locked:
        flash("Unlocked. The tables can score again.")
    elif meeting.unfinished:
        missing = f"Results still missing: {len(meeting.unfinished)}"
        flash(f"Locked. {missing}. Those tables' phones cannot save now, so enter their totals, or unlock.")
    else:
        flash("Locked. Only you can change these games now.")
    return redirect_to(".show", key=key, day=day)


@pages.post("/<day:day>/plan")
def change_plan(key: str, day: date) -> Response:
    league, meeting = find_meeting_as_organiser(key, day)
    form = PlanForm()
    if form.validate():
        with form.catch_errors():
            plan = form.plan()
            if not plan:
                raise Invalid(FORM_DAMAGED)
            set_plan(key, day, plan)
            flash("The plan is saved.")
            return redirect_to(".show", key=key, day=day)
    return meeting_page(league, meeting, form)


@pages.post("/<day:day>/move")
def move(key: str, day: date) -> Response:
    league, meeting = find_meeting_as_organiser(key, day)
    form = MoveForm()
    if form.validate():
        with form.catch_errors():
            move_meeting(key, day, form.date.data)
            return redirect_to(".show", key=key, day=form.date.data)
    return meeting_page(league, meeting, form)


@pages.post("/<day:day>/cancel")
def cancel(key: str, day: date) -> Response:
    """Cancels the games from a chosen one on.

    It asks first, because a table on paper looks unstarted and its seats cannot be brought back.
    """
    league, meeting = find_meeting_as_organiser(key, day)
    form = CancelForm()
    if form.validate():
        with form.catch_errors():
            first_game = max(form.first_game.data, 1)
            if not form.sure.data:
                return render_form_page(
                    "league/meetings/cancel.html",
                    form,
                    league=league,
                    meeting=meeting,
                    first_game=first_game,
                    remaining=cancel_from(meeting, first_game),
                )
            remaining = cancel_games(key, day, first_game)
            if remaining.tables:
                flash(f"Canceled from game {first_game} on.")
                return redirect_to(".show", key=key, day=day)
            flash("The meeting is canceled.")
            return redirect_to("league.show", key=key)
    return meeting_page(league, meeting, form)


def meeting_page(league: League, meeting: Meeting, submitted: LeagueForm, version: str = "") -> Response:
    """Renders a meeting's page, with the values and problems of whichever of its forms was submitted."""
    move_form = MoveForm(formdata=None, date=meeting.day)
    cancel_form = CancelForm(formdata=None, first_game=meeting.last_game_number)
    plan_form = PlanForm(formdata=None, planned_games=meeting.planned_games, has_final=meeting.has_final)
    if isinstance(submitted, PlanForm):
        plan_form = submitted
    elif isinstance(submitted, MoveForm):
        move_form = submitted
    elif isinstance(submitted, CancelForm):
        cancel_form = submitted
    cancel_choices = {}
    for number, tables in meeting.games.items():
        if not any(table.started for table in tables):  # if a later one has, the refusal names its table
            cancel_choices[str(number)] = f"Game {number} and any after it"
    cancel_form.first_game.choices = cancel_choices

    not_kept_apart = {}
    if league.is_organiser:
        _, kept_apart = find_keep_apart(league.key)
        not_kept_apart = tables_breaking_keep_apart(meeting, kept_apart)
    usual_minutes = DEFAULT_MINUTES
    if meeting.clocks:
        latest_timed_game = max(meeting.clocks)
        usual_minutes = meeting.clocks[latest_timed_game].minutes
    winners = winners_of(league, meeting)
    requested_game = request.args.get("first_game", type=int)
    just_seated = requested_game if requested_game in meeting.games else None
    reprint = read_reprint(meeting, request.args) if league.is_organiser else None
    # The page asks for itself again to stay up to date, and must not lose these.
    kept_names = ("player", "first_game", *REPRINT_ARGUMENTS)
    kept_arguments: dict[str, Any] = {name: request.args.get(name) for name in kept_names}
    return render_form_page(
        "league/meetings/show.html",
        submitted,
        league=league,
        meeting=meeting,
        move_form=move_form,
        cancel_form=cancel_form,
        plan_form=plan_form,
        version=version,
        live_url=url_for("meeting.show", key=league.key, day=meeting.day, **kept_arguments),
        game_in_play=game_in_play(meeting),
        step=next_step(league, meeting, winners is not None, just_seated, reprint),
        reprint=reprint,
        started_ahead=started_ahead(meeting),
        itineraries=itineraries(meeting, league.roster, meeting.games),
        repeats=repeats(meeting, league.partners),
        not_kept_apart=not_kept_apart,
        winners=winners,
        finals_warning=_finals_warning(league, meeting),
        usual_minutes=usual_minutes,
    )


def _finals_warning(league: League, meeting: Meeting) -> str | None:
    """Returns what the organiser should fix in the semi-finals or the final, while that is the last game."""
    last_game_number = meeting.last_game_number
    stage = meeting.stage(last_game_number)
    if not stage or not league.is_organiser or meeting.locked:
        return None
    tables = meeting.games[last_game_number]
    all_finished = all(table.finished for table in tables)
    obstacle = obstacle_to_final(meeting.tables)
    if obstacle and (stage == "final" or all_finished):
        return obstacle
    if all_finished and not any(table.in_standings for table in tables):  # set aside already
        return None
    standings_before = meeting_summary(league, meeting.before(last_game_number)).standings
    mismatch = passed_over(meeting, league.roster, standings_before)
    if not mismatch:
        return None
    advice = "Seat it again under “Someone came or left”."
    if last_game_number < meeting.first_open_game_number:
        advice = "To play it again, leave it out of the standings once it is over."
    names = isolate_names(mismatch.left_out, mismatch.seated, between=" ranked higher than ")
    return f"The seats in game {last_game_number} no longer follow the results: " + names + f". {advice}"
