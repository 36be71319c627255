"""The layouts that clubs and families keep. In the files here, a bar stands for the end of a line."""

import io
from datetime import date

import openpyxl
import pytest

from scorekeeper.errors import Invalid, TooLarge
from scorekeeper.spreadsheets.files.writing import write_xlsx
from tests.helpers.sheets import SHEET_DAY, in_words, read_sheet, stored_games, warnings_of

PAIRS = ["Ann+Bo 7250, Cy+Di 6100", "Ann+Cy 4800, Bo+Di 8020"]
DUELS = ["Ann 7250, Bo 6100", "Ann 4800, Bo 8020"]
TABLES = ["Ann+Bo 700, Cy+Di 600", "Ed+Flo 500, Gus+Hal 400"]


def read(sheet, *arguments, **choices):
    return in_words(stored_games(sheet, *arguments, **choices))


def warnings(sheet, **choices):
    return warnings_of(read_sheet(sheet, **choices))


def workbook(**tabs):
    return write_xlsx({title: [line.split(",") for line in text.split("|")] for title, text in tabs.items()})


@pytest.mark.parametrize(
    "header",
    [
        "Team A player 1,Team A player 2,Team B player 1,Team B player 2,Team A points,Team B points",
        "Player 1,Player 2,Player 3,Player 4,Team 1 score,Team 2 score",
        "Player 1,Partner 1,Player 2,Partner 2,Score 1,Score 2",
        "team1Player1,team1Player2,team2Player1,team2Player2,team1Score,team2Score",
        "Player,Partner,Opponent 1,Opponent 2,Score,Opponent score",
        "Name,Partner,Opponent,Opponent's partner,Points for,Points against",
        "Winner 1,Winner 2,Loser 1,Loser 2,Winning score,Losing score",
    ],
)
def test_a_row_for_each_game_with_four_names(header):
    text = f"{header}|Ann,Bo,Cy,Di,7250,6100|Ann,Cy,Bo,Di,4800,8020"
    assert (read(text), warnings(text)) == (PAIRS, "")


