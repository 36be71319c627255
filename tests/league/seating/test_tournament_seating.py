"""The seating methods that follow the results, and keeping players apart. Seeded, and checked by counting."""

from collections import Counter
from dataclasses import replace

import pytest

from scorekeeper.errors import Conflict, Invalid
from scorekeeper.league.roster import put_player
from scorekeeper.league.seating.keep_apart import KeepApart, keep_apart_after_merge
from tests.league.seating.tournaments import Field


def pairings(entrants, met):
    """Every way to pair them off with no rematch."""
    if not entrants:
        yield []
        return
    first, *others = entrants
    for other in others:
        if frozenset((first, other)) not in met:
            for rest in pairings([entrant for entrant in others if entrant != other], met):
                yield [(first, other), *rest]


def can_pair(entrants, met):
    return next(pairings(entrants, met), None) is not None


@pytest.mark.parametrize("by", ["standings", "winners_up"])
@pytest.mark.parametrize("fixed", [True, False])
@pytest.mark.parametrize("entrants", [4, 5, 6, 7, 9, 14, 16, 19])
def test_one_seat_each_and_no_second_bye_before_everyones_first(by, fixed, entrants):
    for seed in range(3):
        field, byes = Field(entrants, fixed, seed), Counter()
        for number in range(1, 9):
            tables = field.seat(by)
            assert sorted(field.meeting.present(number)) == field.present
            assert len(field.out) < 4 and {len(side) for seats in tables for side in seats} == {2}
            byes.update(field.out)
            counts = [byes[player] for player in field.present]
            assert max(counts) - min(counts) <= 1
            field.play()


def can_finish(entrants, met):
    """Whether the rest of a round robin can be played."""
    first, *others = entrants
    opponent = next((other for other in others if frozenset((first, other)) not in met), None)
    if opponent is None:
        return True
    games = pairings([other for other in others if other != opponent], met)
    return any(can_finish(entrants, met | set(map(frozenset, [(first, opponent), *game]))) for game in games)


@pytest.mark.parametrize("rank_by", [("wins", "points"), ("points",), ("average",)])
@pytest.mark.parametrize("pairs", [4, 5, 6, 7, 8, 9, 10])
def test_swiss_pairs_are_the_best_of_every_pairing_that_leaves_a_round_robin(pairs, rank_by):
    bye = ()
    for seed in range(4):
        field, met = Field(pairs, True, seed, rank_by), set()
        for _ in range(pairs - 1):
            order = field.order + [bye] * (pairs % 2)
            score = dict(zip(order, (row.figures[0].value for row in field.day.standings.rows), strict=False))
            game = field.seat("standings") + [(tuple(field.out), bye)] * (pairs % 2)

            def cost(way, order=order, score=score):
                bye_rank = sum(order.index(one) for one, other in way if other == bye)
                return -bye_rank, sum(abs(score[one] - score[other]) for one, other in way if other != bye)

            if met:
                ways = sorted(pairings(order, met), key=cost)
                best = next(way for way in ways if can_finish(order, met | set(map(frozenset, way))))
                assert met.isdisjoint(map(frozenset, game)) and cost(game) == cost(best)
            met.update(map(frozenset, game))
            field.play()


@pytest.mark.parametrize("pairs", range(4, 13))
def test_a_small_swiss_plays_a_whole_round_robin(pairs):
    for seed in range(6):
        field, met = Field(pairs, True, seed), set()
        for _ in range(pairs - 1 + pairs % 2):
            met.update(map(frozenset, field.seat("standings")))
            field.play()
        assert len(met) == pairs * (pairs - 1) // 2


@pytest.mark.parametrize("players", [8, 9, 10, 11, 12])
def test_swiss_players_repeat_no_partner_while_they_need_not(players):
    for seed in range(4):
        field, met = Field(players, False, seed), set()
        for _ in range(7):
            sides = [frozenset(side) for seats in field.seat("standings") for side in seats]
            playing = [player for side in sides for player in side]
            assert met.isdisjoint(sides) or not can_pair(playing, met)
            met.update(sides)
            field.play()


@pytest.mark.parametrize(("entrants", "fixed"), [(64, True), (32, False)])
def test_in_a_field_that_halves_evenly_every_table_is_tied_on_wins(entrants, fixed):
    field = Field(entrants, fixed)
    for _ in range(3):
        field.seat("standings")
        field.play()
    wins = {
        field.roster.ids[name]: row.wins.value for row in field.day.standings.rows for name in row.players
    }
    wins_by_table = [{wins[player] for player in sum(seats, ())} for seats in field.seat("standings")]
    assert (
        all(len(at_table) == 1 for at_table in wins_by_table)
        and wins_by_table[0] == {3}
        and wins_by_table[-1] == {0}
    )


def test_in_a_swiss_whoever_must_stay_keeps_their_table():
    field = Field(12, True)
    field.roster = put_player(field.roster, replace(field.roster.player(7), stationary=True))
    for _ in range(5):
        field.seat("standings")
        field.play()
    assert len({table.table_number for table in field.meeting.tables if 7 in table.players}) == 1


