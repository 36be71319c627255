"""Plans imports for the roster of `by_letters`, where `game("1", AB=10, CD=5)` is a file's game."""

import pytest

from scorekeeper.errors import Invalid
from scorekeeper.league.imports.additions import meetings_with
from scorekeeper.league.imports.plan import plan_import
from scorekeeper.league.results import GameResult, Results, SatOut, SideResult
from tests.league.by_letters import DAY, ROSTER


def game(name, day=DAY, position=None, **totals):
    sides = tuple(SideResult(tuple(side), total) for side, total in totals.items())
    return GameResult(day, name, sides, position)


def plan(meetings, games, sit_outs=(), skip=False):
    return plan_import(ROSTER, meetings, Results(games, [SatOut(*row) for row in sit_outs]), skip)


def imported(games, meetings=()):
    """Returns the meetings once they have these games."""
    return list(meetings_with(ROSTER, meetings, plan(meetings, games).new_results).values())


def refused(meetings, games, sit_outs=()):
    with pytest.raises(Invalid) as error:
        plan(meetings, games, sit_outs)
    return error.value.errors
