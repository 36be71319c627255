"""Lays out a meeting's winners for its page, the board and the results PDF."""

from typing import NamedTuple

from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.standings.final_result import describe_final
from scorekeeper.league.standings.meeting_standings import MeetingSummary
from scorekeeper.league.standings.newsletter import newsletter
from scorekeeper.store.leagues.league import League
from scorekeeper.store.leagues.season import meeting_summary
from scorekeeper.web.leagues.standings_layout import StandingsTable, standings_table


class Winners(NamedTuple):
    summary: MeetingSummary
    standings: StandingsTable
    title: str
    final_result: str  # in words; empty until the final has one
    newsletter: str  # a paragraph to paste


def winners_of(league: League, meeting: Meeting) -> Winners | None:
    """Returns the meeting's winners, or None until it has a result."""
    summary = meeting_summary(league, meeting)
    if not summary.top_three:
        return None
    return Winners(
        summary=summary,
        standings=standings_table(league, summary.standings, one_day=True),
        title=_title(league, meeting, summary),
        final_result=describe_final(league.roster, summary),
        newsletter=newsletter(league.name, meeting, league.roster, summary),
    )


def _title(league: League, meeting: Meeting, summary: MeetingSummary) -> str:
    if summary.has_champion:
        champions = sum(len(standing.players) for standing in summary.top_three if standing.rank == 1)
        return "Champion" if champions == 1 else "Champions"
    if summary.final:
        return "No champion"
    in_progress = not meeting.locked and (league.tournament or meeting.unfinished)
    return "Leading so far" if in_progress else "The day's winners"
