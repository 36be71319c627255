"""A paragraph about one date's winners, to paste into a newsletter."""

from collections.abc import Sequence

from scorekeeper.league.meetings.meeting import Meeting
from scorekeeper.league.roster import Roster
from scorekeeper.league.standings.meeting_standings import Extreme, MeetingSummary
from scorekeeper.league.standings.ranking import Standing
from scorekeeper.text.dates import format_date
from scorekeeper.text.numbers import format_number

_PLACES = {1: "First", 2: "Second", 3: "Third"}
_MOST_NAMED = 6  # of those who share a place or a score


def newsletter(league_name: str, meeting: Meeting, roster: Roster, day: MeetingSummary) -> str:
    """Empty until the date has a result."""
    if not day.top_three:
        return ""
    players = {player for table in meeting.tables for player in table.players}
    sentences = [f"{league_name} met on {format_date(meeting.day)}, with {len(players):,} playing."]
    if day.final:
        sentences.append(final_in_words(roster, day))
    for rank, place in _PLACES.items():
        sharing = [standing for standing in day.top_three if standing.rank == rank]
        if sharing:
            names = _listed([f"{standing.name} ({_record(day, standing)})" for standing in sharing])
            sentences.append(f"{place} place {'went to' if len(sharing) == 1 else 'was shared by'} {names}.")
    if day.high and day.low:
        sentences.append(f"The high game was {_held(day.high)}.")
        sentences.append(f"The low score was {_held(day.low)}.")
    if waiting := len(meeting.unfinished):
        sentences.append(f"{waiting:,} {'result is' if waiting == 1 else 'results are'} still to come.")
    return " ".join(sentences)


def final_in_words(roster: Roster, day: MeetingSummary) -> str:
    """Empty until the final has a result."""
    if not (final := day.final):
        return ""
    names = [" & ".join(roster.names(side)) for side in final.seats]
    if len(final.winners) != 1:
        outcome = "was forfeited" if final.forfeited else "was tied"
        return f"The final between {_listed(names)} {outcome}."
    winner = names.pop(final.winners[0])
    scores = " to ".join(map(format_number, sorted(final.totals, reverse=True)))
    return f"{winner} beat {_listed(names)} in the final, {'by forfeit' if final.forfeited else scores}."


def _record(day: MeetingSummary, standing: Standing) -> str:
    parts = [f"{standing.wins.text} {'win' if standing.wins.value == 1 else 'wins'}"]
    parts.append(f"{format_number(standing.points)} points")
    first = day.standings.metrics[0]
    if first.key not in ("wins", "points"):
        parts.insert(0, f"{first.label.lower()} {standing.figures[0].text}")
    return ", ".join(parts[::-1] if first.key == "points" else parts)


def _held(extreme: Extreme) -> str:
    return f"{format_number(extreme.total)}, by {_listed([' & '.join(side) for side in extreme.sides])}"


def _listed(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1:,} others"]
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
