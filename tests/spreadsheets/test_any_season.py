"""A random season, written in each shape as any program might save it, reads back the same."""

import csv
import io
from datetime import date
from itertools import accumulate
from typing import NamedTuple

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from scorekeeper.league.roster import Roster
from scorekeeper.spreadsheets.choices import Choices
from scorekeeper.spreadsheets.files.upload import open_upload
from scorekeeper.spreadsheets.files.writing import write_xlsx
from scorekeeper.spreadsheets.results.read import read_results

NAMES = [
    "Zoë Müller",
    "José Peña",
    "Ann O'Neil",
    "Åsa Lind",
    "Mary-Jo Kay",
    "Bob Smith, Jr.",
    "Dee Wu",
    "Ed Roy",
]
DATE_FORMS = {
    "%Y-%m-%d": "month_first",
    "%m/%d/%Y": "month_first",
    "%d.%m.%y": "day_first",
    "%y-%m-%d": "year_first",
    "%d-%b-%y": "day_first",
    "%A, %B %d, %Y": "month_first",
}
NUMBER_FORMS = [str, "{:,}".format, lambda score: f"{score:,}".replace(",", "."), "{:.2f}".format]


class Team(NamedTuple):
    players: tuple
    rounds: list

    @property
    def name(self):
        return " & ".join(self.players)

    @property
    def total(self):
        return sum(self.rounds)


@st.composite
def seasons(draw):
    """Each game as its date, number, table and two teams. Partners are fixed for a day."""
    games = []
    days = st.dates(date(2013, 1, 1), date(2031, 12, 31))
    scores = st.lists(st.integers(-300, 900).map(lambda fives: 5 * fives), min_size=4, max_size=4)
    for day in sorted(draw(st.sets(days, min_size=1, max_size=3))):
        seats = draw(st.permutations(NAMES))
        for number in (1, 2)[: draw(st.integers(1, 2))]:
            for table in (1, 2):
                pairs = [tuple(seats[seat : seat + 2]) for seat in (4 * table - 4, 4 * table - 2)]
                games.append((day, number, table, [Team(pair, draw(scores)) for pair in pairs]))
    return games


# Each writer returns its rows, the first of them the headings, and what its organiser would say of them.


def a_row_for_each_player(games):
    rows = [["Date", "Game", "Table", "Team", "Name", "Score"]]
    for *labels, teams in games:
        rows += [
            [*labels, side, name, team.total]
            for side, team in zip("AB", teams, strict=True)
            for name in team.players
        ]
    return rows, "player", "date,game,table,team,player,score", {}


def a_row_for_each_game(games):
    rows = [["Date", "Team 1", "Score 1", "Team 2", "Score 2"]]
    rows += [[day, us.name, us.total, them.name, them.total] for day, _, _, (us, them) in games]
    return rows, "game", "date,player,score,player_2,score_2", {}


def a_column_for_each_player(games):
    rows = [["Date", *NAMES]]
    for day, _, _, teams in games:
        assume(teams[0].total != teams[1].total)  # only their scores say who were partners
        totals = {name: team.total for team in teams for name in team.players}
        rows.append([day, *(totals.get(name, "") for name in NAMES)])
    answers = {"partners": "partners", "zeros": "scored"}
    return rows, "game", "date" + ",named_score" * len(NAMES), answers


def a_row_for_each_round(games, figures=list, answer="rounds"):
    rows = [["Date", "Game", "Table", "Round", "Pair", "Score"]]
    for *labels, teams in games:
        for number in range(4):
            rows += [[*labels, number + 1, team.name, figures(team.rounds)[number]] for team in teams]
    return rows, "round", "date,game,table,round,player,score", {"rounds": answer}


def running_totals(games):
    return a_row_for_each_round(games, lambda rounds: list(accumulate(rounds)), "running")


def games_across(games):
    rows = {}
    for day, _, table, teams in games:
        for team in teams:
            rows.setdefault((day, team.name), [day, table, team.name]).append(team.total)
    headings = ["Date", "Table", "Pair", "Game 1", "Game 2"]
    return [headings, *rows.values()], "across", "date,table,player,score,score", {"zeros": "scored"}


def dates_across(games):
    rows = [["Name", *(day for day, _, table, _ in games if table == 1)], *([name] for name in NAMES)]
    for *_, teams in games:
        for team in teams:
            for name in team.players:
                rows[1 + NAMES.index(name)].append(team.total)
    return rows, "across", "player" + ",score" * (len(rows[0]) - 1), {"zeros": "scored", "opponents": "none"}


def save(rows, date_form, number_form, separator, encoding):
    if separator == "xlsx":
        return write_xlsx({"Scores": rows})

    def written(cell):
        if isinstance(cell, date):
            return format(cell, date_form)
        return number_form(cell) if isinstance(cell, int) and abs(cell) > 4 else cell

    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([map(written, row) for row in rows])
    return file.getvalue().encode(encoding)


def as_read(results):
    games = [
        (it.date, sorted((sorted(side.players), side.total) for side in it.sides)) for it in results.games
    ]
    return sorted(games)


@pytest.mark.parametrize(
    "write",
    [
        a_row_for_each_player,
        a_row_for_each_game,
        a_column_for_each_player,
        a_row_for_each_round,
        running_totals,
        games_across,
        dates_across,
    ],
)
@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(
    seasons(),
    st.sampled_from(list(DATE_FORMS)),
    st.sampled_from(NUMBER_FORMS),
    st.sampled_from([",", ";", "\t", "|", "xlsx"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac_roman"]),
    st.sampled_from([[], [["Tuesday club, winter"], []]]),
)
def test_a_season_reads_back(write, games, date_form, number_form, separator, encoding, titles):
    assume(all(any(team.total for team in teams) for *_, teams in games))  # or it was never played
    rows, shape, roles, answers = write(games)
    data = save(titles + rows, date_form, number_form, separator, encoding)
    grid = open_upload(data, None if encoding.startswith("utf") else encoding)
    expected = [
        (day, sorted((sorted(team.players), team.total) for team in teams)) for day, _, _, teams in games
    ]
    if write is dates_across:
        expected = [
            (day, [([name], total)]) for day, teams in expected for names, total in teams for name in names
        ]

    layout = {"shape": shape, "roles": roles.split(","), "answers": answers | {"games": "games"}}
    every_row = {row.key: False for row in grid.tabs[0].rows}  # by chance, one may look like a sum
    choices = Choices(layouts={1: layout}, left_out=every_row, answers={"date_order": DATE_FORMS[date_form]})
    told = read_results(grid, choices, Roster())
    assert told.preview.is_settled and as_read(told.results) == sorted(expected)

    # Untold, it is read rightly or asked about. Running totals that keep falling could be anything.
    untold = read_results(grid, Choices(left_out=every_row), Roster())
    if not untold.preview.obstacles() and write is not running_totals:
        assert as_read(untold.results) == sorted(expected)
