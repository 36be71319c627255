from datetime import date
from fractions import Fraction

import pytest

from scorekeeper.errors import Invalid
from scorekeeper.league.entrants import FIXED_PAIRS
from scorekeeper.league.results import GameResult, SideResult
from scorekeeper.league.standings.figures import figures_of
from scorekeeper.league.standings.highs import season_highs
from scorekeeper.league.standings.metrics import parse_rank_by
from scorekeeper.league.standings.player_season import player_season
from scorekeeper.league.standings.ranking import compute_standings


def game(day=1, **totals):
    """Each letter of a keyword is a player on that side."""
    sides = tuple(SideResult(tuple(players), total) for players, total in totals.items())
    return GameResult(date(2027, 1, day), "1", sides)


def ranks(standings):
    return [(row.rank, row.name) for row in standings.rows]


def test_every_metric_by_hand():
    games = [game(AB=1000, CD=400), game(AC=300, BD=300), game(A=-50, B=900, C=200)]
    standings = compute_standings(games, "ABCD", ["points", "wins", "average", "spread", "best:2"])
    assert {row.name: [figure.value for figure in row.figures] for row in standings.rows} == {
        "B": [2200, Fraction(5, 2), Fraction(2200, 3), 1300, 1900],
        "A": [1250, Fraction(3, 2), Fraction(1250, 3), -350, 1300],
        "C": [900, Fraction(1, 2), 300, -1300, 700],
        "D": [700, Fraction(1, 2), 350, -600, 700],
    }
    top = standings.rows[0]
    assert (top.name, top.games, top.wins.value, top.wins.text, top.points) == ("B", 3, 2.5, "2.5", 2200)
    assert [figure.text for figure in top.figures] == ["2,200", "2.5", "733.3", "1,300", "1,900"]


def test_a_score_with_no_opponent_counts_for_all_but_wins_spread_and_head_to_head():
    games = [game(A=100, B=300), game(A=900), game(AC=200)]
    standings = compute_standings(
        games, [], ["points", "average", "best:1", "wins", "spread", "head_to_head"]
    )
    assert {row.name: [row.games, *(figure.value for figure in row.figures)] for row in standings.rows} == {
        "A": [3, 1200, 400, 900, 0, -200, 0],
        "B": [1, 300, 300, 300, 1, 200, 0],
        "C": [1, 200, 200, 200, 0, 0, 0],
    }


def test_a_win_shared_three_ways_is_half_a_win():
    rows = compute_standings([game(A=5, B=5, C=5, D=0)], [], ["wins"]).rows
    assert [row.wins.value for row in rows] == [0.5, 0.5, 0.5, 0]


def test_close_averages_are_not_tied_and_do_not_look_it():
    games = [game(B=score, X=0) for score in [10] * 6 + [13]] + [
        game(A=score, X=0) for score in [10] * 7 + [13]
    ]
    first, second, _ = compute_standings(games, [], ["average"]).rows
    assert (first.rank, first.figures[0].value, first.figures[0].text) == (1, Fraction(73, 7), "10.43")
    assert (second.rank, second.figures[0].value, second.figures[0].text) == (2, Fraction(83, 8), "10.38")


def test_full_ties_share_a_rank_and_each_place_names_its_deciding_metric():
    games = [game(A=900, F=0), game(CB=500, E=100), game(D=500, G=600)]
    standings = compute_standings(games, [], ["points", "wins"])
    assert [(row.rank, row.name, row.decided_by and row.decided_by.key) for row in standings.rows] == [
        (1, "A", "points"),
        (2, "G", "points"),
        (3, "B", None),
        (3, "C", None),
        (5, "D", "wins"),
        (6, "E", "points"),
        (7, "F", "points"),
    ]


def test_players_short_of_games_come_last_and_those_with_none_after_them():
    games = [game(A=10, B=20), game(A=10, C=9000), game(B=10, D=-5)]
    assert ranks(compute_standings(games, "ZABCD", ["average"], minimum_games=2)) == [
        (1, "B"),
        (2, "A"),
        (None, "C"),
        (None, "D"),
        (None, "Z"),
    ]


def test_a_league_without_games_ranks_nobody():
    assert ranks(compute_standings([], "bA", ["average"])) == [(None, "A"), (None, "b")]
    assert ranks(compute_standings([], [], ["average"])) == []


def test_a_pair_is_one_row_whichever_way_round_it_is_written():
    standings = compute_standings(
        [game(AB=10, DC=30), game(BA=50, CD=5)], ["BA", "EF"], ["points"], partners=FIXED_PAIRS
    )
    assert ranks(standings) == [(1, "B & A"), (2, "D & C"), (None, "E & F")]
    assert [row.points for row in standings.rows] == [60, 35, 0]


@pytest.mark.parametrize(
    "keys",
    [
        [],
        ["luck"],
        ["best"],
        ["best:0"],
        ["best:-1"],
        ["best:²"],
        ["best:" + "9" * 5000],
        ["best:3", "best:03"],
    ],
)
def test_a_bad_ranking_is_refused(keys):
    with pytest.raises(Invalid) as refusal:
        parse_rank_by(keys)
    assert refusal.value.errors[0].field == "rank_by"


def test_negative_figures_round_like_positive_ones_and_zero_has_no_sign():
    figures = figures_of([Fraction(-5, 4), Fraction(5, 4), Fraction(-1, 100)], 1)
    assert [figure.text for figure in figures] == ["−1.3", "1.3", "0.0"]


def test_a_players_record():
    games = [game(3, AB=100, CD=100), game(1, AC=400, BD=500), game(2, BA=700, CD=0), game(4, B=1, C=2)]
    record = player_season(games, "A")
    assert [(played.partners, played.score, played.margin) for played in record.games] == [
        (("C",), 400, -100),
        (("B",), 700, 700),
        (("B",), 100, 0),
    ]
    assert record.games[0].opponents == (SideResult(("B", "D"), 500),)
    assert [(p.name, p.games, p.wins.text, p.average.text) for p in record.partners] == [
        ("B", 2, "1.5", "400.0"),
        ("C", 1, "0", "400.0"),
    ]
    assert record.trend == (400, 550, 400)


def test_season_highs_name_everyone_who_holds_them():
    sides = (
        SideResult(("A",), 900, (1000, -100), clean_books=3),
        SideResult(("B",), 50, (25, 25), clean_books=3),
    )
    highs = season_highs([GameResult(date(2027, 1, 1), "1", sides), game(C=5000, D=0)])
    assert [(high.label, high.value, [side.players for _, side in high.holders]) for high in highs] == [
        ("Best game", 5000, [("C",)]),
        ("Best round", 1000, [("A",)]),
        ("Most clean books", 3, [("A",), ("B",)]),
    ]


def test_totals_alone_give_no_best_round():
    assert [(high.label, high.value) for high in season_highs([game(A=-5, B=-10)])] == [("Best game", -5)]
    assert season_highs([]) == []
