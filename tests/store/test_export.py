"""Plays random seasons, and carries each to a new league by its exported results."""

from contextlib import suppress
from datetime import date
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.errors import Conflict, Invalid
from scorekeeper.league.entrants import FIXED_PAIRS, ROTATING
from scorekeeper.league.meetings.paper_totals import TypedTotals
from scorekeeper.league.seating.seat_games import SeatingRequest
from scorekeeper.rules.presets import PRESETS
from scorekeeper.store.keys import new_key
from scorekeeper.store.leagues.export import find_exported_results
from scorekeeper.store.leagues.imports.add import ImportRequest, import_results, preview_import
from scorekeeper.store.leagues.imports.undo import find_import, undo_import
from scorekeeper.store.leagues.league import find_league
from scorekeeper.store.leagues.meetings.changes import bring_stand_in, enter_totals, set_counts, set_forfeit
from scorekeeper.store.leagues.meetings.read import find_meetings
from scorekeeper.store.leagues.meetings.seating import seat_games
from scorekeeper.store.leagues.season import find_season, meeting_summary
from scorekeeper.store.leagues.setup import TOURNAMENT_RANKING, Setup, create_league
from tests.helpers.leagues import people

SETUPS = st.builds(
    Setup,
    name=st.just("Club"),
    rules=st.just(PRESETS["classic"].rules),
    rank_by=st.sampled_from([Setup.rank_by, TOURNAMENT_RANKING]),
    sit_out=st.sampled_from(["average", "average", "nothing"]),
    tournament=st.booleans(),
)


def play_season(setup, partners, dice):
    names = people(2 * dice.randint(3, 7))
    lines = [
        " & ".join(names[first : first + partners.size]) for first in range(0, len(names), partners.size)
    ]
    key = create_league(setup, partners, lines)
    league = find_league(key)
    entrants = partners.on_roster(league.roster)
    for week in range(dice.randint(1, 2)):
        came = dice.sample(entrants, len(entrants) - dice.randint(0, 1))
        present = [player for entrant in came for player in entrant]
        for method in ["mix", "standings", "semi_finals", "final", "final"][: dice.randint(1, 5)]:
            with suppress(Conflict, Invalid):  # as when there are too few for semi-finals
                play_game(key, SeatingRequest(date(2027, 1, 5 + 7 * week), present, 1, by=method), dice)
    return key


def play_game(key, request, dice):
    league, meeting, [number] = seat_games(key, request)
    day = request.day
    if dice.random() < 0.3:
        guest = dice.choice(["Gus", *league.roster.names(meeting.sitting_out(number))])
        guest_scores = dice.random() < 0.5
        with suppress(Invalid):
            bring_stand_in(key, day, number, dice.choice(request.present), guest, guest_scores)
    for table in find_meetings(key)[1][-1].games[number]:
        fate = dice.choice(["played"] * 5 + ["forfeited", "forfeited", "left out", "unfinished"])
        if fate == "forfeited":
            set_forfeit(key, day, *table.position, dice.choice([[0], [1], [0, 1]]), table.seats)
        elif fate != "unfinished":
            totals = [dice.randrange(500, 2000, 250) for _ in table.seats]
            enter_totals(key, day, {table.id: TypedTotals(totals, table.version)})
        if fate == "left out":
            set_counts(key, day, *table.position, False, table.seats)


def results_of(standings, with_ranks=True):
    """Returns the rank and figures of each entrant that has a result. A file knows of no others."""
    rows = {}
    for row in standings.rows:
        if row.games:
            figures = [figure.value for figure in row.figures] if with_ranks else None
            rows[frozenset(row.players)] = (
                with_ranks and row.rank,
                row.games,
                row.wins.value,
                row.points,
                figures,
            )
    return rows


def all_standings(key, with_ranks):
    league, meetings = find_meetings(key)
    by_day = {meeting.day: meeting_summary(league, meeting).standings for meeting in meetings}
    tables = {"season": find_season(key).standings} | by_day
    results = {name: results_of(standings, with_ranks) for name, standings in tables.items()}
    return {name: rows for name, rows in results.items() if rows}


def has_one_semi_final_undecided(key):
    """Whether some players rank above the rest for a table with no result, which a file cannot hold."""
    for meeting in find_meetings(key)[1]:
        if len({table.in_standings for table in meeting.tables if table.stage == "semi_finals"}) > 1:
            return True
    return False


def add(key, results):
    """Imports the results, and returns the stored import if they added anything."""
    token = new_key()
    import_results(key, results, ImportRequest("results.csv", token, {}))
    return find_import(find_league(key), token)


def test_an_export_carries_the_season(app):
    @settings(max_examples=30)
    @given(SETUPS, st.sampled_from([ROTATING, FIXED_PAIRS]), st.integers(0, 10**6))
    def carry(setup, partners, seed):
        key, copy = play_season(setup, partners, Random(seed)), create_league(setup, partners)
        season, results = find_exported_results(key)
        assert season.standings == find_season(key).standings

        _, previewed = preview_import(copy, results, skip_lookalikes=False)
        stored = add(copy, results)
        assert previewed.standings == find_season(copy).standings
        with_ranks = not has_one_semi_final_undecided(key)
        assert all_standings(copy, with_ranks) == all_standings(key, with_ranks)
        games, sit_outs = find_exported_results(copy)[1]
        assert (games, sorted(sit_outs)) == (results.games, sorted(results.sit_outs))
        assert add(key, results) is None and add(copy, results) is None

        if stored:
            undo_import(copy, stored.id)
        league, meetings = find_meetings(copy)
        assert not meetings and not league.roster.players

    with app.app_context():
        carry()
