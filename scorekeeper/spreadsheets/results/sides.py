"""One game's sides, from its rows, or the first thing that is wrong with them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from scorekeeper.league.results import SideResult
from scorekeeper.spreadsheets.grid import FileRow
from scorekeeper.spreadsheets.results.rows import ResultRow
from scorekeeper.text.names import name_key


class BadGame(Exception):
    def __init__(self, row: FileRow, message: str) -> None:
        super().__init__(message)
        self.row = row


@dataclass
class FileSide:
    """A side as the rows so far have given it."""

    row: FileRow  # its first
    players: dict[str, FileRow] = field(default_factory=dict)  # by name key, with each one's last row
    scores: dict[int | None, tuple[SideResult, FileRow]] = field(default_factory=dict)  # by round
    played: set[tuple[str, int | None]] = field(default_factory=set)

    def result(self, spellings: Mapping[str, str]) -> SideResult:
        players = tuple(spellings[key] for key in self.players)
        if None in self.scores:
            whole = self.scores[None][0]
            return SideResult(players, whole.total, whole.rounds)
        rounds = tuple(self.scores[number][0].total for number in range(1, len(self.scores) + 1))
        return SideResult(players, sum(rounds), rounds)


def sides_of(rows: list[ResultRow], spellings: Mapping[str, str], name: str) -> list[FileSide]:
    """`name` is what a message calls the game. Raises BadGame."""
    _check_labels(rows)
    sides: dict[object, FileSide] = {}
    side_of: dict[str, FileSide] = {}
    for row in rows:
        for place, given in enumerate(row.sides):
            keys = [name_key(player) for player in given.players]
            team = name_key(row.team) if row.team and place == 0 else frozenset(keys)
            side = sides.setdefault(team, FileSide(row.source))
            for player, key in zip(given.players, keys, strict=True):
                if side_of.setdefault(key, side) is not side:
                    line = side_of[key].players[key].line
                    raise BadGame(row.source, f"{player} is on two sides of one game. See line {line}.")
                side.players[key] = row.source
                side.played.add((key, row.round))
            _add_score(side, given, row)
    if len(sides) == 1:
        raise BadGame(rows[0].source, f"{name} has only one side. It needs two or more.")
    last = max(row.round or 0 for row in rows)
    for key, side in side_of.items():
        for number in range(1, last + 1):
            if (key, number) not in side.played:
                message = f"Round {number} is missing for {spellings[key]} in {name[0].lower()}{name[1:]}."
                raise BadGame(side.players[key], message)
    return list(sides.values())


def _check_labels(rows: list[ResultRow]) -> None:
    has_teams, has_rounds = any(row.team for row in rows), any(row.round for row in rows)
    written: dict[tuple[str, int | None], ResultRow] = {}
    for row in rows:
        if has_teams and not row.team:
            raise BadGame(row.source, "The team is missing. Give everyone in this game a team, or nobody.")
        if has_rounds and not row.round:
            raise BadGame(row.source, "The round is missing.")
        where = f"round {row.round}" if row.round else "this game"
        named = set()
        for side in row.sides:
            for player in side.players:
                if name_key(player) in named:
                    raise BadGame(row.source, f"{player} is in {where} twice.")
                named.add(name_key(player))
        player = row.sides[0].players[0]
        other = written.setdefault((name_key(player), row.round), row)
        if other is not row and name_key(other.team or "") == name_key(row.team or ""):
            advice = "If these are two people, tell their names apart."
            raise BadGame(row.source, f"{player} is in {where} twice. See line {other.source.line}. {advice}")


def _add_score(side: FileSide, given: SideResult, row: ResultRow) -> None:
    first, first_row = side.scores.setdefault(row.round, (given, row.source))
    if first.total == given.total:
        return
    player, other = given.players[0], first.players[0]
    if name_key(player) == name_key(other):
        message = f"{player} has {given.total:,} here, but {first.total:,} on line {first_row.line}."
    else:
        partner = f"partner {other} has {first.total:,} on line {first_row.line}"
        message = f"{player} has {given.total:,}, but {partner}. Give each the side's whole score."
    raise BadGame(row.source, message)
