"""The layouts that clubs and families keep. In the files here, a bar stands for the end of a line."""

from datetime import date

import pytest

from scorekeeper.errors import Invalid
from scorekeeper.spreadsheets import roles
from scorekeeper.spreadsheets.results_file import read_results
from scorekeeper.spreadsheets.review import Choices, Review
from scorekeeper.spreadsheets.spreadsheet import write_xlsx

DAY = date(2027, 3, 14)
PAIRS = ["Ann+Bo 7250, Cy+Di 6100", "Ann+Cy 4800, Bo+Di 8020"]
DUELS = ["Ann 7250, Bo 6100", "Ann 4800, Bo 8020"]
TABLES = ["Ann+Bo 700, Cy+Di 600", "Ed+Flo 500, Gus+Hal 400"]


def games_in(text, review=None, roster=()):
    return read_results(text.replace("|", "\n").encode(), review or Review(Choices(day=DAY)), roster)


def read(text, review=None, roster=()):
    """Each game in a few words."""
    told = []
    for game in games_in(text, review, roster):
        told.append(", ".join(sorted(f"{'+'.join(sorted(it.players))} {it.total}" for it in game.sides)))
    return told


def warnings(text):
    review = Review(Choices(day=DAY))
    games_in(text, review)
    return " ".join(warning.message for warning in review.warnings)


def previewed(**choices):
    return Review(Choices(day=DAY, **choices), previewed=True)


@pytest.mark.parametrize(
    "header",
    [
        "Team A player 1,Team A player 2,Team B player 1,Team B player 2,Team A points,Team B points",
        "Player 1,Player 2,Player 3,Player 4,Team 1 score,Team 2 score",
        "Player 1,Partner 1,Player 2,Partner 2,Score 1,Score 2",
        "t1p1,t1p2,t2p1,t2p2,t1_score,t2_score",
        "A1,A2,B1,B2,Score (A),Score (B)",
        "team1Player1,team1Player2,team2Player1,team2Player2,team1Score,team2Score",
        "Player,Partner,Opponent 1,Opponent 2,Score,Opponent score",
        "Name,Partner,Opponent,Opponent's partner,Points for,Points against",
        "North,South,East,West,N/S score,E/W score",
        "Red player 1,Red player 2,Blue player 1,Blue player 2,Red total,Blue total",
        "Winner 1,Winner 2,Loser 1,Loser 2,Winning score,Losing score",
    ],
)
def test_a_row_per_game_with_four_names(header):
    text = f"{header}|Ann,Bo,Cy,Di,7250,6100|Ann,Cy,Bo,Di,4800,8020"
    assert (read(text), warnings(text)) == (PAIRS, "")


