import pytest

from scorekeeper.rules.game import Side
from scorekeeper.rules.sides import custom_side_name, repeated_names, rotate_partners


def sides_of(*players):
    return [Side(" & ".join(names), tuple(names)) for names in players]


@pytest.mark.parametrize(
    ("sides", "given"),
    [
        ([Side("Us"), Side("Them")], ["", ""]),
        ([Side("Them"), Side("Us")], ["Them", "Us"]),
        ([Side("Us", ("Ann", "Bo")), Side("Cy & Di", ("Cy", "Di"))], ["Us", ""]),
        ([Side("Player 1"), Side("Team 2"), Side("Aces")], ["", "", "Aces"]),
    ],
)
def test_a_chosen_name_is_told_from_a_generated_one(sides, given):
    assert [custom_side_name(sides, place) for place in range(len(sides))] == given


@pytest.mark.parametrize(
    ("sides", "said"),
    [
        (sides_of(["Ann", "Bo"], ["Cy", "Di"]), []),
        (sides_of(["Ann"], ["Ann B"]), []),
        ([Side("ann", ("Ann", "Bo")), Side("Them")], []),
        (sides_of(["Ann", "Bo"], ["ANN", "Di"]), ["“Ann” is on two teams."]),
        (sides_of(["Ann"], ["Ann"], ["Ann"]), ["“Ann” is on 3 teams."]),
        (sides_of(["Ann", "Ann"], ["Cy"]), ["“Ann” is on one team more than once."]),
        ([Side("Aces", ("Ann",)), Side("aces")], ["“Aces” is on two teams."]),
        ([Side("Them"), Side("Them")], ["“Them” is on two teams."]),
    ],
)
def test_repeated_names(sides, said):
    assert repeated_names(sides) == said


def test_four_players_meet_every_partner_in_three_games():
    sides, pairs = sides_of("AB", "CD"), set()
    for _ in range(3):
        sides = sides_of(*rotate_partners(sides))
        pairs |= {frozenset(side.players) for side in sides}
    assert len(pairs) == 6


def test_new_partners_keep_every_player_and_each_sides_size():
    assert rotate_partners(sides_of("ABC", "DE", "")) == [["A", "C", "D"], ["E", "B"], []]
