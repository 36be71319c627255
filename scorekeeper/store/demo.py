"""A sample game and a sample season, with made-up players and scores."""

from datetime import date, timedelta
from random import Random
from typing import NamedTuple

from scorekeeper.rules.game import Record, Side
from scorekeeper.rules.presets import PRESETS
from scorekeeper.store.games import create_game
from scorekeeper.store.leagues.access import find_league
from scorekeeper.store.leagues.meetings import find_meeting, set_locked
from scorekeeper.store.leagues.roster import change_player
from scorekeeper.store.leagues.seating import Request, start_meeting
from scorekeeper.store.leagues.setup import Setup, create_league
from scorekeeper.store.leagues.tables import Table
from scorekeeper.store.leagues.totals import Typed, enter_totals
from scorekeeper.store.rounds import save_round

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


def add_demo() -> Demo:
    """A game two rounds in, and a league in the middle of its latest meeting. Returns their private keys."""
    random = Random(7)
    game = create_game(_RULES, [Side("Hearts", ("Alma", "Bert")), Side("Spades", ("Carol", "Dale"))])
    _play(game.link, [0.0, 0.0], 2, random)
    return Demo(game.link, _add_league(random))


def _add_league(random: Random) -> str:
    key = create_league(Setup("Maple Street Card Club", _RULES, ("average", "wins"), 4), roster=_NAMES)
    players = find_league(key).active
    change_player(key, players[4]._replace(stationary=True))
    skill = {player.id: random.gauss(0, 0.15) for player in players}
    for weeks_ago in reversed(range(_WEEKS)):
        day = date.today() - timedelta(weeks=weeks_ago)
        start_meeting(key, Request(day, random.sample(list(skill), random.randint(13, 17)), 2))
        for table in find_meeting(key, day)[1].tables:
            strengths = [sum(skill[player] for player in side) for side in table.seats]
            if weeks_ago or table.game_number == 1:
                _finish(key, table, strengths, random)
            else:
                _play(table.key or "", strengths, table.table_number % _RULES.last_round, random)
        set_locked(key, day, weeks_ago > 0)
    return key


def _finish(key: str, table: Table, strengths: list[float], random: Random) -> None:
    if table.table_number == 3:  # this table likes its pencil
        totals = [5 * round(random.gauss(2_500 + 600 * strength, 300)) for strength in strengths]
        enter_totals(key, table.day, {table.id: Typed(totals, table.version)})
    else:
        _play(table.key or "", strengths, _RULES.last_round, random)


def _play(key: str, strengths: list[float], rounds: int, random: Random) -> None:
    for number in range(1, rounds + 1):
        luck = [random.gauss(strength, 0.6) for strength in strengths]
        records = {side: Record(0, _entry(value == max(luck), random)) for side, value in enumerate(luck)}
        save_round(key, number, records, f"demo {number}", accept_warnings=False)


def _entry(went_out: bool, random: Random) -> dict[str, int]:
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
