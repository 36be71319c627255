"""Defines a league's list of players, and the changes to it. Each change returns a new roster."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from scorekeeper.errors import Invalid, Problem
from scorekeeper.text.names import name_key, name_sort_key, parse_name

MAX_ROSTER = 2_000
_MAX_LISTED = 10


@dataclass(frozen=True, slots=True)
class Player:
    id: int  # below 0 until the player is stored
    name: str
    retired: bool = False
    stationary: bool = False  # must stay at one table through a meeting
    partner_id: int | None = None  # in a fixed pair, each names the other
    former_names: tuple[str, ...] = ()  # from renames and merges, so that an old file still finds them
    written_second: bool = False  # in their fixed pair; of neither, where the order was never stored


class Roster:
    def __init__(self, players: Iterable[Player] = ()) -> None:
        in_order = sorted(players, key=lambda player: (name_sort_key(player.name), player.id))
        self.players = {player.id: player for player in in_order}

    @cached_property
    def active(self) -> list[Player]:
        return [player for player in self.players.values() if not player.retired]

    @cached_property
    def all_pairs(self) -> list[tuple[int, int]]:
        """The fixed pairs, each as it was written or, where that is not known, in name order."""
        pairs: dict[frozenset[int], tuple[int, int]] = {}
        for player in self.players.values():
            if player.partner_id and not player.written_second:
                pair = player.id, player.partner_id
                pairs.setdefault(frozenset(pair), pair)
        return list(pairs.values())

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        """The fixed pairs in which neither has retired."""
        active = {player.id for player in self.active}
        return [pair for pair in self.all_pairs if active.issuperset(pair)]

    def as_written(self, side: Iterable[int]) -> tuple[int, ...]:
        """Returns a side's players, turned round if they are a fixed pair that was written the other way."""
        players = tuple(side)
        if len(players) != 2:
            return players
        first = self.player(players[0])
        return players[::-1] if first.written_second and first.partner_id == players[1] else players

    def side_names(self, side: Iterable[int]) -> list[str]:
        """Returns a side's names, with a fixed pair in the order in which it was written."""
        return self.names(self.as_written(side))

    @cached_property
    def ids(self) -> dict[str, int]:
        """Each player's id, by their exact name on the roster."""
        return {player.name: player.id for player in self.players.values()}

    def named(self, name: str) -> Player | None:
        """Returns whoever has this name now, however it is capitalised or spaced."""
        return self._by_name.get(name_key(name))

    def once_named(self, name: str) -> Player | None:
        """Returns whoever has this name now or, failing that, had it before a rename or a merge."""
        return self.named(name) or self._by_former_name.get(name_key(name))

    def current_name(self, name: str) -> str:
        """Returns the current name of whoever has or had this one. An unknown name comes back unchanged."""
        player = self.once_named(name)
        return player.name if player else name

    def player(self, player_id: int, field: str | None = None) -> Player:
        """Returns the player with this id. Raises Invalid, on the form's `field`, if there is none."""
        if player_id not in self.players:
            raise Invalid(Problem(field, "That player is no longer on the roster. Choose again."))
        return self.players[player_id]

    def names(self, player_ids: Iterable[int]) -> list[str]:
        return [self.players[player_id].name for player_id in player_ids]

    def ids_of(self, names: Iterable[str]) -> list[int]:
        """Returns the ids of the players with these names, which must be on the roster."""
        return [self._by_name[name_key(name)].id for name in names]

    @cached_property
    def _by_name(self) -> dict[str, Player]:
        return {name_key(player.name): player for player in self.players.values()}

    @cached_property
    def _by_former_name(self) -> dict[str, Player]:
        players = {}
        for player in self.players.values():
            for name in player.former_names:
                players[name_key(name)] = player
        return players


def check_roster_size(roster: Roster, joining: int) -> None:
    if len(roster.players) + joining > MAX_ROSTER:
        raise Invalid(Problem("names", f"A roster holds {MAX_ROSTER:,} players at most."))


def add_names(roster: Roster, names: Iterable[str]) -> Roster:
    """Adds a player for each name that is not on the roster yet. Raises Invalid if that overfills it."""
    new: dict[str, str] = {}
    for name in names:
        if not roster.named(name):
            new.setdefault(name_key(name), name)
    check_roster_size(roster, len(new))
    players = list(roster.players.values())
    for name in new.values():
        players.append(Player(-len(players) - 1, name))
    return Roster(players)


def enrol(roster: Roster, entrants: Sequence[Sequence[str]]) -> Roster:
    """Adds players by name, and makes a pair of each two that are listed together. Raises Invalid."""
    roster = add_names(roster, chain.from_iterable(entrants))
    pairs = [roster.ids_of(names) for names in entrants if len(names) == 2]
    roster = _with_order(pair_up(roster, pairs), pairs)
    problems = []
    for pair in pairs:
        for player in map(roster.player, pair):
            if player.partner_id not in (None, *pair):
                problems.append(Problem("names", f"{player.name} is in another pair already."))
    if problems:
        raise Invalid(*problems[:_MAX_LISTED])
    return roster


def pair_up(roster: Roster, pairs: Iterable[Sequence[int]]) -> Roster:
    """Makes a fixed pair of each two who are both still without a partner, in the order given."""
    players = dict(roster.players)
    for first, second in pairs:
        if not players[first].partner_id and not players[second].partner_id:
            players[first] = replace(players[first], partner_id=second, written_second=False)
            players[second] = replace(players[second], partner_id=first, written_second=True)
    return Roster(players.values())


def _with_order(roster: Roster, pairs: Iterable[Sequence[int]]) -> Roster:
    """Gives this order to each of these pairs whose own is not known."""
    players = dict(roster.players)
    for first, second in pairs:
        if players[first].partner_id == second and not players[first].written_second:
            players[second] = replace(players[second], written_second=True)
    return Roster(players.values())


def change_player(roster: Roster, changed: Player) -> Roster:
    """Gives a player a new name, partner or marks. Raises Invalid."""
    player, name = roster.player(changed.id), parse_name(changed.name)
    namesake = roster.named(name)
    if namesake and name_key(name) != name_key(player.name):
        message = f"{name} is on the roster already. If they are one person, merge the two below."
        raise Invalid(Problem("name", message))
    if name != player.name:
        player = replace(player, name=name, former_names=tuple(sorted({*player.former_names, player.name})))
    roster = put_player(roster, replace(player, retired=changed.retired, stationary=changed.stationary))
    if changed.partner_id != player.partner_id:
        roster = set_partner(roster, player.id, changed.partner_id)
    return roster


def set_partner(roster: Roster, player_id: int, partner_id: int | None) -> Roster:
    """Pairs the two in this order, and frees any partners that they had. Raises Invalid."""
    if partner_id == player_id:
        raise Invalid(Problem("partner", "Choose another player."))
    both = [player_id]
    if partner_id:
        both.append(roster.player(partner_id, "partner").id)
    players = []
    for player in roster.players.values():
        freed = player.id in both or player.partner_id in both
        players.append(replace(player, partner_id=None, written_second=False) if freed else player)
    return pair_up(Roster(players), [both] if partner_id else [])


def put_player(roster: Roster, player: Player) -> Roster:
    """Adds the player, or replaces the one who has that id."""
    return Roster((roster.players | {player.id: player}).values())


def drop_player(roster: Roster, player_id: int) -> Roster:
    unpaired = set_partner(roster, player_id, None)
    return Roster(player for player in unpaired.players.values() if player.id != player_id)
