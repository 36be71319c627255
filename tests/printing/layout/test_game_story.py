from dataclasses import replace
from itertools import pairwise

import pytest

from scorekeeper.printing.layout.game_story import highlights, news
from scorekeeper.printing.layout.race_chart import race_chart
from scorekeeper.rules.game import Game, Record, Side
from scorekeeper.rules.presets import PRESETS

US_AND_THEM = (Side("Us"), Side("Them"))


def game_of(*rounds, sides=US_AND_THEM, planned=None, **more):
    """Each round has a total or an entry for each side."""
    rules = PRESETS["classic"].rules.model_copy(update={"rounds": planned or len(rounds)})
    records = {}
    for number, entries in enumerate(rounds, 1):
        for side, entry in enumerate(entries):
            records[number, side] = Record(1, {"total": entry} if isinstance(entry, int) else entry)
    return Game(rules, sides, records, **more)


@pytest.mark.parametrize(
    ("side", "won", "leading"),
    [
        (Side("Us", ("Ruth", "Walt")), "Ruth & Walt win", "Ruth & Walt lead"),
        (Side("Us", ("Ruth",)), "Ruth wins", "Ruth leads"),
        (Side("Ruth and Walt"), "Ruth and Walt win", "Ruth and Walt lead"),
        (Side("Team 1"), "Team 1 wins", "Team 1 leads"),
        (Side("We"), "We win", "We lead"),
        (Side("Us"), "A win for Us", "Us in the lead"),
        (Side("Aces", ("Ruth", "Walt")), "A win for Aces", "Aces in the lead"),
    ],
)
def test_the_verb_agrees_with_the_name(side, won, leading):
    sides = (side, Side("Others"))
    assert news(game_of((2, 1), sides=sides)) == (won, "by 1 point")
    assert news(game_of((2, 1), sides=sides, planned=4)) == (leading, "by 1 point, with round 2 in play")


@pytest.mark.parametrize(
    ("game", "detail"),
    [
        (game_of((20, 10), (20, 10)), "by 20 points, leading after every round"),
        (game_of((10, 10), (20, 10), (0, 0)), "by 10 points, leading from round 2 on"),
        (game_of((20, 10), (0, 30), (40, 0)), "by 20 points, taking the lead in the last round"),
        (game_of((20, 10), (0,), planned=4), "by 10 points, with round 2 not fully scored"),
        (game_of((20, 10), (50,), planned=4, ended_early=True), "by 10 points, in a game that ended early"),
        (game_of((0, 10), (0, 10), final_totals=(1500, 0)), "by 1,500 points"),
        (game_of((20, 20)), "Us and Them, at 20 points each"),
        (game_of(planned=4), "No scores yet"),
    ],
)
def test_the_news_says_how(game, detail):
    assert news(game).detail == detail


def test_a_tie_is_a_win_only_once_the_game_is_over():
    assert news(game_of((20, 20))).headline == "A shared win"
    assert news(game_of((20, 20), planned=4)).headline == "Tied for the lead"


def test_books_are_not_compared_when_a_round_has_only_a_total():
    game = game_of(({"clean_books": 1}, {"dirty_books": 2}), (900, 100))
    assert highlights(game) == [
        ("Best round", 900, "by Us, in round 2"),
        ("Biggest lead", 700, "by Us, after round 2"),
        ("The lead changed hands", 1, "time"),
    ]


def test_nobody_is_singled_out_of_an_even_game():
    even = ({"clean_books": 1}, {"clean_books": 1})
    assert highlights(game_of(even, even)) == [("Best round", 500, "by Us and Them")]


@pytest.mark.parametrize("scores", [(0, 0, 0), (-500, -20, -20), (50_000, -50_000, 5), (1, 1, 2)])
def test_the_chart_holds_every_total_and_keeps_names_apart(scores):
    game = replace(game_of(scores, scores), sides=(*US_AND_THEM, Side("Others")))
    chart = race_chart(game, 120, large=False)
    assert all(0 < x < chart.width and 0 < y < chart.height for line in chart.lines for x, y in line)
    assert "0" in [label for _, label in chart.levels] and len(chart.levels) <= 5
    assert len(chart.names) == 3
    assert all(below - above >= 13 for above, below in pairwise(sorted(chart.names.values())))
