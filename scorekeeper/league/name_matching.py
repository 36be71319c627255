"""Finds the players whom the start of a name may mean. static/js/league/sheets/matching.js is its twin."""

import re
from itertools import takewhile

from scorekeeper.league.roster import Player, Roster
from scorekeeper.text.names import name_key, name_sort_key

_Word = tuple[int, ...]  # its letters, without their case or accents


def players_matching(roster: Roster, text: str) -> list[Player]:
    """Returns whoever has this very name, or else everyone who has a word starting with each typed word.

    Those who no longer play are returned only if nobody else matches.
    """
    if player := roster.named(text):
        return [player]
    typed = _words(text)
    matches = [player for player in roster.players.values() if typed and _starts(typed, _words(player.name))]
    return [player for player in matches if not player.retired] or matches


def _starts(typed: list[_Word], words: list[_Word]) -> bool:
    """Whether each typed word starts a word of its own. The longest choose first, as they fit fewest."""
    for start in sorted(typed, key=len, reverse=True):
        word = next((word for word in words if word[: len(start)] == start), None)
        if word is None:
            return False
        words.remove(word)
    return True


def _words(name: str) -> list[_Word]:
    words = re.findall(r"[^\s,()-]+", re.sub("['.]", "", name_key(name)))
    # A sort key has the bare letters first, then a 0, then their accents and case.
    return [tuple(takewhile(bool, name_sort_key(word))) for word in words]
