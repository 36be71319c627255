"""Makes the entries of one game into its sides, or says which row is wrong."""

import re
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.rules.ruleset import MAX_ROUNDS
from scorekeeper.spreadsheets import export
from scorekeeper.spreadsheets.cells import parse_figure
from scorekeeper.spreadsheets.choices import Question
from scorekeeper.spreadsheets.columns.layouts import Layout
from scorekeeper.spreadsheets.files.grid import Row, quoted
from scorekeeper.spreadsheets.results.entries import Entry
from scorekeeper.spreadsheets.results.grouping import Group, side_key
from scorekeeper.text.numbers import format_number

_ROUND = re.compile(r"[^\W\d]*\W*(\d{1,9})(st|nd|rd|th)?\W*", re.IGNORECASE)
_MINIMUM_MELDS = {50: 1, 90: 2, 120: 3, 150: 4}  # by which a score pad may name its rounds


class BadGame(Exception):
    def __init__(self, row: Row, message: str) -> None:
        super().__init__(message)
        self.row = row


class DraftSide(NamedTuple):
    players: tuple[str, ...]
    # As written: one for each round in a file of rounds, and otherwise one for each score column.
    figures: tuple[int, ...]
    forfeited: bool = False


class Draft(NamedTuple):
    """A game whose figures may yet turn out to be running totals."""

    entries: Group
    sides: list[DraftSide]


@dataclass(slots=True)
class _Team:
    first: Entry
    players: dict[str, None] = field(default_factory=dict)  # in order
    scores: dict[int, tuple[tuple[int, ...], Row]] = field(default_factory=dict)  # by round


def draft_game(entries: Group, has_rounds: bool) -> Draft:
    """Returns the game that these entries make. Raises BadGame."""
    teams = _teams(entries)
    rounds = sorted({number for team in teams for number in team.scores})
    if entries[0].status == export.COUNTED:  # a game's export may end in a round that only some have counted
        rounds = [number for number in rounds if all(number in team.scores for team in teams)]
    sides = []
    for team in teams:
        names = " & ".join(team.players)
        if not team.scores or not rounds:
            raise BadGame(team.first.row, f"The score is missing for {names}.")
        figures: list[int] = []
        for number in range(1, rounds[-1] + 1):
            if number not in team.scores:
                raise BadGame(team.first.row, f"Round {number} is missing for {names}.")
            written = team.scores[number][0]
            figures += [sum(written)] if has_rounds else written
        sides.append(DraftSide(tuple(team.players), tuple(figures), team.first.status == export.FORFEITED))
    return Draft(entries, sides)


def pair_by_score(layout: Layout, drafts: list[Draft]) -> tuple[list[Draft], Question | None]:
    """Asks whether four players with two scores between them were two pairs, and if so makes them that."""
    if "team" in layout.roles:
        return drafts, None
    paired = [_paired(draft) or draft for draft in drafts]
    first = next((draft for draft, other in zip(drafts, paired, strict=True) if draft is not other), None)
    if not first:
        return drafts, None
    text = f"{first.entries[0].row.location}: Players in this game have the same score. Were they partners?"
    options = {"partners": "Yes, those with the same score were partners", "alone": "No, each played alone"}
    question = layout.ask(Question("partners", text, options, "partners"))
    return paired if question.answer == "partners" else drafts, question


def _paired(draft: Draft) -> Draft | None:
    """Returns the game with those who share a score as partners, if everyone shares theirs."""
    players: dict[tuple[int, ...], tuple[str, ...]] = defaultdict(tuple)
    for side in draft.sides:
        players[side.figures] += side.players
    are_alone = all(len(side.players) == 1 for side in draft.sides)
    if are_alone and len(players) > 1 and all(len(team) > 1 for team in players.values()):
        return draft._replace(sides=[DraftSide(team, figures) for figures, team in players.items()])
    return None


def _teams(entries: Group) -> list[_Team]:
    teams: dict[Hashable, _Team] = {}
    team_of: dict[str, _Team] = {}
    turns: set[tuple[str, int]] = set()
    has_labels = any(entry.team for entry in entries)
    are_numbered = any(entry.round for entry in entries)
    for entry in entries:
        if has_labels and not entry.team:
            raise BadGame(entry.row, "The team is missing.")
        if are_numbered and not entry.round:
            raise BadGame(entry.row, "The round is missing.")
        writer = entry.sides[0].names[0]
        number = _round_number(entry) if entry.round else 1
        if (writer, number) in turns:
            raise BadGame(entry.row, f"{writer} is in this game twice.")
        turns.add((writer, number))

        for index, side in enumerate(entry.sides):
            key = side_key(entry) if len(entry.sides) == 1 else frozenset(side.names)
            team = teams.get(key) or teams.setdefault(key, _Team(entry))
            for name in side.names:
                is_own_opponent = index > 0 and name in entry.sides[0].names
                if team_of.setdefault(name, team) is not team or is_own_opponent:
                    raise BadGame(entry.row, f"{name} is on two teams in this game.")
                if side.names.count(name) > 1:
                    raise BadGame(entry.row, f"{name} is in this game twice.")
                team.players[name] = None
            if side.figures:
                _add_score(team, number, side.figures, entry.row)
    return list(teams.values())


def _add_score(team: _Team, round_number: int, figures: tuple[int, ...], row: Row) -> None:
    """Gives the team its score for a round. Raises BadGame if another row has given it a different one."""
    earlier, earlier_row = team.scores.setdefault(round_number, (figures, row))
    if sum(earlier) != sum(figures):
        here, there = format_number(sum(figures)), format_number(sum(earlier))
        names = " & ".join(team.players)
        raise BadGame(row, f"{names}: {here} here, but {there} on line {earlier_row.line}.")


def _round_number(entry: Entry) -> int:
    written = _ROUND.fullmatch(entry.round[:40])
    number = int(written[1]) if written else parse_figure(entry.round) or 0
    number = _MINIMUM_MELDS.get(number, number)
    if not 1 <= number <= MAX_ROUNDS:
        raise BadGame(entry.row, f"The round {quoted(entry.round)} is not a number from 1 to {MAX_ROUNDS}.")
    return number