def test_winners_move_up_and_table_ones_losers_go_last():
    field = Field(8, True)
    (w1, l1), (l2, w2), (w3, l3), (l4, w4) = field.seat("mix")
    field.play((9, 1), (1, 9), (9, 1), (1, 9))
    assert field.seat("winners_up") == [(w1, w2), (l2, w3), (l3, w4), (l4, l1)]


@pytest.mark.parametrize("players", [4, 8, 12])
def test_rotating_partners_move_and_then_split(players):
    field = Field(players, False)
    before = field.seat("mix")
    field.play(*[(9, 1)] * len(before))
    winners, losers = zip(*before, strict=True)
    expected = zip((winners[0], *losers[1:]), (*winners[1:], losers[0]), strict=True)
    for seats, (one, other) in zip(field.seat("winners_up"), expected, strict=True):
        assert all(len(set(side) & set(one)) == len(set(side) & set(other)) == 1 for side in seats)


def test_the_pair_that_waited_takes_the_place_of_the_last_losers():
    field = Field(5, True)
    (w1, l1), (w2, l2) = field.seat("mix")
    waited = tuple(field.out)
    field.play((9, 1), (9, 1))
    assert field.seat("winners_up") == [(w1, w2), (l2, waited)] and tuple(field.out) == l1


@pytest.mark.parametrize("by", ["standings", "winners_up"])
def test_a_latecomer_plays_at_once_and_a_leaver_has_no_seat(by):
    field = Field(8, True)
    field.present = list(range(1, 13))
    field.seat("mix")
    field.play()
    field.present = list(range(3, 17))
    field.seat(by)
    assert sorted(field.meeting.present(2)) == field.present and set(field.out).isdisjoint(range(13, 17))


def test_semi_finals_and_a_final_decide_the_top_places_whatever_the_points():
    field = Field(6, True, rank_by=("points",))
    field.seat("mix")
    field.play((9000, 8000), (7000, 6000), (5990, 5980))
    first, second, third, fourth, fifth, sixth = field.order
    assert field.seat("semi_finals") == [(first, fourth), (second, third)]
    field.play((-500, -400), (-2000, -2000))  # a tie goes to the pair that stood higher
    assert set(*field.seat("final")) == {fourth, second}
    field.play([10 if side == fourth else 5 for side in field.tables[0].seats])
    assert field.order == [fourth, second, first, third, fifth, sixth]
    rows = field.day.standings.rows
    assert [row.games for row in rows] == [3, 3, 2, 2, 1, 1] and rows[0].decided_by.key == "final"
    for by in ("final", "semi_finals"):
        with pytest.raises(Conflict):
            field.seat(by)


def test_a_rotating_final_is_first_and_fourth_against_second_and_third():
    field = Field(9, False, rank_by=("points",))
    for _ in range(3):
        field.seat("mix")
        field.play()
    first, second, third, fourth, *others = field.order
    assert field.seat("final") == [(first + fourth, second + third)]
    field.play((0, 5))
    assert field.order == [second, third, first, fourth, *others]


def test_a_tied_final_leaves_the_order_and_can_be_played_again():
    field = Field(4, True)
    field.seat("mix")
    field.play()
    first, second, *_ = field.order
    field.seat("final")
    field.play((100, 100))
    assert field.order[:2] == [first, second]
    field.seat("final")
    field.play((100, 105))
    assert field.order[:2] == [second, first]


def test_a_final_needs_results_and_semi_finals_need_four_sides():
    with pytest.raises(Conflict, match="Play a game first"):
        Field(4, True).seat("final")
    with pytest.raises(Invalid, match="8 players"):
        Field(7, False).seat("semi_finals")


@pytest.mark.parametrize(
    ("by", "fixed", "whole_table"),
    [
        *(("mix", False, False), ("mix", False, True), ("mix", True, True), ("winners_up", False, False)),
        *(("standings", False, False), ("standings", False, True), ("standings", True, True)),
    ],
)
def test_two_players_are_kept_apart(by, fixed, whole_table):
    apart = [KeepApart(1, 3, whole_table), KeepApart(5, 8, whole_table)]
    for seed in range(3):
        field = Field(8, fixed, seed, apart=apart)
        if by == "mix":
            field.seat(by, games=7)  # a full schedule, in which they would otherwise be bound to meet
        while field.meeting.last_game_number < 7:
            field.seat(by)
            field.play()
        assert not any(two.is_broken_by(table.seats) for two in apart for table in field.meeting.tables)


def test_a_merged_player_is_kept_apart_from_the_same_people():
    kept = [KeepApart(1, 5, True), KeepApart(1, 2, False), KeepApart(2, 5, False), KeepApart(3, 5, False)]
    assert sorted(keep_apart_after_merge(kept, 5, 2)) == [KeepApart(1, 2, True), KeepApart(2, 3, False)]