@pytest.mark.parametrize("joiner", [" & ", "/", " and ", "+", " w/ "])
@pytest.mark.parametrize(
    "header",
    [
        "Team 1,Score 1,Team 2,Score 2",
        "Home,Home score,Away,Away score",
        "Team 1,Score,Team 2,Score",
        "Winners,Score,Losers,Score",
        "Pair,Points,Opponents,Opp points",
    ],
)
def test_a_row_for_each_game_with_two_names_in_a_cell(header, joiner):
    assert read(f"{header}|Ann~Bo,7250,Cy~Di,6100|Ann~Cy,4800,Bo~Di,8020".replace("~", joiner)) == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        "Game,Pair,Score|1,Ann & Bo,7250|1,Cy & Di,6100|2,Ann & Cy,4800|2,Bo & Di,8020",
        "Game,Player 1,Player 2,Score|1,Ann,Bo,7250|1,Cy,Di,6100|2,Ann,Cy,4800|2,Bo,Di,8020",
        "Round,Player,Partner,Score|1,Ann,Bo,7250|1,Cy,Di,6100|2,Ann,Cy,4800|2,Di,Bo,8020",
        # merged cells
        "Date,Game,Team,Name,Score|2027-03-14,1,A,Ann,7250|,,,Bo,|,,B,Cy,6100|,,,Di,"
        "|,2,A,Ann,4800|,,,Cy,|,,B,Bo,8020|,,,Di,",
        # sorted by player
        "Name,Partner,Opp 1,Opp 2,Total|Ann,Bo,Cy,Di,7250|Ann,Cy,Bo,Di,4800|Bo,Ann,Cy,Di,7250"
        "|Bo,Di,Ann,Cy,8020|Cy,Di,Ann,Bo,6100|Cy,Ann,Bo,Di,4800|Di,Cy,Ann,Bo,6100|Di,Bo,Ann,Cy,8020",
        "Team A,Team A player 1,Team A player 2,Team A score,"
        "Team B,Team B player 1,Team B player 2,Team B score"
        "|Aces,Ann,Bo,7250,Kings,Cy,Di,6100|Aces,Ann,Cy,4800,Kings,Bo,Di,8020",
        "Winner,Partner,Score,Loser,Partner,Score|Ann,Bo,7250,Cy,Di,6100|Bo,Di,8020,Ann,Cy,4800",
        "Game,Ann & Bo,Cy & Di,Ann & Cy,Bo & Di|1,7250,6100,,|2,,,4800,8020",
        "Table,Team,Game 1,Game 2|1,Ann & Bo,7250,|1,Cy & Di,6100,|1,Ann & Cy,,4800|1,Bo & Di,,8020",
    ],
)
def test_other_ways_to_write_pairs(text):
    assert read(text) == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        "Our games||Date,Ann,Bo,Cy,Notes|3/14/27,7250,6100,-,rain|3/14/27,4800,8020,,|Total,12050,14120,,",
        "Game,Ann's score,Bo's score,Total|1,7250,6100,13350|2,4800,8020,12820",
        "Game,Ann,Bo|Hand and Foot,7250,6100|Hand and Foot,4800,8020",
        "Game,Hand,Ann,Bo|1,1,7000,6000|,2,250,100|,Total,7250,6100|2,1,4800,8020",
        "Round,Ann,Bo|1,4000,3000|2,3250,3100|1,2400,4000|2,2400,4020",
        "Player,Opponent,Score,Opponent score|Ann,Bo,7250,6100|Bo,Ann,6100,7250"
        "|Ann,Bo,4800,8020|Bo,Ann,8020,4800",
        "Player,Opponent,Score|Ann,Bo,7250|Bo,Ann,6100|Bo,Ann,8020|Ann,Bo,4800",
        "Game,Player,Base,Count|1,Ann,7000,250|1,Bo,6100,|2,Ann,4000,800|2,Bo,8000,20",
        "Week,Game,Player,Score|1,1,Ann,7250|1,1,Bo,6100|2,1,Ann,4800|2,1,Bo,8020",
        "P1,P1 score,P2,P2 score,P3,P3 score|Ann,7250,Bo,6100,,|Bo,8020,Ann,4800,,",
    ],
)
def test_other_ways_to_write_two_players(text):
    assert read(text) == DUELS


