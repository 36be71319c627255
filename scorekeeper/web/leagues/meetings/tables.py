"""The page for one table: who sits there, whether it counts, a forfeit, and taking it away."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from flask import Blueprint, Response, flash, request
from wtforms import BooleanField, FieldList

from scorekeeper.errors import Invalid, Problem
from scorekeeper.league.meetings.meeting import Meeting, Seats, Table
from scorekeeper.league.meetings.tables import require_table_position
from scorekeeper.rules.game import MAX_PLAYERS, MAX_SIDES, MIN_SIDES
from scorekeeper.store.leagues.league import League
from scorekeeper.store.leagues.meetings.changes import remove_table, set_counts, set_forfeit, set_table
from scorekeeper.store.leagues.meetings.read import find_meeting_as_organiser
from scorekeeper.web.leagues.forms.base import LeagueForm, redirect_to, render_form_page
from scorekeeper.web.leagues.forms.fields import FORM_DAMAGED, NumbersField, player_choices
from scorekeeper.web.leagues.meetings.seats import PRINT_AGAIN

pages = Blueprint(
    "tables",
    __name__,
    url_prefix="/leagues/<key:key>/meetings/<day:day>/games/<int:game>/tables/<int(max=99999):table>",
)

_SIDES_OFFERED = 5  # enough for five playing alone


class TableForm(LeagueForm):
    side = FieldList(NumbersField(), max_entries=MAX_SIDES)
    seen = FieldList(NumbersField(), max_entries=MAX_SIDES)  # the seats as the page showed them

    def field_problems(self) -> Iterator[Problem]:
        yield Problem(None, FORM_DAMAGED)  # nothing here is typed


class TableButtonForm(LeagueForm):
    """The form behind a button that must act only on the table that the page showed."""

    seated = FieldList(NumbersField(), max_entries=MAX_SIDES)

    def seen_seats(self) -> Seats:
        """Returns the seats as the page showed them. Raises Invalid."""
        if not self.validate():
            raise Invalid(FORM_DAMAGED)
        return _seats(self.seated)


class ForfeitForm(TableButtonForm):
    sides = NumbersField()  # an empty list takes the forfeit back


class CountForm(TableButtonForm):
    counts = BooleanField(false_values=("", "no"))


# An address cannot leave its game out, so a game without a number is written there as 0.
@pages.url_value_preprocessor
def _read_game_number(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    if values:
        values["game"] = values["game"] or None


@pages.url_defaults
def _write_game_number(_endpoint: str, values: dict[str, Any]) -> None:
    values["game"] = values["game"] or 0


@pages.route("", methods=["GET", "POST"])
def edit(key: str, day: date, game: int | None, table: int) -> Response:
    league, meeting = find_meeting_as_organiser(key, day)
    require_table_position(meeting, game, table)
    form = TableForm()
    if form.validate_on_submit():
        with form.catch_errors():
            set_table(key, day, Table(game, table, _seats(form.side)), _seats(form.seen))
            previous = meeting.table(game, table)
            if previous and (previous.started or previous.unopposed):
                flash("The names are saved." if previous.unopposed else "The table is saved.")
                return redirect_to("meeting.show", key=key, day=day)
            flash(f"The table is saved. {PRINT_AGAIN}")
            return redirect_to("meeting.show", key=key, day=day, first_game=game)
    return _table_page(league, meeting, game, table, form)


@pages.post("/remove")
def remove(key: str, day: date, game: int | None, table: int) -> Response:
    find_meeting_as_organiser(key, day)
    seen = TableButtonForm().seen_seats()
    remaining = remove_table(key, day, game, table, seen)
    message = "The score is removed." if len(seen) == 1 else "The table is removed."
    if remaining.sitting_out(game):
        message += " Its players sit out. If they went home, take that back beside the game."
    flash(message)
    if remaining.tables:
        return redirect_to("meeting.show", key=key, day=day)
    return redirect_to("league.show", key=key)


@pages.post("/count")
def set_counted(key: str, day: date, game: int | None, table: int) -> Response:
    find_meeting_as_organiser(key, day)
    form = CountForm()
    counts = form.counts.data
    set_counts(key, day, game, table, counts, form.seen_seats())
    flash("That game counts in the standings." if counts else "That game is left out of the standings.")
    return redirect_to("meeting.show", key=key, day=day)


@pages.post("/forfeit")
def forfeit(key: str, day: date, game: int | None, table: int) -> Response:
    find_meeting_as_organiser(key, day)
    form = ForfeitForm()
    set_forfeit(key, day, game, table, form.sides.data, form.seen_seats())
    flash("The forfeit is recorded." if form.sides.data else "The forfeit is taken back.")
    return redirect_to("meeting.show", key=key, day=day)


def _seats(sides: "FieldList[NumbersField]") -> Seats:
    """Returns the players' ids by side, without the sides that were left empty."""
    return tuple(tuple(players) for players in sides.data if players)


def _table_page(league: League, meeting: Meeting, game: int | None, number: int, form: TableForm) -> Response:
    table = meeting.table(game, number)
    if form.is_submitted():
        seats = _seats(form.side)
    elif table:
        seats = table.seats
    else:
        seats = tuple((player,) for player in meeting.idle(league.roster, game)[:MAX_SIDES])

    side_count = max(len(seats), MIN_SIDES)
    if table and table.unopposed:
        side_count = 1
    elif not (table and table.started):  # saving it and opening it again offers one side more
        side_count = min(max(side_count + 1, _SIDES_OFFERED), MAX_SIDES)
    side_size = max([2, *map(len, seats)])
    if "wider" in request.args:
        side_size += 1
    offered = {player.id for player in league.roster.active}.union(*seats)
    return render_form_page(
        "league/meetings/table.html",
        form,
        league=league,
        meeting=meeting,
        game=game,
        number=number,
        table=table,
        seats=seats,
        side_count=side_count,
        side_size=min(side_size, MAX_PLAYERS),
        choices=player_choices(league.roster, offered, blank="Nobody"),
    )