@pytest.mark.parametrize("joiner", [" & ", "/", " and ", "+"])
@pytest.mark.parametrize(
    "header",
    [
        "Team 1,Score 1,Team 2,Score 2",
        "Home,Home score,Away,Away score",
        "Team,Score,Team,Score",
        "Winners,Score,Losers,Score",
        "Pair,Points,Opponents,Opp points",
        "Player,Score,Opponent,Score",
    ],
)
def test_a_row_per_game_with_two_names_in_a_cell(header, joiner):
    assert read(f"{header}|Ann~Bo,7250,Cy~Di,6100|Ann~Cy,4800,Bo~Di,8020".replace("~", joiner)) == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        "Team A;Team B;Score A;Score B;Winner|Ann, Bo;Cy, Di;7250;6100;Ann, Bo"
        "|Ann, Cy;Bo, Di;4800;8020;Bo, Di",
        "Team 1,Score 1,Team 2,Score 2|Ann - Bo,7250,Cy - Di,6100|Ann - Cy,4800,Bo - Di,8020",
        'Team 1,Score 1,Team 2,Score 2|"Ann|Bo",7250,"Cy|Di",6100|"Ann|Cy",4800,"Bo|Di",8020',
        "Game,Team,Score|1,Ann & Bo,7250|1,Cy & Di,6100|2,Ann & Cy,4800|2,Bo & Di,8020",
        "Game,Player 1,Player 2,Score|1,Ann,Bo,7250|1,Cy,Di,6100|2,Ann,Cy,4800|2,Bo,Di,8020",
        "Round,Player,Partner,Score|1,Ann,Bo,7250|1,Cy,Di,6100|2,Ann,Cy,4800|2,Di,Bo,8020",
        "Player,Partner,Score|Ann,Bo,7250|Bo,Ann,7250|Cy,Di,6100|Ann,Cy,4800|Di,Bo,8020",
        # merged cells
        "Date,Game,Team,Name,Score|2027-03-14,1,A,Ann,7250|,,,Bo,|,,B,Cy,6100|,,,Di,"
        "|,2,A,Ann,4800|,,,Cy,|,,B,Bo,8020|,,,Di,",
        # sorted by player
        "Name,Partner,Opp 1,Opp 2,Total|Ann,Bo,Cy,Di,7250|Ann,Cy,Bo,Di,4800|Bo,Ann,Cy,Di,7250"
        "|Bo,Di,Ann,Cy,8020"
        "|Cy,Di,Ann,Bo,6100|Cy,Ann,Bo,Di,4800|Di,Cy,Ann,Bo,6100|Di,Bo,Ann,Cy,8020",
        "Round,Table,Team,Name,Score|1,1,A,Ann,7250|1,1,A,Bo,7250|1,1,B,Cy,6100|1,1,B,Di,6100"
        "|2,1,A,Ann,4800|2,1,A,Cy,4800|2,1,B,Bo,8020|2,1,B,Di,8020",
        "Team A,Team A player 1,Team A player 2,Team A score,"
        "Team B,Team B player 1,Team B player 2,Team B score"
        "|Aces,Ann,Bo,7250,Kings,Cy,Di,6100|Aces,Ann,Cy,4800,Kings,Bo,Di,8020",
        "Team 1,,Team 2,,Score 1,Score 2|Ann,Bo,Cy,Di,7250,6100|Ann,Cy,Bo,Di,4800,8020",
        "Team A,,,Team B|Player 1,Player 2,Score,Player 1,Player 2,Score|Ann,Bo,7250,Cy,Di,6100"
        "|Ann,Cy,4800,Bo,Di,8020",
        "Winner,Partner,Score,Loser,Partner,Score|Ann,Bo,7250,Cy,Di,6100|Bo,Di,8020,Ann,Cy,4800",
        "P1,P2,P3,P4,Score 1&3,Score 2&4|Ann,Cy,Bo,Di,7250,6100|Ann,Bo,Cy,Di,4800,8020",
        "Ann & Bo,Cy & Di,Ann & Cy,Bo & Di|7250,6100,,|,,4800,8020",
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
        "Game,Player,Round 1,Round 2|1,Ann,7000,250|1,Bo,6100,|2,Ann,4000,800|2,Bo,8000,20",
        "Game,Player,Base,Count|1,Ann,7000,250|1,Bo,6100,|2,Ann,4000,800|2,Bo,8000,20",
        "Game,Player,Score,Total|1,Ann,7250,7250|1,Bo,6100,6100|2,Ann,4800,12050|2,Bo,8020,14120",
        "Game,Player,Points,Total|1,Ann,7250,7250|1,Bo,6100,6100|2,Ann,4800,12050|2,Bo,8020,14120",
        "Game,Player,Points,Total|1,Ann,2,7250|1,Bo,0,6100|2,Ann,0,4800|2,Bo,2,8020",
        "Game,Player,Points,Bonus,Total|1,Ann,7000,250,7250|1,Bo,6100,,6100|2,Ann,4800,0,4800|2,Bo,7020,1000,8020",
        "Game,Player,Score,Penalty,Final score|1,Ann,7550,300,7250|1,Bo,6100,,6100|2,Ann,4900,-100,4800"
        "|2,Bo,8020,0,8020",
        "Week,Game,Player,Score|1,1,Ann,7250|1,1,Bo,6100|2,1,Ann,4800|2,1,Bo,8020",
        "Round,Game,Player,Score|1,1,Ann,7250|1,1,Bo,6100|2,2,Ann,4800|2,2,Bo,8020",
        ",Ann,Bo|Round 1,4000,3000|Round 2,3250,3100|Total,7250,6100|Round 1,2400,4000|Round 2,2400,4020",
        ",Ann,Bo|Game 1,7250,6100|Game 2,4800,8020",
        "Ann R1,Ann R2,Bo R1,Bo R2|7000,250,6000,100|4000,800,8000,20",
        "Ann base,Ann count,Bo base,Bo count|7000,250,6000,100|4000,800,8000,20",
        "Game,Player,Score (books),Score (cards)|1,Ann,7000,250|1,Bo,6100,|2,Ann,4000,800|2,Bo,8000,20",
        "P1,P1 score,P2,P2 score,P3,P3 score|Ann,7250,Bo,6100,,|Bo,8020,Ann,4800,,",
    ],
)
def test_other_ways_to_write_two_players(text):
    assert read(text) == DUELS