@pytest.mark.parametrize(
    ("text", "doubt", "choices", "games"),
    [
        (
            "Gra;Para 1;Para 2;Wynik 1;Wynik 2|1;Ann;Bo;7250;6100|2;Ann;Bo;4800;8020",
            "What is under “Para 1”",
            {"shape": "game", "roles": "game,player,player_2,score,score_2"},
            DUELS,
        ),
        (
            "North,East,South,West,N/S,E/W|Ann,Cy,Bo,Di,7250,6100|Ann,Bo,Cy,Di,4800,8020",
            "What is under “South”",
            {"shape": "game", "roles": "player,player_2,player,player_2,score,score_2"},
            PAIRS,
        ),
        (
            "Game,Player,Points,Total|1,Ann,2,7250|1,Bo,0,6100|2,Ann,0,4800|2,Bo,2,8020",
            "What is under “Points”",
            {"shape": "player", "roles": "game,player,,score"},
            DUELS,
        ),
        (
            "Game,Ann,Bo,Won by|1,7250,6100,1150|2,4800,8020,3220",
            "What is under “Won by”",
            {"shape": "game", "roles": "game,named_score,named_score"},
            DUELS,
        ),
        (
            "Game,Ann,Bo,Length|1,7250,6100,95|2,4800,8020,110",
            "What is under “Length”",
            {"shape": "game", "roles": "game,named_score,named_score"},
            DUELS,
        ),
        (
            "Name,Score,Name,Score|Ann,7250,Bo,6100|Ann,4800,Bo,8020",
            "lists side by side",
            {"shape": "game", "roles": "player,score,player_2,score_2"},
            DUELS,
        ),
        (
            "Name,Score,,Name,Score|Ann,7250,,Cy,6100|Bo,4800,,Di,8020",
            "lists side by side",
            {"shape": "player", "roles": ",,,player,score", "opponents": "none"},
            ["Cy 6100", "Di 8020"],
        ),
        (
            (
                "Team A,,,Team B|Player 1,Player 2,Score,Player 1,Player 2,Score|Ann,Bo,7250,Cy,Di,6100"
                "|Ann,Cy,4800,Bo,Di,8020"
            ),
            "lists side by side",
            {"shape": "game", "roles": "player,player,score,player_2,player_2,score_2"},
            PAIRS,
        ),
        ("Round,Ann,Bo|1,7250,6100|2,4800,8020", "a whole game, or one round", {"shape": "game"}, DUELS),
        (
            "Date,Ann,Bo|3/14/27,4000,3000|,3000,3000|,250,100|Total,7250,6100",
            "a whole game, or one round",
            {"shape": "round"},
            DUELS[:1],
        ),
        (
            "Round,Team 1,Score 1,Team 2,Score 2|1,Ann,10,Bo,6|2,Ann,4,Bo,10",
            "a whole game, or one round",
            {"shape": "game"},
            ["Ann 10, Bo 6", "Ann 4, Bo 10"],
        ),
        (
            "Game,Round,Ann,Bo|1,1,2000,900|1,2,3500,700|1,3,3300,3000|1,4,7250,6100",
            "What are numbers such as",
            {"rounds": "running"},
            DUELS[:1],
        ),
        (
            "Name,3/14/27,3/21/27|Ann,70,120|Bo,60,60|Cy,40,90|Di,10,40",
            "What are the numbers 70; 120",
            {"games": "running"},
            ["Ann 70", "Bo 60", "Cy 40", "Di 10", "Ann 50", "Cy 50", "Di 30"],
        ),
        (
            "Name,3/14/27|Ann,9|Bo,8|Cy,7|Weekly high,9",
            "Line 5: This seems",
            {"left_out": {"1:5": True}},
            ["Ann 9", "Bo 8", "Cy 7"],
        ),
        (
            "Date,Ann,Bo|3/14/27,7250,6100|3/21/27,4800,8020||,6025,7060",
            "Line 5: This seems",
            {"left_out": {"1:5": True}},
            DUELS,
        ),
        (
            "Date,Ann,Bo,Cy,Di,Ed,Flo,Gus|3/14/27,7,6,5,4,3,2,1",
            "Who played whom",
            {"opponents": "none"},
            ["Ann 7", "Bo 6", "Cy 5", "Di 4", "Ed 3", "Flo 2", "Gus 1"],
        ),
        (
            "Game,Name,Score|1,Ann,7250|,Bo,|,Cy,6100|,Di,",
            "Many cells under “Score” are blank",
            {"blank_score": "above", "partners": "partners"},
            PAIRS[:1],
        ),
        (
            "Name,Game,Score|Ann,1,7250|,2,4800|Bo,1,6100|,2,8020",
            "Many cells under “Name” are blank",
            {"blank_player": "above"},
            DUELS,
        ),
        (
            "Week,Name,Score|1,Ann,9|1,Bo,8|1,Cy,7",
            "Who played whom",
            {"opponents": "none"},
            ["Ann 9", "Bo 8", "Cy 7"],
        ),
        ("Ann,Bo|4000,3000|3250,3100", "a whole game, or one round", {"shape": "round"}, DUELS[:1]),
        (
            "Ann,Bo|4000,3000|3000,3000|250,100|2400,4000|2400,4000|0,20",
            "How many rounds make one game",
            {"shape": "round", "game_length": "3"},
            DUELS,
        ),
        (
            "Game,Round,Ann,Bo|1,1,4000,3000|1,2,7250,6100|2,1,2400,4000|2,2,4800,8020",
            "What are numbers such as 4,000; 7,250",
            {"rounds": "running"},
            DUELS,
        ),
        (
            "Game,Round,Name,Score|1,1,Ann,900|1,1,Bo,2000|1,2,Ann,4000|1,2,Bo,3100|1,3,Ann,7250|1,3,Bo,6100",
            "What are numbers such as 900; 4,000; 7,250",
            {"rounds": "running"},
            DUELS[:1],
        ),
        (
            "Game,Player,50,90,120|1,Ann,2000,4000,7250|1,Bo,900,3000,6100",
            "What are numbers such as",
            {"rounds": "running"},
            DUELS[:1],
        ),
        (
            "Game,Ann,Bo|1,7250,6100|2,12050,14120|3,12550,14520",
            "What are the numbers 7,250; 12,050; 12,550",
            {"games": "running"},
            [*DUELS, "Ann 500, Bo 400"],
        ),
        (
            "Game,Pair,Score|1,Ann/Bo,700|1,Cy/Di,600|1,Ed/Flo,500|1,Gus/Hal,400",
            "Who played whom",
            {"opponents": "in_twos"},
            TABLES,
        ),
        (
            "Player,Score|Ann,7250|Bo,6100|Bo,8020|Ann,4800",
            "Who played whom",
            {"opponents": "together"},
            DUELS,
        ),
        (
            "Name,Points|Ann,900|Bo,800|Cy,5",
            "Who played whom",
            {"opponents": "none"},
            ["Ann 900", "Bo 800", "Cy 5"],
        ),
        (
            "Game,Ann,Bo,Cy,Di|1,7250,7250,6100,6100|2,4800,8020,4800,8020",
            "Were they partners",
            {"partners": "partners"},
            PAIRS,
        ),
        ("Game,Ann,Bo,Cy|1,7250,6100,0", "What does a 0 mean", {"zeros": "absent"}, DUELS[:1]),
        ("Game,Ann,Bo|1,7250,0", "What does a 0 mean", {"zeros": "scored"}, ["Ann 7250, Bo 0"]),
        (
            "Team A;Team B;Score A;Score B|Ann, Bo;Cy, Di;7250;6100|Ann - Cy;Bo - Di;4800;8020",
            "Who is “Ann, Bo”",
            {"commas": "several"},
            PAIRS,
        ),
        (
            "Game,Player,Score|1,Tom & Jerry,7|1,Bo,6",
            "Who is “Tom & Jerry”",
            {"joined": "one"},
            ["Bo 6, Tom & Jerry 7"],
        ),
        (
            "Game;Team;Score|1;Miller, Bob & Sue;7|1;Bob & Peg Van Dyke;6",
            "share a last name",
            {"surnames": "yes"},
            ["Bob Van Dyke+Peg Van Dyke 6, Miller, Bob+Miller, Sue 7"],
        ),
        (
            "Game,Team,Score|1,Ann & Mary Jo,7|1,Cy & Di,6",
            "share a last name",
            {"surnames": "no"},
            ["Ann+Mary Jo 7, Cy+Di 6"],
        ),
        (
            "Game,Name,Score|1,Marge,9|1,Bo,6|2,Marge,2|2,Bo,4|3,Marje,5|3,Bo,1",
            "Is “Marje” the same person as “Marge”",
            {"name:marje": "Marge"},
            ["Bo 6, Marge 9", "Bo 4, Marge 2", "Bo 1, Marge 5"],
        ),
        (
            "Team 1,Score 1,Team 2,Score 2|Ann,7250,Bo,6100|Cy,150,Zz Bye,100",
            "Who is “Zz Bye”",
            {"bye:zz bye": "bye"},
            DUELS[:1],
        ),
        (
            "Game,Player,Score|1,Ann,7250|1,Bo,6100|2,Snowed off,",
            "Line 4: The score is missing",
            {"left_out": {"1:4": True}},
            DUELS[:1],
        ),
    ],
)
def test_what_the_file_cannot_settle_is_asked_and_the_answer_is_followed(text, doubt, choices, games):
    with pytest.raises(Invalid, match=doubt):
        read(text, choices.get("shape") if "game_length" in choices else None)
    assert read(text, **choices) == games


