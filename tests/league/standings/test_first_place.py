from datetime import date

import pytest

from scorekeeper.league.results import GameResult, SideResult
from scorekeeper.league.standings.first_place import describe_field, describe_figures, ranked_first
from scorekeeper.league.standings.ranking import compute_standings


def game(**totals):
    sides = tuple(SideResult((name,), total) for name, total in totals.items())
    return GameResult(date(2027, 1, 5), "1", sides)


OPPOSED = [game(Ann=3000, Bo=1000), game(Ann=2000, Cy=1500), game(Ann=1001, Bo=1100)]
UNOPPOSED = [game(Ann=3000), game(Ann=2000), game(Bo=100)]


@pytest.mark.parametrize(
    ("games", "rank_by", "expected"),
    [
        (OPPOSED, ["points", "wins"], "6,001 points and 2 wins in 3 games"),
        (OPPOSED, ["wins", "head_to_head", "average"], "2 wins and an average of 2,000.3 in 3 games"),
        (OPPOSED, ["best:2"], "a best-2 total of 5,000 in 3 games"),
        (OPPOSED, ["spread", "best:1"], "a point difference of 2,401 and a best score of 3,000 in 3 games"),
        (UNOPPOSED, ["points", "wins"], "5,000 points in 2 games"),
        (UNOPPOSED, ["wins"], ""),  # all are tied, with different points
    ],
)
def test_first_place_is_described_by_what_ranks_it(games, rank_by, expected):
    standings = compute_standings(games, (), rank_by)
    assert describe_figures(standings, ranked_first(standings)) == expected


@pytest.mark.parametrize(
    ("minimum", "expected"), [(0, "among 3 players"), (2, "among 2 ranked players"), (3, "")]
)
def test_the_field_is_those_who_are_ranked(minimum, expected):
    assert describe_field(compute_standings(OPPOSED, [["Di"]], ["points"], minimum), "player") == expected