@pytest.mark.parametrize(
    "text",
    [
        "Game,Team,Opponent,Score|1,Ann/Bo,Cy/Di,700|1,Ed/Flo,Gus/Hal,500|1,Cy/Di,Ann/Bo,600|1,Gus/Hal,Ed/Flo,400",
        "Game,Team 1,Team 2,Score 1,Score 2|1,Ann/Bo,Cy/Di,700,600|1,Ed/Flo,Gus/Hal,500,400",
        "Game,Team,Players,Versus,Score|1,1,Ann/Bo,2,700|1,3,Ed/Flo,4,500|1,2,Cy/Di,1,600|1,4,Gus/Hal,3,400",
    ],
)
def test_opponents_tell_the_tables_of_one_game_apart(text):
    assert read(text) == TABLES
    assert [(game.name, game.position) for game in games_in(text)] == [
        ("1, table 1", (1, 1)),
        ("1, table 2", (1, 2)),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Round,Player,Base,Count,Total|1,Ann,1000,300,1300|1,Bo,500,200,700|2,Ann,800,100,2200|2,Bo,900,400,2000",
        "Round,Player,Base,Count,Total|1,Ann,1000,300,1300|1,Bo,500,200,700|2,Ann,800,100,900|2,Bo,900,400,1300",
        "Round,Player,Hand score,Running total|1,Ann,1300,1300|1,Bo,700,700|2,Ann,900,2200|2,Bo,1300,2000",
        "Round,Player,Game total,Round total|1,Ann,1300,1300|1,Bo,700,700|2,Ann,2200,900|2,Bo,2000,1300",
        "Round,Player,Score,Bonus,Total|1,Ann,1300,,1300|1,Bo,700,,700|2,Ann,800,100,2200|2,Bo,1300,,2000",
        "Round,Player,Score,Bonus,Total bonus|1,Ann,1300,100,100|1,Bo,700,100,100|2,Ann,900,100,200"
        "|2,Bo,1300,100,200",
        "Round,Ann base,Ann count,Ann total,Bo base,Bo count,Bo total|1,1000,300,1300,500,200,700"
        "|2,800,100,2200,900,400,2000",
        "Round,Ann running total,Ann,Bo running total,Bo|1,1300,1300,700,700|2,2200,900,2000,1300",
        "Round,Team 1,Team 2,Team 1 base,Team 1 count,Team 2 base,Team 2 count|1,Ann,Bo,1000,300,500,200"
        "|2,Ann,Bo,800,100,900,400",
        "Round,Home,Away,Home books,Home cards,Home total,Away books,Away cards,Away total"
        "|1,Ann,Bo,1000,300,1300,500,200,700|2,Ann,Bo,800,100,2200,900,400,2000",
        "Round,Meld,Player,Base,Count|1,50,Ann,1000,300|1,50,Bo,500,200|2,90,Ann,800,100|2,90,Bo,900,400",
        "Round,Player,Base,Meld|1,Ann,1000,300|1,Bo,500,200|2,Ann,800,100|2,Bo,900,400",
        "Round,Ann,Bo|1,1300,700|2,900,1300|,2200,2000",
    ],
)
def test_each_point_of_a_round_is_counted_once(text):
    (game,) = games_in(text)
    assert [(*side.players, *side.rounds) for side in game.sides] == [("Ann", 1300, 900), ("Bo", 700, 1300)]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Game,Ann,Bo|3/14/27,1,7250,6100|3/14/27,2,4800,8020|3/14/27,Total,12050,14120",
        "Game,Ann,Bo|1,7250,6100|2,4800,8020|Sum,12050,14120|Average,6025,7060|Wins:,1,1",
        ",Ann,Bo|,7250,6100|,4800,8020|Season average,6025,7060",
        "Date,Ann,Bo|3/14/27,7250,6100|3/21/27,4800,8020|,12050,14120",
        "Game,Player,Score|1,Ann,7250|1,Bo,6100|2,Ann,4800|2,Bo,8020|Totals,Ann,12050|,Bo,14120",
    ],
)
def test_a_row_that_sums_up_others_is_no_game(text):
    assert read(text) == DUELS
    assert "Line" in warnings(text) and "sums up other rows" in warnings(text)