@pytest.mark.parametrize(
    "text",
    [
        "Date,Name,Score|3/14/27,Ann,900|3/14/27,Bo,800|3/14/27,Cy,-5|3/21/27,Ann,700|3/21/27,Bo,abs",
        "Name,3/14/27,3/21/27,Total|Ann,900,700,1600|Bo,800,x,800|Cy,-5,,-5|High for week,900,700,",
        ",Wk 1 3/14/27,Wk 2 3/21/27|Ann,900,700|Bo,800,|Cy,-5,",
        "Name,3/14/27|Ann,900|Bo,800|Cy,-5||Name,3/21/27|Ann,700",
        "Name,Date,Score|Ann,3/14/27,900|Ann,3/21/27,700|Bo,3/14/27,800|Cy,3/14/27,-5",
    ],
)
def test_a_score_needs_no_opponent(text):
    games = stored_games(text)
    assert in_words(games) == ["Ann 900", "Bo 800", "Cy -5", "Ann 700"]
    assert [game.date.day for game in games] == [14, 14, 14, 21]


@pytest.mark.parametrize(
    "text",
    [
        "Game,Team,Opponent,Score|1,Ann/Bo,Cy/Di,700|1,Ed/Flo,Gus/Hal,500|1,Cy/Di,Ann/Bo,600|1,Gus/Hal,Ed/Flo,400",
        "Game,Team 1,Team 2,Score 1,Score 2|1,Ann/Bo,Cy/Di,700,600|1,Ed/Flo,Gus/Hal,500,400",
    ],
)
def test_opponents_tell_the_tables_of_one_game_apart(text):
    assert read(text) == TABLES
    assert [game.position for game in stored_games(text)] == [(1, 1), (1, 2)]


