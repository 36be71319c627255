"""Seats a meeting's games for those who signed in: at its start, and again for latecomers and leavers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from scorekeeper.errors import Conflict, Invalid, Problem
from scorekeeper.league.entrants import Entrant, Partners
from scorekeeper.league.meetings.meeting import LAST_GAME, Meeting, Seats, Table, guest_id
from scorekeeper.league.results import Exact
from scorekeeper.league.roster import Roster, enrol
from scorekeeper.league.seating.draw import Draw, Seating, Spare
from scorekeeper.league.seating.finals import seat_final, seat_semi_finals
from scorekeeper.league.seating.keep_apart import KeepApart
from scorekeeper.league.seating.mixing.mix import seat_mixed
from scorekeeper.league.seating.swiss import seat_swiss
from scorekeeper.league.seating.winners_up import seat_winners_up
from scorekeeper.league.standings.ranking import Standings
from scorekeeper.text.dates import check_date
from scorekeeper.text.names import name_sort_key

MAX_TABLES = 2_000  # seated in one go, over all the games

SEATING_METHODS: dict[str, Callable[[Draw], list[Seating]]] = {
    "mix": seat_mixed,
    "winners_up": seat_winners_up,
    "standings": seat_swiss,
    "semi_finals": seat_semi_finals,
    "final": seat_final,
}


@dataclass(frozen=True)
class SeatingRequest:
    """What the organiser asks for."""

    day: date
    present: Sequence[int]
    games: int
    spare: Spare = "sit_out"
    newcomers: Sequence[str] = ()  # lines for the roster, of players who are present too
    first_game: int | None = None  # to seat anew from; None follows the meeting's last game
    by: str = "mix"  # one of WAYS_OF_SEATING

    @property
    def follows_results(self) -> bool:
        return self.by != "mix"


def sign_in_list(meeting: Meeting, roster: Roster, partners: Partners) -> list[Entrant]:
    """What there is to tick. Those at the meeting are on it even if since retired, or paired for the day."""
    here = meeting.present(meeting.last_game)
    entrants = partners.on_roster(roster) + partners.whole_among(roster, here)
    for side in meeting.sides:
        if set(side).issubset(here):
            entrants += partners.whole_among(roster, side, [side])
    once_each: dict[frozenset[int], Entrant] = {}
    for entrant in entrants:
        once_each.setdefault(frozenset(entrant), entrant)
    return sorted(once_each.values(), key=lambda entrant: name_sort_key(roster.players[entrant[0]].name))


def in_only_some_games(meeting: Meeting) -> list[int]:
    """Those in some of the games that can be seated again, and not in others."""
    games = [set(meeting.present(number)) for number in meeting.games if number >= meeting.first_open_game]
    return sorted(set.union(*games) - set.intersection(*games)) if games else []


def admit(roster: Roster, partners: Partners, sign_in: SeatingRequest) -> tuple[Roster, list[int]]:
    """The roster with the newcomers on it, and everyone who is present. Raises Invalid."""
    present = [roster.player(player, "present").id for player in sign_in.present]
    if len(set(present)) < len(present):
        raise Invalid(Problem("present", "A player is listed twice."))
    newcomers = [partners.names_in(line) for line in sign_in.newcomers]
    roster = enrol(roster, newcomers)
    for names in newcomers:
        present += [player for player in roster.ids_of(names) if player not in present]
    return roster, present


def is_seated_already(meeting: Meeting, present: Sequence[int], games: int) -> bool:
    """Whether the meeting is just what this sign-in would make, as after a double tap."""
    return meeting.last_game == games and set(meeting.present(1)) == set(present)


def first_game_of(meeting: Meeting, sign_in: SeatingRequest) -> int:
    """The number of the first game to seat. Raises Invalid."""
    check_date(sign_in.day)
    after_last = meeting.last_game + 1
    first_game = after_last if sign_in.first_game is None else sign_in.first_game
    if not 1 <= first_game <= after_last:
        raise Invalid(Problem("first_game", f"Choose a first game from 1 to {after_last}."))
    if first_game + sign_in.games - 1 > LAST_GAME or len(sign_in.present) // 4 * sign_in.games > MAX_TABLES:
        limits = f"A meeting has {LAST_GAME} games at most, seated {MAX_TABLES:,} tables at a time."
        raise Invalid(Problem("games", f"Seat fewer games. {limits}"))
    return first_game


def games_before(meeting: Meeting, sign_in: SeatingRequest) -> Meeting:
    """What has been seated before the sign-in's first game. Raises Invalid or Conflict."""
    if sign_in.by not in SEATING_METHODS:
        raise Invalid(Problem("by", f"Choose a way of seating from {', '.join(SEATING_METHODS)}."))
    so_far = meeting.before(first_game_of(meeting, sign_in))
    if not sign_in.follows_results:
        return so_far
    if sign_in.games != 1:
        raise Invalid(
            Problem("games", "That way of seating follows the results, so it seats one game at a time.")
        )
    if sign_in.spare == "six" and sign_in.by in ("winners_up", "standings"):
        raise Invalid(Problem("spare", "Only mixing can make a table of six."))
    waiting = [table for table in so_far.games.get(so_far.last_game, ()) if not table.finished]
    if waiting:
        numbers = ", ".join(str(table.table_number) for table in waiting)
        tables = "table" if len(waiting) == 1 else "tables"
        raise Conflict(Problem("by", f"Game {so_far.last_game} has no result yet at {tables} {numbers}."))
    return so_far


