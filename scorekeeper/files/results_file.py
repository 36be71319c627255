"""The results file, read and written: a row for each player in each game, or in each round of it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from scorekeeper.files.dates import DateOrder, Readings, read_date, settle_order
from scorekeeper.files.grid import Faults, Row, Sheet, fault, quoted
from scorekeeper.files.scores import read_score
from scorekeeper.files.spreadsheet import Cell
from scorekeeper.files.table import Record, Table, best_spellings, find_table, read_label, read_sheets
from scorekeeper.league.results import GameResult, SideResult
from scorekeeper.rules.game import MAX_PLAYERS, MAX_SIDES
from scorekeeper.rules.names import name_key
from scorekeeper.rules.ruleset import MAX_POINTS, MAX_ROUNDS, MAX_TOTAL

_HEADER = ("date", "game", "team", "player", "score")


@dataclass(frozen=True, slots=True)
class _Score:
    row: Row
    date: str
    game: str
    team: str | None  # blank in solo play, None where the file has no such column
    player: str
    round: int | None
    points: int


def results_rows(games: Iterable[GameResult]) -> list[list[Cell]]:
    """The header, then each player's final score."""
    rows: list[list[Cell]] = [list(_HEADER)]
    for game in games:
        solo = all(len(side.players) == 1 for side in game.sides)
        # As a number, or Excel flags every cell.
        name = int(game.name) if re.fullmatch(r"[1-9][0-9]{0,8}", game.name) else game.name
        for index, side in enumerate(game.sides):
            team = None if solo else chr(ord("A") + index)
            rows += [[game.date, name, team, player, side.total] for player in side.players]
    return rows


def read_results(data: bytes, date_order: DateOrder | None = None) -> list[GameResult]:
    """The games in the file's order. Raises Invalid, AmbiguousDates or TooLarge."""
    faults = Faults()
    scores = []
    dates: dict[str, tuple[Row, Readings]] = {}
    for table in _results_tables(read_sheets(data)):
        for record in table.records(faults):
            with faults.at(record.row):
                if (text := record.cell("date")) not in dates:
                    dates[text] = record.row, read_date(text)
                scores.append(_read_row(record))
    faults.refuse_any()
    if not scores:
        raise fault("There are no results under the header.")

    order = settle_order(dates, date_order)
    by_game: dict[tuple[date, str], list[_Score]] = {}
    for score in scores:
        by_game.setdefault((dates[score.date][1][order], name_key(score.game)), []).append(score)
    spellings = best_spellings(score.player for score in scores)
    games = [
        GameResult(day, rows[0].game, _sides(rows, spellings, faults)) for (day, _), rows in by_game.items()
    ]
    faults.refuse_any()
    return games


def _results_tables(sheets: list[Sheet]) -> list[Table]:
    """Every sheet of results. Others, such as standings, are passed by."""
    tables = [table for sheet in sheets if (table := find_table(sheet))]
    if not tables:
        raise fault(f"There is no header with a “player” column. It needs {', '.join(_HEADER)}.")
    # A sheet that lacks just one column is results with a fault, and must not be dropped unsaid.
    results = [table for table in tables if len(_lacking(table)) <= 1]
    for table in results or [min(tables, key=lambda table: len(_lacking(table)))]:
        if lacking := [column for column in _lacking(table) if column != "team"]:
            raise fault(
                f"{table.header.place}: The header has no {' or '.join(map(quoted, lacking))} column. "
                f"It needs {', '.join(_HEADER)}."
            )
        table.check_headings(*table.columns)
    return results


def _lacking(table: Table) -> list[str]:
    found = {"player", *table.columns, *(["game"] if "table" in table.columns else [])}
    return [column for column in _HEADER if column not in found]


def _read_row(record: Record) -> _Score:
    game, table, team = (_plain(record.cell(column)) for column in ("game", "table", "team"))
    if "game" not in record.columns:
        game = table
    elif game and table:
        game = f"{game}, table {table}"
    game = read_label(game, "game")
    player = read_label(record.player(), "player")
    number = _read_round(_plain(record.cell("round")))
    points = read_score(record.cell("score"))
    what, limit = ("round", MAX_POINTS) if number else ("game", MAX_TOTAL)
    if abs(points) > limit:
        raise fault(f"The score {points:,} is too large. A {what} can be {limit:,} at most, plus or minus.")
    has_teams = "team" in record.columns
    return _Score(record.row, record.cell("date"), game, team if has_teams else None, player, number, points)


