"""Lists who sat out a game, and makes the organiser's corrections to that.

Who sits out in the first place is chosen in league/seating/.
"""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.errors import Conflict
from scorekeeper.league.entrants import Entrant, Partners, players_in
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.roster import Roster


def entrants_sitting_out(
    meeting: Meeting, roster: Roster, partners: Partners, game_number: int
) -> list[Entrant]:
    """Groups the players who sit out a game into entrants.

    Only players are stored, with partners next to each other. Two neighbours who have played together are
    a pair, even if the roster has changed since. The rest are paired by the roster, then by their games, and
    last as they are listed.
    """
    players = meeting.sitting_out(game_number)
    sides = [*meeting.sides, *meeting.pairs_sitting_out]
    known_sides = {frozenset(side) for side in sides}
    neighbours = list(zip(players[::2], players[1::2], strict=False))
    listed = [pair for pair in neighbours if frozenset(pair) in known_sides]
    as_seated = partners.whole_entrants(Roster(), players, listed)  # an empty roster adds no pairs
    grouped = set(players_in(as_seated))
    others = [player for player in players if player not in grouped]
    return as_seated + partners.whole_entrants(roster, others, sides + neighbours)


def take_back_sit_out(meeting: Meeting, game_number: int, players: Sequence[int]) -> Meeting:
    """Removes the players' sit-out, so that they are not in that game at all, even if it has started.

    Raises Conflict if one of them has a seat in it.
    """
    if not set(players).isdisjoint(meeting.seated(game_number)):
        raise Conflict("They have a seat in this game now, so nothing was changed.")
    still_out = [player for player in meeting.sitting_out(game_number) if player not in players]
    changed = meeting.with_sitting_out(game_number, still_out)
    return changed.with_stand_ins(game_number, meeting.stand_ins_in(game_number))


def add_sit_out(meeting: Meeting, roster: Roster, game_number: int, players: Sequence[int]) -> Meeting:
    """Records that the players sat out a game. Raises Invalid for one who is not on the roster.

    Saving the result is refused if one of them has a seat.
    """
    sitting_out = meeting.sitting_out(game_number) + [roster.player(player).id for player in players]
    return replace(meeting, sit_outs={**meeting.sit_outs, game_number: list(dict.fromkeys(sitting_out))})
