import pytest

from scorekeeper.errors import Conflict, Invalid
from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.league.meetings.stand_ins import stand_in
from scorekeeper.league.merge_players import merge_duplicate, remove_unseated_player
from tests.league.by_letters import DAY, PAIRS, ROSTER, finished, ids, meeting, seats, shown


def with_guest(before, absentee, guest):
    return stand_in(before, ROSTER, 1, *ids(absentee), guest, guest_scores=False)[0]


def test_a_merge_hands_over_seats_sit_outs_and_the_name():
    before = meeting("AB CD | J", "BC DE | A", "BC DE | AJ", "JB CD | A")
    roster, (after,) = merge_duplicate(ROSTER, [before], *ids("AJ"))
    assert shown(after) == ["JB CD", "BC DE | J", "BC DE | J", "JB CD"]
    assert not roster.named("A") and roster.current_name("a") == "J"


def test_a_merge_follows_absentees_and_guests():
    meetings = [with_guest(meeting("AB CD"), "A", "Gus"), with_guest(meeting("BC DE"), "B", "A")]
    roster, after = merge_duplicate(ROSTER, meetings, *ids("AJ"))
    assert [made.names_at(roster, made.tables[0])[0][0] for made in after] == ["Gus (for J)", "J (for B)"]


@pytest.mark.parametrize(("two", "pairs"), [("AJ", "CD EF GH JB"), ("AC", "CD EF GH"), ("AB", "CD EF GH")])
def test_the_kept_player_inherits_a_partner_only_if_they_have_none(two, pairs):
    roster, _ = merge_duplicate(PAIRS, [], *ids(two))
    assert roster.pairs == list(seats(pairs))
    assert sum(bool(player.partner_id) for player in roster.players.values()) == 2 * len(roster.pairs)


@pytest.mark.parametrize(
    "played",
    [
        finished(meeting("AB CD, EF GH"), 1, 1),
        finished(with_guest(meeting("AB CD"), "B", "E"), 1, 1),
        Meeting(DAY, [Table(None, 1, seats("A E"), "North")]),
    ],
)
def test_two_who_played_at_once_are_two_people(played):
    with pytest.raises(Invalid, match="January 5, 2027, so they are two people"):
        merge_duplicate(ROSTER, [played], *ids("AE"))


def test_two_in_different_games_without_numbers_can_be_one_person():
    played = Meeting(DAY, [Table(None, 1, seats("A B"), "North"), Table(None, 2, seats("E B"), "South")])
    _, (after,) = merge_duplicate(ROSTER, [played], *ids("AE"))
    assert [table.seats for table in after.tables] == [seats("E B")] * 2


def test_two_unplayed_seats_are_refused_with_what_to_do():
    with pytest.raises(Invalid, match="“Someone came or left” and uncheck A"):
        merge_duplicate(ROSTER, [meeting("AB CD, EF GH")], *ids("AE"))


def test_a_removed_player_stays_as_a_guests_name_and_a_seated_one_cannot_go():
    before = with_guest(meeting("AB CD"), "A", "E")
    roster, (after,) = remove_unseated_player(ROSTER, [before], *ids("E"))
    assert after.names_at(roster, after.tables[0])[0] == ["E (for A)", "B"]
    with pytest.raises(Conflict, match="No longer plays"):
        remove_unseated_player(ROSTER, [before], *ids("B"))