def test_a_game_that_only_looks_like_a_sum_is_kept():
    assert len(read("Game,Ann,Bo|1,100,200|2,200,300|3,300,500")) == 3
    assert len(read("Host,Ann,Bo|Max,100,200|Di,200,300", previewed())) == 2


def test_a_bye_is_no_game():
    text = "Team 1,Score 1,Team 2,Score 2|Ann,7250,Bo,6100|Cy,0,BYE,0"
    assert (read(text), warnings(text)) == (DUELS[:1], "Rows left out because a bye is no game: 1.")


@pytest.mark.parametrize(
    "heading",
    ["High score", "Max score", "Winning score", "Won by", "Minimum meld", "Min meld", "Points to open"],
)
def test_other_figures_beside_the_players_are_no_player(heading):
    text = f"Ann,Bo,{heading}|7250,6100,7250|4800,8020,8020"
    assert (read(text), warnings(text)) == (DUELS, f"Columns left out: “{heading}”.")


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Max|700,600",
        "Ann score,Max score|700,600",
        "Ann R1,Ann R2,Max R1,Max R2|500,200,400,200",
        "Ann base,Ann count,Max base,Max count|500,200,400,200",
    ],
)
def test_max_is_a_player(text):
    assert read(text) == ["Ann 700, Max 600"]


def test_the_day_of_play_beats_a_forms_timestamp():
    text = "Timestamp,When did you play?,Ann,Bo|3/20/2027 10:00:00,3/14/2027,700,600"
    assert [game.date for game in games_in(text, Review())] == [DAY]
    assert warnings(text) == "Columns left out: “Timestamp”."


def test_a_table_is_a_game_where_one_player_has_the_same_round_at_two():
    rows = "1,1,Ann,500|2,2,Ann,100|1,2,Ann,200|2,1,Ann,300|1,1,Bo,400|1,2,Bo,200|2,1,Cy,300|2,2,Cy,200"
    text = "Date,Table,Round,Player,Score" + f"|{rows}".replace("|", f"|{DAY},")
    assert read(text) == ["Ann 700, Bo 600", "Ann 400, Cy 500"]


def test_rounds_in_columns_are_kept():
    (game,) = games_in("Player,Hand 1,Hand 2|Ann,700,-50|Bo,300,400")
    assert [side.rounds for side in game.sides] == [(700, -50), (300, 400)]


def test_four_pairs_in_one_game_are_asked_about():
    text = "Game,Pair,Score|1,Ann/Bo,700|1,Cy/Di,600|1,Ed/Flo,500|1,Gus/Hal,400"
    assert "has 4 pairs. Were they at 2 tables?" in warnings(text)
    assert read(text, previewed(answers={"crowded": "tables"})) == TABLES
    assert read(text, previewed(answers={"crowded": "one"})) == [", ".join(TABLES)]


