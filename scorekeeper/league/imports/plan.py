"""Works out what a results file would add to a league."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from scorekeeper.errors import Invalid, Problem, TooLarge
from scorekeeper.league.imports.double_bookings import DoubleBookings
from scorekeeper.league.imports.known_games import KnownGames
from scorekeeper.league.imports.lookalikes import Lookalike, find_lookalikes
from scorekeeper.league.imports.scores import match_scores
from scorekeeper.league.imports.sit_outs import sort_sit_outs
from scorekeeper.league.imports.unlabelled_games import assign_missing_names
from scorekeeper.league.meetings.meeting import Meeting, Table
from scorekeeper.league.results import GameResult, Results, SatOut
from scorekeeper.league.roster import Roster, add_names
from scorekeeper.text.dates import format_date
from scorekeeper.text.names import name_key
from scorekeeper.text.numbers import format_number

MAX_IMPORTED = 10_000  # new games in one file: more would keep the tables' saves waiting


@dataclass(frozen=True)
class GameProblem(Problem):
    """What is wrong with one game or one sit-out, which is given by its index in the file's `Results`."""

    game: int | None = None
    sit_out: int | None = None


@dataclass(frozen=True)
class ImportPlan:
    new_games: Sequence[GameResult]  # with the roster's names
    known_games: int
    new_names: Sequence[str]
    former_names: Mapping[str, str]  # names in the file that belong to a renamed or merged player
    lookalikes: Sequence[Lookalike]  # among the new games, unless they were skipped
    new_sit_outs: Sequence[SatOut]

    @property
    def new_results(self) -> Results:
        return Results(self.new_games, self.new_sit_outs)


def plan_import(
    roster: Roster, meetings: Sequence[Meeting], results: Results, skip_lookalikes: bool = False
) -> ImportPlan:
    """Sorts the file's games and sit-outs into new and known.

    Raises TooLarge, or Invalid with a GameProblem for everything that contradicts the league or the file.
    """
    roster_names = _roster_names(roster, results)
    results = _with_roster_names(results, roster_names)
    named = assign_missing_names(roster, meetings, results.games)
    games, corrections = match_scores(roster, meetings, named)
    new_games, problems = _sort_games(roster, meetings, games)
    lookalikes = find_lookalikes(roster, meetings, list(new_games.values()), corrections)
    if skip_lookalikes:
        skipped = {lookalike.game for lookalike in lookalikes}
        new_games = {index: game for index, game in new_games.items() if game not in skipped}
    if len(new_games) > MAX_IMPORTED:
        message = f"This has more than {MAX_IMPORTED:,} new games. Split it into smaller files."
        raise TooLarge(Problem("file", message))

    new_sit_outs, without_game = sort_sit_outs(roster, meetings, results, new_games.values())
    problems += [_missing_game_problem(results.sit_outs[index], index) for index in without_game]
    new = Results(list(new_games.values()), list(new_sit_outs.values()))
    new_names = [name for name in _names_in(new) if not roster.named(name)]
    bookings = DoubleBookings(add_names(roster, new_names), meetings, new)
    problems += _booking_problems(bookings, new_games, new_sit_outs)
    if problems:
        raise Invalid(*sorted(problems, key=_file_order))
    former_names = {old: name for old, name in roster_names.items() if name_key(old) != name_key(name)}
    known_games = len(results.games) - len(new_games)
    return ImportPlan(new.games, known_games, new_names, former_names, lookalikes, new.sit_outs)


def _sort_games(
    roster: Roster, meetings: Sequence[Meeting], games: Mapping[int, GameResult]
) -> tuple[dict[int, GameResult], list[GameProblem]]:
    """Returns the games that the league does not have yet, by index, and a problem for each wrong one."""
    known = KnownGames(roster, meetings, games.values())
    new_games, problems = {}, []
    for index, game in games.items():
        table = known.find(game)
        error = _game_error(game)
        if table and not error:
            error = _mismatch_error(roster, known, table, game)
        if error:
            message = f"Game “{game.name}” on {format_date(game.date)} {error}"
            problems.append(GameProblem("file", message, game=index))
        elif not table:
            new_games[index] = game
    return new_games, problems


def _booking_problems(
    bookings: DoubleBookings, games: Mapping[int, GameResult], sit_outs: Mapping[int, SatOut]
) -> Iterator[GameProblem]:
    for index, game in games.items():
        for message in bookings.of_game(game):
            yield GameProblem("file", message, game=index)
    for index, sit_out in sit_outs.items():
        if clash := bookings.of_sit_out(sit_out):
            yield GameProblem("file", clash, sit_out=index)


def _missing_game_problem(sit_out: SatOut, index: int) -> GameProblem:
    game = f"game {sit_out.game_number} on {format_date(sit_out.date)}"
    message = f"{sit_out.player} sat out {game}, but that game has no table in the file or the league."
    return GameProblem("file", message, sit_out=index)


def _file_order(problem: GameProblem) -> tuple[bool, int]:
    return problem.game is None, problem.game or problem.sit_out or 0


def _names_in(results: Results) -> list[str]:
    """Returns each name once, in the file's order."""
    names = []
    for game in results.games:
        names += game.players
    names += [sit_out.player for sit_out in results.sit_outs]
    return list(dict.fromkeys(names))


def _roster_names(roster: Roster, results: Results) -> dict[str, str]:
    """Maps each name in the file to the roster's name for that player, or a newcomer's first spelling."""
    spellings: dict[str, str] = {}
    names = {}
    for name in _names_in(results):
        names[name] = spellings.setdefault(name_key(name), roster.current_name(name))
    return names


def _with_roster_names(results: Results, roster_names: Mapping[str, str]) -> Results:
    if all(name == roster_name for name, roster_name in roster_names.items()):
        return results
    games = []
    for game in results.games:
        sides = []
        for side in game.sides:
            sides.append(side._replace(players=tuple(roster_names[name] for name in side.players)))
        games.append(replace(game, sides=tuple(sides)))
    sit_outs = [sit_out._replace(player=roster_names[sit_out.player]) for sit_out in results.sit_outs]
    return Results(games, sit_outs)


def _game_error(game: GameResult) -> str | None:
    """Returns what is wrong with the game in itself, if anything is."""
    players = game.players
    if len(set(players)) < len(players):
        [(name, _)] = Counter(players).most_common(1)
        return f"has {name} twice, under an old name and a new one."
    if game.forfeited and len(game.sides) != 2:
        return "is a forfeit, which takes exactly two teams."
    return None


def _mismatch_error(roster: Roster, known: KnownGames, table: Table, game: GameResult) -> str | None:
    """Returns how the stored table contradicts the file's game, or None if they agree."""
    if not table.finished:
        return "is seated here and not finished. Leave it out, and enter its totals on the meeting's page."
    if known.same_result(table, game):
        return None
    sides = []
    for side, players in enumerate(table.seats):
        outcome = format_number(table.totals[side])
        if table.forfeited:
            outcome = "forfeited" if side in table.forfeited else "won by forfeit"
        sides.append(f"{' & '.join(roster.names(players))} {outcome}")
    advice = "If the file is right, fix the game on the meeting's page, or undo the import that brought it."
    return f"is stored with other players or scores ({'; '.join(sides)}). {advice}"
