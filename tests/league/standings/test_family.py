"""Runs, partnerships and head to head, and the names that a joining game is given."""

from datetime import date

from scorekeeper.league.family_name import default_family_name
from scorekeeper.league.joined_games import likeliest_roster, next_table
from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.league.results import GameResult, SideResult
from scorekeeper.league.roster import Roster, add_names
from scorekeeper.league.standings.family import Rivalry, Streak, best_partnerships, rivalries, winning_streaks

DAY = date(2027, 1, 5)


def game(**totals):
    """Each keyword is a side, with a letter for each player."""
    return GameResult(DAY, "", tuple(SideResult(tuple(side), total) for side, total in totals.items()))


def test_a_run_outlasts_a_missed_game_but_not_a_tie():
    games = [game(AB=9, CD=1), game(AC=9, DE=1), game(AB=9, CE=1), game(BE=9, CD=1), game(DE=9, C=1)]
    assert winning_streaks(games, "ABCDE") == [Streak(3, ["A", "B"]), Streak(2, ["E"])]
    assert winning_streaks([*games, game(A=5, E=5)], "ABCDE") == [Streak(3, ["B"])]
    assert winning_streaks(games, "BCD") == [Streak(3, ["B"])]
    assert winning_streaks([*games, game(B=5)], "BCD") == [Streak(3, ["B"])]  # no opponent


def test_a_partnership_is_the_same_whichever_way_it_sat():
    games = [game(AB=900, CD=1), game(BA=100, E=1), game(CDE=700, AB=200), game(E=9, AC=1)]
    found = [(row.name, row.wins.value, row.games) for row in best_partnerships(games)]
    assert found == [("A & B", 2, 3), ("C & D & E", 1, 1)]


def test_head_to_head_leaves_partners_out_and_ranks_the_losers_too():
    found = rivalries([game(AB=9, C=5, D=1), game(C=4, D=4), game(D=2, A=1)])
    assert found["A"] == {"C": Rivalry(1, 0, 0), "D": Rivalry(1, 1, 0)}
    assert found["C"]["D"] == Rivalry(1, 0, 1) and found["D"]["C"] == Rivalry(0, 1, 1)


def test_a_record_is_named_for_its_players_while_that_is_short():
    assert default_family_name(["Ann", "Bo", "Cy"]) == "Ann, Bo and Cy"
    assert default_family_name(["Ann", "B" * 60]) == "Ann and family"
    assert default_family_name(["A" * 100, "Bo"]) == "Our family"


def test_a_joining_game_takes_no_name_that_an_imported_one_has():
    assert next_table(Meeting(DAY, [Table(None, 1, (), "2"), Table(1, 7, ())]), ()).name == "3"


def test_the_likeliest_roster_has_half_of_the_players():
    rosters = [add_names(Roster(), names) for names in ("AB", "ABC")]
    assert [likeliest_roster(rosters, names) for names in (["AB", "XY"], ["AB", "CY"], ["AX", "YZ"])] == [
        0,
        1,
        None,
    ]
