"""Seats a meeting's games for those who signed in: at its start, and again for latecomers and leavers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from scorekeeper.errors import Conflict, Invalid, Problem
from scorekeeper.league.entrants import Entrant, Partners, players_in
from scorekeeper.league.meetings.meeting import MAX_GAME_NUMBER, Meeting, Table, guest_id
from scorekeeper.league.meetings.started_tables import refuse_started, started_from
from scorekeeper.league.results import Exact
from scorekeeper.league.roster import Roster, enrol
from scorekeeper.league.seating.finals import seat_final, seat_semi_finals
from scorekeeper.league.seating.keep_apart import KeepApart
from scorekeeper.league.seating.mixing.mix import seat_mixed
from scorekeeper.league.seating.seating_input import Seating, SeatingInput
from scorekeeper.league.seating.swiss import seat_swiss
from scorekeeper.league.seating.table_of_three import SpareChoice, is_table_of_three, with_tables_of_three
from scorekeeper.league.seating.winners_up import seat_winners_up
from scorekeeper.league.standings.ranking import Standings
from scorekeeper.text.dates import check_date
from scorekeeper.text.names import name_sort_key

MAX_TABLES = 2_000  # seated in one go, over all the games

SEATING_METHODS: dict[str, Callable[[SeatingInput], list[Seating]]] = {
    "mix": seat_mixed,
    "winners_up": seat_winners_up,
    "standings": seat_swiss,
    "semi_finals": seat_semi_finals,
    "final": seat_final,
}


@dataclass(frozen=True)
class SeatingRequest:
    """The organiser's request to seat some games. Making one raises Invalid for an unknown method."""

    day: date
    present: Sequence[int]
    games: int
    spare: SpareChoice = "sit_out"
    newcomers: Sequence[str] = ()  # lines for the roster, of players who are present too
    first_game: int | None = None  # to seat anew from; None follows the meeting's last game
    by: str = "mix"  # one of SEATING_METHODS

    def __post_init__(self) -> None:
        if self.by not in SEATING_METHODS:
            raise Invalid(Problem("by", f"Choose a way of seating from {', '.join(SEATING_METHODS)}."))

    @property
    def follows_results(self) -> bool:
        return self.by != "mix"


def sign_in_list(meeting: Meeting, roster: Roster, partners: Partners) -> list[Entrant]:
    """Returns the entrants that the sign-in page lists, in name order.

    Those at the meeting are listed even if they have since retired, or are paired only for the day.
    """
    present = meeting.present(meeting.last_game_number)
    entrants = partners.on_roster(roster) + partners.whole_entrants(roster, present)
    for side in meeting.sides:
        if set(side).issubset(present):
            entrants += partners.whole_entrants(roster, side, [side])
    unique: dict[frozenset[int], Entrant] = {}
    for entrant in entrants:
        unique.setdefault(frozenset(entrant), entrant)
    return sorted(unique.values(), key=lambda entrant: name_sort_key(roster.players[entrant[0]].name))


def in_only_some_games(meeting: Meeting) -> list[int]:
    """Returns the players who are in some, but not all, of the games that can be seated again."""
    first_open = meeting.first_open_game_number
    games = [set(meeting.present(number)) for number in meeting.games if number >= first_open]
    if not games:
        return []
    return sorted(set.union(*games) - set.intersection(*games))


def admit_players(roster: Roster, partners: Partners, request: SeatingRequest) -> tuple[Roster, list[int]]:
    """Returns the roster with the newcomers added, and everyone who is present. Raises Invalid."""
    present = [roster.player(player, "present").id for player in request.present]
    if len(set(present)) < len(present):
        raise Invalid(Problem("present", "A player is listed twice."))
    newcomers = [partners.names_in(line) for line in request.newcomers]
    roster = enrol(roster, newcomers)
    for names in newcomers:
        present += [player for player in roster.ids_of(names) if player not in present]
    return roster, present


def is_seated_already(meeting: Meeting, present: Sequence[int], games: int) -> bool:
    """Whether the meeting is just what this request would make, as after a double tap."""
    return meeting.last_game_number == games and set(meeting.present(1)) == set(present)


def first_game_of(meeting: Meeting, request: SeatingRequest) -> int:
    """Returns the number of the first game to seat. Raises Invalid."""
    check_date(request.day)
    after_last = meeting.last_game_number + 1
    first_game = after_last if request.first_game is None else request.first_game
    if not 1 <= first_game <= after_last:
        raise Invalid(Problem("first_game", f"Choose a first game from 1 to {after_last}."))
    last_game_number = first_game + request.games - 1
    table_count = len(request.present) // 4 * request.games
    if last_game_number > MAX_GAME_NUMBER or table_count > MAX_TABLES:
        limits = f"A meeting has {MAX_GAME_NUMBER} games at most, seated {MAX_TABLES:,} tables at a time."
        raise Invalid(Problem("games", f"Seat fewer games. {limits}"))
    return first_game


def games_before(meeting: Meeting, request: SeatingRequest) -> Meeting:
    """Checks the request, and returns the meeting up to its first game. Raises Invalid or Conflict."""
    before = meeting.before(first_game_of(meeting, request))
    if not request.follows_results:
        return before
    if request.games != 1:
        raise Invalid(
            Problem("games", "That way of seating follows the results, so it seats one game at a time.")
        )
    if request.spare == "six" and request.by in ("winners_up", "standings"):
        raise Invalid(Problem("spare", "Only mixing can make a table of six."))
    unfinished = [table for table in before.games.get(before.last_game_number, ()) if not table.finished]
    if unfinished:
        numbers = ", ".join(str(table.table_number) for table in unfinished)
        noun = "table" if len(unfinished) == 1 else "tables"
        message = f"Game {before.last_game_number} has no result yet at {noun} {numbers}."
        raise Conflict(Problem("by", message))
    return before


