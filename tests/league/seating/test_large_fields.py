"""A field that is too large to be matched whole keeps the aims of seating by standings."""

import pytest

from scorekeeper.league.seating.matching import MatchCost, Matching, total_cost
from tests.league.seating.tournaments import Field


@pytest.mark.parametrize(("entrants", "fixed"), [(141, True), (202, False)])
def test_one_kept_from_a_hundred_neighbours_meets_none_and_nobody_has_a_rematch(entrants, fixed):
    field, met, sat_out = Field(entrants, fixed), set(), set()
    field.seat("standings")
    for rank in (0, entrants // 2, entrants - 5):
        for table in field.tables:
            met.update(map(frozenset, [table.seats] if fixed else table.seats))
        sat_out.update(field.out)
        field.play()
        field.keep_from_neighbours(rank, 100)
        due = [player for entrant in field.order for player in entrant if player not in sat_out]
        tables = field.seat("standings")
        assert sorted(field.meeting.present(field.meeting.last_game_number)) == field.present
        assert set(field.out) == set(due[-2:])
        assert not any(two.is_broken_by(seats) for two in field.apart for seats in tables)
        assert met.isdisjoint(map(frozenset, tables if fixed else sum(tables, ())))


def cheapest(count, is_rematch, bye_queue=()):
    def cost_of(higher, lower):
        return MatchCost(rematches=is_rematch(higher, lower), score_gap=lower - higher)

    matches = Matching(range(count, 0, -1), cost_of, bye_queue).cheapest()
    assert sorted(sum(matches, ())) == list(range(count + count % 2))
    return matches, total_cost(cost_of(*match) for match in matches if count not in match)


def test_the_others_close_up_around_a_distant_match():
    matches, cost = cheapest(100, lambda higher, lower: higher == 0 and lower < 41)
    assert (0, 41) in matches and cost == MatchCost(score_gap=41 + 49)


def test_a_rematch_that_no_stretch_can_avoid_is_avoided():
    # Odd and even ranks have all met, except the first and the last. Each group is odd in number.
    matches, cost = cheapest(42, lambda higher, lower: (lower - higher) % 2 and (higher, lower) != (0, 41))
    assert (0, 41) in matches and not cost.rematches


def test_the_bye_goes_to_a_pair_that_has_met_everyone():
    matches, cost = cheapest(41, lambda higher, lower: 7 in (higher, lower), bye_queue=[40, 7])
    assert (7, 41) in matches and not cost.rematches
