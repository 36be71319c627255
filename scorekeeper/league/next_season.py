"""Works out what a league takes into its next season."""

import re
from collections.abc import Iterable
from dataclasses import replace

from scorekeeper.league.roster import Roster
from scorekeeper.league.seating.keep_apart import KeepApart
from scorekeeper.text.names import MAX_NAME

_SEASON_NUMBER = re.compile(r"(?<=\bseason )\d{1,3}\b", re.IGNORECASE)
_YEARS = re.compile(r"\b((?:19|20)\d\d)(?:([-–/])(\d\d))?\b")


def next_season_name(name: str) -> str:
    """Suggests the next season's name: “Club 2027–28” after “Club 2026–27”, “Club, season 2” after “Club”."""
    suggested = _SEASON_NUMBER.sub(lambda number: str(int(number[0]) + 1), name)
    suggested = _YEARS.sub(_a_year_later, suggested)
    if suggested != name:
        return suggested[:MAX_NAME]
    ending = ", season 2"
    return name[: MAX_NAME - len(ending)] + ending


def carry_over(roster: Roster) -> Roster:
    """Copies the roster's players, pairs and marks, with the negative ids of players not stored yet."""
    players = []
    for player in roster.players.values():
        partner_id = -player.partner_id if player.partner_id else None
        players.append(replace(player, id=-player.id, partner_id=partner_id))
    return Roster(players)


def carry_over_apart(kept_apart: Iterable[KeepApart], old: Roster, new: Roster) -> list[KeepApart]:
    """Copies the list of players kept apart, under their ids on the new roster."""
    carried = []
    for apart in kept_apart:
        lower, higher = sorted(new.ids[name] for name in old.names(apart.players))
        carried.append(KeepApart(lower, higher, apart.whole_table))
    return carried


def _a_year_later(years: re.Match[str]) -> str:
    first, dash, second = years.groups()
    if not second:
        return str(int(first) + 1)
    return f"{int(first) + 1}{dash}{(int(second) + 1) % 100:02}"
