"""Adds a sample game, family, season and tournament, with made-up players and scores."""

from dataclasses import replace
from datetime import date, timedelta
from random import Random
from typing import NamedTuple

from scorekeeper.league.entrants import FIXED_PAIRS
from scorekeeper.league.meetings.clock import start_clock
from scorekeeper.league.meetings.meeting import Table
from scorekeeper.league.meetings.paper_totals import TypedTotals
from scorekeeper.league.seating.seat_games import SeatingRequest
from scorekeeper.league.standings.family import RANK_BY
from scorekeeper.rules.game import Record, Side
from scorekeeper.rules.presets import PRESETS
from scorekeeper.store.games.game import create_game, now_microseconds
from scorekeeper.store.games.rounds import save_round
from scorekeeper.store.leagues.joined_games import join_league
from scorekeeper.store.leagues.league import find_league
from scorekeeper.store.leagues.meetings.changes import change_clock, enter_totals, set_locked
from scorekeeper.store.leagues.meetings.read import find_meeting
from scorekeeper.store.leagues.meetings.seating import seat_games, start_meeting
from scorekeeper.store.leagues.roster import edit_player
from scorekeeper.store.leagues.setup import TOURNAMENT_RANKING, Setup, create_league

_RULES = PRESETS["remastered-teams"].rules
_WEEKS = 6
_NAMES = (
    *("Alma Reyes", "Bert Olsen", "Carol Nguyen", "Dale Whitaker", "Edith Park", "Frank Dubois"),
    *("Gloria Stein", "Hank Morales", "Irene Kowalski", "José Ibarra", "Kay O'Brien", "Lou Tanaka"),
    *("Marge Ellis", "Ned Okafor", "Opal Jensen", "Pete Rossi", "Ruth Ann Bell", "Zoë Lindqvist"),
)


class Demo(NamedTuple):
    game_key: str
    league_key: str
    family_key: str
    tournament_key: str


def add_demo() -> Demo:
    """Adds a game two rounds in, a league in mid-meeting, a family and a tournament.

    Returns their private keys.
    """
    random = Random(7)
    game = create_game(_RULES, [Side("Us", ("Alma", "Bert")), Side("Them", ("Carol", "Dale"))])
    _play_rounds(game.key, [0.0, 0.0], 2, random)
    return Demo(game.key, _add_league(random), _add_family(random), _add_tournament(random))


def _add_league(random: Random) -> str:
    setup = Setup("Maple Street Card Club", _RULES, rank_by=("average", "wins"), minimum_games=4)
    key = create_league(setup, roster=_NAMES)
    players = find_league(key).roster.active
    edit_player(key, replace(players[4], stationary=True))
    skill = {player.id: random.gauss(0, 0.15) for player in players}
    for weeks_ago in reversed(range(_WEEKS)):
        day = date.today() - timedelta(weeks=weeks_ago)
        present = random.sample(list(skill), random.randint(13, 17))
        start_meeting(key, SeatingRequest(day, present, games=2))
        _, meeting = find_meeting(key, day)
        for table in meeting.tables:
            strengths = [sum(skill[player] for player in side) for side in table.seats]
            if weeks_ago or table.game_number == 1:
                _finish_table(key, day, table, strengths, random)
            else:
                _play_rounds(table.key or "", strengths, table.table_number % _RULES.last_round, random)
        set_locked(key, day, locked=weeks_ago > 0)
    change_clock(key, day, 2, lambda _: start_clock(45, now_microseconds() // 1000))
    return key


def _add_tournament(random: Random) -> str:
    """Adds a tournament that is played out to a champion. It has nine pairs, so that one has a bye."""
    setup = Setup("Maple Street Open", _RULES, TOURNAMENT_RANKING, sit_out="average", tournament=True)
    pairs = [f"{first} & {second}" for first, second in zip(_NAMES[::2], _NAMES[1::2], strict=True)]
    key = create_league(setup, FIXED_PAIRS, pairs)
    present, day = list(find_league(key).roster.players), date.today()
    for method in ("mix", "standings", "standings", "semi_finals", "final"):
        for table in seat_games(key, SeatingRequest(day, present, games=1, by=method)).meeting.unfinished:
            _finish_table(key, day, table, [0.0, 0.0], random)
    return key


def _add_family(random: Random) -> str:
    """Adds a family of five who play every week or two: in pairs while one rests, or three against two."""
    key = create_league(Setup("The Olsens", _RULES, RANK_BY), family=True)
    for days_ago in range(110, -1, -10):
        waiting = random.sample(("Ruth", "Walt", "Jean", "Tom", "Maisie"), 5)
        sides = []
        for size in random.choice(((2, 2), (2, 2), (2, 2), (3, 2))):
            players, waiting = waiting[:size], waiting[size:]
            sides.append(Side(" & ".join(players), tuple(players)))
        game = create_game(_RULES, sides)
        _play_rounds(game.key, [0.0] * len(sides), _RULES.last_round, random)
        join_league(key, game.key, date.today() - timedelta(days=days_ago))
    return key


def _finish_table(key: str, day: date, table: Table, strengths: list[float], random: Random) -> None:
    if table.table_number == 3:  # this table scores on paper
        totals = [5 * round(random.gauss(2_500 + 600 * strength, 300)) for strength in strengths]
        enter_totals(key, day, {table.id or 0: TypedTotals(totals, table.version)})
    else:
        _play_rounds(table.key or "", strengths, _RULES.last_round, random)


def _play_rounds(key: str, strengths: list[float], rounds: int, random: Random) -> None:
    for number in range(1, rounds + 1):
        luck = [random.gauss(strength, 0.6) for strength in strengths]
        records = {}
        for side, side_luck in enumerate(luck):
            went_out = side_luck == max(luck)
            records[side] = Record(revision=0, entry=_random_entry(went_out, random))
        save_round(key, number, records, f"demo {number}", accept_warnings=False)


def _random_entry(went_out: bool, random: Random) -> dict[str, int]:
    clean = random.choice((2, 2, 3, 4) if went_out else (1, 1, 2, 2, 3))
    dirty = random.choice((3, 3, 4) if went_out else (1, 2, 2, 3))
    entry = {
        "went_out": int(went_out),
        "clean_books": clean,
        "dirty_books": dirty,
        "red_threes_played": random.randint(0, 4),
        "perfect_deals": int(random.random() < 0.15),
        "black_threes_held": int(not went_out and random.random() < 0.3),
        "melded_points": 70 * clean + 110 * dirty + 5 * random.randint(5, 50),
        "held_points": 5 * random.randint(2, 12 if went_out else 45),
    }
    return {key: count for key, count in entry.items() if count}
