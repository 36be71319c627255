"""Lists a meeting's standings with each entrant's score in each game, for a page with no room for tables."""

from collections import Counter, defaultdict
from typing import NamedTuple

from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.store.leagues.league import League
from scorekeeper.text.numbers import format_number
from scorekeeper.web.leagues.pdfs.rank_table import RankedList, Row
from scorekeeper.web.leagues.standings_layout import StandingsTable

_STAGE_HEADINGS = {"semi_finals": "Semi", "final": "Final"}


class _Score(NamedTuple):
    text: str
    explanation: str = ""  # of its mark
    outcome: str = ""


_SAT_OUT = _Score("Out", "“Out” means sat out.")
_ABSENT = _Score("–", "“–” means not in that game.")

# A game's number and 0 or, for games without a number, 0 and their count so far.
_Column = tuple[int, int]


def scores_by_game(league: League, meeting: Meeting, standings: StandingsTable) -> tuple[RankedList, str]:
    """Returns the list, ending in the figures that it took to rank it, and a key to the marks that it has."""
    scores = _scores_by_entrant(league, meeting)
    columns = [(number, 0) for number in meeting.games]
    columns += sorted({column for own in scores.values() for column in own if column[1]})
    headings = []
    for number, count in columns:
        headings.append(_game_heading(meeting, number) if number else f"Score {count}")

    rows = []
    explanations: set[str] = set()
    for standing, figures, decisive_index in standings.rows:
        own = [scores[frozenset(standing.players)].get(column, _ABSENT) for column in columns]
        explanations.update(score.explanation for score in own)
        cells = [score.text for score in own] + [figure.text for figure in figures]
        bold_index = None if decisive_index is None else len(columns) + decisive_index
        outcomes = [score.outcome for score in own]
        rows.append(Row(standing.rank, standing.players, cells, bold_index, outcomes))
    key = " ".join(sorted(explanations - {""}))
    headings += standings.headings[: standings.deciding_figures]
    return RankedList(standings.name_heading, headings, rows, essential=len(headings)), key


def _game_heading(meeting: Meeting, number: int) -> str:
    stage = meeting.stage(number)
    return _STAGE_HEADINGS[stage] if stage else f"Game {number}"


def _scores_by_entrant(league: League, meeting: Meeting) -> dict[frozenset[str], dict[_Column, _Score]]:
    roster, partners = league.roster, league.partners
    scores: dict[frozenset[str], dict[_Column, _Score]] = defaultdict(dict)
    unnumbered: Counter[frozenset[str]] = Counter()
    for table in meeting.tables:
        for side, players in enumerate(table.seats):
            for names in map(frozenset, partners.in_side(roster.names(players))):
                if table.game_number:
                    scores[names][table.game_number, 0] = _score(table, side)
                else:
                    unnumbered[names] += 1
                    scores[names][0, unnumbered[names]] = _score(table, side)
    for number in meeting.games:
        if meeting.stage(number):  # the others have finished, rather than sitting out
            continue
        for entrant in partners.group_into_entrants(roster, meeting.sitting_out(number), meeting.sides):
            scores[frozenset(roster.names(entrant))][number, 0] = _SAT_OUT
    return scores


def _score(table: Table, side: int) -> _Score:
    if side in table.forfeited:
        return _Score("F", "“F” means forfeited.")
    if table.forfeited:
        return _Score("Won", "“Won” means by forfeit.", "won")
    if not table.finished:
        return _Score("?", "“?” is a result still to come.")
    if not table.totals_in_standings:
        return _Score("×", "“×” is a game that is not counted.")
    total = format_number(table.totals[side])
    if side in table.winners and len(table.winners) > 1:
        return _Score(total, "Italics over dots mark a shared win.", "tied")
    if side in table.winners:
        return _Score(total, "A win is underlined.", "won")
    return _Score(total)
