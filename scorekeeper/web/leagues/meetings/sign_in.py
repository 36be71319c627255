"""The pages that sign players in and seat them: for a new meeting, latecomers, leavers and more games."""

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
from scorekeeper.store.leagues.keep_apart import find_keep_apart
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

_SEATING_METHOD_LABELS = {
    "mix": "Mixing: new partners and opponents",
    "winners_up": "Winners move up a table",
    "standings": "By standings",
    "semi_finals": "Semi-finals",
    "final": "The final",
}


class SignInForm(LeagueForm):
    present = NumbersField()
    games = NumberField("How many games")
    names = NamesField("New players")
    six = BooleanField("Two extra players make a table of six")
    newest_seen = NumberField(required=True, message=FORM_DAMAGED)  # the highest player id on the page

    def __init__(self, league: League, **values: Any) -> None:
        super().__init__(**values)
        self.roster, self.partners = league.roster, league.partners
        self.names.description = f"{league.partners.list_hint} They join the roster, and are seated."

    def questions(self) -> Iterator[Problem]:
        names = namesakes.names_of(self.names.lines, self.partners)
        yield from namesakes.ask_about_repeats(self.names.repeats)
        yield from namesakes.ask_about_existing_names(self.roster, names, self.newest_seen.number or 0)
        yield from namesakes.ask_about_former_names(self.roster, names)

    def seating_request(
        self, day: date, default_games: int = 1, first_game: int | None = None
    ) -> SeatingRequest:
        """Returns what the form asks for. `default_games` applies if the number of games is left empty."""
        return SeatingRequest(
            day,
            present=list(dict.fromkeys(self.present.data)),  # a stand-in's partner is in two pairs
            games=default_games if self.games.number is None else self.games.number,
            spare="six" if self.six.data else "sit_out",
            newcomers=self.names.lines,
            first_game=first_game,
        )


class NewMeetingForm(SignInForm):
    date = DateField("Date")


class SeatAgainForm(SignInForm):
    first_game = NumberChoice("From which game", [Required("Choose a game.")])
    by = SelectField("How to seat them", choices=_SEATING_METHOD_LABELS)

    def validate_by(self, field: SelectField) -> None:
        if not field.data:
            raise ValidationError("Choose a way of seating.")


class SeatNextForm(LeagueForm):
    first_game = NumberField(required=True, message=FORM_DAMAGED)
    by = SelectField(choices=_SEATING_METHOD_LABELS)


@pages.route("/new", methods=["GET", "POST"])
def new(key: str) -> Response:
    league, previous = find_last_seated(key)
    suggested_games = previous.last_game_number if previous and not league.tournament else 1
    form = NewMeetingForm(league, date=date.today(), games=suggested_games)
    if form.validate_on_submit():
        with form.catch_errors():
            with SEATINGS.acquire():
                seated = start_meeting(key, form.seating_request(form.date.data))
            _flash_seating_warnings(league, seated.meeting, first_game=1)
            return redirect_to("meeting.show", key=key, day=form.date.data)
    return render_form_page(
        "league/meetings/sign_in.html",
        form,
        league=league,
        meeting=None,
        entrants=league.partners.on_roster(league.roster),
        present_last_time=previous.present(previous.last_game_number) if previous else [],
    )


