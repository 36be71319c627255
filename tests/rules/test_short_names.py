import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules.game import Side
from scorekeeper.rules.short_names import short_names


def named_for(*players):
    return Side(" & ".join(players), players)


@pytest.mark.parametrize(
    ("sides", "names"),
    [
        ([Side("Us", ("Christopher Montgomery",)), Side("Them")], ["Us", "Them"]),
        ([Side("The Wild Card Queens"), Side("Team Jones")], ["The Wild Card Queens", "Team Jones"]),
        (
            [named_for("Christopher Montgomery", "Bo Wu"), named_for("Christine MacAllister", "Di")],
            ["Christopher M. & Bo Wu", "Christine M. & Di"],
        ),
        (
            [named_for("Margaret Smith"), named_for("Margaret Sullivan"), named_for("Margaret Jones")],
            ["Margaret Smith", "Margaret Sullivan", "Margaret J."],
        ),
        ([named_for("Margaret Smith"), named_for("Margaret S.")], ["Margaret Smith", "Margaret S."]),
        ([named_for("Grandmother"), named_for("Josephine (2)")], ["Grandmother", "Josephine (2)"]),
        ([named_for("Pat"), named_for("Pat"), named_for("Lee")], ["Pat 1", "Pat 2", "Lee 3"]),
    ],
)
def test_a_player_becomes_a_first_name_and_initial_where_that_is_clear(sides, names):
    assert short_names(sides) == names


WORDS = st.sampled_from(["Christopher", "Christine", "Mac", "Montgomery", "M.", "1", "2", "山田"])
PLAYERS = st.lists(WORDS, min_size=1, max_size=3).map(" ".join)


@given(st.lists(st.lists(PLAYERS, min_size=1, max_size=2), min_size=2, max_size=8))
def test_names_are_never_alike_and_keep_each_first_name_whole(teams):
    names = short_names([named_for(*players) for players in teams])
    assert len(set(names)) == len(teams)
    for name, players in zip(names, teams, strict=True):
        assert [part.split()[0] for part in name.split(" & ")] == [player.split()[0] for player in players]