def test_equal_scores_are_asked_about():
    text = "Ann,Bo,Cy,Di|7250,7250,6100,6100|4800,8020,4800,8020"
    assert read(text, previewed(answers={"partners": "partners"})) == PAIRS
    assert read(text, previewed(answers={"partners": "alone"}))[0] == "Ann 7250, Bo 7250, Cy 6100, Di 6100"


def test_a_zero_in_a_players_column_is_asked_about():
    text = "Ann,Bo,Cy|7250,6100,0|0,500,600"
    assert "has a game with 0" in warnings(text)
    assert read(text, previewed(answers={"zeros": "absent"})) == [DUELS[0], "Bo 500, Cy 600"]
    assert "has a game with 0" not in warnings("Game,Ann,Bo|1,7250,6100|Wins,1,0")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "Data;Gra;Gracz;Wynik|2027-03-14;1;Ann;700|2027-03-14;1;Bo;600",
            "No column is known to hold the players",
        ),
        ("Para 1;Para 2;Wynik 1;Wynik 2|Ann;Bo;700;600", "not clear what is under “Para 1”"),
        ("Runda;Ann;Bo|1;700;600|2;500;400", "not clear what is under “Runda”"),
        ("Game,Player,Points,Total|1,Ann,700,9000|1,Bo,600,8000", "Which is the score"),
        ("Game,Player,Points,Wynik|1,Ann,2,9000|1,Bo,0,8000", "Which is the score"),
        ("Game,Player,Score before,Score after|1,Ann,700,900|1,Bo,600,800", "Is the score made of"),
        ("Data;Punkty;Razem|14.3.2027;700;900", "Are “Punkty”, “Razem” players"),
        ("Game,Player,Books,Cards,Penalty|1,Ann,500,200,100|1,Bo,500,100,50", "Is the score made of"),
        ("Game,Player,Score,Score|1,Ann,700,900|1,Bo,600,800", "Two columns are headed “Score”"),
        ("Rank,Name,Games,Points|1,Ann,3,900|2,Bo,3,800", "look like standings"),
        ("Name,Game 1,Game 2,Total|Ann,400,500,900|Bo,400,400,800", "look like standings"),
        ("Round,Ann,Bo|1,7250,6100|2,4800,8020", "a whole game, or one hand"),
        (
            "Round,Table,Team 1,Score 1,Team 2,Score 2|1,1,Ann,7000,Bo,6000|2,1,Ann,8000,Bo,9500",
            "a whole game, or one hand",
        ),
        (
            "Round,Player,Base,Count,Total|1,Ann,500,100,600|1,Bo,300,100,400|2,Ann,500,100,1200"
            "|2,Bo,300,100,800|3,Ann,500,100,1800|3,Bo,300,100,1100",
            "running total that does not always add up",
        ),
        ("Player,Score|Ann,700|Bo,600|Cy,500|Di,400", "No column tells one game from another"),
        ("Game,Team,Gracz,Score|1,A,Ann,700|1,B,Bo,600", "Is “Team” the players"),
        ("Game,Player,Opponent,Score,Opp score|1,Ann,Bo,700,600|1,Bo,Ann,650,700", "650 here, but 600"),
        ("Game,Player,Partner,Score|1,Ann,Bo,700|1,Cy,Bo,600", "Bo is on two sides"),
        ("Player 1,Player 2,Score 1,Score 2|Ann,Ann,700,600", "Ann is in this game twice"),
        ("Player 1,Player 2,Score 1,Score 2|Ann,Bo,700,", "The score is missing"),
    ],
)
def test_what_is_unsure_or_wrong_is_refused_with_its_cause(text, cause):
    with pytest.raises(Invalid, match=cause):
        read(text)


def test_a_preview_shows_the_guess_with_its_doubt():
    review = previewed()
    assert read("Round,Ann,Bo|1,7250,6100|2,4800,8020", review) == DUELS
    assert "a whole game, or one hand" in review.doubts[0]