@pytest.mark.parametrize(
    "text",
    [
        "Game,Round,Player,Base,Count|1,1,Ann,1000,300|1,1,Bo,500,200|1,2,Ann,800,100|1,2,Bo,900,400",
        "Round,Player,Base,Count,Total|1,Ann,1000,300,1300|1,Bo,500,200,700|2,Ann,800,100,900|2,Bo,900,400,1300",
        "Hand,Player,Hand score,Running total|1,Ann,1300,1300|1,Bo,700,700|2,Ann,900,2200|2,Bo,1300,2000",
        "Round,Ann,Bo|50,1300,700|90,900,1300|,2200,2000",
        "Game,Player,Hand 1,Hand 2,Total|1,Ann,1300,900,2200|1,Bo,700,1300,2000",
    ],
)
def test_each_point_of_a_round_is_counted_once(text):
    (game,) = stored_games(text)
    assert [(*side.players, *side.rounds) for side in game.sides] == [("Ann", 1300, 900), ("Bo", 700, 1300)]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Game,Ann,Bo|3/14/27,1,7250,6100|3/14/27,2,4800,8020|3/14/27,Total,12050,14120",
        "Game,Ann,Bo|1,7250,6100|2,4800,8020|Sum,12050,14120|Season average,6025,7060|Wins:,1,1",
        "Date,Ann,Bo|3/14/27,7250,6100|3/21/27,4800,8020|,12050,14120",
    ],
)
def test_a_row_that_sums_up_others_is_left_out_and_named(text):
    assert read(text) == DUELS and "Line 4: This seems to sum up other rows" in warnings(text)


def test_a_row_that_only_looks_like_a_sum_can_be_brought_back():
    text = "Date,Ann,Bo|3/14/27,700,200|3/21/27,-200,300|3/28/27,500,500"
    with pytest.raises(Invalid, match="Line 4: This seems to sum up"):
        read(text)
    assert [len(read(text, left_out={"1:4": choice})) for choice in (True, False)] == [2, 3]


def test_a_row_with_only_a_date_dates_the_rows_below():
    text = "Team 1,Score 1,Team 2,Score 2|March 7 2027|Ann,7250,Bo,6100|Week of 3/21/2027|Ann,4800,Bo,8020"
    assert [game.date.day for game in stored_games(text, day=None)] == [7, 21]


