"""Lays out a meeting's winners for its page, the board, the results and the bulletin."""

from typing import NamedTuple

from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.seating.next_game import is_plan_seated
from scorekeeper.league.standings.final_result import describe_final
from scorekeeper.league.standings.meeting_standings import MeetingSummary
from scorekeeper.store.leagues.league import League
from scorekeeper.store.leagues.season import meeting_summary
from scorekeeper.web.leagues.standings_layout import StandingsTable, standings_table


class Winners(NamedTuple):
    summary: MeetingSummary
    standings: StandingsTable
    title: str
    final_result: str  # in words; empty until the final has one
    in_progress: bool  # so the places may yet change

    def place_label(self, rank: int) -> str:
        """Returns what to call those who hold one of the first three ranks."""
        if rank == 1 and self.summary.has_champion:
            return self.title
        if rank == 1 and self.in_progress:
            return "Leading"
        return self.standings.place_label(rank)


def winners_of(league: League, meeting: Meeting) -> Winners | None:
    """Returns the meeting's winners, or None until it has a result."""
    summary = meeting_summary(league, meeting)
    if not summary.top_three:
        return None
    in_progress = not (meeting.locked or summary.final) and _has_more_to_play(league, meeting)
    return Winners(
        summary=summary,
        standings=standings_table(league, summary.standings, one_day=True),
        title=_title(summary, in_progress),
        final_result=describe_final(league.roster, summary),
        in_progress=in_progress,
    )


def _has_more_to_play(league: League, meeting: Meeting) -> bool:
    if meeting.unfinished:
        return True
    return league.tournament and not is_plan_seated(meeting)


def _title(summary: MeetingSummary, in_progress: bool) -> str:
    if summary.has_champion:
        champions = sum(len(standing.players) for standing in summary.top_three if standing.rank == 1)
        return "Champion" if champions == 1 else "Champions"
    if summary.final:
        return "No champion"
    return "Leading so far" if in_progress else "The day's winners"
