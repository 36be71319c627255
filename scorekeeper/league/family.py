"""What a family's record says besides its standings: runs, partnerships and head to head."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations, product
from typing import NamedTuple

from scorekeeper.league.entrants import FIXED_PAIRS
from scorekeeper.league.results import GameResult
from scorekeeper.league.standings import Standing, margins, work_out_standings
from scorekeeper.rules.names import MAX_NAME, name_order

RANK_BY = ("wins", "average")
_SHORTEST_RUN = 2


class Run(NamedTuple):
    wins: int
    players: list[str]


@dataclass
class Rivalry:
    """The games that one player had against another, by where the first one's side finished."""

    ahead: int = 0
    behind: int = 0
    level: int = 0


def runs(games: Sequence[GameResult], playing: Collection[str]) -> list[Run]:
    """Those `playing` who won their latest games, longest first. A tie ends a run; a missed game does not."""
    in_a_row: Counter[str] = Counter()
    for game in games:
        for side, margin in zip(game.sides, margins(game), strict=True):
            for player in side.players:
                in_a_row[player] = in_a_row[player] + 1 if margin > 0 else 0
    by_length = defaultdict(list)
    for player in sorted(playing, key=name_order):
        if in_a_row[player] >= _SHORTEST_RUN:
            by_length[in_a_row[player]].append(player)
    return [Run(length, by_length[length]) for length in sorted(by_length, reverse=True)]


def best_partnerships(games: Sequence[GameResult]) -> list[Standing]:
    """Each side of two or more that has had a win, ranked as the players are."""
    sides = work_out_standings(games, (), RANK_BY, partners=FIXED_PAIRS).rows
    return [side for side in sides if len(side.players) > 1 and side.wins.value]


def rivalries(games: Sequence[GameResult]) -> dict[str, dict[str, Rivalry]]:
    """By player, and then by each opponent that they have had."""
    found: dict[str, dict[str, Rivalry]] = defaultdict(dict)
    for game in games:
        for side, other in permutations(game.sides, 2):
            for player, opponent in product(side.players, other.players):
                rivalry = found[player].setdefault(opponent, Rivalry())
                if side.total > other.total:
                    rivalry.ahead += 1
                elif side.total < other.total:
                    rivalry.behind += 1
                else:
                    rivalry.level += 1
    return dict(found)


def record_name(players: Sequence[str]) -> str:
    """What a record is called until the family names it."""
    for name in (f"{', '.join(players[:-1])} and {players[-1]}", f"{players[0]} and family"):
        if len(name) <= MAX_NAME // 2:
            return name
    return "Our family"


def renamed_record(name: str, players: Collection[str], new_names: Mapping[str, str]) -> str:
    """A name that only lists players, as `record_name` makes it, takes their new names. Any other stays."""
    longest_first = sorted({*players, *new_names, "family"}, key=len, reverse=True)
    any_player = "|".join(map(re.escape, longest_first))
    listed = re.findall(f"(?:^|, | and )({any_player})(?=$|, | and )", name)
    if len(listed) < 2 or record_name(listed) != name:
        return name
    renamed = list(dict.fromkeys(new_names.get(player, player) for player in listed))
    return record_name(renamed if len(renamed) > 1 else [*renamed, "family"])
