"""The pages for changing one game's seats: swaps, stand-ins, and a table set up or corrected by hand."""

from datetime import date
from itertools import chain

from flask import Blueprint, Response, flash, request
from wtforms import Form, RadioField, SelectField, StringField

from scorekeeper.rules.game import MAX_PLAYERS, MAX_SIDES
from scorekeeper.rules.problems import Missing, Problem, Refused
from scorekeeper.store.leagues import by_hand
from scorekeeper.store.leagues.access import League
from scorekeeper.store.leagues.meetings import Meeting
from scorekeeper.store.leagues.seating import LAST_GAME
from scorekeeper.store.leagues.stand_ins import bring_stand_in
from scorekeeper.store.leagues.tables import Seats
from scorekeeper.store.leagues.totals import set_counts
from scorekeeper.web.leagues.forms import (
    MENDABLE,
    chosen,
    form_page,
    go,
    own_meeting,
    player_choices,
    sent_numbers,
)

pages = Blueprint("by_hand", __name__, url_prefix="/leagues/<key:key>/meetings/<day:day>/games/<int:game>")

_TABLE = "/tables/<int(max=99999):table>"


class SeatsForm(Form):
    one = SelectField("Swap")
    other = SelectField("With")
    absentee = SelectField("Who is away")
    guest = StringField("Who stands in", description="A guest, or someone on the roster.")
    score_to = RadioField(default="absentee")


@pages.get("")
def show(key: str, day: date, game: int) -> Response:
    return _game_page(*own_meeting(key, day), game)


@pages.post("/swap")
def swap(key: str, day: date, game: int) -> Response:
    form = SeatsForm(request.form)
    own_meeting(key, day)
    try:
        by_hand.swap_players(key, day, game, chosen(form.one), chosen(form.other), sent_numbers("seen"))
    except MENDABLE as refusal:
        return _game_page(*own_meeting(key, day), game, refusal)
    flash("Swapped.")
    return go(".show", key=key, day=day, game=game)


@pages.post("/stand-in")
def stand_in(key: str, day: date, game: int) -> Response:
    form = SeatsForm(request.form)
    league, meeting = own_meeting(key, day)
    try:
        absentee, guest_scores = chosen(form.absentee), form.score_to.data == "guest"
        games = bring_stand_in(key, day, game, absentee, form.guest.data or "", guest_scores)
    except MENDABLE as refusal:
        return _game_page(league, meeting, game, refusal)
    flash(f"The seats are changed in game{'s' * (len(games) > 1)} {', '.join(map(str, games))}.")
    return go("meeting.show", key=key, day=day, first_game=game or None)


@pages.route(_TABLE, methods=["GET", "POST"])
def edit_table(key: str, day: date, game: int, table: int) -> Response:
    league, meeting = own_meeting(key, day)
    if request.method == "GET":
        return _table_page(league, meeting, game, table)
    seats = _sent_seats("side")
    try:
        by_hand.set_table(key, day, game, table, seats, _sent_seats("seen"))
    except MENDABLE as refusal:
        return _table_page(*own_meeting(key, day), game, table, refusal, seats)
    flash("The table is saved.")
    return go("meeting.show", key=key, day=day)


@pages.post(f"{_TABLE}/remove")
def remove_table(key: str, day: date, game: int, table: int) -> Response:
    meeting_left = by_hand.remove_table(key, day, game, table)
    flash("The table is taken away.")
    return go("meeting.show", key=key, day=day) if meeting_left else go("league.show", key=key)


@pages.post(f"{_TABLE}/count")
def count(key: str, day: date, game: int, table: int) -> Response:
    counts = request.form.get("counts") == "yes"
    set_counts(key, day, game, table, counts)
    flash("That game counts in the standings." if counts else "That game is left out of the standings.")
    return go("meeting.show", key=key, day=day)


def _sent_seats(name: str) -> Seats:
    sides = (tuple(sent_numbers(f"{name}-{index}")) for index in range(MAX_SIDES))
    return tuple(side for side in sides if side)


def _game_page(league: League, meeting: Meeting, game: int, refusal: Refused | None = None) -> Response:
    if game not in meeting.games:
        raise Missing(Problem(None, "This meeting has no such game."))
    form = SeatsForm(request.form)
    places = {
        player: f"table {t.table_number}"
        for t in meeting.games[game]
        if not t.started
        for player in t.players
    }
    places |= dict.fromkeys(meeting.out_of(game), "sitting out")
    movable = {str(p.id): f"{p.name}, {places[p.id]}" for p in league.players.values() if p.id in places}
    form.one.choices = form.other.choices = {"": "Choose…"} | movable
    later = {number: meeting.yet_to_start(number) for number in meeting.games if number >= game}
    form.absentee.choices = player_choices(league, chain(*later.values()))
    standing_in = sorted({away for n in later for away in meeting.stand_ins(n) if away in later[n]})
    context = {"league": league, "meeting": meeting, "game": game, "standing_in": standing_in}
    return form_page("game", refusal, form, **context)


def _table_page(
    league: League,
    meeting: Meeting,
    game: int,
    number: int,
    refusal: Refused | None = None,
    seats: Seats | None = None,
) -> Response:
    table = meeting.table(game, number)
    if not table and not (1 <= game <= min(meeting.last_game + 1, LAST_GAME) and number):
        meeting.require_table(game, number)
    if seats is None:
        seats = table.seats if table else tuple((player,) for player in meeting.out_of(game)[:MAX_SIDES])
    # Five alone is the largest table that is usual. Saving and opening it again offers one side more.
    spare_sides = 0 if table and table.started else 1
    sides = min(max(len(seats) + spare_sides, 5 * spare_sides, 2), MAX_SIDES)
    places = min(max([2, *map(len, seats)]) + ("wider" in request.args), MAX_PLAYERS)
    here = {player for side in seats for player in side}
    choices = player_choices(league, here.union(player.id for player in league.active), "Nobody")
    context = {"game": game, "number": number, "table": table, "seats": seats, "choices": choices}
    return form_page("table", refusal, league=league, meeting=meeting, sides=sides, places=places, **context)
