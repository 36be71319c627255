"""Making sides out of players: what a side is called, repeated names, and new partners."""

from collections import defaultdict
from collections.abc import Sequence

from scorekeeper.rules.game import Side
from scorekeeper.text.names import MAX_NAME, name_key


def generated_name(players: Sequence[str], place: int, side_count: int, alone: bool) -> str:
    """The name of a side that was given none. static/js/new-game.js shows the same while it is filled."""
    together = " & ".join(players)
    if together and len(together) <= MAX_NAME:
        return together
    if alone:
        return f"Player {place + 1}"
    if side_count == 2:
        return ("Us", "Them")[place]
    return f"Team {place + 1}"


def given_name(sides: Sequence[Side], place: int) -> str:
    """The side's name if somebody chose it, and nothing if it was generated."""
    side = sides[place]
    for alone in (True, False):
        if side.name == generated_name(side.players, place, len(sides), alone):
            return ""
    return side.name


def players_besides_name(side: Side) -> tuple[str, ...]:
    """Its players, or none if its name already lists them, as “Ann & Bo” does."""
    words = f" {side.name.replace(',', ' ')} "
    listed = all(f" {player.replace(',', ' ')} " in words for player in side.players)
    return () if listed else side.players


def repeated_names(sides: Sequence[Side]) -> list[str]:
    """A sentence for each name that is used more than once."""
    spellings: dict[str, str] = {}
    places = defaultdict(list)
    for place, side in enumerate(sides):
        names = list(side.players)
        own_name = given_name(sides, place) if side.players else side.name
        if own_name and name_key(own_name) not in map(name_key, side.players):
            names.append(own_name)
        for name in names:
            spellings.setdefault(name_key(name), name)
            places[name_key(name)].append(place)

    sentences = []
    for key, name in spellings.items():
        side_count = len(set(places[key]))
        if side_count > 1:
            sentences.append(f"“{name}” is on {'two' if side_count == 2 else side_count} sides.")
        elif len(places[key]) > 1:
            sentences.append(f"“{name}” is on one side more than once.")
    return sentences


def moved_partners(sides: Sequence[Side]) -> list[list[str]]:
    """Each side's players once all but the first have moved up a seat. Four meet all three partners so."""
    players = [player for side in sides for player in side.players]
    moved = players[:1] + players[2:] + players[1:2]
    partners = []
    for side in sides:
        size = len(side.players)
        partners.append(moved[:size])
        moved = moved[size:]
    return partners
