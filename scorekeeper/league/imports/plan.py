"""Works out what a results file would add to a league."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from scorekeeper.errors import Invalid, Problem, TooLarge
from scorekeeper.league.entrants import Partners
from scorekeeper.league.imports.known_games import KnownGames
from scorekeeper.league.imports.lookalikes import Lookalike, find_lookalikes
from scorekeeper.league.imports.unlabelled_games import assign_missing_names
from scorekeeper.league.meetings.double_booking import new_double_bookings, refuse_double_bookings
from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.league.results import GameResult
from scorekeeper.league.roster import Roster, add_names, pair_up
from scorekeeper.text.dates import format_date
from scorekeeper.text.names import name_key
from scorekeeper.text.numbers import format_number

MAX_IMPORTED = 10_000  # new games in one file: more would keep the tables' saves waiting
_MAX_LISTED = 10
_GAME_NUMBER = re.compile(r"(?:game|g)?\W*([0-9]{1,3})(?![0-9])", re.IGNORECASE)


@dataclass(frozen=True)
class ImportPlan:
    new_games: Sequence[GameResult]  # with the roster's names
    known_games: int
    new_names: Sequence[str]
    former_names: Mapping[str, str]  # names in the file that belong to a renamed or merged player
    lookalikes: Sequence[Lookalike]  # among the new games, unless they were skipped


def plan_import(
    roster: Roster, meetings: Sequence[Meeting], games: Sequence[GameResult], skip_lookalikes: bool = False
) -> ImportPlan:
    """Sorts the file's games into new and known. Raises Invalid or TooLarge."""
    roster_names = _roster_names(roster, games)
    games = [_with_roster_names(game, roster_names) for game in games]
    games, corrections = assign_missing_names(roster, meetings, games)
    new_games = _new_games(roster, meetings, games)
    lookalikes = find_lookalikes(roster, meetings, new_games, corrections)
    if skip_lookalikes:
        skipped = {lookalike.game for lookalike in lookalikes}
        new_games = [game for game in new_games if game not in skipped]
    if len(new_games) > MAX_IMPORTED:
        message = f"This has more than {MAX_IMPORTED:,} new games. Split it into smaller files."
        raise TooLarge(Problem("file", message))

    new_names = [name for name in _roster_names(roster, new_games) if not roster.named(name)]
    _check_double_bookings(add_names(roster, new_names), meetings, new_games)
    former_names = {old: name for old, name in roster_names.items() if name_key(old) != name_key(name)}
    return ImportPlan(new_games, len(games) - len(new_games), new_names, former_names, lookalikes)


def roster_after(roster: Roster, partners: Partners, plan: ImportPlan) -> Roster:
    """Returns the roster with the import's new names added.

    Pairs that played together become fixed pairs, the most frequent first.
    """
    roster = add_names(roster, plan.new_names)
    played: Counter[tuple[str, ...]] = Counter()
    for game in plan.new_games:
        for side in game.sides:
            played.update(partners.in_side(sorted(side.players)))
    return pair_up(roster, [roster.ids_of(names) for names, _ in played.most_common() if len(names) == 2])


def tables_for(roster: Roster, meetings: Sequence[Meeting], games: Sequence[GameResult]) -> list[Table]:
    """Returns a table for each new game. One that gives no game and table goes after its date's others."""
    last_unnumbered: Counter[date] = Counter()
    for meeting in meetings:
        for table in meeting.unnumbered_tables:
            last_unnumbered[meeting.day] = table.table_number
    tables = []
    for game in games:
        seats = tuple(tuple(roster.ids_of(side.players)) for side in game.sides)
        if game.position:
            tables.append(Table(game.position.game_number, game.position.table_number, seats))
        else:
            last_unnumbered[game.date] += 1
            tables.append(Table(None, last_unnumbered[game.date], seats, game.name))
    return tables


