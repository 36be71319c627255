"""Shortens the names of a game's sides, for places with little room."""

from collections import Counter
from collections.abc import Sequence

from scorekeeper.rules.game import Side
from scorekeeper.text.names import first_name_and_initial

_SHORT_ENOUGH = 10  # characters


def short_names(sides: Sequence[Side]) -> list[str]:
    """Returns a different name for each side. No word is ever cut, so a long one must be left to wrap.

    A side that goes by its players' names gets their first names and initials. A team's own name stays whole.
    """
    everyone = {player for side in sides for player in side.players}
    names = []
    for side in sides:
        if side.name == " & ".join(side.players):
            names.append(" & ".join(_short_player_name(player, everyone) for player in side.players))
        else:
            names.append(side.name)
    return _number_repeats(names)


def _short_player_name(player: str, everyone: set[str]) -> str:
    """Returns “Christopher M.”, unless that could also mean somebody else."""
    short = _abbreviate(player)
    for other in everyone - {player}:
        if _abbreviate(other).casefold() == short.casefold():
            return player
    return short


def _abbreviate(player: str) -> str:
    words = player.split()
    # Only a capital is sure to start a last name, and to stand alone as a letter.
    if len(player) <= _SHORT_ENOUGH or len(words) < 2 or not words[-1][0].isupper():
        return player
    return first_name_and_initial(player)


def _number_repeats(names: list[str]) -> list[str]:
    """Ends every name with its side's number, if any two are the same."""
    uses = Counter(name.casefold() for name in names)
    if max(uses.values()) == 1:
        return names
    return [f"{name} {number}" for number, name in enumerate(names, 1)]
