"""Names sides, finds names that are repeated, and rotates partners."""

from collections import defaultdict
from collections.abc import Sequence

from scorekeeper.rules.game import Side
from scorekeeper.text.names import MAX_NAME, name_key


def default_side_name(players: Sequence[str], index: int, side_count: int, alone: bool) -> str:
    """Returns the name of a side that was given none.

    static/js/rules/sides.js shows the same while the form is filled in.
    """
    joined = " & ".join(players)
    if joined and len(joined) <= MAX_NAME:
        return joined
    if alone:
        return f"Player {index + 1}"
    if side_count == 2:
        return "Us" if index == 0 else "Them"
    return f"Team {index + 1}"


def custom_side_name(sides: Sequence[Side], index: int) -> str:
    """Returns the side's name if somebody chose it, and "" if it was generated."""
    side = sides[index]
    for alone in (True, False):
        if side.name == default_side_name(side.players, index, len(sides), alone):
            return ""
    return side.name


def players_besides_name(side: Side) -> tuple[str, ...]:
    """Returns the side's players, or none if its name already lists them, as “Ann & Bo” does."""
    words = f" {side.name.replace(',', ' ')} "
    listed = all(f" {player.replace(',', ' ')} " in words for player in side.players)
    return () if listed else side.players


def repeated_names(sides: Sequence[Side]) -> list[str]:
    """Returns a warning for each name that is used more than once."""
    spellings: dict[str, str] = {}
    sides_by_name = defaultdict(list)
    for index, side in enumerate(sides):
        names = list(side.players)
        own_name = custom_side_name(sides, index) if side.players else side.name
        if own_name and name_key(own_name) not in map(name_key, side.players):
            names.append(own_name)
        for name in names:
            spellings.setdefault(name_key(name), name)
            sides_by_name[name_key(name)].append(index)

    sentences = []
    for key, name in spellings.items():
        side_count = len(set(sides_by_name[key]))
        if side_count > 1:
            sentences.append(f"“{name}” is on {'two' if side_count == 2 else side_count} teams.")
        elif len(sides_by_name[key]) > 1:
            sentences.append(f"“{name}” is on one team more than once.")
    return sentences


def rotate_partners(sides: Sequence[Side]) -> list[list[str]]:
    """Returns each side's players after all but the first have moved up a seat.

    In this way four players each meet all three partners.
    """
    players = [player for side in sides for player in side.players]
    moved = players[:1] + players[2:] + players[1:2]
    partners = []
    for side in sides:
        size = len(side.players)
        partners.append(moved[:size])
        moved = moved[size:]
    return partners
