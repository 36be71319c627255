"""Who plays in a league."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from scorekeeper.rules.names import name_key, read_name
from scorekeeper.rules.problems import Conflict, Invalid, Problem
from scorekeeper.store.leagues.access import League, Player, changing, read_league, viewing
from scorekeeper.store.leagues.meetings import update_meeting
from scorekeeper.store.leagues.models import MeetingRow, PlayerRow
from scorekeeper.store.leagues.tables import Table, read_tables, with_players, write_tables
from scorekeeper.store.leagues.two_people import game_with_both

MAX_ROSTER = 2_000

_BETWEEN_PARTNERS = re.compile(r"\s*[&+/]\s*|\s+and\s+")


def add_players(link: str, lines: Sequence[str]) -> int:
    """Returns how many were new. In fixed pairs, a line such as “Ann & Bo” is a pair."""
    with changing(link) as (connection, league):
        return enrol(connection, league, lines)


def as_now_named(link: str, lines: Sequence[str]) -> list[str]:
    """A file's lines with renamed and merged players as they are now, so that an old file undoes nothing."""
    with viewing(link) as (connection, league):
        known = present_names(connection, league)
    return [" & ".join(known.get(name_key(name), name) for name in names_in(league, line)) for line in lines]


def present_names(connection: Connection, league: League) -> dict[str, str]:
    """By the `name_key` of any name that a player has had. A present name comes before a former one."""
    rows = connection.execute(select(PlayerRow).where(PlayerRow.league_id == league.id)).all()
    former = {name_key(name): row.name for row in rows for name in row.former_names}
    return former | {name_key(row.name): row.name for row in rows}


def enrol(connection: Connection, league: League, lines: Sequence[str]) -> int:
    entrants = [names_in(league, line) for line in lines]
    ids = add_names(connection, league, [name for names in entrants for name in names])
    pairs = [[ids[name_key(name)] for name in names] for names in entrants if len(names) == 2]
    if clashes := pair_up(connection, read_league(connection, league.link), pairs):
        raise Invalid(*(Problem("names", f"{name} is in another pair already.") for name in clashes[:10]))
    return len(ids) - len(league.ids)


def names_in(league: League, line: str) -> list[str]:
    """The player on a line of the roster, or the two of a fixed pair. Raises Invalid."""
    names = _BETWEEN_PARTNERS.split(line) if league.fixed_pairs else [line]
    if len(names) > 2 or len(set(map(name_key, names))) < len(names):
        raise Invalid(Problem("names", f"“{line}” is not a pair. Write two names, such as Ann & Bo."))
    return [read_name(name, "names") for name in names]


def add_names(connection: Connection, league: League, names: Iterable[str]) -> dict[str, int]:
    """Adds those who are new. Returns the whole roster's ids, by `name_key`."""
    new: dict[str, str] = {}
    for name in names:
        if name_key(name) not in league.ids:
            new.setdefault(name_key(name), name)
    if not new:
        return league.ids
    check_room(league, len(new))
    blank = {"league_id": league.id, "former_names": [], "retired": False, "stationary": False}
    connection.execute(insert(PlayerRow), [blank | {"name": name} for name in new.values()])
    return read_league(connection, league.link).ids


def check_room(league: League, joining: int) -> None:
    if len(league.players) + joining > MAX_ROSTER:
        raise Invalid(Problem("names", f"A roster holds {MAX_ROSTER:,} players at most."))


def pair_up(connection: Connection, league: League, pairs: Iterable[Sequence[int]]) -> list[str]:
    """Makes each a fixed pair if both are free. Returns the names of those who have another partner."""
    partners = {player.id: player.partner_id for player in league.players.values()}
    taken = []
    for one, other in pairs:
        if not partners[one] and not partners[other]:
            partners |= {one: other, other: one}
            _update(connection, one, partner_id=other)
            _update(connection, other, partner_id=one)
        elif partners[one] != other:
            taken += league.names(player for player in (one, other) if partners[player])
    return taken


def change_player(link: str, changed: Player) -> None:
    """Raises Invalid."""
    name = read_name(changed.name)
    with changing(link) as (connection, league):
        player = league.player(changed.id)
        if league.ids.get(name_key(name), player.id) != player.id:
            message = f"{name} is on the roster already. If they are one person, merge the two below."
            raise Invalid(Problem("name", message))
        _update(connection, player.id, name=name, retired=changed.retired, stationary=changed.stationary)
        if league.fixed_pairs and changed.partner_id != player.partner_id:
            _set_partner(connection, league, player, changed.partner_id)
        if name != player.name:
            _add_former_names(connection, player.id, [player.name])
            write_tables(connection, read_league(connection, link), _tables_of(connection, league, player))
            _follow_in_stand_ins(connection, league, player, player._replace(name=name))