def test_chosen_roles_replace_the_guess():
    text = "Gra;Para 1;Para 2;Wynik 1;Wynik 2|1;Ann;Bo;7250;6100|2;Ann;Bo;4800;8020"
    chosen = [roles.GAME, roles.PLAYER, roles.OPPONENT, roles.SCORE, roles.OPPONENT_SCORE]
    review = previewed(roles={0: dict(enumerate(chosen))})
    assert read(text, review) == DUELS and not review.doubts


def test_a_column_of_names_or_figures_is_not_left_out_unmentioned():
    text = "Game,Player,Sub for,Score,Bonus,Notes,Late|1,Ann,Cy,700,100,rain,TRUE|1,Bo,,600,0,,FALSE"
    assert warnings(text) == "Columns left out: “Sub for”, “Bonus”."


@pytest.mark.parametrize(
    "extra",
    [
        "Partner|Bo|Ann|Di|Cy",
        "Opponent|B|B|A|A",
        "Opponent|Cy Day|Di Fox|Ann Lee|Bo Wu",
        "Opponents|Cy/Di|Cy/Di|Ann/Bo|Ann/Bo",
        "Opponent,Opponent score|B,600|B,600|A,700|A,700",
        "Against|600|600|700|700",
        "Team A score,Team B score|700,600|700,600|700,600|700,600",
        "Hand 1,Hand 2|1,2|1,2|3,4|3,4",
        "Winner,Points|Ann Lee,2|Ann Lee,2|Ann Lee,0|Ann Lee,0",
    ],
)
def test_a_column_that_repeats_what_teams_say_changes_nothing(extra):
    lines = ["Game,Team,Player,Score", "1,A,Ann Lee,700", "1,A,Bo Wu,700", "1,B,Cy Day,600", "1,B,Di Fox,600"]
    wider = [f"{line},{more}" for line, more in zip(lines, extra.split("|"), strict=True)]
    assert games_in("|".join(wider)) == games_in("|".join(lines))


def test_names_with_a_comma_or_a_joiner_stay_whole():
    assert read("Game;Players;Score|1;Lee, Ann;700|1;Wu, Bo;600") == ["Lee, Ann 700, Wu, Bo 600"]
    couple = "Game,Player,Score|1,Tom & Jerry,700|1,Bo,600"
    assert read(couple, roster={"tom & jerry"}) == ["Bo 600, Tom & Jerry 700"]
    assert read(couple, previewed(answers={"joined": "one"})) == ["Bo 600, Tom & Jerry 700"]


def test_a_surname_written_first_does_not_make_two_players():
    pairs = "Team 1;Score 1;Team 2;Score 2|Lee, Ann & Wu, Bo;700;Cy, Di & Ed;600"
    assert read(pairs) == ["Cy+Di+Ed 600, Lee, Ann+Wu, Bo 700"]
    export = "Game;Team;Player;Score|1;A;Van Dyke, Mary Ann;700|1;A;Bo;700|1;B;Cy;600|1;B;Di;600"
    assert read(export) == ["Bo+Van Dyke, Mary Ann 700, Cy+Di 600"]


def test_a_partners_name_may_be_in_two_columns():
    text = "Game,Player,Partner first name,Partner last name,Score|1,Ann Lee,Bo,Wu,700|1,Cy Day,Di,Fox,600"
    assert read(text) == ["Ann Lee+Bo Wu 700, Cy Day+Di Fox 600"]


def games_on(**worksheets):
    rows = {title: [line.split(",") for line in text.split("|")] for title, text in worksheets.items()}
    games = read_results(write_xlsx(rows), Review(Choices(day=DAY)))
    return [(game.name, {side.players[0]: side.total for side in game.sides}) for game in games]


