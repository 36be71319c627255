"""Signing in: a new meeting, and latecomers, leavers and further games."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from flask import Blueprint, Response, flash, request, session
from wtforms import BooleanField, SelectField, ValidationError

from scorekeeper.errors import Problem
from scorekeeper.league.meetings.finals import is_final_won
from scorekeeper.league.meetings.itineraries import repeats
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.seating.finals import tied_for_last_seat
from scorekeeper.league.seating.keep_apart import tables_breaking_keep_apart
from scorekeeper.league.seating.next_game import next_seating_methods
from scorekeeper.league.seating.seat_games import SeatingRequest, in_only_some_games, sign_in_list
from scorekeeper.store.leagues.keep_apart import find_apart
from scorekeeper.store.leagues.league import League
from scorekeeper.store.leagues.meetings.read import find_last_seated, find_meeting_as_organiser
from scorekeeper.store.leagues.meetings.seating import seat_games, start_meeting
from scorekeeper.store.leagues.season import meeting_summary
from scorekeeper.web.leagues.forms import namesakes
from scorekeeper.web.leagues.forms.base import LeagueForm, isolate_names, redirect_to, render_form_page
from scorekeeper.web.leagues.forms.fields import (
    FORM_DAMAGED,
    DateField,
    NamesField,
    NumberChoice,
    NumbersField,
    Required,
)
from scorekeeper.web.leagues.meetings.meeting import meeting_page
from scorekeeper.web.support.concurrency import SEATINGS
from scorekeeper.web.support.number_field import NumberField

pages = Blueprint("sign_in", __name__, url_prefix="/leagues/<key:key>/meetings")


_WAYS = {
    "mix": "Mixing: new partners and opponents",
    "winners_up": "Winners move up a table",
    "standings": "By the day's standings (Swiss)",
    "semi_finals": "Semi-finals",
    "final": "The final",
}


class SignInForm(LeagueForm):
    present = NumbersField()
    games = NumberField("How many games")
    names = NamesField("New players")
    six = BooleanField("Two spare players make a table of six")
    newest_seen = NumberField()

    def __init__(self, league: League, **values: Any) -> None:
        super().__init__(**values)
        self.roster, self.partners = league.roster, league.partners
        self.names.description = f"{league.partners.list_hint} They join the roster, and are seated."

    def questions(self) -> Iterator[Problem]:
        names = namesakes.names_of(self.names.lines, self.partners)
        yield from namesakes.listed_twice(self.names.repeats)
        yield from namesakes.on_roster(self.roster, names, self.newest_seen.number)
        yield from namesakes.former_names(self.roster, names)

    def sign_in(self, day: date, usual_games: int = 1, first_game: int | None = None) -> SeatingRequest:
        return SeatingRequest(
            day,
            present=list(dict.fromkeys(self.present.data)),  # a stand-in's partner is in two pairs
            games=usual_games if self.games.number is None else self.games.number,
            spare="six" if self.six.data else "sit_out",
            newcomers=self.names.lines,
            first_game=first_game,
        )


class NewMeetingForm(SignInForm):
    date = DateField("Date")


class SeatAgainForm(SignInForm):
    first_game = NumberChoice("From which game", [Required("Choose a game.")])
    by = SelectField("How to seat them", choices=_WAYS, default="mix")

    def validate_by(self, field: SelectField) -> None:
        if not field.data:
            raise ValidationError("Choose a way of seating.")


class GoOnForm(LeagueForm):
    first_game = NumberField(required=True, message=FORM_DAMAGED)
    by = SelectField(choices=_WAYS)


@pages.route("/new", methods=["GET", "POST"])
def new(key: str) -> Response:
    league, last = find_last_seated(key)
    form = NewMeetingForm(
        league, date=date.today(), games=last.last_game if last and not league.tournament else 1
    )
    if form.validate_on_submit():
        with form.refusals():
            with SEATINGS.acquire():
                seated = start_meeting(key, form.sign_in(form.date.data))
            _tell_of_repeats(league, seated.meeting, 1)
            return redirect_to("meeting.show", key=key, day=form.date.data)
    entrants = league.partners.on_roster(league.roster)
    last_time = last.present(last.last_game) if last else []
    return render_form_page(
        "league/meetings/sign_in.html",
        form,
        league=league,
        meeting=None,
        entrants=entrants,
        last_time=last_time,
    )


@pages.route("/<day:day>/seat", methods=["GET", "POST"])
def again(key: str, day: date) -> Response:
    league, meeting = find_meeting_as_organiser(key, day)
    form = _seat_again_form(league, meeting)
    if form.validate_on_submit():
        with form.refusals():
            first = form.first_game.data
            as_many_as_now = max(meeting.last_game + 1 - first, 1)
            sign_in = form.sign_in(day, as_many_as_now if form.by.data == "mix" else 1, first)
            return _seat(league, meeting, replace(sign_in, by=form.by.data))
    return render_form_page(
        "league/meetings/sign_in.html",
        form,
        league=league,
        meeting=meeting,
        entrants=sign_in_list(meeting, league.roster, league.partners),
        in_some=in_only_some_games(meeting),
        last_time=[],
    )


@pages.post("/<day:day>/next")
def go_on(key: str, day: date) -> Response:
    """One tap seats those who were in the last game."""
    league, meeting = find_meeting_as_organiser(key, day)
    form, last = GoOnForm(), meeting.last_game
    if form.validate():
        if form.first_game.number in meeting.games:
            flash(f"Game {form.first_game.number} is seated already.")
            return redirect_to("meeting.show", key=key, day=day)
        with form.refusals():
            present, first = meeting.present(last), form.first_game.number
            return _seat(league, meeting, SeatingRequest(day, present, 1, first_game=first, by=form.by.data))
    return meeting_page(league, meeting, form)


def _seat(league: League, meeting: Meeting, sign_in: SeatingRequest) -> Response:
    with SEATINGS.acquire():
        seated = seat_games(league.key, sign_in)
    first = seated.games[0]
    session["seated"] = [meeting.id, seated.games[-1], sign_in.by]  # the database keeps seats, not their way
    flash(_what_was_seated(seated.games, meeting.last_game))
    _tell_of_leavers_sitting_out(league, seated.meeting, first)
    _tell_of_repeats(league, seated.meeting, first)
    if seated.meeting.stage(first):
        standings = meeting_summary(seated.league, seated.meeting).standings
        if level := tied_for_last_seat(seated.meeting, seated.league.roster, standings):
            names = isolate_names(*level)
            flash("Level for the last place in it, and taken by name: " + names + ". You can swap them.")
    return redirect_to("meeting.show", key=league.key, day=meeting.day, first_game=first)


def _seat_again_form(league: League, meeting: Meeting) -> SeatAgainForm:
    after_last = meeting.last_game + 1
    way = _likeliest_way(league, meeting)
    form = SeatAgainForm(
        league,
        # No game is suggested for seating again: only the organiser knows whether a table on paper has begun.
        first_game=after_last if "more" in request.args else None,
        present=meeting.present(meeting.last_game),
        by=way,
        six=any(len(table.players) == 6 for table in meeting.games.get(meeting.last_game, ())),
    )
    if not way or not form.by.data:
        form.by.choices = {"": "Choose…"} | _WAYS
    choices = {"": "Choose…"}
    for number in range(meeting.first_open_game, after_last):
        choices[str(number)] = f"Game {number} (seat again)"
    form.first_game.choices = choices | {str(after_last): f"Game {after_last} (new)"}
    return form


def _likeliest_way(league: League, meeting: Meeting) -> str:
    """Empty where only the organiser can know."""
    last = meeting.last_game
    if "more" not in request.args and last >= meeting.first_open_game:
        return _way_seated(league, meeting)
    if meeting.stage(last) and not is_final_won(meeting.tables):
        return "final"
    if not league.tournament:
        return "mix"
    return next(iter(next_seating_methods(meeting)), "standings" if meeting.first_open_game > 1 else "mix")


def _way_seated(league: League, meeting: Meeting) -> str:
    """How the last game was seated, as far as the meeting or this browser can tell."""
    last = meeting.last_game
    if stage := meeting.stage(last):
        return stage
    meeting_id, game, way = session.get("seated", (None, None, ""))
    if (meeting_id, game) == (meeting.id, last):
        return str(way)
    # The other ways follow a result, and seat one game at a time.
    return "" if league.tournament and last == meeting.first_open_game > 1 else "mix"


def _what_was_seated(numbers: Sequence[int], last_before: int) -> str:
    first, last = numbers[0], numbers[-1]
    message = f"Game {first} is seated." if first == last else f"Games {first} to {last} are seated."
    if last < last_before:
        message += f" The games after game {last} are cancelled."
    return (
        f"{message} Print the new sheets, and throw away any old ones." if first <= last_before else message
    )


def _tell_of_leavers_sitting_out(league: League, meeting: Meeting, first_game: int) -> None:
    """Only the organiser knows whether they waited that game out or had gone already."""
    earlier, staying = first_game - 1, meeting.present(first_game)
    leavers = [player for player in meeting.sitting_out(earlier) if player not in staying]
    if leavers and league.sit_out == "average" and not meeting.stage(earlier):
        who = isolate_names(*league.roster.names(leavers))
        flash(
            f"Still credited for sitting out game {earlier}: "
            + who
            + ". You can take that back beside the game."
        )


def _tell_of_repeats(league: League, meeting: Meeting, first_game: int) -> None:
    games = [number for number, _ in repeats(meeting, league.partners) if number and number >= first_game]
    if games:
        what = league.partners.repeat
        flash(f"The seating could not avoid {what}, first in game {games[0]}. Those tables are marked.")
    if any(
        (number or 0) >= first_game
        for number, _ in tables_breaking_keep_apart(meeting, find_apart(league.key)[1])
    ):
        flash("The seating could not keep everyone apart as you asked. Those tables are marked.")
