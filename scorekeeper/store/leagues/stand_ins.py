"""Someone plays in another's place."""

from datetime import date
from itertools import takewhile

from scorekeeper.rules.names import name_key, read_name
from scorekeeper.rules.problems import Invalid, Problem
from scorekeeper.store.leagues.access import League, changing, read_league
from scorekeeper.store.leagues.meetings import Meeting, claim_meeting, require_meeting, update_meeting
from scorekeeper.store.leagues.roster import add_names
from scorekeeper.store.leagues.tables import with_players, write_tables


def bring_stand_in(
    link: str, day: date, first_game: int, absentee: int, guest: str, guest_scores: bool
) -> list[int]:
    """In the games not yet started, until the guest has a seat of their own. Returns those games' numbers.

    The absentee's own name as `guest` ends the stand-in.
    """
    guest = read_name(guest, "guest")
    with changing(link) as (connection, league):
        meeting = require_meeting(claim_meeting(connection, league, day))
        name = league.player(absentee, "absentee").name
        games = [n for n in meeting.games if n >= first_game and absentee in meeting.yet_to_start(n)]
        if not games:
            raise Invalid(Problem("absentee", f"{name} has no game left to start from game {first_game} on."))
        free = list(takewhile(lambda number: _is_free(league, meeting, number, absentee, guest), games))
        if not free:
            raise Invalid(Problem("guest", f"{guest} already has a seat in game {games[0]}."))
        guest_id = league.ids.get(name_key(guest))
        if guest_scores and not guest_id:
            guest_id = add_names(connection, league, [guest])[name_key(guest)]
        instead = {absentee: guest_id} if guest_scores and guest_id else {}
        sitting_out, standing_in, tables = dict(meeting.sitting_out), dict(meeting.standing_in), []
        for number in free:
            guests = standing_in[number] = meeting.stand_ins(number)
            released = league.ids.get(name_key(guests.pop(absentee, "")))
            out = [*meeting.out_of(number), *([released] if released else [])]
            if guest_id != absentee:
                out = [instead.get(player, player) for player in out if player != guest_id]
                if not instead:
                    guests[absentee] = league.players[guest_id].name if guest_id else guest
            sitting_out[number] = out
            tables += [
                with_players(t, instead, guests) for t in meeting.games[number] if absentee in t.players
            ]
        write_tables(connection, read_league(connection, link), tables)
        update_meeting(connection, meeting.id, sitting_out=sitting_out, standing_in=standing_in)
        return free


def _is_free(league: League, meeting: Meeting, game_number: int, absentee: int, guest: str) -> bool:
    guests = meeting.stand_ins(game_number)
    seated = [player for table in meeting.games[game_number] for player in table.players]
    others = [player for player in {*seated, *guests} if player != absentee]
    names = [*league.names(others), *(guests.get(player, "") for player in others)]
    return name_key(guest) not in map(name_key, names)
