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
_A_PLAYER = [Required("Choose a player.")]


class SwapForm(LeagueForm):
    one = NumberChoice("Swap", _A_PLAYER)
    other = NumberChoice("With", _A_PLAYER)
    seen = NumbersField()


class StandInForm(LeagueForm):
    absentee = NumberChoice("Who is away", _A_PLAYER)
    guest = StringField("Who stands in", description="A guest, or someone on the roster.", default="")
    score_to = RadioField(
        choices={"absentee": "The player who is away", "guest": "The stand-in"}, default="absentee"
    )


@pages.get("")
def show(key: str, day: date, game: int) -> Response:
    return _game_page(*find_meeting_as_organiser(key, day), game, LeagueForm())


@pages.post("/swap")
def swap(key: str, day: date, game: int) -> Response:
    league, meeting = find_meeting_as_organiser(key, day)
    form = SwapForm()
    if form.validate():
        with form.refusals():
            swap_players(key, day, game, (form.one.data, form.other.data), form.seen.data)
            flash(f"Swapped. {PRINT_AGAIN}")
            return redirect_to(".show", key=key, day=day, game=game)
    return _game_page(league, meeting, game, form)


@pages.post("/stand-in")
def stand_in(key: str, day: date, game: int) -> Response:
    league, meeting = find_meeting_as_organiser(key, day)
    form = StandInForm()
    if form.validate():
        with form.refusals():
            guest_scores = form.score_to.data == "guest"
            games = bring_stand_in(key, day, game, form.absentee.data, form.guest.data or "", guest_scores)
            which = "game" if len(games) == 1 else "games"
            flash(f"The seats are changed in {which} {', '.join(map(str, games))}. {PRINT_AGAIN}")
            return redirect_to("meeting.show", key=key, day=day, first_game=games[0])
    return _game_page(league, meeting, game, form)


def _game_page(league: League, meeting: Meeting, game: int, sent: LeagueForm) -> Response:
    meeting.require_game(game)
    swap = sent if isinstance(sent, SwapForm) else SwapForm(None)
    swap.one.choices = swap.other.choices = _movable(league, meeting, game)

    can_be_away: set[int] = set()
    away: set[int] = set()
    for number in meeting.games:
        if number >= game:
            yet_to_start = meeting.yet_to_start(number)
            can_be_away.update(yet_to_start)
            away.update(meeting.guests(number).keys() & yet_to_start)
    stand_in = sent if isinstance(sent, StandInForm) else StandInForm(None)
    stand_in.absentee.choices = player_choices(league.roster, can_be_away)
    return render_form_page(
        "league/meetings/seats.html",
        sent,
        league=league,
        meeting=meeting,
        game=game,
        swap=swap,
        stand_in=stand_in,
        away=sorted(away),
    )


def _movable(league: League, meeting: Meeting, game: int) -> dict[str, str]:
    """Choices of those who can be swapped, each with where they are."""
    places = dict.fromkeys(meeting.idle(league.roster, game), "sitting out")
    for table in meeting.games[game]:
        if not table.started:
            places |= dict.fromkeys(table.players, f"table {table.table_number}")
    choices = player_choices(league.roster, places)
    for player, place in places.items():
        choices[str(player)] += f", {place}"
    return choices
