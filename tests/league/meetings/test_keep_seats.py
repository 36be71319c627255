"""Latecomers and leavers, fitted into games that are seated."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.errors import Conflict
from scorekeeper.league.entrants import FIXED_PAIRS, ROTATING, players_in
from scorekeeper.league.meetings.clock import start_clock
from scorekeeper.league.meetings.double_booking import new_double_bookings
from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.league.roster import Player, Roster, pair_up
from scorekeeper.league.seating.keep_apart import KeepApart
from scorekeeper.league.seating.keep_seats import TableShapes, keep_seats
from scorekeeper.league.seating.seating_input import Seating, SeatingInput
from scorekeeper.league.seating.table_of_three import with_tables_of_three
from tests.league.by_letters import DAY, PAIRS, ROSTER, finished, ids, meeting, seats, shown


def kept(before, present, spare="sit_out", first=1, partners=ROTATING, alone=False, roster=None, **more):
    roster = roster or (pair_up(PAIRS, seats("IJ")) if partners.fixed else ROSTER)
    players = ids(present) if isinstance(present, str) else present
    inputs = SeatingInput(partners.group_into_entrants(roster, players, before.sides), 1, **more)
    games = range(first, before.last_game_number + 1)
    return keep_seats(before, roster, games, inputs, TableShapes(partners, alone, spare))


def started(before, game, table):
    return before.with_tables([replace(before.table(game, table), started=True)])


def teams(after):
    return [frozenset(side) for table in after.tables for side in table.seats]


@pytest.mark.parametrize(
    ("before", "present", "spare", "after"),
    [
        ("AB CD, EF GH", "ABCDEFGHI", "sit_out", "AB CD, EF GH | I"),
        ("AB CD, EF GH | I", "ABCDEFGH", "sit_out", "AB CD, EF GH"),
        ("AB CD, EF GH | I", "BCDEFGHI", "three", "IB CD, EF GH"),
        ("AB CD, EF GH | I", "BCDEFGHIJ", "sit_out", "JB CD, EF GH | I"),
        ("AB CD, EF GH", "BCDEFGH", "sit_out", "EF GH | BCD"),
        ("AB CD, EF GH", "BCDEFGH", "three", "B C D, EF GH"),
        ("AB CD, EF GH", "BCDFGH", "three", "B C D, F G H"),
        ("AB CD, EF GH", "BCDH", "three", "HB CD"),
        ("AB CD, EF GH", "BCDEFGH", "six", None),
        ("AB CD, EF GH IJ", "ABCDEFGHI", "six", "AB CD, EF GH | I"),
        ("AB CD, EF GH IJ", "BCDEFGHI", "sit_out", "IB CD, EF GH"),
        ("AB CD, EF GH IJ", "ABCDEFGI", "sit_out", "AB CD, EF IG"),
        ("AB CD, E F G", "ABCDEFGH", "three", "AB CD, EF GH"),
        ("AB CD, E F G", "ABCDEFH", "sit_out", "AB CD, E F H"),
        ("AB CD, E F G", "ABCDEF", "three", "AB CD | EF"),
    ],
)
def test_only_what_must_change_does(before, present, spare, after):
    changed = kept(meeting(before), present, spare)
    if after is None:  # two of the three who lose their table join the other
        assert changed.table(1, 2).seats[:2] == seats("EF GH") and len(changed.sitting_out(1)) == 1
    else:
        assert set(teams(changed)) == set(teams(meeting(after)))
        assert changed.sitting_out(1) == meeting(after).sitting_out(1)


def test_a_new_table_has_the_lowest_free_number_and_repeats_no_partner():
    closed = kept(meeting(*["AB CD, EF GH"] * 3), "EFGH")
    assert {table.table_number for table in closed.tables} == {2}
    opened = kept(closed, "ABCDEFGH")
    assert len({frozenset(side) for game in (1, 2, 3) for side in opened.table(game, 1).seats}) == 6


def test_latecomers_take_turns_at_one_open_seat():
    after = kept(meeting("AB CD", "AC BD", "AD BC", "AB CD"), "BCDEF")
    assert Counter(players_in(after.sit_outs.values())) == dict.fromkeys(ids("EF"), 2)


def test_an_open_seat_goes_to_whoever_has_sat_out_most():
    after = kept(meeting("AB CD | EF", "AB CE | DF", "AB CD | EF"), "BCDEF", first=3)
    assert shown(after)[2] == "FB CD | E"


def test_a_seat_goes_to_nobody_who_is_kept_from_it_or_must_stay_elsewhere():
    before = meeting("AB CD, EF GH | IJ")
    for barred, other in ("IJ", "JI"):
        apart = [KeepApart(*ids("C" + barred), whole_table=True)]
        assert shown(kept(before, "BCDEFGHIJ", apart=apart)) == [f"{other}B CD, EF GH | {barred}"]
    before = meeting("AB CD, IF JH | EG", "AB CD, EF GH | IJ")
    for staying, other in ("IJ", "JI"):
        after = kept(before, "BCDEFGHIJ", first=2, stationary=ids(staying))
        assert shown(after)[1] == f"{other}B CD, EF GH | {staying}"


def test_the_table_that_closes_is_not_one_where_someone_must_stay():
    for staying, table in (("B", 1), ("F", 2)):
        after = kept(meeting("AB CD, EF GH"), "BCDFGH", stationary=ids(staying))
        assert [left.table_number for left in after.tables] == [table]


def test_pairs_come_and_go_whole_and_a_true_partner_gets_the_seat_back():
    assert shown(kept(meeting("AB CD | EF"), "CDEF", "three", partners=FIXED_PAIRS)) == ["EF CD"]
    assert len(kept(meeting("AB CD | EF"), "ABCDEFGH", partners=FIXED_PAIRS).tables) == 2
    assert shown(kept(meeting("AI CD | EF"), "ABCDEF", partners=FIXED_PAIRS)) == ["AB CD | EF"]
    assert shown(kept(meeting("AI CD"), "AICDEF", partners=FIXED_PAIRS)) == ["AI CD | EF"]


def test_players_alone_open_a_table_of_four_alone():
    after = kept(meeting("A B C D | EFG"), "ABCDEFGH", alone=True)
    assert sorted(after.table(1, 2).seats) == list(seats("E F G H"))


def test_a_stand_in_is_busy_until_they_take_the_leavers_seat():
    (a, i) = ids("AI")
    before = meeting("AB CD, EF GH | I").with_stand_ins(1, {a: i})
    after = kept(before, "ABCDFGHI", "three")
    assert shown(after) == ["AB CD, F G H | I"] and after.stand_ins == before.stand_ins
    after = kept(before, "BCDEFGHIJ")
    assert shown(after) == ["IB CD, EF GH | J"] and not after.stand_ins


def test_a_started_table_blocks_only_its_own_leaver():
    before = started(meeting("AB CD | EFG", "AB CD, EF G"), 1, 1)
    assert len(kept(before, "ABCDEFGH").games[1]) == 2
    with pytest.raises(Conflict, match=r"Game 1, table 1 has a score\. If A played there"):
        kept(before, "BCDEFG")
    with pytest.raises(Conflict, match="Game 1 is over"):
        kept(finished(before, 1, 1), "ABCDEFGH")


def test_a_final_gains_no_table_and_hands_on_no_seat():
    before = meeting("AB CD | EFG")
    before = before.with_tables([replace(before.tables[0], stage="final")])
    assert shown(kept(before, "ABCDEFGH")) == ["AB CD | EFGH"]
    with pytest.raises(Conflict, match="the standings must choose"):
        kept(before, "BCDEFG")


def test_a_table_of_three_holds_nobody_who_is_kept_apart_or_must_stay_elsewhere():
    games = [Seating((seats("AB CD"),), tuple(ids("EFG"))), Seating((seats("AE FG"),), tuple(ids("BCD")))]
    apart = [KeepApart(*ids("EF"), whole_table=True)]
    inputs = SeatingInput([(player,) for player in ids("ABCDEFG")], 2, stationary=ids("B"), apart=apart)
    for game in with_tables_of_three(games, inputs):
        four, three = game.tables
        assert ids("B")[0] in players_in(four) and not apart[0].is_broken_by(three) and not game.sitting_out
        assert sorted(players_in(four + three)) == ids("ABCDEFG") and len(three) == 3


@st.composite
def _days(draw):
    """Returns a meeting with tables of any shape, its roster, its shapes, and who is here after a change."""
    partners = draw(st.sampled_from([ROTATING, FIXED_PAIRS]))
    spare = draw(st.sampled_from(["sit_out", "six"] if partners.fixed else ["sit_out", "six", "three"]))
    shapes = TableShapes(partners, not partners.fixed and draw(st.booleans()), spare)
    entrants = [tuple(range(first, first + partners.size)) for first in range(1, 33, partners.size)]
    roster = Roster(Player(player, f"P{player}") for player in players_in(entrants))
    roster = pair_up(roster, entrants) if partners.fixed else roster
    random = Random(draw(st.integers(0, 10**6)))
    here = entrants[: draw(st.integers(shapes.usual_size, len(entrants) * 3 // 4))]
    before = Meeting(DAY)
    for game in range(1, draw(st.integers(1, 3)) + 1):
        waiting, number = random.sample(here, len(here)), 0
        while len(waiting) >= (4 if partners.fixed else 3) // partners.size and (
            number < 1 or random.random() < 0.9
        ):
            size = min(random.choice([4, 4, 4, 6]) // partners.size, len(waiting))
            size, number = 4 if size == 5 else size, number + 1
            sides = tuple(map(players_in, shapes.sides_of(waiting[:size])))
            table = Table(game, number, sides, id=100 * game + number, started=random.random() < 0.15)
            before, waiting = before.with_tables([table]), waiting[size:]
        before = before.with_sitting_out(game, players_in(waiting)).with_clock(game, start_clock(30, 0))
        if waiting and random.random() < 0.3:
            before = before.with_stand_ins(game, {before.seated(game)[0]: waiting[0][0]})
    playing = players_in(table.players for table in before.tables if table.started)
    leavers = draw(st.sets(st.sampled_from(here), max_size=6))
    present = [entrant for entrant in here if entrant not in leavers or entrant[0] in playing]
    comers = max(draw(st.integers(0, 4)), shapes.usual_size + 1 - len(present))
    return before, roster, shapes, present + entrants[len(here) :][:comers]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(_days())
def test_everyone_has_one_place_and_nobody_is_moved_for_another(day):
    before, roster, shapes, entrants = day
    inputs, present = SeatingInput(entrants, 1), set(players_in(entrants))
    after = keep_seats(before, roster, before.games, inputs, shapes)

    assert keep_seats(after, roster, before.games, inputs, shapes) == after
    assert after.clocks == before.clocks and not new_double_bookings(before, after, roster)
    for game, tables in before.games.items():
        assert sorted(after.present(game)) == sorted(present)
        idle = set(after.idle(roster, game))
        assert sum(idle.issuperset(entrant) for entrant in entrants) < shapes.usual_size
        for old in tables:
            new = after.table(game, old.table_number)
            if old.started:
                assert new == old and after.names_at(roster, new) == before.names_at(roster, old)
            elif present.issuperset(old.players) and len(old.players) == 3:
                assert set(old.players) <= set(new.players)
            elif present.issuperset(old.players):
                assert new == old or (shapes.spare == "six" and new.seats[: len(old.seats)] == old.seats)
            elif len(present) >= len(before.present(game)) and not before.stand_ins_in(game):
                for old_side, new_side in zip(old.seats, new.seats, strict=False):
                    assert present.intersection(old_side) <= set(
                        new.players if len(old.players) == 3 else new_side
                    )
        had_three = any(len(table.players) == 3 for table in tables)
        for table in after.games[game]:
            assert len(table.players) >= (3 if had_three or shapes.spare == "three" else 4)
            assert len(set(map(len, table.seats))) == 1
            if shapes.partners.fixed:
                assert set(table.seats) <= set(entrants)


@pytest.mark.parametrize(("forfeited", "winners"), [(0, "CD"), (1, "AB")])
def test_a_win_by_forfeit_counts_as_a_turn_at_sitting_out(forfeited, winners):
    before = meeting("AB CD, EF GH", "EF GH | ABCD")
    before = before.with_tables([replace(before.table(1, 1), forfeited=(forfeited,), started=True)])
    changed = kept(before, "ABCDEF", first=2, partners=FIXED_PAIRS)
    assert set(changed.seated(2)) == set(ids("EF" + winners))
