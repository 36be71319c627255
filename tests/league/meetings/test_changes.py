"""The league's rules, on meetings made by hand."""

from dataclasses import replace
from datetime import date

import pytest

from scorekeeper.errors import Conflict, Invalid
from scorekeeper.league.entrants import FIXED_PAIRS, ROTATING
from scorekeeper.league.meetings.itineraries import Repeat, repeats
from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.league.meetings.stand_ins import stand_in
from scorekeeper.league.meetings.swaps import swap
from scorekeeper.league.meetings.tables import remove_table, set_table
from scorekeeper.league.seating.mixing.mix import seat_mixed
from scorekeeper.league.seating.seat_games import (
    SeatingRequest,
    admit_players,
    cancel_from,
    make_seating_input,
    seat_from,
    sign_in_list,
)
from scorekeeper.league.seating.seating_input import Seating
from tests.league.by_letters import DAY, PAIRS, ROSTER, finished, ids, meeting, seats, shown


def swapped(before, two, partners=ROTATING, roster=ROSTER, seen=None):
    return swap(before, roster, partners, 1, tuple(ids(two)), seen or before.present(1))


def test_a_swap_moves_two_players_in_one_game():
    before = meeting("AB CD, EF GH | I", "AB CD")
    assert shown(swapped(before, "AE")) == ["EB CD, AF GH | I", "AB CD"]
    assert shown(swapped(before, "IC")) == ["AB ID, EF GH | C", "AB CD"]


def test_a_swap_moves_fixed_pairs_whole():
    before = meeting("AB CD | EF")
    assert shown(swapped(before, "BE", FIXED_PAIRS, PAIRS)) == ["EF CD | AB"]
    with pytest.raises(Invalid, match="two different pairs"):
        swapped(before, "AB", FIXED_PAIRS, PAIRS)


def test_a_swap_sent_twice_stands_and_one_from_an_old_page_is_refused():
    before = meeting("AB CD, EF GH")
    after = swapped(before, "AE")
    assert swapped(after, "AE", seen=before.present(1)) == after
    with pytest.raises(Conflict, match="seating has changed"):
        swapped(after, "BF", seen=before.present(1))


def test_a_started_table_keeps_its_players_while_others_swap():
    before = finished(meeting("AB CD, EF GH | I"), 1, 1)
    assert shown(swapped(before, "EI")) == ["AB CD, IF GH | E"]
    with pytest.raises(Conflict, match="Game 1, table 1 has started"):
        swapped(before, "AI")


def test_a_guest_plays_the_games_not_started_and_the_absentee_keeps_the_seat():
    before = finished(meeting("AB CD", "AC BD", "BC DE | A"), 1, 1)
    after, games = stand_in(before, ROSTER, 1, *ids("A"), "Gus", guest_scores=False)
    assert games == [2, 3] and shown(after) == shown(before)
    assert [after.names_at(ROSTER, table)[0][0] for table in after.tables] == ["A", "Gus (for A)", "B"]
    assert stand_in(after, ROSTER, 1, *ids("A"), "a", guest_scores=False)[0] == before


def test_a_guest_who_gets_the_score_takes_the_seat_until_they_have_their_own():
    after, games = stand_in(meeting("AB CD | E", "AE CD | B"), ROSTER, 1, *ids("A"), "E", guest_scores=True)
    assert (games, shown(after)) == ([1], ["EB CD", "AE CD | B"])
    with pytest.raises(Invalid, match="C would be in two places in game 1"):
        stand_in(after, ROSTER, 1, *ids("B"), "C", guest_scores=True)


def test_a_latecomer_plays_next_and_earlier_games_stay():
    before = finished(meeting("AB CD", "AC BD", "AD BC"), 1, 1)
    request = SeatingRequest(DAY, ids("ABCD"), 2, newcomers=["Zed"], first_game=2)
    roster, present = admit_players(ROSTER, ROTATING, request)
    after = seat_from(
        before, roster, 2, seat_mixed(make_seating_input(before, roster, ROTATING, request, present))
    )
    assert after.games[1] == before.games[1] and roster.ids["Zed"] in after.seated(2)
    assert [len(after.present(game)) for game in after.games] == [4, 5, 5]
    with pytest.raises(Conflict, match="Game 1 has started"):
        cancel_from(before, 1)


