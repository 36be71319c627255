"""The places and the words that semi-finals and a final lead to."""

import pytest

from scorekeeper.league.standings.final_result import describe_final
from tests.league.seating.tournaments import Field


def after_one_game(rank_by, *totals, fixed=True):
    field = Field(2 * len(totals) * (1 if fixed else 2), fixed, rank_by=rank_by)
    field.seat("mix")
    field.play(*totals)
    return field


@pytest.mark.parametrize("sides", [(0,), (0, 1)])
def test_whoever_forfeits_a_semi_final_stands_below_those_who_lost_one(sides):
    field = after_one_game(("points",), (9000, 8000), (7000, 6000), (20, 10))
    first, second, third, fourth, *others = field.order
    field.seat("semi_finals")
    field.play((0, 0), (-3000, -4000))
    field.forfeit(1, *sides)
    expected = [second, third, first, fourth] if len(sides) == 2 else [fourth, second, third, first]
    assert field.order == expected + others


def test_whoever_forfeits_a_replayed_final_stands_below_one_who_played_the_first():
    field = after_one_game(("points",), (9000, 8000), (7000, 6000))
    first, second, third, fourth = field.order
    field.seat("final")
    field.play((5, 5))
    field.present = [*first, *third, *fourth]
    field.seat("final")
    field.forfeit(1, 0)
    assert field.order == [third, second, first, fourth]


@pytest.mark.parametrize(
    ("rank_by", "totals", "ending"),
    [
        (("wins", "points"), (900, 800), "{0} finished first, ahead of {1} on points, 1,900 to 1,800."),
        (("wins", "average"), (900, 805), "{0} finished first, ahead of {1} on average, 950.0 to 902.5."),
        (("wins", "points"), (900, 900), "Nothing separates {0} and {1}, so they share first place."),
    ],
)
def test_a_tied_final_says_what_decided_it(rank_by, totals, ending):
    field = after_one_game(rank_by, (totals[0], 5), (totals[1], 5))
    field.seat("final")
    field.play((1000, 1000))
    expected = "The final between {0} and {1} was tied at 1,000. " + ending
    names = [row.name for row in field.day.standings.rows]
    assert describe_final(field.roster, field.day) == expected.format(*names)


def test_a_tied_final_of_rotating_partners_is_decided_between_players():
    field = after_one_game(("points",), (900, 5), (800, 5), fixed=False)
    field.seat("final")
    field.play((50, 50))
    first, second, third, *_ = (row.name for row in field.day.standings.rows)
    ending = f"{first} and {second} share first place, ahead of {third} on points, 950 to 850."
    assert describe_final(field.roster, field.day).endswith(ending)
