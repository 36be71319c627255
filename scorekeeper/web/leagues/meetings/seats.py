"""The page for changing one game's seats: swaps and stand-ins."""

from datetime import date

from flask import Blueprint, Response, flash
from wtforms import RadioField, StringField

from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.store.leagues.league import League
from scorekeeper.store.leagues.meetings.changes import bring_stand_in, swap_players
from scorekeeper.store.leagues.meetings.read import find_meeting_as_organiser
from scorekeeper.web.leagues.forms.base import LeagueForm, redirect_to, render_form_page
from scorekeeper.web.leagues.forms.fields import NumberChoice, NumbersField, Required, player_choices

pages = Blueprint("seats", __name__, url_prefix="/leagues/<key:key>/meetings/<day:day>/games/<int:game>")

PRINT_AGAIN = "Sheets that are printed already have the old seats, so print the packet again."
_PLAYER_REQUIRED = [Required("Choose a player.")]


class SwapForm(LeagueForm):
    one = NumberChoice("Swap", _PLAYER_REQUIRED)
    other = NumberChoice("With", _PLAYER_REQUIRED)
    seen = NumbersField()  # the players as the page showed them, so that a double tap swaps once


class StandInForm(LeagueForm):
    absentee = NumberChoice("Who is away", _PLAYER_REQUIRED)
    guest = StringField("Who stands in", description="A guest, or someone on the roster.", default="")
    score_to = RadioField(
        choices={"absentee": "The player who is away", "guest": "The stand-in"}, default="absentee"
    )


@pages.get("")
def show(key: str, day: date, game: int) -> Response:
    league, meeting = find_meeting_as_organiser(key, day)
    return _seats_page(league, meeting, game, LeagueForm())


@pages.post("/swap")
def swap(key: str, day: date, game: int) -> Response:
    league, meeting = find_meeting_as_organiser(key, day)
    form = SwapForm()
    if form.validate():
        with form.catch_errors():
            swap_players(key, day, game, (form.one.data, form.other.data), form.seen.data)
            flash(f"Swapped. {PRINT_AGAIN}")
            return redirect_to(".show", key=key, day=day, game=game)
    return _seats_page(league, meeting, game, form)


@pages.post("/stand-in")
def stand_in(key: str, day: date, game: int) -> Response:
    league, meeting = find_meeting_as_organiser(key, day)
    form = StandInForm()
    if form.validate():
        with form.catch_errors():
            guest_scores = form.score_to.data == "guest"
            games = bring_stand_in(key, day, game, form.absentee.data, form.guest.data or "", guest_scores)
            noun = "game" if len(games) == 1 else "games"
            numbers = ", ".join(map(str, games))
            flash(f"The seats are changed in {noun} {numbers}. {PRINT_AGAIN}")
            return redirect_to("meeting.show", key=key, day=day, first_game=games[0])
    return _seats_page(league, meeting, game, form)


def _seats_page(league: League, meeting: Meeting, game: int, submitted: LeagueForm) -> Response:
    """Renders the page, with the values and problems of whichever of its forms was submitted."""
    meeting.require_game(game)
    swap_form = submitted if isinstance(submitted, SwapForm) else SwapForm(formdata=None)
    swap_form.one.choices = swap_form.other.choices = _swap_choices(league, meeting, game)

    can_be_away: set[int] = set()
    away: set[int] = set()
    for number in meeting.games:
        if number >= game:
            yet_to_start = meeting.yet_to_start(number)
            can_be_away.update(yet_to_start)
            away.update(meeting.stand_ins_in(number).keys() & yet_to_start)
    stand_in_form = submitted if isinstance(submitted, StandInForm) else StandInForm(formdata=None)
    stand_in_form.absentee.choices = player_choices(league.roster, can_be_away)
    return render_form_page(
        "league/meetings/seats.html",
        submitted,
        league=league,
        meeting=meeting,
        game=game,
        swap_form=swap_form,
        stand_in_form=stand_in_form,
        away=sorted(away),
    )


def _swap_choices(league: League, meeting: Meeting, game: int) -> dict[str, str]:
    """Returns a select's choices for the players who can be swapped, each labelled with where they are."""
    locations = dict.fromkeys(meeting.idle(league.roster, game), "sitting out")
    for table in meeting.games[game]:
        if not table.started:
            locations |= dict.fromkeys(table.players, f"table {table.table_number}")
    choices = player_choices(league.roster, locations)
    for player, location in locations.items():
        choices[str(player)] += f", {location}"
    return choices
