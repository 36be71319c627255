"""Which entrants sat out a game. Only players are stored, and a pair may have parted since."""

from scorekeeper.league.entrants import Entrant, Partners
from scorekeeper.league.meeting import Meeting
from scorekeeper.league.roster import Roster


def entrants_out(meeting: Meeting, roster: Roster, partners: Partners, game_number: int) -> list[Entrant]:
    """A pair is known by the games that it played, or else by the roster."""
    players = meeting.sitting_out(game_number)
    sides = [*meeting.sides, *meeting.once_paired]
    # Seating lists partners side by side, which says more of that day than today's roster does.
    known = set(map(frozenset, sides))
    listed = [two for two in zip(players[::2], players[1::2], strict=False) if frozenset(two) in known]
    as_seated = partners.whole_among(Roster(), players, listed)
    found = {player for entrant in as_seated for player in entrant}
    others = [player for player in players if player not in found]
    return as_seated + partners.whole_among(roster, others, sides)
