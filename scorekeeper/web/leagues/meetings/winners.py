"""One date's winners, laid out once for the meeting's page, the board and the results PDF."""

from typing import NamedTuple

from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.standings.meeting_standings import MeetingSummary
from scorekeeper.league.standings.newsletter import final_in_words, newsletter
from scorekeeper.store.leagues.league import League
from scorekeeper.store.leagues.season import meeting_summary
from scorekeeper.web.leagues.standings_layout import StandingsTable, standings_table


class Winners(NamedTuple):
    day: MeetingSummary
    standings: StandingsTable
    title: str
    final: str  # its result in words, once it has one
    paragraph: str


def winners_of(league: League, meeting: Meeting) -> Winners | None:
    """None until the date has a result."""
    day = meeting_summary(league, meeting)
    if not day.top_three:
        return None
    return Winners(
        day,
        standings_table(league, day.standings, one_day=True),
        _title(league, meeting, day),
        final_in_words(league.roster, day),
        newsletter(league.name, meeting, league.roster, day),
    )


def _title(league: League, meeting: Meeting, day: MeetingSummary) -> str:
    if day.has_champion:
        first = [name for standing in day.top_three if standing.rank == 1 for name in standing.players]
        return "Champion" if len(first) == 1 else "Champions"
    if day.final:
        return "No champion"
    goes_on = not meeting.locked and (league.tournament or meeting.unfinished)
    return "Leading so far" if goes_on else "The day's winners"
