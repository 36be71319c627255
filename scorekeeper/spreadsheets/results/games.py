"""Rows of results made into games, with a question about any that is unlikely."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

from scorekeeper.league.results import GameResult, SideResult, TablePosition
from scorekeeper.rules.game import MAX_PLAYERS, MAX_SIDES
from scorekeeper.spreadsheets.cells import best_spellings, read_label
from scorekeeper.spreadsheets.faults import Faults, fault
from scorekeeper.spreadsheets.grid import quoted
from scorekeeper.spreadsheets.results.grouping import games_among
from scorekeeper.spreadsheets.results.rows import ResultRow
from scorekeeper.spreadsheets.results.sides import BadGame, sides_of
from scorekeeper.spreadsheets.review import FileQuestion, Review
from scorekeeper.text.names import name_key

# How the league's own export writes a game and a table in one cell.
_GAME_AND_TABLE = re.compile(r"([1-9][0-9]{0,2}), table ([1-9][0-9]{0,2})")
_MOST_PAIRS = 3  # at one table, as a rule


@dataclass(frozen=True)
class _Draft:
    day: date
    rows: list[ResultRow]
    sides: list[SideResult]

    @property
    def first(self) -> ResultRow:
        return self.rows[0]


def make_games(rows: Iterable[tuple[date, ResultRow]], review: Review) -> list[GameResult]:
    """In the file's order. A game that the file gives no label has a blank name. Raises Invalid."""
    drafts = _draft_games(rows)
    _check_unlabelled(drafts, review)
    drafts = _ask_about_tables(_ask_about_partners(drafts, review), review)
    faults = Faults()
    games = []
    for draft, name in zip(drafts, _names(drafts), strict=True):
        with faults.at(draft.first.source):
            games.append(_finish(draft, name))
    faults.refuse_any()
    return games


def _label(row: ResultRow) -> str:
    return f"{row.game}, table {row.table}" if row.game and row.table else row.game or row.table


def _called(row: ResultRow) -> str:
    return f"Game {quoted(_label(row))}" if _label(row) else "This game"


def _draft_games(rows: Iterable[tuple[date, ResultRow]]) -> list[_Draft]:
    by_label: dict[tuple[date, str], list[ResultRow]] = {}
    players: list[str] = []
    for day, row in rows:
        by_label.setdefault((day, name_key(_label(row))), []).append(row)
        for side in row.sides:
            players += side.players
    spellings = best_spellings(players)
    faults = Faults()
    drafts = []
    for (day, _), labelled in by_label.items():
        for game in games_among(labelled):
            try:
                sides = sides_of(game, spellings, _called(game[0]))
            except BadGame as bad:  # only a game's first fault, since the later ones mostly follow from it
                faults.add(bad.row, str(bad))
            else:
                drafts.append(_Draft(day, game, [side.result(spellings) for side in sides]))
    faults.refuse_any()
    return drafts


def _check_unlabelled(drafts: list[_Draft], review: Review) -> None:
    """Speaks up where only the order of the rows, or their agreeing, told one game from the next."""
    for draft in drafts:
        row = draft.first
        by_order = not _label(row) and len(row.sides) == 1 and not row.opponents
        if by_order and len(draft.sides) > _MOST_PAIRS and not draft.sides[0].rounds and not row.team:
            review.doubt(
                f"{row.source.location}: No column tells one game from another. "
                f"Did the {len(draft.sides)} sides from here on play one game?"
            )
            break
    whole = [draft for draft in drafts if len(draft.first.sides) > 1 and not draft.first.round]
    once = [draft for draft in whole if len(draft.rows) == 1]
    if once and len(once) < len(whole):
        location = once[0].first.source.location
        review.warn(f"{location}: Other games have a row for each side, but no row agrees with this one.")


def _by_score(draft: _Draft) -> list[list[SideResult]]:
    sharing: dict[object, list[SideResult]] = {}
    for side in draft.sides:
        sharing.setdefault((side.total, side.rounds), []).append(side)
    return list(sharing.values())


