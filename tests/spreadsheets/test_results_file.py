from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from scorekeeper.errors import Invalid
from scorekeeper.league.results import GameResult, Results, SatOut, SideResult, TablePosition
from scorekeeper.spreadsheets import export
from scorekeeper.spreadsheets.files.writing import write_csv, write_xlsx
from tests.helpers.sheets import read_sheet, stored_games

SAMPLES = Path(__file__).parents[1] / "cases" / "files"
DAY = date(2027, 1, 5)


def game(day, name, *sides):
    return GameResult(day, name, tuple(SideResult(tuple(players), total) for *players, total in sides))


GAMES = [
    game(DAY, "1", ("Zoë Müller", "José Peña", 7250), ("Ann O'Neil", "Åsa Lind", 6100)),
    game(DAY, "2", ("Mary-Jo Kay", "Bob Smith, Jr.", 5000), ("Dee Wu", "Ed Roy", 5000)),
    game(date(2027, 1, 19), "1", ("Zoë Müller", "Ann O'Neil", -340), ("Mary-Jo Kay", "Dee Wu", 8125)),
]


def results_rows(games):
    return export.results_rows(Results(games))


def one_day(rows, columns="team,player,score"):
    return "\n".join([f"date,game,{columns}", *(f"2027-01-05,1,{row}" for row in rows.split())]).encode()


def duels(*days, score="1"):
    rows = [f"{day};{number};;{name};{score}" for number, day in enumerate(days) for name in ("Ann", "Bo")]
    return "\n".join(["date;game;team;player;score", *rows]).encode()


@pytest.mark.parametrize("name", ["results.csv", "results-excel.csv", "results.xlsx"])
def test_samples(name):
    assert stored_games((SAMPLES / name).read_bytes()) == GAMES


def test_export_is_the_plain_sample():
    assert write_csv(results_rows(GAMES)).decode("utf-8-sig").splitlines() == (
        (SAMPLES / "results.csv").read_text("utf-8").splitlines()
    )


def test_exports_read_back():
    games = [
        *GAMES[:2],
        game(DAY, "=final", ("=1+1", -5), ("'=1+1", 0), ("'Tis", 1_500_000), ("-Bo", 340), ("@Cy", 7)),
        game(DAY, "007", ('"Bud"; Lee', "Ольга", 1), ("Name", 2), ("Total", "+44", 3), ("Tom Bye", 4)),
    ]
    rows = results_rows(games)
    standings = [["Rank", "Name", "Games", "Wins", "Points"], [1, "Dee Wu", 2, 1.5, 13125]]
    assert stored_games(write_csv(rows)) == games
    assert stored_games(write_xlsx({"Standings": standings, "Results": rows})) == games


def test_every_sheet_of_results_is_read():
    assert stored_games(write_xlsx({"A": results_rows(GAMES[:1]), "B": results_rows(GAMES[1:])})) == GAMES


def test_a_tab_that_lacks_a_column_is_not_dropped():
    sheets = {"Jan": results_rows(GAMES), "Feb": [row[1:] for row in results_rows(GAMES)]}
    with pytest.raises(Invalid, match="Tab “Feb”, line 1: Does this tab hold results"):
        stored_games(write_xlsx(sheets))


@pytest.mark.parametrize("write", [write_csv, lambda rows: write_xlsx({"Results": rows})])
def test_sit_outs_forfeits_finals_and_lone_scores_read_back(write):
    forfeit = game(DAY, "1, table 1", ("Ann", "Bo", 0), ("Cy", "Di", 0))
    games = [
        replace(forfeit, position=TablePosition(1, 1), stage="semi_finals", forfeited=(1,)),
        replace(game(DAY, "2, table 1", ("Ann", 5), ("Cy", 5)), stage="final"),
        game(DAY, "score 1", ("Ed", 700)),
        game(DAY, "score 2", ("Ed", "Flo", 700)),
    ]
    results = Results(games, [SatOut(DAY, 1, "Flo"), SatOut(DAY, 1, "Ed")])
    found = read_sheet(write(export.results_rows(results)))
    assert found.results == results and found.preview.is_settled


def test_rounds_add_up_in_any_order():
    data = one_day("Ann,2,-50 Bo,R1,10 ann,1,300 Bo,2,20", "Player Name,Round #,Points")
    assert stored_games(data)[0].sides == (
        SideResult(("Ann",), 250, (300, -50)),
        SideResult(("Bo",), 30, (10, 20)),
    )


def test_tables_tell_games_of_one_number_apart():
    games = stored_games(one_day("1,Ann,1 1,Bo,2 2,Cy,3 2,Di,4", "table,player,score"))
    assert [found.name for found in games] == ["1, table 1", "1, table 2"]


@pytest.mark.parametrize(
    ("texts", "points"),
    [
        (["1,250", "1.250", "1 250", "1\u202f250", "1'250", "1250.0", "1.250,00", "+1250", "1.25E+03"], 1250),
        (["-340", "−340", "(340)", "340-", "'-340", "- 340", "-340,00"], -340),
        (["1.000.000", "1,000,000"], 1_000_000),
    ],
)
def test_scores(texts, points):
    for text in texts:
        assert stored_games(duels(DAY, score=text))[0].sides[0].total == points, text


