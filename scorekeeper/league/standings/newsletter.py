"""Writes a paragraph about one date's winners, to paste into a newsletter."""

from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.roster import Roster
from scorekeeper.league.standings.final_result import describe_final, list_names
from scorekeeper.league.standings.meeting_standings import Extreme, MeetingSummary
from scorekeeper.league.standings.ranking import Standing
from scorekeeper.text.dates import format_date
from scorekeeper.text.numbers import format_number

_ORDINALS = {1: "First", 2: "Second", 3: "Third"}


def newsletter(league_name: str, meeting: Meeting, roster: Roster, summary: MeetingSummary) -> str:
    """Returns the paragraph for this meeting, which is empty until it has a result."""
    if not summary.top_three:
        return ""
    players = {player for table in meeting.tables for player in table.players}
    sentences = [f"{league_name} met on {format_date(meeting.day)}, with {len(players):,} playing."]
    if summary.final:
        sentences.append(describe_final(roster, summary))
    for rank, ordinal in _ORDINALS.items():
        sharing = [standing for standing in summary.top_three if standing.rank == rank]
        if sharing:
            names = list_names(
                [f"{standing.name} ({_format_figures(summary, standing)})" for standing in sharing]
            )
            verb = "went to" if len(sharing) == 1 else "was shared by"
            sentences.append(f"{ordinal} place {verb} {names}.")
    if summary.high and summary.low:
        sentences.append(f"The high game was {_format_extreme(summary.high)}.")
        sentences.append(f"The low score was {_format_extreme(summary.low)}.")
    if waiting := len(meeting.unfinished):
        sentences.append(f"{waiting:,} {'result is' if waiting == 1 else 'results are'} still to come.")
    return " ".join(sentences)


def _format_figures(summary: MeetingSummary, standing: Standing) -> str:
    """Formats an entrant's wins and points, starting with whatever the league ranks by first."""
    wins = f"{standing.wins.text} {'win' if standing.wins.value == 1 else 'wins'}"
    points = f"{format_number(standing.points)} points"
    first_metric = summary.standings.metrics[0]
    first_figure = f"{first_metric.label.lower()} {standing.figures[0].text}"
    if not standing.had_opponent:
        only_points = first_metric.key == "points" or first_metric.needs_opponent
        return points if only_points else f"{first_figure}, {points}"
    if first_metric.key == "wins":
        return f"{wins}, {points}"
    if first_metric.key == "points":
        return f"{points}, {wins}"
    return f"{first_figure}, {wins}, {points}"


def _format_extreme(extreme: Extreme) -> str:
    sides = [" & ".join(side) for side in extreme.sides]
    return f"{format_number(extreme.total)}, by {list_names(sides)}"