def _new_games(roster: Roster, meetings: Sequence[Meeting], games: Sequence[GameResult]) -> list[GameResult]:
    """Returns the games that the league does not have yet. Raises Invalid for any that contradict its own."""
    known = KnownGames(roster, meetings, games)
    new_games, problems = [], []
    for game in games:
        table = known.find(game)
        error = _repeated_player_error(game)
        if table and not error:
            error = _mismatch_error(roster, known, table, game)
        if error:
            problems.append(Problem("file", f"Game “{game.name}” on {format_date(game.date)} {error}"))
        elif not table:
            new_games.append(game)
    if len(problems) > _MAX_LISTED:
        problems[_MAX_LISTED:] = [Problem("file", f"And {len(problems) - _MAX_LISTED:,} more games.")]
    if problems:
        raise Invalid(*problems)
    return new_games


def _check_double_bookings(roster: Roster, meetings: Sequence[Meeting], games: Sequence[GameResult]) -> None:
    """Raises Invalid if the new games would seat someone twice in one game."""
    new_tables = defaultdict(list)
    for game, table in zip(games, tables_for(roster, meetings, games), strict=True):
        new_tables[game.date].append(table)
    by_day = {meeting.day: meeting for meeting in meetings}
    bookings, likely_bookings = [], []
    for day, tables in new_tables.items():
        meeting = by_day.get(day, Meeting(day))
        bookings += new_double_bookings(meeting, meeting.with_tables(tables), roster)
        for table in tables:
            if extra := _as_extra_table(meeting, table):
                likely_bookings += new_double_bookings(meeting, meeting.with_tables([extra]), roster)
    refuse_double_bookings(bookings, roster, "file")
    refuse_double_bookings(likely_bookings, roster, "file", "If it was another game, rename it in the file.")


def _as_extra_table(meeting: Meeting, table: Table) -> Table | None:
    """Returns the table as an extra one in the numbered game that its name suggests, if there is one.

    A file may call a table “1” or “Game 1”. Its players with no seat in game 1 are then at an extra table in
    it. Those who have one are left out, since a club may also number its tables' games straight through.
    """
    label = _GAME_NUMBER.match(table.given_name or "")
    if not label:
        return None
    number = int(label[1])
    if number not in meeting.games:
        return None
    seated = meeting.seated(number)
    unseated = tuple(player for player in table.players if player not in seated)
    return Table(number, meeting.games[number][-1].table_number + 1, (unseated,))


def _roster_names(roster: Roster, games: Sequence[GameResult]) -> dict[str, str]:
    """Maps each name in the file to the roster's name for that player."""
    names = []
    for game in games:
        names += _player_names(game)
    return {name: roster.current_name(name) for name in dict.fromkeys(names)}


def _player_names(game: GameResult) -> list[str]:
    names: list[str] = []
    for side in game.sides:
        names += side.players
    return names


def _with_roster_names(game: GameResult, roster_names: Mapping[str, str]) -> GameResult:
    sides = []
    for side in game.sides:
        sides.append(side._replace(players=tuple(roster_names[name] for name in side.players)))
    return replace(game, sides=tuple(sides))


def _repeated_player_error(game: GameResult) -> str | None:
    name, times = Counter(_player_names(game)).most_common(1)[0]
    return f"has {name} twice, under an old name and a new one." if times > 1 else None


def _mismatch_error(roster: Roster, known: KnownGames, table: Table, game: GameResult) -> str | None:
    """Returns how the stored table contradicts the file's game, or None if they agree."""
    if not table.finished:
        return "is seated here and not finished. Enter its totals on the meeting's page."
    if known.same_result(table, game):
        return None
    sides = []
    for side, total in zip(table.seats, table.totals, strict=True):
        sides.append(f"{' & '.join(roster.names(side))} {format_number(total)}")
    advice = "Correct it here or in the file, or undo the import that brought it."
    return f"is stored with other players or scores ({'; '.join(sides)}). {advice}"