def test_a_worksheets_games_do_not_run_on_into_the_next():
    first, second = {"Ann": 700, "Bo": 600}, {"Cy": 500, "Ann": 400}
    assert games_on(A="Player,Score|Ann,700|Bo,600", B="Player,Score|Cy,500|Ann,400") == [
        ("", first),
        ("", second),
    ]
    head = "Game,Player,Score"
    weeks = games_on(A=f"{head}|1,Ann,700|1,Bo,600", B=f"{head}|1,Cy,500|1,Ann,400")
    assert weeks == [("A-1", first), ("B-1", second)]
    tables = games_on(
        A=f"Date,{head}|{DAY},1,Ann,700|{DAY},1,Bo,600", B=f"Date,{head}|{DAY},1,Cy,500|{DAY},1,Di,400"
    )
    assert tables == [("1, table 1", first), ("1, table 2", {"Cy": 500, "Di": 400})]


def test_a_game_may_have_a_worksheet_for_each_side_or_each_round():
    whole = [("1", {"Ann": 700, "Bo": 600})]
    assert games_on(A="Game,Player,Score|1,Ann,700", B="Game,Player,Score|1,Bo,600") == whole
    head = "Game,Round,Player,Score"
    assert games_on(A=f"{head}|1,1,Ann,500|1,1,Bo,400", B=f"{head}|1,2,Ann,200|1,2,Bo,200") == whole
    assert games_on(A=f"{head}|1,1,Ann,500|1,2,Ann,200", B=f"{head}|1,1,Bo,400|1,2,Bo,200") == whole
    head = "Game,Player,Opponent,Score,Opponent score"
    assert games_on(A=f"{head}|1,Ann,Bo,700,600", B=f"{head}|1,Bo,Ann,600,700") == whole


def test_a_file_without_dates_asks_for_one():
    with pytest.raises(Invalid) as caught:
        games_in("Ann,Bo|700,600", Review())
    assert caught.value.errors[0].field == "date"


def test_worksheets_named_by_date_need_none():
    rows = [["Ann", "Bo"], [700, 600]]
    review = Review()
    games = read_results(
        write_xlsx({"Mar 14, 2027": rows, "Mar 21, 2027": rows, "Notes": [["Cake"]]}), review
    )
    assert [game.date for game in games] == [DAY, date(2027, 3, 21)]
    assert review.warnings[0].message == "Sheets left out: “Notes”."


def test_a_summary_of_the_same_games_is_not_counted_again():
    summary = [["Date", "Ann", "Bo"], [DAY, 700, 600]]
    rows = [["Date", "Game", "Player", "Score"], [DAY, 1, "Ann", 700], [DAY, 1, "Bo", 600]]
    assert len(read_results(write_xlsx({"Summary": summary, "Games": rows}))) == 1


def test_three_sides_that_each_name_one_opponent_are_one_game():
    text = "Game,Player,Score,Opponent,Against|1,Ann,700,Bo,600|1,Bo,600,Cy,500|1,Cy,500,Ann,700"
    assert read(text) == ["Ann 700, Bo 600, Cy 500"]


def test_a_role_for_a_column_that_is_not_there_is_passed_by():
    review = previewed(roles={0: {0: roles.PLAYER, 1: roles.SCORE, 9: roles.DATE}})
    assert read("Kto,Ile|Ann,700|Bo,600", review) == ["Ann 700, Bo 600"]


@pytest.mark.parametrize(
    "scores", ["7250-6100", "7250 \u2013 -340", "7250:6100", "7250/0", '"7,250 to 6,100"']
)
@pytest.mark.parametrize("header", ["Team 1,Team 2,Score", "Winners,Losers,Result", "Player,Opponent,Score"])
def test_two_scores_in_one_cell_are_named_as_the_cause(header, scores):
    with pytest.raises(Invalid, match="two scores in one cell"):
        read(f"{header}|Ann & Bo,Cy & Di,{scores}")


@pytest.mark.parametrize(
    "text",
    ["Kto,Phone|Ann,555-1230", "Kto,Bilans|Ann,3-1", "Kto,Pora,Wynik|Ann,10:30,7250|Bo,10:30,6100"],
)
def test_other_pairs_of_numbers_are_not_called_scores(text):
    with pytest.raises(Invalid, match="hold the players"):
        read(text)
