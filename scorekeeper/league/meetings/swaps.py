"""Swaps two entrants' seats in one game."""

from collections.abc import Sequence

from scorekeeper.errors import Conflict, Invalid, Problem
from scorekeeper.league.entrants import Entrant, Partners
from scorekeeper.league.meetings.meeting import SEATING_CHANGED, Meeting
from scorekeeper.league.roster import Roster


def swap(
    meeting: Meeting,
    roster: Roster,
    partners: Partners,
    game_number: int,
    players: tuple[int, int],
    seen: Sequence[int],
) -> Meeting:
    """Swaps the entrants of these two players. Raises Invalid or Conflict.

    `seen` is who was present on the organiser's screen, in order, so that a second tap cannot swap them back.
    """
    entrant_of: dict[int, Entrant] = {}
    for entrant in _entrants_in(meeting, roster, partners, game_number):
        entrant_of |= dict.fromkeys(entrant, entrant)
    first, second = (entrant_of.get(player) for player in players)
    if not first or not second or first == second or len(first) != len(second):
        raise Invalid(Problem("other", f"Choose two different {partners.noun}s from this game."))
    replacements = dict(zip(first + second, second + first, strict=True))

    present = meeting.present(game_number)
    if present == [replacements.get(player, player) for player in seen]:
        return meeting
    if present != list(seen):
        raise Conflict(SEATING_CHANGED)

    changed = []
    for table in meeting.games[game_number]:
        if replacements.keys().isdisjoint(table.players):
            continue
        if table.started:
            raise Conflict(f"{table.label} has started, so its players cannot be swapped.")
        changed.append(table.with_players(replacements))
    sitting_out = [replacements.get(player, player) for player in meeting.sitting_out(game_number)]
    return meeting.with_tables(changed).with_sitting_out(game_number, sitting_out)


def _entrants_in(meeting: Meeting, roster: Roster, partners: Partners, game_number: int) -> list[Entrant]:
    """Returns the entrants at the game's tables, and then those sitting out."""
    entrants: list[Entrant] = []
    for table in meeting.games.get(game_number, ()):
        for side in table.seats:
            entrants += partners.in_side(side)
    return entrants + partners.group_into_entrants(roster, meeting.sitting_out(game_number), meeting.sides)
