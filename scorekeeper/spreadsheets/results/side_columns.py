"""Guesses the roles in a row that holds a whole game, with each side's names and score."""

import re
from collections import Counter
from dataclasses import replace

from scorekeeper.rules.game import MAX_SIDES
from scorekeeper.spreadsheets.headings import PARTS
from scorekeeper.spreadsheets.layout import Column, Layout
from scorekeeper.spreadsheets.name_columns import listed_columns
from scorekeeper.spreadsheets.results.score_columns import choose_score
from scorekeeper.spreadsheets.review import Review
from scorekeeper.spreadsheets.roles import Role, Roles

_SIDE_WORDS = {"home", "away", "winner", "loser", "opponent", "ns", "ew", *"abcdefgh"}


def guess_sides(layout: Layout, review: Review) -> Roles:
    """Nothing, unless the headings give names and a score to each of two sides or more."""
    plain_scores = listed_columns(layout, "score")
    doubled = max(Counter(column.heading.rank for column in plain_scores).values(), default=0) > 1
    if plain_scores and not doubled and listed_columns(layout, "player"):
        return {}
    scores = _scores_by_mark(layout, doubled)
    names = _name_columns(layout, scores)
    # Under merged headings, “Player 1, Player 2, Score” comes twice, and the numbers are not sides.
    sides = {} if doubled else _pair_by_mark(names, scores)
    sides = sides or _pair_in_order(names, scores)
    if not 2 <= len(sides) <= MAX_SIDES:
        return {}
    roles: Roles = {}
    for side, (mark, columns) in enumerate(sides.items(), start=1):
        for column in columns:
            roles[column.index] = Role("player", side)
        written_mark = scores[mark][0].heading.mark if doubled else mark
        for column in choose_score(layout, scores[mark], review, written_mark):
            roles[column.index] = Role("score", side)
    return roles


def _scores_by_mark(layout: Layout, doubled: bool) -> dict[str, list[Column]]:
    """Where “Score” stands several times, the marks are 1, 2 and so on."""
    scores: dict[str, list[Column]] = {}
    times: Counter[str] = Counter()
    for column in layout.columns:
        if not doubled and (part := _part_of_a_side(column)):
            scores.setdefault(part[0], []).append(part[1])
        elif column.heading.kind == "score":
            times[column.name.casefold()] += 1
            mark = column.heading.mark or (str(times[column.name.casefold()]) if doubled else "")
            if mark:
                scores.setdefault(mark, []).append(column)
    return scores


def _part_of_a_side(column: Column) -> tuple[str, Column] | None:
    """For “Team 1 base”, the mark 1 and the column as if it were headed “Base”."""
    words = column.heading.qualifier.split()
    parts = [word for word in words if word in PARTS]
    mark = " ".join(word for word in words if word not in PARTS) or column.heading.number
    if len(parts) != 1 or not mark or not column.numbers:
        return None
    return mark, replace(column, heading=replace(column.heading, qualifier=parts[0], number=""))


def _name_columns(layout: Layout, scores: dict[str, list[Column]]) -> list[Column]:
    players, teams, outcomes = [], [], []
    for before, column in zip([None, *layout.columns], layout.columns, strict=False):
        if before and before.is_wordy and not column.heading.text:  # one heading merged over two names
            column = replace(column, heading=before.heading)
        heading = column.heading
        if column.index in layout.roles or heading.kind == "score" or (column.sample and not column.is_wordy):
            continue
        if heading.qualifier in ("winner", "loser"):
            outcomes.append(column)
        elif heading.kind == "team":
            teams.append(column)
        elif heading.kind in ("player", "partner") or heading.mark in scores or heading.mark in _SIDE_WORDS:
            players.append(column)
    if all(column.heading.kind == "partner" for column in players):  # “Winner, Partner, Loser, Partner”
        players = sorted(players and players + (teams or outcomes), key=lambda column: column.index)
    # A team's name stands for its players only where they are not given, and “Winner” may only repeat them.
    for columns in (players, teams, outcomes):
        if len(columns) > 1:
            return columns
    return []


def _pair_by_mark(names: list[Column], scores: dict[str, list[Column]]) -> dict[str, list[Column]]:
    """“Team A player 1” goes with “Team A points”, and “Player 3” with “Score 1 & 3”."""
    marks = {mark: mark for mark in scores}
    for mark, columns in scores.items():
        if both := re.search(r"(\d) *(?:[&+/]|and) *(\d)", columns[0].name):
            marks |= dict.fromkeys(both.groups(), mark)
    sides: dict[str, list[Column]] = {}
    for column in names:
        if column.heading.mark not in marks:
            return {}
        sides.setdefault(marks[column.heading.mark], []).append(column)
    return sides


def _pair_in_order(names: list[Column], scores: dict[str, list[Column]]) -> dict[str, list[Column]]:
    """Of four players and two scores, the first two players have the first score."""
    marks = [mark for mark in scores if mark.isdecimal() or mark in _SIDE_WORDS]
    if not names or not marks or len(names) % len(marks):
        return {}
    size = len(names) // len(marks)
    sides = {mark: names[place * size : (place + 1) * size] for place, mark in enumerate(marks)}
    leaders = [columns[0].heading for columns in sides.values()]
    return {} if any(heading.kind == "partner" and not heading.mark for heading in leaders) else sides