def test_seating_again_keeps_a_stand_in_unless_the_guest_signs_in():
    before, _ = stand_in(meeting("AB CD"), ROSTER, 1, *ids("A"), "E", guest_scores=False)
    games = [Seating((seats("AC BD"),)), Seating((seats("AD BE"),), tuple(ids("C")))]
    assert list(seat_from(before, ROSTER, 2, games).stand_ins) == [1, 2]


def test_a_pair_made_for_the_day_signs_in_and_a_lone_partner_does_not():
    before = meeting("AI CD")
    assert tuple(ids("AI")) in sign_in_list(before, PAIRS, FIXED_PAIRS)
    inputs = make_seating_input(before, PAIRS, FIXED_PAIRS, SeatingRequest(DAY, [], 1), ids("AICD"))
    assert sorted(inputs.entrants) == list(seats("AI CD"))
    with pytest.raises(Invalid, match="No partner is here for E"):
        make_seating_input(before, PAIRS, FIXED_PAIRS, SeatingRequest(DAY, [], 1), ids("AICDE"))


def test_a_table_by_hand_takes_sides_of_any_size_and_its_old_players_sit_out():
    after = set_table(meeting("AB CD | EFG"), ROSTER, Table(1, 1, seats("A EFG C")), seats("AB CD"))
    assert shown(after) == ["A EFG C | BD"]
    assert remove_table(after, 1, 1, after.table(1, 1).seats) == Meeting(DAY, [])


@pytest.mark.parametrize(
    ("played", "expected"),
    [
        ("IB CD", "IB CD, EF GH | AJ"),
        ("AB IJ", "AB IJ, EF GH | CD"),
        ("BI CD", "BI CD, EF GH | AJ"),
        ("EB CJ", "EB CJ, AF GH | ID"),
        ("ABI CJ", "ABI CJ, EF GH | D"),
    ],
)
def test_whoever_played_in_anothers_place_changes_places_with_them(played, expected):
    before = finished(finished(meeting("AB CD, EF GH | IJ"), 1, 1), 1, 2)
    assert shown(set_table(before, ROSTER, Table(1, 1, seats(played)), seats("AB CD"))) == [expected]


def test_a_player_replaced_by_someone_who_had_not_signed_in_was_never_there():
    before = finished(meeting("AB CD | E"), 1, 1)
    assert shown(set_table(before, ROSTER, Table(1, 1, seats("JB CD")), seats("AB CD"))) == ["JB CD | E"]


@pytest.mark.parametrize(
    ("done", "current"),
    [
        ([], 1),
        ([(1, 1)], 1),
        ([(1, 1), (1, 2)], 2),
        ([(3, 1)], 1),  # one phone has the wrong sheet
        ([(2, 1), (2, 2)], 3),  # game 1 was on paper
        ([(3, 1), (3, 2)], 3),
    ],
)
def test_the_current_game_is_where_most_of_the_room_is(done, current):
    evening = meeting(*["AB CD, EF GH"] * 3)
    for place in done:
        evening = finished(evening, *place)
    assert evening.current_game_number == current


def test_a_game_without_a_number_is_no_game_to_seat_after():
    evening = finished(Meeting(DAY, [Table(None, 1, seats("A B"), "North")]), None, 1)
    assert evening.last_game_number == 0
    assert evening.first_open_game_number == 1
    assert evening.current_game_number is None
    assert evening.tables[0].label == "Game North"


def test_rematches_and_repeated_partners_are_found():
    evening = meeting("AB CD", "AB EF", "CD BA")
    assert repeats(evening, FIXED_PAIRS) == {(3, 1): Repeat(1, is_rematch=True)}
    assert repeats(evening, ROTATING)[2, 1] == Repeat(1, is_rematch=False)
    assert repeats(meeting("A B C D", "A B C D"), ROTATING) == {}


def test_a_game_ended_with_no_complete_round_has_no_winner():
    table = finished(meeting("AB CD"), 1, 1, (0, 0)).tables[0]
    assert table.winners == [0, 1] and replace(table, ended_early=True).winners == []


def test_a_meeting_remembers_every_other_date_that_it_had():
    later = date(2027, 2, 2)
    assert Meeting(DAY).moved_to(later).moved_to(DAY).former_days == [later]
