"""The forms that sign players in, and what they suggest."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from flask import request
from wtforms import BooleanField, HiddenField, SelectField, ValidationError

from scorekeeper.errors import Problem
from scorekeeper.league.meetings.finals import is_final_won
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.seating.next_game import Plan, next_seating_methods
from scorekeeper.league.seating.seat_games import SeatingRequest
from scorekeeper.league.seating.seating_input import MAX_GAMES
from scorekeeper.league.seating.table_of_three import SpareChoice, has_table_of_three
from scorekeeper.store.leagues.league import League
from scorekeeper.web.leagues.forms import namesakes
from scorekeeper.web.leagues.forms.base import LeagueForm
from scorekeeper.web.leagues.forms.fields import (
    FORM_DAMAGED,
    DateField,
    NamesField,
    NumberChoice,
    NumbersField,
    Required,
)
from scorekeeper.web.support.number_field import NumberField

_SEATING_METHOD_LABELS = {
    "mix": "Mixing: new partners and opponents",
    "winners_up": "Winners move up a table",
    "standings": "By standings",
    "semi_finals": "Semi-finals",
    "final": "The final",
}


class PlanForm(LeagueForm):
    planned_games = NumberField(
        "How many games, before any final",
        limits=(1, MAX_GAMES),
        message=f"Choose from 1 to {MAX_GAMES} games.",
    )
    has_final = BooleanField("End with a final")

    def validate_planned_games(self, field: NumberField) -> None:
        if field.raw_data and not field.filled:
            raise ValidationError(field.message)

    def plan(self) -> Plan | None:
        """Returns None if the page did not ask."""
        games = self.planned_games.number
        return Plan(games, self.has_final.data) if games else None


class SignInForm(LeagueForm):
    present = NumbersField()
    games = NumberField("How many games")
    names = NamesField("New players")
    three = BooleanField("Three extra players make a table of three")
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

    @property
    def head_count(self) -> int:
        present: set[int | str] = set(self.present.data)
        for name in namesakes.names_of(self.names.lines, self.partners):
            player = self.roster.named(name)
            present.add(player.id if player else name)
        return len(present)

    def seating_request(
        self, day: date, default_games: int = 1, first_game: int | None = None
    ) -> SeatingRequest:
        """Returns what the form asks for. `default_games` applies if the number of games is left empty."""
        return SeatingRequest(
            day,
            present=list(dict.fromkeys(self.present.data)),  # a stand-in's partner is in two pairs
            games=default_games if self.games.number is None else self.games.number,
            spare=self._spare(),
            newcomers=self.names.lines,
            first_game=first_game,
        )

    def _spare(self) -> SpareChoice:
        """If both are checked, three extra players make a table of three, and two a table of six."""
        if self.three.data and (self.head_count % 4 == 3 or not self.six.data):
            return "three"
        return "six" if self.six.data else "sit_out"


class NewMeetingForm(SignInForm, PlanForm):
    date = DateField("Date")


class FirstGameForm(SignInForm):
    """Signs in again at a meeting that is seated. It lists started games too, so that a refusal says why."""

    first_game = NumberChoice("From which game", [Required("Choose a game.")])

    def __init__(self, league: League, meeting: Meeting, **values: Any) -> None:
        super().__init__(league, present=meeting.present(meeting.last_game_number), **values)
        # No game is suggested: only the organiser knows whether a table on paper has begun.
        self.first_game.choices = _unfinished_game_choices(meeting)


class CameOrLeftForm(FirstGameForm):
    offered = HiddenField()  # the fingerprint of the change that was shown

    def __init__(self, league: League, meeting: Meeting) -> None:
        super().__init__(league, meeting)
        self.first_game.description = "A leaver's table may have begun on paper. If so, choose the next game."


class SeatAgainForm(FirstGameForm):
    by = SelectField("How to seat them", choices=_SEATING_METHOD_LABELS)

    def validate_by(self, field: SelectField) -> None:
        if not field.data:
            raise ValidationError("Choose a way of seating.")


class SeatNextForm(LeagueForm):
    first_game = NumberField(required=True, message=FORM_DAMAGED)
    by = SelectField(choices=_SEATING_METHOD_LABELS)


def seat_again_form(league: League, meeting: Meeting, **options: Any) -> SeatAgainForm:
    """Builds the form that seats everyone from a game on. With `?more`, it suggests adding a game."""
    next_game = meeting.last_game_number + 1
    is_adding = "more" in request.args or next_game == meeting.first_open_game_number
    method = _next_games_method(league, meeting) if is_adding else _last_games_method(league, meeting)
    last_tables = meeting.games.get(meeting.last_game_number, ())
    form = SeatAgainForm(
        league,
        meeting,
        first_game=next_game if is_adding else None,
        by=method,
        three=has_table_of_three(meeting, league.partners),
        six=any(len(table.players) == 6 for table in last_tables),
        **options,
    )
    if not method or not form.by.data:
        form.by.choices = {"": "Choose…"} | _SEATING_METHOD_LABELS
    game_choices = _unfinished_game_choices(meeting)
    for number in range(meeting.first_open_game_number, next_game):
        game_choices[str(number)] = f"Game {number} (seat again)"
    game_choices[str(next_game)] = f"Game {next_game} (new)"
    form.first_game.choices = game_choices
    return form


def _unfinished_game_choices(meeting: Meeting) -> dict[str, str]:
    choices = {"": "Choose…"}
    for number in meeting.unfinished_game_numbers:
        has_started = any(table.started for table in meeting.games[number])
        choices[str(number)] = f"Game {number} (has started)" if has_started else f"Game {number}"
    return choices


def _next_games_method(league: League, meeting: Meeting) -> str:
    if meeting.stage(meeting.last_game_number) and not is_final_won(meeting.tables):
        return "final"
    methods = next_seating_methods(meeting) if league.tournament else []
    if methods:
        return methods[0]
    follows_results = league.tournament and meeting.first_open_game_number > 1
    return meeting.seating_method or ("standings" if follows_results else "mix")


def _last_games_method(league: League, meeting: Meeting) -> str:
    """Returns the method that seated the last game, or "" where only the organiser can know."""
    last_game_number = meeting.last_game_number
    # Every method but mixing follows a result, and seats one game at a time.
    may_follow_results = last_game_number > 1 and last_game_number == meeting.first_open_game_number
    if not may_follow_results:
        return meeting.stage(last_game_number) or "mix"
    return meeting.stage(last_game_number) or meeting.seating_method or ("" if league.tournament else "mix")
