"""Seats a meeting's games, in the light of the season so far."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from sqlalchemy import Connection, select

from scorekeeper.league.seating import Seating, Spare, seat_pairs, seat_players
from scorekeeper.rules.names import name_key
from scorekeeper.rules.problems import Conflict, Invalid, Problem
from scorekeeper.store.leagues.access import League, Player, change_as_planned, changing, read_league
from scorekeeper.store.leagues.meetings import (
    Meeting,
    add_meeting,
    check_day,
    claim_meeting,
    drop_meeting,
    read_meeting,
    require_meeting,
    require_unlocked,
    update_meeting,
)
from scorekeeper.store.leagues.models import MeetingRow, TableRow
from scorekeeper.store.leagues.roster import enrol, names_in
from scorekeeper.store.leagues.tables import drop_tables, replace_table, spell_date

MAX_TABLES = 2_000  # seated in one go, over all the games
LAST_GAME = 999


@dataclass(frozen=True)
class Request:
    day: date
    present: Sequence[int]
    games: int
    spare: Spare = "sit_out"
    newcomers: Sequence[str] = ()  # lines for the roster, of players who are present too


@dataclass(frozen=True)
class _Plan:
    request: Request
    league: League  # with the newcomers, who have ids below 0 until they are stored
    present: Collection[int]
    first_game: int
    games: Sequence[Seating]


def start_meeting(link: str, request: Request) -> None:
    """Asking twice for the same meeting seats it once. Raises Conflict if the date has another."""

    def plan(connection: Connection, league: League) -> _Plan | None:
        meeting = read_meeting(connection, league, request.day)
        if not meeting or not meeting.last_game:
            return _plan(connection, league, request, 1)
        _, present = _with_newcomers(league, request)
        if meeting.last_game == request.games and set(meeting.present(1)) == set(present):
            return None
        message = f"There is a meeting on {spell_date(request.day)} already. Open it to seat more games."
        raise Conflict(Problem("date", message))

    change_as_planned(link, plan, lambda connection, league, plan: plan and _seat(connection, league, plan))


def seat_games(link: str, request: Request, first_game: int | None = None) -> range:
    """Seats games after the meeting's last, or anew from `first_game` on. Returns their numbers."""
    return change_as_planned(link, partial(_plan, request=request, first_game=first_game), _seat)


def cancel_games(link: str, day: date, first_game: int) -> bool:
    """Takes away the games from this one on, if none has started. Returns whether the meeting is left."""
    with changing(link) as (connection, league):
        meeting = require_meeting(claim_meeting(connection, league, day))
        _require_open(meeting, first_game)
        drop_tables(connection, [table for table in meeting.tables if table.game_number >= first_game])
        if min(meeting.games) >= first_game:
            drop_meeting(connection, meeting)
            return False
        update_meeting(connection, meeting.id, sitting_out=_sitting_out_before(meeting, first_game))
        return True


def _plan(connection: Connection, league: League, request: Request, first_game: int | None) -> _Plan:
    meeting = read_meeting(connection, league, check_day(request.day))
    after_last = (meeting.last_game if meeting else 0) + 1
    first_game = after_last if first_game is None else first_game
    if not 1 <= first_game <= after_last:
        raise Invalid(Problem("first_game", f"Choose a first game from 1 to {after_last}."))
    if first_game + request.games - 1 > LAST_GAME or len(request.present) // 4 * request.games > MAX_TABLES:
        limits = f"A meeting has {LAST_GAME} games at most, seated {MAX_TABLES:,} tables at a time."
        raise Invalid(Problem("games", f"Seat fewer games. {limits}"))
    league, present = _with_newcomers(league, request)
    earlier = _earlier(meeting, first_game) if meeting else []
    seat = partial(seat_players, present)
    if league.fixed_pairs:
        seat = partial(seat_pairs, _pairs(league, present, earlier))
    games = seat(
        request.games,
        history=_history(connection, league, request.day),
        earlier=earlier,
        spare=request.spare,
        stationary=[player for player in present if league.players[player].stationary],
        seed=request.day.toordinal() + first_game,
    )
    alone = league.rules.side_size == 1 and not league.fixed_pairs
    return _Plan(request, league, set(present), first_game, list(map(_each_alone, games)) if alone else games)