def test_a_copied_tab_is_asked_about_and_a_tab_for_each_month_is_not():
    march = "Name,3/14/27|Ann,9|Bo,8|Cy,7"
    with pytest.raises(Invalid, match="Is one a copy"):
        read(workbook(A=march, B=march))
    assert len(read(workbook(A=march, B=march.replace("3/14", "4/18")))) == 6


@pytest.mark.parametrize("name", ["Ann*", "Ann (sub)"])
def test_a_known_name_with_a_mark_is_asked_about(name):
    with pytest.raises(Invalid, match="the same person as “Ann”"):
        read(f"Game,Name,Score|1,{name},7|1,Bo,6", roster=["Ann"])


def test_too_many_scores_across_are_refused():
    with pytest.raises(TooLarge, match="100,000 scores"):
        read("Name" + ",Game 1" * 50 + ("|Ann" + ",5" * 50) * 2001)


def test_a_bye_is_no_game():
    text = "Team 1,Score 1,Team 2,Score 2|Ann,7250,Bo,6100|Cy,0,BYE,0"
    assert read(text) == DUELS[:1] and "Who is “BYE”? Assumed: A bye" in warnings(text)


def test_the_day_of_play_beats_a_forms_timestamp():
    text = "Timestamp,When did you play?,Ann,Bo|3/20/2027 10:00:00,3/14/2027,700,600"
    assert [str(game.date) for game in stored_games(text, day=None)] == [SHEET_DAY]
    assert warnings(text) == "Columns left out: “Timestamp”."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Game,Player,Score,Score|1,Ann,700,900|1,Bo,600,800", "Which column names those who scored"),
        ("Game,Team,Gracz,Score|1,A,Ann,700|1,B,Bo,600", "What is under “Gracz”"),
        ("Game,Player,Sub for,Score|1,Ann,Bo,700|1,Bo,,600", "What is under “Sub for”"),
        ("Game,Player,Score,Bonus|1,Ann,700,100|1,Bo,600,0", "What is under “Bonus”"),
        ("Game,Player,Score,Status|1,Ann,700,Void|1,Bo,600,Void", "What is under “Status”"),
        ("Team 1,Score 1,Team 2,Score 2|Ann,0,Bo,0", "Line 2: Every score is 0"),
        ("Date,Us,Them|3/14/27,700,600", "What is under “Us”"),
        ("1,Cy,500|Game,Player,Score|1,Ann,700|1,Bo,600", "Is line 1, above the headings, a result"),
        ("Game,Player,Opponent,Score,Opp score|1,Ann,Bo,700,600|1,Bo,Ann,650,700", "650 here, but 600"),
        ("Game,Player,Partner,Score|1,Ann,Bo,700|1,Cy,Bo,600", "Bo is on two teams"),
        ("Player 1,Player 2,Score 1,Score 2|Ann,Ann,700,600", "Ann is on two teams"),
        ("Player 1,Player 2,Score 1,Score 2|Ann,Bo,700,", "The score is missing for Bo"),
        ("Team 1,Team 2,Score|Ann & Bo,Cy & Di,7250-6100", "two scores in one cell"),
        ("Date,Game,Player,Score|3/14/27,1,Ann,5|3/14/27,1,Bo,5|,2,Ann,5", "Line 4: The date is missing"),
    ],
)
def test_what_is_unsure_or_wrong_is_refused_with_its_cause(text, cause):
    with pytest.raises(Invalid, match=cause):
        read(text)


def test_names_with_a_comma_or_a_joiner_stay_whole():
    assert read("Game;Name;Score|1;Lee, Ann;700|1;Wu, Bo;600") == ["Lee, Ann 700, Wu, Bo 600"]
    assert read("Game,Player,Score|1,Tom & Jerry,7|1,Bo,6", roster=["Tom & Jerry"]) == ["Bo 6, Tom & Jerry 7"]
    pairs = "Team 1;Score 1;Team 2;Score 2|Lee, Ann & Wu, Bo;700;Cy & Di;600"
    assert read(pairs) == ["Cy+Di 600, Lee, Ann+Wu, Bo 700"]


