from datetime import date

import pytest

from scorekeeper.errors import Invalid, TooLarge
from scorekeeper.league.imports.additions import tables_for
from scorekeeper.league.imports.plan import plan_import
from scorekeeper.league.results import GameResult, Results, SatOut, SideResult, TablePosition
from tests.league.by_letters import DAY, ROSTER, finished, meeting

PLAYED = finished(meeting("AB CD"), 1, 1, (10, 5))


def plan(meetings, games, sit_outs=(), skip=False):
    return plan_import(ROSTER, meetings, Results(games, [SatOut(*row) for row in sit_outs]), skip)


def game(name, day=DAY, position=None, **totals):
    sides = tuple(SideResult(tuple(side), total) for side, total in totals.items())
    return GameResult(day, name, sides, position)


@pytest.mark.parametrize(
    ("games", "new"),
    [
        ([game("1, table 1", position=TablePosition(1, 1), DC=5, BA=10)], 0),
        ([game("North", AB=10, CD=5)], 0),
        ([game("North", AB=10, CD=5), game("South", AB=10, CD=5)], 1),
        ([game("2", AB=15, CD=5)], 1),
        ([game("2, table 1", position=TablePosition(2, 1), AB=10, CD=5)], 1),
        ([game("1", date(2027, 1, 12), AB=10, CD=5)], 1),
    ],
)
def test_a_game_is_already_here_by_its_name_or_by_its_sides_and_scores(games, new):
    planned = plan([PLAYED], games)
    assert (len(planned.new_games), planned.known_games) == (new, len(games) - new)


def test_a_game_is_known_under_its_meetings_old_date():
    file = [game("1, table 1", position=TablePosition(1, 1), AB=10, CD=5)]
    assert plan([PLAYED.moved_to(date(2027, 1, 6))], file).known_games == 1


@pytest.mark.parametrize(("name", "position"), [("1, table 1", TablePosition(1, 1)), ("1", None)])
def test_a_corrected_game_under_its_meetings_old_date_is_asked_about(name, position):
    moved = PLAYED.moved_to(date(2027, 1, 6))
    (lookalike,) = plan([moved], [game(name, position=position, AB=15, CD=5)]).lookalikes
    assert (lookalike.day, lookalike.name) == (moved.day, "1, table 1")
    assert not plan([moved], [game(name, position=position, AC=15, BD=5)]).lookalikes


@pytest.mark.parametrize(
    ("wrong", "fault"),
    [
        (game("1", AB=15, CD=5), r"other players or scores \(A & B 10; C & D 5\)"),
        (game("1, table 2", position=TablePosition(1, 2), A=1, E=2), "A would be in two places in game 1 "),
    ],
)
def test_a_game_that_contradicts_the_league_is_named(wrong, fault):
    with pytest.raises(Invalid, match=fault):
        plan([PLAYED], [wrong])


def test_a_file_adds_10000_games_and_no_more():
    games = [game(str(number), A=1, B=2) for number in range(10_001)]
    assert len(plan([], games[1:]).new_games) == 10_000
    with pytest.raises(TooLarge, match="more than 10,000 new games"):
        plan([], games)


def test_only_a_games_place_gives_it_a_number():
    games = [
        game("3", A=1, B=2),
        game("2, table 4", position=TablePosition(2, 4), A=1, B=2),
        game("North", A=1, B=2),
    ]
    assert [table.position for table in tables_for(ROSTER, [], games)] == [(None, 1), (2, 4), (None, 2)]