def _look_like_partners(draft: _Draft) -> bool:
    if draft.first.team is not None or len(draft.sides) < 4:
        return False
    alone = all(len(side.players) == 1 for side in draft.sides)
    return alone and all(len(sides) > 1 for sides in _by_score(draft))


def _ask_about_partners(drafts: list[_Draft], review: Review) -> list[_Draft]:
    """Four players with two scores between them were probably two pairs."""
    row = next((draft.first for draft in drafts if _look_like_partners(draft)), None)
    if row is None:
        return drafts
    text = f"{row.source.location}: The players in this game share scores like partners."
    if not review.previewed:
        raise fault(f"{text} Add a “team” column.")
    options = {"partners": "Those with the same score were partners", "alone": "Each played alone"}
    if review.ask(FileQuestion("partners", text, options, "partners")) == "alone":
        return drafts
    joined = []
    for draft in drafts:
        if _look_like_partners(draft):
            sides = []
            for sharing in _by_score(draft):
                sides.append(sharing[0]._replace(players=tuple(side.players[0] for side in sharing)))
            draft = replace(draft, sides=sides)
        joined.append(draft)
    return joined


def _is_crowded(draft: _Draft) -> bool:
    return len(draft.sides) > _MOST_PAIRS and all(len(side.players) > 1 for side in draft.sides)


def _ask_about_tables(drafts: list[_Draft], review: Review) -> list[_Draft]:
    """Six pairs in one game were probably three tables."""
    crowded = next(filter(_is_crowded, drafts), None)
    if crowded is None:
        return drafts
    count = len(crowded.sides)
    text = (
        f"{crowded.first.source.location}: {_called(crowded.first)} has {count} pairs. "
        f"Were they at {count // 2} tables?"
    )
    options = {
        "tables": "Separate tables: the first pair met the second, the third the fourth, and so on",
        "one": "One game, all at one table",
    }
    if review.ask(FileQuestion("crowded", text, options, "one")) == "one":
        return drafts
    tables = []
    for draft in drafts:
        sides = draft.sides
        while _is_crowded(replace(draft, sides=sides)):
            tables.append(replace(draft, sides=sides[:2]))
            sides = sides[2:]
        tables.append(replace(draft, sides=sides))
    return tables


def _names(drafts: list[_Draft]) -> list[str]:
    """Each game's label, with a number where several of one date have the same."""
    keys = [(draft.day, name_key(_label(draft.first))) for draft in drafts]
    uses = Counter(keys)
    so_far: Counter[object] = Counter()
    names = []
    for draft, key in zip(drafts, keys, strict=True):
        so_far[key] += 1
        label = _label(draft.first)
        if not label or uses[key] == 1:
            names.append(label)
        elif draft.first.table:
            names.append(label if so_far[key] == 1 else f"{label} ({so_far[key]})")
        else:
            names.append(f"{label}, table {so_far[key]}")
    return names


def _finish(draft: _Draft, name: str) -> GameResult:
    called, sides = _called(draft.first), draft.sides
    if len(sides) == 1:
        raise fault(f"{called} has only one side. It needs two or more.")
    if len(sides) > MAX_SIDES:
        raise fault(f"{called} has {len(sides)} sides. It can have {MAX_SIDES} at most. Is a table missing?")
    if any(len(side.players) > MAX_PLAYERS for side in sides):
        raise fault(f"{called} has a side of more than {MAX_PLAYERS} players.")
    if len({len(side.rounds) for side in sides}) > 1:  # a blank among the rounds: the totals still stand
        sides = [side._replace(rounds=()) for side in sides]
    name = name and read_label(name, "game")
    numbers = _GAME_AND_TABLE.fullmatch(name_key(name))
    position = TablePosition(int(numbers[1]), int(numbers[2])) if numbers else None
    return GameResult(draft.day, name, tuple(sides), position)