@pytest.mark.parametrize("text", ["12.5", "1,25", "0.250", "12 50", "7250.000", "nan", "--5", "9" * 500])
def test_bad_scores(text):
    with pytest.raises(Invalid, match="Line 2: The score"):
        stored_games(duels(DAY, score=text))


def test_a_fraction_in_a_workbook_is_not_thousands():
    with pytest.raises(Invalid, match="not a whole number"):
        stored_games(write_xlsx({"A": results_rows([game(DAY, "1", ("Ann", 1.234), ("Bo", 5))])}))


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2027/1/19",
            "20270119",
            "46406",
            "19.01.2027",
            "1/19/27",
            "19-Jan-27",
            "2027-01-19T23:30:00-08:00",
        ),
        *("Tuesday, January 19th, 2027", "19 jan. 2027", "Tues 19/1/27", "Jan 19,2027", "1/19/2027 7:30 PM"),
    ],
)
def test_dates(text):
    assert stored_games(duels(text))[0].date == date(2027, 1, 19)


@pytest.mark.parametrize(
    "text", ["2027-02-30", "13/13/2027", "1/19/202", "7", "January 2027", "270119", "2027-19-01"]
)
def test_bad_dates(text):
    with pytest.raises(Invalid, match=r"Line 2: .* is not a date"):
        stored_games(duels(text))


def test_the_order_of_a_dates_parts_is_asked():
    data = duels("2027-01-19", "3/3/2027", "1/5/2027")
    with pytest.raises(Invalid, match=r"“1/5/2027”.*January 5, 2027.*May 1, 2027") as caught:
        stored_games(data)
    assert caught.value.errors[0].field == "date_order"
    assert date(2027, 5, 1) in [game.date for game in stored_games(data, date_order="day_first")]
    assert DAY in [game.date for game in stored_games(data, date_order="month_first")]


def test_two_digits_may_be_a_year_that_comes_first():
    with pytest.raises(Invalid, match=r"May 26, 2030.*May 30, 2026"):
        stored_games(duels("26-05-30"))
    assert stored_games(duels("26-05-30"), date_order="year_first")[0].date == date(2026, 5, 30)


def test_dates_without_a_year_follow_the_seasons_start():
    data = duels("Feb 29", "10/15", "15-Sep")
    with pytest.raises(Invalid, match="On what date did this season begin"):
        stored_games(data)
    days = [str(game.date) for game in stored_games(data, season_start="2027-09-15")]
    assert days == ["2027-09-15", "2027-10-15", "2028-02-29"]


def test_a_later_row_settles_the_order():
    assert stored_games(duels("5.1.2027", "19.1.2027"))[0].date == DAY


def test_a_date_in_another_order_is_a_bad_row():
    with pytest.raises(Invalid, match="Line 4: “1/19/2027” is not a date, or not in that order"):
        stored_games(duels("19/1/2027", "1/19/2027"), date_order="day_first")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("", "no results"),
        ("A,Ann,1 B,Bo", "Line 3: The score is missing"),
        ("A,Ann,1 B,,2", "Line 3: The player is missing"),
        ("B,Cy,2 B,Di,2 A,Ann,1 ,Bo,1", "Line 5: The team is missing"),
        ("A,Ann,7,250 B,Bo,2", "Line 2: This has more cells"),
        ("A,Ann,1 a,Bo,2 B,Cy,3", "Line 3: Ann & Bo: 2 here, but 1 on line 2"),
        ("A,Ann,1 B,ANN,2", "Line 3: Ann is in this game twice"),
        (",Ann,1 ,Bo,2 ,Ann,1", "Line 4: Ann is in this game twice"),
        ("A,Ann,1 A,Bo,1", "Line 2: Ann & Bo has no opponent"),
        (" ".join(f",P{n},1" for n in range(9)), "Line 2: .* 9 teams or players"),
        (" ".join(f"A,P{n},1" for n in range(9)) + " B,Bo,1", "more than 8 players"),
        ("A,Ann,1500001 B,Bo,1", "Line 2: .* 1,500,000 for a game"),
        ("A,#REF!,1 B,Bo,1", "Line 2: A formula"),
    ],
)
def test_bad_rows(rows, message):
    with pytest.raises(Invalid, match=message):
        stored_games(one_day(rows))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Ann,1,5 Ann,2,5 Bo,1,5", "Line 4: Round 2 is missing for Bo"),
        ("Ann,2,5 Bo,2,5", "Round 1 is missing for Ann"),
        ("Ann,1,5 Cy,1,6 Bo,,5", "Line 4: The round is missing"),
        ("Ann,31,5 Bo,1,5", "Line 2: .* from 1 to 30"),
        ("Ann,1,-50001 Bo,1,50000", "Line 2: A score is 50,000 at most"),
        ("Ann,1,5 Bo,1,5 Cy,1,9 Di,1,9", "Were they partners"),
    ],
)
def test_bad_rounds(rows, message):
    with pytest.raises(Invalid, match=message):
        stored_games(one_day(rows, "player,round,score"))


def test_the_preview_has_every_bad_row_and_the_api_lists_ten():
    assert len(read_sheet(one_day("A,Ann,y " * 25)).preview.bad_rows) == 25
    with pytest.raises(Invalid) as caught:
        stored_games(one_day("A,Ann,y " * 25))
    assert [problem.message for problem in caught.value.errors[9:]] == [
        "Line 11: The score “y” is not a whole number.",
        "And 15 more to fix.",
    ]
