from datetime import date
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.errors import Invalid
from scorekeeper.league.bulletin.kitty import WHOLE_POT, divide_pot, parse_kitty
from scorekeeper.league.entrants import FIXED_PAIRS, ROTATING
from scorekeeper.league.results import GameResult, SideResult
from scorekeeper.league.standings.ranking import compute_standings


def standings(scores, size=1):
    """Ranks an entrant for each score, after whom comes one who never played."""
    entrants = [tuple(f"P{number:02}{letter}" for letter in "ab"[:size]) for number in range(len(scores) + 1)]
    sides = map(SideResult, entrants, scores)
    games = [GameResult(date(2027, 1, 5), "", (side,)) for side in sides]
    return compute_standings(
        games, entrants, ["points"], partners=FIXED_PAIRS if size == 2 else ROTATING
    ).rows


@pytest.mark.parametrize(
    ("pot", "scores", "size", "expected"),
    [
        (8000, [9, 8, 7, 6], 1, [4000, 2400, 1600]),
        (8000, [9, 9, 7, 6], 1, [3200, 3200, 1600]),
        (100, [9, 5, 5, 5], 1, [50, 17, 17, 16]),
        (1000, [9, 8, 7, 7, 7], 1, [500, 300, 67, 67, 66]),
        (800, [9, 8], 1, [500, 300]),
        (1250, [9, 8, 7], 2, [313, 313, 187, 187, 125, 125]),
        (800, [], 1, []),
    ],
)
def test_who_gets_what(pot, scores, size, expected):
    assert [prize.cents for prize in divide_pot(pot, [5000, 3000, 2000], standings(scores, size))] == expected


@settings(derandomize=True)
@given(
    pot=st.integers(1, 10**8),
    cuts=st.sets(st.integers(1, WHOLE_POT - 1), max_size=9),
    scores=st.lists(st.integers(0, 6), min_size=1, max_size=20),
    size=st.sampled_from([1, 2]),
)
def test_the_pot_is_paid_to_the_cent_and_nobody_is_a_whole_cent_from_their_share(pot, cuts, scores, size):
    edges = [0, *sorted(cuts), WHOLE_POT]
    shares = [edges[place + 1] - edges[place] for place in range(len(edges) - 1)]
    paid = {prize.player: prize.cents for prize in divide_pot(pot, shares, standings(scores, size))}
    assert sum(paid.values()) == pot
    by_place = list(zip(sorted(scores, reverse=True), shares, strict=False))
    for number, score in enumerate(scores):
        covered = sum(share for other, share in by_place if other == score)
        due = Fraction(pot * covered, sum(share for _, share in by_place) * scores.count(score) * size)
        assert all(abs(paid.get(f"P{number:02}{letter}", 0) - due) < 1 for letter in "ab"[:size])


@pytest.mark.parametrize(
    ("fee", "shown"),
    [
        *[(fee, "$2.00") for fee in ("2", "$2", " $ 2.00 ", "2$", "2 dollars")],
        *[(fee, "$2.50") for fee in ("2.50", "2.5", "2,50")],
        *[(fee, "$0.50") for fee in (".50", "50¢", "50 cents")],
        ("£1", "£1.00"),
        ("$1,000", "$1,000.00"),
    ],
)
def test_a_fee_as_people_type_it(fee, shown):
    kitty = parse_kitty(fee, "100")
    assert kitty.format_money(kitty.fee) == shown and parse_kitty(shown, kitty.shares_text) == kitty


@pytest.mark.parametrize("shares", ["50, 30, 20", "50,30,20", "50% 30% and 20%", "50/30/20", "50-30-20.0"])
def test_shares_as_people_type_them(shares):
    assert parse_kitty("2", shares).shares_text == "50%, 30%, 20%"


@pytest.mark.parametrize(
    ("fee", "shares", "field"),
    [
        *[(fee, "100", "fee") for fee in ("", "0", "-2", "2.505", "two", "1000.01", "1e3", "9" * 5000)],
        *[("2", shares, "shares") for shares in ("", "50, 30", "100, 0", "60, -40", "half", "5 " * 20)],
    ],
    ids=lambda value: value[:12],
)
def test_what_is_not_a_kitty_is_refused(fee, shares, field):
    with pytest.raises(Invalid) as refusal:
        parse_kitty(fee, shares)
    assert [problem.field for problem in refusal.value.errors] == [field]