def make_seating_input(
    meeting: Meeting,
    roster: Roster,
    partners: Partners,
    request: SeatingRequest,
    present: Sequence[int],
    history: Sequence[Seating] = (),
    standings: Standings | None = None,
    apart: Sequence[KeepApart] = (),
) -> SeatingInput:
    """Gathers the input for a seating method. Raises Invalid or Conflict.

    `roster` and `present` are as `admit_players` gives them, and `standings` are those of `games_before`.
    """
    before = games_before(meeting, request)
    if request.spare == "three" and partners.fixed:
        raise Invalid(Problem("spare", "Fixed pairs cannot make a table of three."))
    entrants = _require_whole_entrants(meeting, roster, partners, present)
    earlier = [_as_seating(before, number, request.spare) for number in before.opposed_by_game]
    return SeatingInput(
        entrants,
        request.games,
        history=history,
        earlier=earlier,
        earlier_tables=before.tables,
        spare="sit_out" if request.spare == "three" else request.spare,
        stationary=[player for player in present if roster.players[player].stationary],
        seed=request.day.toordinal() + first_game_of(meeting, request),
        apart=apart,
        figures=_first_figures(entrants, roster, standings) if standings else {},
    )


def choose_seats(request: SeatingRequest, inputs: SeatingInput, plays_alone: bool) -> list[Seating]:
    """Seats the games by the request's method. Raises Invalid or Conflict."""
    games = SEATING_METHODS[request.by](inputs)
    if request.spare == "three":
        games = with_tables_of_three(games, inputs)
    return [_as_single_player_sides(game) for game in games] if plays_alone else games


def with_seating_method(meeting: Meeting, first_game: int, method: str) -> Meeting:
    """Remembers the method that seated the games from `first_game` on, to suggest it for the next."""
    if meeting.stage(first_game):
        return meeting
    return replace(meeting, seating_method=None if (first_game, method) == (1, "mix") else method)


def seat_from(meeting: Meeting, roster: Roster, first_game: int, games: Sequence[Seating]) -> Meeting:
    """Replaces the games from `first_game` on with these. Stand-ins and clocks stay. Raises Conflict."""
    meeting.require_unlocked()
    seated = cancel_from(meeting, first_game)
    for number, game in enumerate(games, first_game):
        tables = []
        for table_number, seats in enumerate(game.tables, 1):
            tables.append(Table(number, table_number, seats, stage=game.stage))
        seated = seated.with_tables(tables).with_sitting_out(number, game.sitting_out)
        present = set(seated.present(number))
        guests = {}
        for absentee, guest in meeting.stand_ins_in(number).items():
            if guest_id(roster, guest) not in present:  # one who is now in the game stops standing in
                guests[absentee] = guest
        seated = seated.with_stand_ins(number, guests).with_clock(number, meeting.clocks.get(number))
    return seated


def cancel_from(meeting: Meeting, first_game: int) -> Meeting:
    """Removes the games from this one on. Raises Conflict if one of them has started."""
    consequence = f"Game {meeting.first_open_game_number - 1} has started, so only later games can change."
    refuse_started(started_from(meeting, first_game), consequence)
    return meeting.before(first_game)


def _as_seating(meeting: Meeting, game_number: int | None, spare: SpareChoice) -> Seating:
    """Returns an earlier game for a seating method. A closed table is empty, to keep the others' numbers."""
    seats_by_number = {table.table_number: table.seats for table in meeting.opposed_by_game[game_number]}
    tables = tuple(seats_by_number.get(number, ()) for number in range(1, max(seats_by_number) + 1))
    sitting_out = [] if meeting.stage(game_number) else meeting.sitting_out(game_number)
    for seats in tables:
        if spare == "three" and is_table_of_three(seats):  # so that they take turns at it
            sitting_out += players_in(seats)
    return Seating(tables, tuple(sitting_out))


def _as_single_player_sides(game: Seating) -> Seating:
    """Returns the game with each player as a side, for rules under which everyone plays alone."""
    tables = []
    for seats in game.tables:
        tables.append(tuple((player,) for player in players_in(seats)))
    return replace(game, tables=tuple(tables))


def _first_figures(entrants: Sequence[Entrant], roster: Roster, standings: Standings) -> dict[Entrant, Exact]:
    """Returns each entrant's figure for the first metric, best first, if it has played."""
    by_names = {frozenset(roster.names(entrant)): entrant for entrant in entrants}
    figures = {}
    for standing in standings.rows:
        entrant = by_names.get(frozenset(standing.players))
        if entrant and standing.games:
            figures[entrant] = standing.figures[0].value
    return figures


def _require_whole_entrants(
    meeting: Meeting, roster: Roster, partners: Partners, present: Sequence[int]
) -> list[Entrant]:
    """Groups those present into entrants. Raises Invalid if someone's fixed partner is missing."""
    if alone := partners.lacking_partners(roster, present, meeting.sides):
        names = ", ".join(sorted(roster.names(alone), key=name_sort_key))
        advice = "Sign in both partners or neither, or pair them on the roster."
        raise Invalid(Problem("present", f"No partner is here for {names}. {advice}"))
    return partners.group_into_entrants(roster, present, meeting.sides)