def test_the_roster_settles_a_couples_surname():
    text = "Game,Team,Score|1,Bob & Sue Miller,7|1,Ann & Mary Jo,6"
    assert read(text, roster=["Bob Miller", "Sue Miller", "Ann", "Mary Jo"]) == [
        "Ann+Mary Jo 6, Bob Miller+Sue Miller 7"
    ]


def test_a_partners_name_may_be_in_two_columns():
    text = "Game,Player,Partner first name,Partner last name,Score|1,Ann Lee,Bo,Wu,700|1,Cy Day,Di,Fox,600"
    assert read(text) == ["Ann Lee+Bo Wu 700, Cy Day+Di Fox 600"]


def test_a_tabs_games_do_not_run_on_into_the_next_and_each_has_its_date():
    head = "Game,Player,Score"
    weeks = workbook(A=f"{head}|1,Ann,700|1,Bo,600", B=f"Spring||{head}|1,Cy,500|1,Ann,400")
    with pytest.raises(Invalid, match="On what date was the tab “B” played") as caught:
        read(weeks, day=None)
    assert caught.value.errors[0].field == "date"
    games = stored_games(weeks, day=None, **{"date:1": "2027-01-05", "date:2": "2027-01-12"})
    assert in_words(games) == ["Ann 700, Bo 600", "Ann 400, Cy 500"]
    assert [game.date.day for game in games] == [5, 12]
    assert read(weeks, left_out={"1": True}) == ["Ann 400, Cy 500"]


def test_a_game_may_have_a_tab_for_each_round_or_each_opponent():
    head = "Game,Round,Player,Score"
    by_round = workbook(A=f"{head}|1,1,Ann,500|1,1,Bo,400", B=f"{head}|1,2,Ann,200|1,2,Bo,200")
    head = "Game,Player,Opponent,Score,Opponent score"
    by_player = workbook(A=f"{head}|1,Ann,Bo,700,600", B=f"{head}|1,Bo,Ann,600,700")
    assert read(by_round) == read(by_player) == ["Ann 700, Bo 600"]


def test_tabs_named_by_date_need_none():
    rows = [["Game", "Ann", "Bo"], [1, 700, 600]]
    data = write_xlsx({"Mar 14, 2027": rows, "Mar 21, 2027": rows, "Notes": [["Cake"]]})
    assert [game.date for game in stored_games(data, day=None)] == [date(2027, 3, 14), date(2027, 3, 21)]
    assert warnings(data) == "Tabs left out: “Notes”."


def test_the_same_games_in_another_form_are_not_counted_again_unasked():
    data = workbook(Summary="Game,Ann,Bo|1,700,600", Games="Game,Player,Score|1,Ann,700|1,Bo,600")
    with pytest.raises(Invalid, match="Does this tab hold results of its own"):
        read(data)


def test_a_hidden_tab_is_named_and_can_be_read():
    book = openpyxl.load_workbook(io.BytesIO(workbook(Old="Game,Cy,Di|2,5,4", New="Game,Ann,Bo|1,700,600")))
    book["Old"].sheet_state, book.active = "hidden", 1
    book.save(file := io.BytesIO())
    assert read(file.getvalue()) == ["Ann 700, Bo 600"]
    assert warnings(file.getvalue()) == "Hidden tabs left out: “Old”."
    assert "Cy 5, Di 4" in in_words(read_sheet(file.getvalue(), "game").results.games)


def test_excels_escaped_line_break_is_no_part_of_a_name():
    text = "Game,Name,Score|1,Ann Lee_x000D_,700|1,Bo_x000D__x000A_,600"
    assert read(workbook(A=text)) == read(text) == ["Ann Lee 700, Bo 600"]


def test_a_role_for_a_column_that_is_not_there_is_passed_by():
    assert read("Nr,Kto,Ile|1,Ann,700|1,Bo,600", "player", "game,player,score,date") == ["Ann 700, Bo 600"]
