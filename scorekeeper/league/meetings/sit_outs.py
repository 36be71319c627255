"""Who sat out a game, and the organiser's corrections to that."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.errors import Conflict
from scorekeeper.league.entrants import Entrant, Partners
from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.roster import Roster


def entrants_sitting_out(
    meeting: Meeting, roster: Roster, partners: Partners, game_number: int
) -> list[Entrant]:
    """Only players are stored. A pair is known by the games that it played, or else by the roster."""
    players = meeting.sitting_out(game_number)
    sides = [*meeting.sides, *meeting.once_paired]
    # Seating lists partners side by side, which says more of that day than today's roster does.
    known = set(map(frozenset, sides))
    listed = [two for two in zip(players[::2], players[1::2], strict=False) if frozenset(two) in known]
    as_seated = partners.whole_among(Roster(), players, listed)
    found = {player for entrant in as_seated for player in entrant}
    others = [player for player in players if player not in found]
    return as_seated + partners.whole_among(roster, others, sides)


def take_back_sit_out(meeting: Meeting, game_number: int, players: Sequence[int]) -> Meeting:
    """The players are then not in that game at all, whether or not it has started. Raises Conflict."""
    if not set(players).isdisjoint(meeting.seated(game_number)):
        raise Conflict("They have a seat in this game now, so nothing was changed.")
    still_out = [player for player in meeting.sitting_out(game_number) if player not in players]
    changed = meeting.with_sitting_out(game_number, still_out)
    return changed.with_guests(game_number, meeting.guests(game_number))


def add_sit_out(meeting: Meeting, roster: Roster, game_number: int, players: Sequence[int]) -> Meeting:
    """Saving it is refused if one of them has a seat. Raises Invalid."""
    sitting_out = meeting.sitting_out(game_number) + [roster.player(player).id for player in players]
    return replace(meeting, sit_outs={**meeting.sit_outs, game_number: list(dict.fromkeys(sitting_out))})