def make_draw(
    meeting: Meeting,
    roster: Roster,
    partners: Partners,
    sign_in: SeatingRequest,
    present: Sequence[int],
    history: Sequence[Seating] = (),
    standings: Standings | None = None,
    apart: Sequence[KeepApart] = (),
) -> Draw:
    """`roster` and `present` are as `admit` gives them, and `standings` are those of `games_before`.

    Raises Invalid or Conflict.
    """
    so_far = games_before(meeting, sign_in)
    entrants = _whole_entrants(so_far, roster, partners, present)
    earlier = []
    for number, tables in so_far.groups.items():
        sitting_out = () if so_far.stage(number) else tuple(so_far.sitting_out(number))
        earlier.append(Seating(tuple(table.seats for table in tables), sitting_out))
    return Draw(
        entrants,
        sign_in.games,
        history=history,
        earlier=earlier,
        earlier_tables=so_far.tables,
        spare=sign_in.spare,
        stationary=[player for player in present if roster.players[player].stationary],
        seed=sign_in.day.toordinal() + first_game_of(meeting, sign_in),
        apart=apart,
        figures=_first_figures(entrants, roster, standings) if standings else {},
    )


def as_single_player_sides(game: Seating) -> Seating:
    """The same tables, for rules under which everyone plays alone."""
    tables = []
    for seats in game.tables:
        tables.append(tuple((player,) for side in seats for player in side))
    return replace(game, tables=tuple(tables))


def with_stored_ids(game: Seating, stored_ids: Mapping[int, int]) -> Seating:
    """The game with its newcomers under the ids that storing them gave."""

    def stored(players: Sequence[int]) -> tuple[int, ...]:
        return tuple(stored_ids.get(player, player) for player in players)

    tables: list[Seats] = [tuple(map(stored, seats)) for seats in game.tables]
    return replace(game, tables=tuple(tables), sitting_out=stored(game.sitting_out))


def seat_from(meeting: Meeting, roster: Roster, first_game: int, games: Sequence[Seating]) -> Meeting:
    """These games replace any from `first_game` on. Stand-ins and clocks stay. Raises Conflict."""
    meeting.require_unlocked()
    seated = cancel_from(meeting, first_game)
    for number, game in enumerate(games, first_game):
        tables = []
        for table_number, seats in enumerate(game.tables, 1):
            tables.append(Table(number, table_number, seats, stage=game.stage))
        seated = seated.with_tables(tables).with_sitting_out(number, game.sitting_out)
        present = set(seated.present(number))
        guests = {}
        for absentee, guest in meeting.guests(number).items():
            if guest_id(roster, guest) not in present:  # one who now has a place of their own takes that
                guests[absentee] = guest
        seated = seated.with_guests(number, guests).with_clock(number, meeting.clocks.get(number))
    return seated


def cancel_from(meeting: Meeting, first_game: int) -> Meeting:
    """Takes away the games from this one on. Raises Conflict if one of them has started."""
    if first_game < meeting.first_open_game:
        started = meeting.first_open_game - 1
        raise Conflict(Problem("first_game", f"Game {started} has started, so only later games can change."))
    return meeting.before(first_game)


def _first_figures(entrants: Sequence[Entrant], roster: Roster, standings: Standings) -> dict[Entrant, Exact]:
    by_names = {frozenset(roster.names(entrant)): entrant for entrant in entrants}
    figures = {}
    for standing in standings.rows:
        entrant = by_names.get(frozenset(standing.players))
        if entrant and standing.games:
            figures[entrant] = standing.figures[0].value
    return figures


def _whole_entrants(
    meeting: Meeting, roster: Roster, partners: Partners, present: Sequence[int]
) -> list[Entrant]:
    if alone := partners.lacking_partners(roster, present, meeting.sides):
        names = ", ".join(sorted(roster.names(alone), key=name_sort_key))
        advice = "Sign in both partners or neither, or pair them on the roster."
        raise Invalid(Problem("present", f"No partner is here for {names}. {advice}"))
    return partners.among(roster, present, meeting.sides)
