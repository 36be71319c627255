"""Makes the organiser's changes to one table: setting it up, correcting it, removing it, and forfeits."""

from collections.abc import Collection
from dataclasses import replace

from scorekeeper.errors import Conflict, Invalid, NotFound
from scorekeeper.league.meetings.finals import lacks_a_semi_final
from scorekeeper.league.meetings.meeting import (
    MAX_GAME_NUMBER,
    SEATING_CHANGED,
    Meeting,
    Seats,
    Table,
    who_replaced_whom,
)
from scorekeeper.league.roster import Roster
from scorekeeper.rules.game import MAX_PLAYERS, MAX_SIDES, MIN_SIDES


def require_table_position(meeting: Meeting, game_number: int | None, table_number: int) -> None:
    """Raises NotFound unless the table exists, or could be added to a numbered game or to the next."""
    if meeting.table(game_number, table_number):
        return
    if game_number is None or not 1 <= game_number <= min(meeting.last_game_number + 1, MAX_GAME_NUMBER):
        raise NotFound("This meeting has no such game.")
    if table_number < 1:
        raise NotFound("This meeting has no such table.")


def set_table(meeting: Meeting, roster: Roster, wanted: Table, seen: Seats) -> Meeting:
    """Sets up a table, or corrects who played at one. `seen` is who was there on the organiser's screen.

    Raises Invalid, Conflict or NotFound.
    """
    require_table_position(meeting, *wanted.position)
    existing = meeting.table(*wanted.position)
    if existing and existing.seats == wanted.seats:
        return meeting
    if seen != (existing.seats if existing else ()):
        raise Conflict(SEATING_CHANGED)

    # On a game with scores, whoever comes in swaps seats with the player whom they replace.
    replacements = who_replaced_whom(existing.seats, wanted.seats) if existing and existing.started else {}
    started = [table for table in _other_tables(meeting, wanted) if table.started]
    changed = meeting.with_tables(table.with_players(replacements) for table in started)
    if existing and existing.unopposed:
        _check_unopposed_seats(wanted)
    else:
        _check_seats(wanted)
    for player in wanted.players:
        roster.player(player)  # refuses one who has left the roster
    if existing and len(existing.seats) == len(wanted.seats):
        changed = changed.with_tables([replace(existing, seats=wanted.seats)])
    elif existing and existing.started:
        raise Conflict(f"This game has scores for {len(existing.seats)} teams, so it keeps that many.")
    else:
        meeting.require_unlocked()
        if existing:
            wanted = replace(wanted, given_name=existing.given_name, stage=existing.stage)
        elif lacks_a_semi_final(_other_tables(meeting, wanted)):
            wanted = replace(wanted, stage="semi_finals")
        changed = changed.with_tables([wanted])

    number = wanted.game_number
    if number is None:
        return changed
    sitting_out = [replacements.get(player, player) for player in meeting.sitting_out(number)]
    if existing and not existing.started:  # whoever lost a seat in a game still to play sits out
        sitting_out += existing.players
    return changed.with_sitting_out(number, sitting_out).with_stand_ins(number, meeting.stand_ins_in(number))


def remove_table(meeting: Meeting, game_number: int | None, table_number: int, seen: Seats) -> Meeting:
    """Removes a table, whose players then sit out.

    Raises Conflict if it has other players than those `seen` on the organiser's screen, or has started.
    A score with no opponent can always go, since it is nobody else's result.
    """
    if not meeting.table(game_number, table_number):
        return meeting
    table = meeting.require_table(game_number, table_number, seen)
    if table.started and not table.unopposed:
        raise Conflict("This game has scores. You can leave it out of the standings instead.")
    meeting = meeting.without_tables([table])
    if game_number not in meeting.games:
        return meeting
    return meeting.with_sitting_out(game_number, meeting.sitting_out(game_number) + table.players)


def forfeit(
    meeting: Meeting, game_number: int | None, table_number: int, sides: Collection[int], seen: Seats
) -> Meeting:
    """Records that these sides forfeit the table's game. With no sides, it takes a forfeit back.

    `seen` is who was at the table on the organiser's screen. Raises Invalid, Conflict or NotFound.
    """
    table = meeting.require_table(game_number, table_number, seen)
    forfeited = tuple(sorted(set(sides)))
    if forfeited and not table.forfeited and table.has_result:
        raise Conflict("This game has a result, so it cannot be forfeited.")
    if forfeited and (len(table.seats) != 2 or not set(forfeited) <= {0, 1}):
        raise Invalid("A forfeit is for one or both teams at a table that has two.")
    return meeting.with_tables([replace(table, forfeited=forfeited)])


def _other_tables(meeting: Meeting, table: Table) -> list[Table]:
    """Returns the tables played at the same time as this one. A game without a number has none."""
    if table.game_number is None:
        return []
    return [other for other in meeting.games.get(table.game_number, ()) if other.position != table.position]


def _check_seats(wanted: Table) -> None:
    sizes = [len(side) for side in wanted.seats]
    if not MIN_SIDES <= len(sizes) <= MAX_SIDES or not all(1 <= size <= MAX_PLAYERS for size in sizes):
        raise Invalid(f"A table has {MIN_SIDES} to {MAX_SIDES} teams, each with at least one player.")


def _check_unopposed_seats(wanted: Table) -> None:
    players = wanted.players
    if not wanted.unopposed or len(players) > MAX_PLAYERS or len(set(players)) < len(players):
        raise Invalid("Choose the one player or team whose score this is, and name nobody twice.")
