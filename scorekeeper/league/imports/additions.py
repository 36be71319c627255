"""Adds an import's new games and sit-outs to a league's roster and meetings."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from scorekeeper.league.entrants import Partners
from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.league.meetings.sit_outs import add_sit_out
from scorekeeper.league.results import GameResult, Results, SatOut
from scorekeeper.league.roster import Roster, pair_up


def with_new_pairs(roster: Roster, partners: Partners, new: Results) -> Roster:
    """Makes fixed pairs of those who played together, the most frequent first, and then of those who only sat
    out together.
    """
    if not partners.fixed:
        return roster
    sides = [side.players for game in new.games for side in game.sides if len(side.players) == 2]
    played = Counter(map(frozenset, sides))
    pairs = [roster.ids_of(names) for names in sorted(sides, key=lambda names: -played[frozenset(names)])]
    for players in sit_outs_by_game(roster, new.sit_outs).values():
        pairs += map(list, zip(players[::2], players[1::2], strict=False))
    return pair_up(roster, pairs)


def tables_for(roster: Roster, meetings: Sequence[Meeting], games: Sequence[GameResult]) -> list[Table]:
    """Returns a table for each new game. One that gives no game and table goes after its date's others."""
    last_unnumbered: Counter[date] = Counter()
    for meeting in meetings:
        for table in meeting.unnumbered_tables:
            last_unnumbered[meeting.day] = table.table_number
    tables = []
    for game in games:
        if not game.position:
            last_unnumbered[game.date] += 1
        game_number, table_number = game.position or (None, last_unnumbered[game.date])
        table = Table(
            game_number,
            table_number,
            seats=tuple(tuple(roster.ids_of(side.players)) for side in game.sides),
            given_name=None if game.position else game.name,
            stage=game.stage,
            forfeited=game.forfeited,
            round=1 if game.forfeited else None,
            totals=[side.total for side in game.sides],
            totals_in_standings=not game.forfeited,
        )
        tables.append(table)
    return tables


def sit_outs_by_game(roster: Roster, sit_outs: Sequence[SatOut]) -> dict[tuple[date, int], list[int]]:
    """Returns the players' ids in the file's order, by date and game number."""
    by_game = defaultdict(list)
    for day, number, name in sit_outs:
        by_game[day, number].append(roster.ids[name])
    return by_game


def meetings_with(roster: Roster, meetings: Sequence[Meeting], new: Results) -> dict[date, Meeting]:
    """Returns the meetings with these games and sit-outs added, by date and oldest first."""
    new_tables = defaultdict(list)
    for game, table in zip(new.games, tables_for(roster, meetings, new.games), strict=True):
        new_tables[game.date].append(table)
    by_day = {meeting.day: meeting for meeting in meetings}
    for day, tables in new_tables.items():
        by_day[day] = by_day.get(day, Meeting(day)).with_tables(tables)
    for (day, number), players in sit_outs_by_game(roster, new.sit_outs).items():
        by_day[day] = add_sit_out(by_day[day], roster, number, players)
    return dict(sorted(by_day.items()))


def with_pairs_sitting_out(meetings: Sequence[Meeting]) -> list[Meeting]:
    """Tells each meeting which of its sit-outs have played as a pair, as reading it from the store would."""
    pairs: set[tuple[int, int]] = set()
    for meeting in meetings:
        pairs.update((side[0], side[1]) for side in meeting.sides if len(side) > 1)
    changed = []
    for meeting in meetings:
        sitting_out = set().union(*meeting.sit_outs.values())
        together = [pair for pair in pairs if sitting_out.issuperset(pair)] if sitting_out else []
        changed.append(replace(meeting, pairs_sitting_out=sorted(together)))
    return changed