def _with_newcomers(league: League, request: Request) -> tuple[League, list[int]]:
    """The league as it will be, and everyone present. Nothing is stored until the seating is."""
    players, ids = dict(league.players), dict(league.ids)
    present = [league.player(player, "present").id for player in request.present]
    for line in request.newcomers:
        names = names_in(league, line)
        entrant = [ids.setdefault(name_key(name), -len(ids) - 1) for name in names]
        for player, name, partner in zip(entrant, names, reversed(entrant), strict=True):
            known = players.setdefault(player, Player(player, name, False, False, None))
            if partner != player:
                players[player] = known._replace(partner_id=partner)
        present += [player for player in entrant if player not in present]
    return replace(league, players=players), present


def _seat(connection: Connection, league: League, plan: _Plan) -> range:
    day = plan.request.day
    meeting = claim_meeting(connection, league, day) or add_meeting(connection, league, day)
    require_unlocked(meeting)
    _require_open(meeting, plan.first_game)
    enrol(connection, league, plan.request.newcomers)
    league = read_league(connection, league.link)
    stored_id = {planned: league.ids[key] for key, planned in plan.league.ids.items()}.__getitem__
    here = {key for key, player in plan.league.ids.items() if player in plan.present}
    old = {(t.game_number, t.table_number): t for t in meeting.tables if t.game_number >= plan.first_game}
    sitting_out = _sitting_out_before(meeting, plan.first_game)
    standing_in = dict(meeting.standing_in)
    for number, game in enumerate(plan.games, plan.first_game):
        sitting_out[number] = list(map(stored_id, game.sitting_out))
        stand_ins = meeting.stand_ins(number)
        # A guest who is now here in their own right stands in for nobody.
        stand_ins = {away: guest for away, guest in stand_ins.items() if name_key(guest) not in here}
        standing_in[number] = stand_ins
        for table_number, sides in enumerate(game.tables, 1):
            seats = tuple(tuple(map(stored_id, side)) for side in sides)
            placing = meeting.placing(number, table_number, seats, stand_ins)
            replace_table(connection, league, old.pop((number, table_number), None), placing)
    drop_tables(connection, old.values())
    update_meeting(connection, meeting.id, sitting_out=sitting_out, standing_in=standing_in)
    return range(plan.first_game, plan.first_game + len(plan.games))


def _require_open(meeting: Meeting, first_game: int) -> None:
    if first_game < meeting.first_open_game:
        started = meeting.first_open_game - 1
        raise Conflict(Problem("first_game", f"Game {started} has started, so only later games can change."))


def _sitting_out_before(meeting: Meeting, first_game: int) -> dict[int, Sequence[int]]:
    return {number: players for number, players in meeting.sitting_out.items() if number < first_game}


def _earlier(meeting: Meeting, first_game: int) -> list[Seating]:
    return [
        Seating(tuple(table.seats for table in tables), tuple(meeting.out_of(number)))
        for number, tables in meeting.games.items()
        if number < first_game
    ]


def _history(connection: Connection, league: League, day: date) -> list[Seating]:
    """The other meetings. Seating asks only who met and who sat out, not in which game."""
    others = (MeetingRow.league_id == league.id, MeetingRow.day != day)
    tables = connection.scalars(select(TableRow.seats).join(MeetingRow).where(*others))
    history = [Seating(tuple(tuple(map(tuple, seats)) for seats in tables))]
    for by_game in connection.scalars(select(MeetingRow.sitting_out).where(*others)):
        history += [Seating((), tuple(players)) for players in by_game.values()]
    return history


def _pairs(league: League, present: Collection[int], earlier: Sequence[Seating]) -> list[Sequence[int]]:
    """The roster's pairs, then any that a stand-in made earlier in the meeting."""
    if len(single := set(present)) < len(present):
        raise Invalid(Problem("present", "A player is listed twice."))
    fixed = [(player.id, player.partner_id or 0) for player in league.players.values()]
    sides = [side for game in reversed(earlier) for table in game.tables for side in table]
    pairs: list[Sequence[int]] = []
    for pair in (*fixed, *sides):
        if len(pair) == 2 and single.issuperset(pair):
            single.difference_update(pair)
            pairs.append(pair)
    if single:
        names = ", ".join(sorted(league.names(single)))
        raise Invalid(Problem("present", f"No partner is here for {names}. Pair them on the roster."))
    return pairs


def _each_alone(game: Seating) -> Seating:
    tables = tuple(tuple((player,) for side in table for player in side) for table in game.tables)
    return Seating(tables, game.sitting_out)