def merge_players(link: str, duplicate_id: int, kept_id: int) -> None:
    """Gives every game of the duplicate to the player who is kept. Raises Invalid."""
    with changing(link) as (connection, league):
        duplicate, kept = league.player(duplicate_id), league.player(kept_id, "kept")
        if duplicate == kept:
            raise Invalid(Problem("kept", "Choose another player."))
        if where := game_with_both(connection, league, duplicate, kept):
            message = f"{duplicate.name} and {kept.name} were both in {where}, so they are two people."
            raise Invalid(Problem("kept", message))
        tables = _tables_of(connection, league, duplicate)
        write_tables(connection, league, [with_players(t, {duplicate.id: kept.id}, {}) for t in tables])
        _add_former_names(connection, kept.id, [duplicate.name, *_former_names(connection, duplicate.id)])
        if not kept.partner_id and duplicate.partner_id:
            _set_partner(connection, league, kept, duplicate.partner_id)
        _follow_in_stand_ins(connection, league, duplicate, kept)
        _delete(connection, league, duplicate, kept.id)
        # The seats were moved without their stand-ins, whose names the games must show again.
        write_tables(connection, league, [t for t in _tables_of(connection, league, kept) if t.stand_ins])


def remove_player(link: str, player_id: int) -> None:
    """Only one who was never seated, so that no result is lost. Raises Conflict."""
    with changing(link) as (connection, league):
        if player := league.players.get(player_id):
            if _tables_of(connection, league, player):
                raise Conflict(
                    Problem(None, f"{player.name} has been seated in a game. Retire them instead.")
                )
            _delete(connection, league, player, None)


def _follow_in_stand_ins(connection: Connection, league: League, was: Player, now: Player) -> None:
    """After a rename or a merge. A guest is kept by name, since most are not on the roster."""
    meetings = select(MeetingRow.id, MeetingRow.standing_in).where(MeetingRow.league_id == league.id)
    away, guest = {str(was.id): str(now.id)}, {name_key(was.name): now.name}
    for meeting_id, before in connection.execute(meetings).all():
        after = {
            number: {away.get(key, key): guest.get(name_key(name), name) for key, name in guests.items()}
            for number, guests in before.items()
        }
        if after != before:
            update_meeting(connection, meeting_id, standing_in=after)
            tables = [t for t in read_tables(connection, league, MeetingRow.id == meeting_id) if t.stand_ins]
            write_tables(connection, read_league(connection, league.link), tables)


def _delete(connection: Connection, league: League, player: Player, heir: int | None) -> None:
    meetings = select(MeetingRow.id, MeetingRow.sitting_out).where(MeetingRow.league_id == league.id)
    for meeting_id, sitting_out in connection.execute(meetings).all():
        if games := [number for number, out in sitting_out.items() if player.id in out or heir in out]:
            tables = read_tables(connection, league, MeetingRow.id == meeting_id)
            for number in games:
                out = [other for other in sitting_out[number] if other not in (player.id, heir)]
                seated = [seat for t in tables if str(t.game_number) == number for seat in t.players]
                sitting_out[number] = [*out, heir] if heir and heir not in seated else out
            update_meeting(connection, meeting_id, sitting_out=sitting_out)
    _unpair(connection, league, [player.id])
    connection.execute(delete(PlayerRow).where(PlayerRow.id == player.id))


def _set_partner(connection: Connection, league: League, player: Player, partner_id: int | None) -> None:
    if partner_id == player.id:
        raise Invalid(Problem("partner", "Choose another player."))
    both = [player.id, league.player(partner_id, "partner").id] if partner_id else [player.id]
    _unpair(connection, league, both)
    _update(connection, player.id, partner_id=partner_id)
    if partner_id:
        _update(connection, partner_id, partner_id=player.id)


def _unpair(connection: Connection, league: League, player_ids: Sequence[int]) -> None:
    """Frees the partners of these players."""
    theirs = (PlayerRow.league_id == league.id, PlayerRow.partner_id.in_(player_ids))
    connection.execute(update(PlayerRow).where(*theirs).values(partner_id=None))


def _tables_of(connection: Connection, league: League, player: Player) -> list[Table]:
    return [table for table in read_tables(connection, league) if player.id in table.players]


def _former_names(connection: Connection, player_id: int) -> list[str]:
    return connection.execute(select(PlayerRow.former_names).where(PlayerRow.id == player_id)).scalar_one()


def _add_former_names(connection: Connection, player_id: int, names: Sequence[str]) -> None:
    _update(connection, player_id, former_names=sorted({*_former_names(connection, player_id), *names}))


def _update(connection: Connection, player_id: int, **values: Any) -> None:
    connection.execute(update(PlayerRow).where(PlayerRow.id == player_id).values(values))
