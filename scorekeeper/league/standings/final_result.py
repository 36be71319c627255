"""Says in words how a meeting's final ended."""

from collections.abc import Sequence

from scorekeeper.league.roster import Roster
from scorekeeper.league.standings.meeting_standings import MeetingSummary
from scorekeeper.text.numbers import format_number

_MAX_LISTED = 6  # of those who share a rank or a score


def describe_final(roster: Roster, summary: MeetingSummary) -> str:
    """Returns a sentence on how the final ended, which is empty until it has a result."""
    final = summary.final
    if not final:
        return ""
    names = [" & ".join(roster.names(side)) for side in final.seats]
    if len(final.winners) != 1:
        outcome = "was forfeited" if final.forfeited else "was tied"
        return f"The final between {list_names(names)} {outcome}."
    winner = names.pop(final.winners[0])
    scores = " to ".join(map(format_number, sorted(final.totals, reverse=True)))
    return f"{winner} beat {list_names(names)} in the final, {'by forfeit' if final.forfeited else scores}."


def list_names(names: Sequence[str]) -> str:
    if len(names) > _MAX_LISTED:
        names = [*names[: _MAX_LISTED - 1], f"{len(names) - _MAX_LISTED + 1:,} others"]
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
