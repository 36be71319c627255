"""A meeting's pages: signing in, the seating, the live board, locking and cancelling."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any

from flask import Blueprint, Response, flash, make_response, redirect, render_template, request, url_for
from wtforms import BooleanField, Form, SelectField, StringField, TextAreaField

from scorekeeper.rules.problems import Refused
from scorekeeper.store.leagues import meetings, seating
from scorekeeper.store.leagues.access import League
from scorekeeper.store.leagues.meetings import Meeting
from scorekeeper.store.leagues.season import find_board, season_stamp
from scorekeeper.web.leagues.forms import (
    MENDABLE,
    chosen,
    form_page,
    go,
    number_in,
    own_league,
    own_meeting,
    read_day,
    sent_numbers,
    typed_roster,
)
from scorekeeper.web.leagues.ranking import ranking

pages = Blueprint("meeting", __name__, url_prefix="/leagues/<key:key>/meetings")


class MeetingForm(Form):
    date = StringField("Date")
    first_game = SelectField("From which game")
    names = TextAreaField(
        "New players", description="One on each line. They join the roster, and are seated."
    )
    games = StringField("How many games")
    six = BooleanField("Two spare players make a table of six")


@pages.app_errorhandler(meetings.Moved)
def _moved(moved: meetings.Moved) -> Response:
    """307, so that a form opened before the date changed keeps what was typed."""
    values: dict[str, Any] = {**(request.view_args or {}), "day": moved.day}
    address = url_for(request.endpoint or "", **values)
    return make_response(redirect(f"{address}?{request.query_string.decode('latin-1')}".rstrip("?"), 307))


@pages.get("")
def index(key: str) -> str:
    league, listed = meetings.find_meetings(key)
    return render_template("league/meetings.html", league=league, meetings=listed)


@pages.route("/new", methods=["GET", "POST"])
def new(key: str) -> Response:
    league, refusal = own_league(key), None
    last_time, games = meetings.latest_attendance(key)
    form = MeetingForm(request.form, date=date.today().isoformat(), games=str(games or 1))
    if request.method == "POST":
        try:
            asked = _request(league, form, read_day(form.date.data))
            seating.start_meeting(key, asked)
            return go(".show", key=key, day=asked.day)
        except MENDABLE as error:
            refusal = error
    return _sign_in_page(league, form, refusal, sent_numbers("present"), meeting=None, last_time=last_time)


@pages.get("/<day:day>")
def show(key: str, day: date) -> Response:
    return _meeting_page(*meetings.find_meeting(key, day))


@pages.route("/<day:day>/seat", methods=["GET", "POST"])
def seat(key: str, day: date) -> Response:
    """Latecomers, leavers and further games."""
    league, meeting = own_meeting(key, day)
    after_last = meeting.last_game + 1
    six = any(len(table.players) == 6 for table in meeting.games.get(meeting.last_game, ()))
    # No game is suggested for seating again: only the organiser knows whether a table on paper has begun.
    more = {"first_game": str(after_last)} if "more" in request.args else {}
    form = MeetingForm(request.form, data=more, six=six)
    form.first_game.choices = {"": "Choose…"} | {
        str(number): f"Game {number} ({'new' if number == after_last else 'seat again'})"
        for number in range(meeting.first_open_game, after_last + 1)
    }
    if request.method == "GET":
        return _sign_in_page(league, form, None, meeting.present(meeting.last_game), meeting=meeting)
    try:
        first = chosen(form.first_game, "Choose a game.")
        seated = seating.seat_games(key, _request(league, form, day, max(after_last - first, 1)), first)
    except MENDABLE as refusal:
        return _sign_in_page(league, form, refusal, sent_numbers("present"), meeting=meeting)
    which = f"Game {first} is" if len(seated) == 1 else f"Games {first} to {seated[-1]} are"
    cancelled = f" The games after game {seated[-1]} are cancelled." if seated[-1] < meeting.last_game else ""
    flash(f"{which} seated.{cancelled} Print the new sheets, and throw away any old ones.")
    return go(".show", key=key, day=day, first_game=first)


@pages.get("/<day:day>/board")
def board(key: str, day: date) -> Response | str:
    stamp = season_stamp(key)
    if stamp and request.if_none_match.contains_weak(stamp):
        return Response(status=304, headers={"ETag": f'"{stamp}"'})
    league, ranked, meeting = find_board(key, day)
    if league.key:  # the address is on the wall for all to read
        return go(".board", key=league.watch_key, day=day)
    asked = request.args.get("game", type=int)
    return render_template(
        "league/board.html",
        league=league,
        meeting=meeting,
        number=asked if asked in meeting.games else meeting.current_game,
        ranking=ranking(league, ranked.standings),
        stamp=ranked.stamp,
    )


@pages.post("/<day:day>/lock")
def lock(key: str, day: date) -> Response:
    locked = request.form.get("locked") == "yes"
    meetings.set_locked(key, day, locked)
    flash(
        "Locked. Only you can change these games now." if locked else "Unlocked. The tables can score again."
    )
    return go(".show", key=key, day=day)


@pages.post("/<day:day>/move")
def move(key: str, day: date) -> Response:
    league, meeting = own_meeting(key, day)
    try:
        new_day = read_day(request.form.get("date"))
        meetings.move_meeting(key, day, new_day)
    except MENDABLE as refusal:
        return _meeting_page(league, meeting, refusal)
    return go(".show", key=key, day=new_day)


@pages.post("/<day:day>/cancel")
def cancel(key: str, day: date) -> Response:
    league, meeting = own_meeting(key, day)
    try:
        first = chosen(MeetingForm(request.form).first_game, "Choose a game.")
        meeting_left = seating.cancel_games(key, day, max(first, 1))
    except MENDABLE as refusal:
        return _meeting_page(league, meeting, refusal)
    flash(f"Cancelled from game {first} on." if meeting_left else "The meeting is cancelled.")
    return go(".show", key=key, day=day) if meeting_left else go("league.show", key=key)


def _meeting_page(league: League, meeting: Meeting, refusal: Refused | None = None) -> Response:
    form = MeetingForm(request.form, date=meeting.day.isoformat(), first_game=str(meeting.last_game))
    open_games = [number for number in meeting.games if number >= meeting.first_open_game]
    form.first_game.choices = {str(number): f"Game {number} and any after it" for number in open_games}
    return form_page("meeting", refusal, form, league=league, meeting=meeting)


def _request(league: League, form: MeetingForm, day: date, usual_games: int = 1) -> seating.Request:
    return seating.Request(
        day,
        list(dict.fromkeys(sent_numbers("present"))),  # a stand-in's partner is in two pairs
        number_in(form.games, "Enter how many games to seat.") if form.games.data else usual_games,
        "six" if form.six.data else "sit_out",
        typed_roster(form.names.data, league.fixed_pairs) if (form.names.data or "").strip() else [],
    )


def _sign_in_page(
    league: League,
    form: MeetingForm,
    refusal: Refused | None,
    ticked: Collection[int],
    meeting: Meeting | None,
    last_time: Collection[int] = (),
) -> Response:
    entrants = _entrants(league, meeting)
    context = {"entrants": entrants, "ticked": set(ticked), "meeting": meeting, "last_time": last_time}
    return form_page("sign_in", refusal, form, league=league, in_some=_in_some_games(meeting), **context)


def _in_some_games(meeting: Meeting | None) -> list[int]:
    """Those in some of the games that can be seated again, and not in others."""
    if not meeting:
        return []
    games = [set(meeting.present(number)) for number in meeting.games if number >= meeting.first_open_game]
    return sorted(set.union(*games) - set.intersection(*games)) if games else []


def _entrants(league: League, meeting: Meeting | None) -> list[Sequence[int]]:
    """What there is to tick: players, or pairs. Those at the meeting are there even if since retired."""
    here = set(meeting.present(meeting.last_game) if meeting else ())
    if not league.fixed_pairs:
        return [[player.id] for player in league.players.values() if not player.retired or player.id in here]
    tables = meeting.tables if meeting else ()
    sides = [side for table in tables for side in table.seats if len(side) == 2 and here.issuperset(side)]
    return list({frozenset(pair): pair for pair in (*league.pairs, *sides)}.values())