@pages.route("/<day:day>/seat", methods=["GET", "POST"])
def seat_again(key: str, day: date) -> Response:
    """Seats a meeting anew from a chosen game on. With `?more`, the form suggests adding a game."""
    league, meeting = find_meeting_as_organiser(key, day)
    form = _seat_again_form(league, meeting)
    if form.validate_on_submit():
        with form.catch_errors():
            first_game = form.first_game.data
            games_replaced = meeting.last_game_number + 1 - first_game
            default_games = max(games_replaced, 1) if form.by.data == "mix" else 1
            seating_request = form.seating_request(day, default_games, first_game)
            return _seat(league, meeting, replace(seating_request, by=form.by.data))
    return render_form_page(
        "league/meetings/sign_in.html",
        form,
        league=league,
        meeting=meeting,
        entrants=sign_in_list(meeting, league.roster, league.partners),
        in_some_games=in_only_some_games(meeting),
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
            seating_request = SeatingRequest(day, present, games=1, first_game=game, by=form.by.data)
            return _seat(league, meeting, seating_request)
    return meeting_page(league, meeting, form)


def _seat(league: League, meeting: Meeting, seating_request: SeatingRequest) -> Response:
    """Seats games in an existing meeting, flashes what the organiser should know, and redirects to it."""
    with SEATINGS.acquire():
        seated = seat_games(league.key, seating_request)
    first_game = seated.games[0]
    # The database stores the seats, but not the method that chose them.
    session["seated"] = [meeting.id, seated.games[-1], seating_request.by]
    flash(_seated_message(seated.games, previous_last_game_number=meeting.last_game_number))
    _flash_leavers_sitting_out(league, seated.meeting, first_game)
    _flash_seating_warnings(league, seated.meeting, first_game)
    if seated.meeting.stage(first_game):
        _flash_tie_for_last_seat(seated.league, seated.meeting)
    return redirect_to("meeting.show", key=league.key, day=meeting.day, first_game=first_game)


def _seat_again_form(league: League, meeting: Meeting) -> SeatAgainForm:
    next_game = meeting.last_game_number + 1
    method = _suggested_method(league, meeting)
    last_tables = meeting.games.get(meeting.last_game_number, ())
    form = SeatAgainForm(
        league,
        # No game is suggested for seating again: only the organiser knows whether a table on paper has begun.
        first_game=next_game if "more" in request.args else None,
        present=meeting.present(meeting.last_game_number),
        by=method,
        six=any(len(table.players) == 6 for table in last_tables),
    )
    if not method or not form.by.data:
        form.by.choices = {"": "Choose…"} | _SEATING_METHOD_LABELS
    game_choices = {"": "Choose…"}
    for number in range(meeting.first_open_game_number, next_game):
        game_choices[str(number)] = f"Game {number} (seat again)"
    game_choices[str(next_game)] = f"Game {next_game} (new)"
    form.first_game.choices = game_choices
    return form


def _suggested_method(league: League, meeting: Meeting) -> str:
    """Returns the seating method to preselect, or "" where only the organiser can know."""
    last_game_number = meeting.last_game_number
    if "more" not in request.args and last_game_number >= meeting.first_open_game_number:
        return _last_games_method(league, meeting)
    if meeting.stage(last_game_number) and not is_final_won(meeting.tables):
        return "final"
    if not league.tournament:
        return "mix"
    methods = next_seating_methods(meeting)
    if methods:
        return methods[0]
    return "standings" if meeting.first_open_game_number > 1 else "mix"


def _last_games_method(league: League, meeting: Meeting) -> str:
    """Returns the method that seated the last game, or "" if neither the meeting nor the session can tell."""
    last_game_number = meeting.last_game_number
    stage = meeting.stage(last_game_number)
    if stage:
        return stage
    meeting_id, game, method = session.get("seated", (None, None, ""))
    if meeting_id == meeting.id and game == last_game_number:
        return str(method)
    # The other methods follow a result, and seat one game at a time.
    may_follow_results = (
        league.tournament and last_game_number > 1 and last_game_number == meeting.first_open_game_number
    )
    return "" if may_follow_results else "mix"


def _seated_message(games: Sequence[int], previous_last_game_number: int) -> str:
    first, last = games[0], games[-1]
    message = f"Game {first} is seated." if first == last else f"Games {first} to {last} are seated."
    if last < previous_last_game_number:
        message += f" The games after game {last} are canceled."
    if first <= previous_last_game_number:
        message += " Print the new sheets, and throw away any old ones."
    return message


def _flash_leavers_sitting_out(league: League, meeting: Meeting, first_game: int) -> None:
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
