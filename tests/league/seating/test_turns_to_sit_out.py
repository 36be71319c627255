"""Who sits out when two players are kept apart, or a game was won by forfeit."""

import pytest

from scorekeeper.league.seating.keep_apart import KeepApart
from tests.league.seating.tournaments import Field


@pytest.mark.parametrize("whole_table", [True, False])
@pytest.mark.parametrize(
    ("entrants", "fixed"), [(9, False), (10, False), (11, False), (14, False), (5, True), (7, True)]
)
def test_keeping_a_couple_apart_changes_nobodys_turn(entrants, fixed, whole_table):
    couple = KeepApart(1, 3, whole_table)
    for seed in range(4):
        plain, parted = Field(entrants, fixed, seed), Field(entrants, fixed, seed, apart=[couple])
        plain.seat("mix")
        tables = parted.seat("mix")
        assert parted.out == plain.out and not any(map(couple.is_broken_by, tables))


@pytest.mark.parametrize("by", ["mix", "standings", "winners_up"])
@pytest.mark.parametrize(("entrants", "fixed"), [(5, False), (6, False), (7, False), (3, True)])
def test_at_one_table_a_couple_sit_out_one_at_a_time(by, entrants, fixed):
    couple = KeepApart(1, 3, True)
    for seed in range(6):
        field = Field(entrants, fixed, seed, apart=[couple])
        for _ in range(2):
            assert not any(map(couple.is_broken_by, field.seat(by)))
            field.play()
        assert set(field.meeting.sitting_out(1)).isdisjoint(field.out)


@pytest.mark.parametrize("by", ["mix", "standings", "winners_up"])
@pytest.mark.parametrize(("entrants", "fixed"), [(3, True), (5, True), (7, True), (9, False), (11, False)])
def test_a_forfeits_winners_sit_out_after_everyone_else(by, entrants, fixed):
    for seed in range(4):
        field = Field(entrants, fixed, seed, rank_by=("points",))  # by which a forfeit's winners are low
        winners = set(field.seat(by)[-1][1])
        field.play()
        field.forfeit(len(field.tables), 0)
        waiting = set(field.present) - winners - set(field.out)
        while len(waiting) >= len(field.out):
            field.seat(by)
            field.play()
            assert waiting.issuperset(field.out)
            waiting -= set(field.out)


@pytest.mark.parametrize("by", ["mix", "winners_up"])  # by standings, avoiding a rematch comes first
def test_a_forfeits_winners_play_next_though_everyone_else_has_sat_out(by):
    for seed in range(8):
        field = Field(3, True, seed, rank_by=("points",))
        field.seat(by)
        field.play()
        [seats] = field.seat(by)
        rested = tuple(field.meeting.sitting_out(1))
        field.forfeit(1, seats.index(rested))
        field.seat(by)
        assert tuple(field.out) != seats[1 - seats.index(rested)]
