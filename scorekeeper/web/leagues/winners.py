"""One date's winners, laid out once for the meeting's page, the board and the results PDF."""

from typing import NamedTuple

from scorekeeper.league.day import Day
from scorekeeper.league.meeting import Meeting
from scorekeeper.league.newsletter import final_in_words, newsletter
from scorekeeper.store.leagues.access import League
from scorekeeper.store.leagues.season import day_of
from scorekeeper.web.leagues.standings_layout import ShownStandings, lay_out


class Winners(NamedTuple):
    day: Day
    standings: ShownStandings
    title: str
    final: str  # its result in words, once it has one
    paragraph: str


def winners_of(league: League, meeting: Meeting) -> Winners | None:
    """None until the date has a result."""
    day = day_of(league, meeting)
    if not day.top_three:
        return None
    return Winners(
        day,
        lay_out(league, day.standings, one_day=True),
        _title(league, meeting, day),
        final_in_words(league.roster, day),
        newsletter(league.name, meeting, league.roster, day),
    )


def _title(league: League, meeting: Meeting, day: Day) -> str:
    if day.has_champion:
        first = [name for standing in day.top_three if standing.rank == 1 for name in standing.players]
        return "Champion" if len(first) == 1 else "Champions"
    if day.final:
        return "No champion"
    goes_on = not meeting.locked and (league.tournament or meeting.unfinished)
    return "Leading so far" if goes_on else "The day's winners"
