"""Says in words how a meeting's final ended."""

from collections.abc import Sequence

from scorekeeper.league.entrants import players_in
from scorekeeper.league.meetings.meeting import Table
from scorekeeper.league.roster import Roster
from scorekeeper.league.standings.meeting_standings import MeetingSummary
from scorekeeper.league.standings.ranking import Standings
from scorekeeper.text.numbers import format_number
from scorekeeper.text.phrases import join_words

_MAX_LISTED = 6  # of those who share a rank or a score


def describe_final(roster: Roster, summary: MeetingSummary) -> str:
    """Says how the final ended and, if it was tied, what decided it. It is empty until there is a result."""
    final = summary.final
    if not final:
        return ""
    names = [" & ".join(roster.side_names(side)) for side in final.seats]
    if len(final.winners) != 1:
        if final.forfeited:
            return f"The final between {list_names(names)} was forfeited."
        tie = f"The final between {list_names(names)} was tied at {format_number(max(final.totals))}."
        return f"{tie} {_describe_tie_break(roster, final, summary.standings)}"
    winner = names.pop(final.winners[0])
    scores = " to ".join(map(format_number, sorted(final.totals, reverse=True)))
    return f"{winner} beat {list_names(names)} in the final, {'by forfeit' if final.forfeited else scores}."


def list_names(names: Sequence[str]) -> str:
    if len(names) > _MAX_LISTED:
        names = [*names[: _MAX_LISTED - 1], f"{len(names) - _MAX_LISTED + 1:,} others"]
    return join_words(names)


def _describe_tie_break(roster: Roster, final: Table, standings: Standings) -> str:
    """Names the figure that put the leaders ahead of the next best of those who tied the final."""
    tied_players = set(roster.names(players_in(final.seats[side] for side in final.winners)))
    tied = [row for row in standings.rows if tied_players.issuperset(row.players)]
    leaders = [row for row in tied if row.rank == tied[0].rank]
    names = list_names([row.name for row in leaders])
    if len(leaders) < len(tied):
        runner_up = tied[len(leaders)]
        for metric, high, low in zip(standings.metrics, leaders[0].figures, runner_up.figures, strict=True):
            if high.value != low.value:
                outcome = "finished first" if len(leaders) == 1 else "share first place"
                figures = f"{metric.label.lower()}, {high.text} to {low.text}"
                return f"{names} {outcome}, ahead of {runner_up.name} on {figures}."
    return f"Nothing separates {names}, so they share first place."
