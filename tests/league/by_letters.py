"""Meetings in shorthand. A letter is a player: “AB CD, EF GH | I” is two tables, with I sitting out."""

from dataclasses import replace
from datetime import date

from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.league.roster import Player, Roster, pair_up

DAY = date(2027, 1, 5)
ROSTER = Roster(Player(number, name) for number, name in enumerate("ABCDEFGHIJ", 1))


def ids(letters):
    return ROSTER.ids_of(letters)


def seats(table):
    return tuple(tuple(ids(side)) for side in table.split())


PAIRS = pair_up(ROSTER, seats("AB CD EF GH"))


def meeting(*games):
    result = Meeting(DAY)
    for number, game in enumerate(games, 1):
        tables, _, out = game.partition("|")
        result = result.with_tables(
            Table(number, n, seats(table)) for n, table in enumerate(tables.split(","), 1)
        )
        result = result.with_sitting_out(number, ids(out.strip()))
    return result


def finished(result, game, table, totals=(10, 5)):
    """Returns the meeting with that table finished on these totals."""
    return result.with_tables([replace(result.table(game, table), started=True, round=None, totals=totals)])


def shown(result):
    """Returns the meeting's games in shorthand."""
    games = []
    for number, tables in result.games.items():
        text = ", ".join(" ".join(map(_letters, table.seats)) for table in tables)
        games.append(f"{text} | {_letters(result.sitting_out(number))}".removesuffix(" | "))
    return games


def _letters(players):
    return "".join(ROSTER.names(players))