def _plain(label: str) -> str:
    """Some programs write game 1 as 1.0, or in wide digits."""
    whole = re.fullmatch(r"(\d+)[.,]0+", label)
    number = whole[1] if whole else label
    return unicodedata.normalize("NFKC", number) if number.isdecimal() else label


def _read_round(text: str) -> int | None:
    if not text:
        return None
    found = re.fullmatch(r"(?:round|rnd|rd|r|hand)?[ .#]*(\d{1,9})(?:st|nd|rd|th|\.)?", text.casefold())
    if not found or not 1 <= int(found[1]) <= MAX_ROUNDS:
        raise fault(f"The round {quoted(text)} is not a number from 1 to {MAX_ROUNDS}.")
    return int(found[1])


def _sides(game: list[_Score], spellings: dict[str, str], faults: Faults) -> tuple[SideResult, ...]:
    """One game's sides. Its first fault is noted, since the later ones mostly follow from it."""
    by_side: dict[str, list[_Score]] = {}
    for score in game:
        by_side.setdefault(name_key(score.team or score.player), []).append(score)
    sides = list(by_side.values())
    if found := _row_fault(game) or _side_fault(game, sides) or _round_fault(game):
        faults.add(found[0].row, found[1])
        return ()
    return tuple(_side(scores, spellings) for scores in sides)


def _side(scores: list[_Score], spellings: dict[str, str]) -> SideResult:
    players = tuple(dict.fromkeys(spellings[name_key(score.player)] for score in scores))
    by_round = {score.round: score.points for score in scores if score.round}
    rounds = tuple(by_round[number] for number in sorted(by_round))
    return SideResult(players, sum(rounds) if rounds else scores[0].points, rounds)


def _row_fault(game: list[_Score]) -> tuple[_Score, str] | None:
    has_teams, has_rounds = any(score.team for score in game), any(score.round for score in game)
    first: dict[str, _Score] = {}
    seen: dict[tuple[str, int | None], _Score] = {}
    for score in game:
        if has_teams and not score.team:
            return score, "The team is missing. Give everyone in this game a team, or nobody."
        if has_rounds and not score.round:
            return score, "The round is missing."
        key = name_key(score.player)
        other = first.setdefault(key, score)
        if name_key(other.team or "") != name_key(score.team or ""):
            return score, f"{score.player} is on two sides of one game. See line {other.row.line}."
        if (other := seen.setdefault((key, score.round), score)) is not score:
            where = f"round {score.round}" if score.round else "this game"
            return score, f"{score.player} is in {where} twice. See line {other.row.line}."
    return None


def _side_fault(game: list[_Score], sides: list[list[_Score]]) -> tuple[_Score, str] | None:
    name = quoted(game[0].game)
    if len(sides) == 1:
        return game[0], f"Game {name} has only one side. It needs two or more."
    if len(sides) > MAX_SIDES:
        return sides[MAX_SIDES][0], f"Game {name} has {len(sides)} sides. It can have {MAX_SIDES} at most."
    if game[0].team is None and len(sides) >= 4:
        sharing = Counter((score.round, score.points) for score in game)
        if min(sharing.values()) > 1:
            return game[0], f"The players in game {name} share scores like partners. Add a “team” column."
    for side in sides:
        if len({name_key(score.player) for score in side}) > MAX_PLAYERS:
            return side[0], f"A side in game {name} has more than {MAX_PLAYERS} players."
        first: dict[int | None, _Score] = {}
        for score in side:
            partner = first.setdefault(score.round, score)
            if partner.points != score.points:
                return score, (
                    f"{score.player} has {score.points:,}, but partner {partner.player} has "
                    f"{partner.points:,} on line {partner.row.line}. Give each the side's whole score."
                )
    return None


def _round_fault(game: list[_Score]) -> tuple[_Score, str] | None:
    last = max(score.round or 0 for score in game)
    played = {(name_key(score.player), score.round) for score in game}
    for key, score in {name_key(score.player): score for score in game}.items():
        for number in range(1, last + 1):
            if (key, number) not in played:
                return score, f"Round {number} is missing for {score.player} in game {quoted(score.game)}."
    return None
