"""The layout in which each player has a column of scores, under their name."""

import re
from collections import Counter

from scorekeeper.spreadsheets.faults import listed
from scorekeeper.spreadsheets.headings import PARTS, listed_kinds
from scorekeeper.spreadsheets.layout import Column, Layout
from scorekeeper.spreadsheets.results.totals import behind_running_total, is_summary
from scorekeeper.spreadsheets.review import Review
from scorekeeper.spreadsheets.roles import DATE, PLAYERS_SCORE, Roles
from scorekeeper.text.names import name_key

_SCORE_WORDS = re.compile(
    r"(?i)(['’]s)?\W*\b(scores?|points|pts|(running )?total|(round|rnd|rd|r|hand|h) ?\d+)\b\W*"
)
_PART_WORDS = re.compile(rf"(?i)(['’]s)?\W*\b({'|'.join(sorted(PARTS))})\b\W*")
_FIGURE_WORDS = {
    *("difference", "diff", "spread", "margin", "gap", "lead", "sum", "combined", "average", "avg"),
    *("high", "highest", "low", "lowest", "best", "top", "maximum", "minimum", "running", "cumulative"),
    *("winner", "loser", "lost", "open", "opening", "initial", "needed", "required", "to", "by"),
}
_FIGURES_OR_NAMES = {"max", "min", "won"}
_ENGLISH_DATE = re.compile(r"date|\b(when|day|night|week|played)\b", re.IGNORECASE)


def columns_by_player(columns: list[Column]) -> dict[str, list[Column]]:
    """Ida has “Ida's score”, “Ida R1”, or both “Ida base” and “Ida count”. “Ida Card” alone is a name."""
    names = [_SCORE_WORDS.sub(" ", column.heading.text[:200].replace("_", " ")).strip() for column in columns]
    owners = [_PART_WORDS.sub(" ", name).strip() for name in names]
    times = Counter(owners)
    players: dict[str, list[Column]] = {}
    for column, name, owner in zip(columns, names, owners, strict=True):
        players.setdefault(owner if times[owner] > 1 else name, []).append(column)
    return players


def guess_column_per_player(layout: Layout, review: Review) -> Roles:
    """Nothing, unless two columns or more have scores under what could be a name."""
    spare = [column for column in layout.columns if column.index not in layout.roles]
    spare = [column for column in spare if column.sample and not column.is_aside]
    named = [column for column in spare if _could_be_a_name(column, spare)]
    scores = [column for column in named if column.has_card_scores]
    players = columns_by_player(scores or [column for column in named if column.numbers])
    players.pop("", None)
    if len(players) < 2:
        return {}
    roles = {}
    for columns in players.values():
        wholes = [it for it in columns if not it.heading.round and not _PART_WORDS.search(it.name[:200])]
        for column in behind_running_total(layout, wholes, columns, review) or wholes[:1] or columns:
            roles[column.index] = PLAYERS_SCORE
    unexplained = _unexplained(layout, [column for column in spare if column.index not in roles], players)
    if unexplained or not scores:
        unclear = f" It is not clear what is under {listed(unexplained)}." if unexplained else ""
        review.doubt(f"{layout.location}: Are {listed(players)} players, each above their scores?{unclear}")
    return roles


def _could_be_a_name(column: Column, others: list[Column]) -> bool:
    """“Max” could, and “Won by” could not. “Max score” could only beside the likes of “Ida score”."""
    if column.heading.qualifier.startswith("game "):
        return False
    if not column.heading.qualifier or _has_a_name(column):
        return True
    words = set(column.heading.qualifier.split()) - PARTS
    if not words or not words <= _FIGURES_OR_NAMES:
        return False
    named = [_what_is_under(other) for other in others if _has_a_name(other)]
    return not named or _what_is_under(column) in named


def _has_a_name(column: Column) -> bool:
    return bool(set(column.heading.qualifier.split()) - PARTS - _FIGURE_WORDS - _FIGURES_OR_NAMES)


def _what_is_under(column: Column) -> tuple[str, set[str]]:
    """The same for “Ida base” and “Max base”."""
    return column.heading.kind, PARTS.intersection(column.heading.qualifier.split())


def _unexplained(layout: Layout, others: list[Column], players: dict[str, list[Column]]) -> list[str]:
    """Columns which suggest that the headings are not names at all, but words of another language."""
    keys = set(map(name_key, players))
    names = [it.name for it in layout.having(DATE) if it.heading.text and not _ENGLISH_DATE.search(it.name)]
    names = [name for name in names if not listed_kinds([name])]
    for column in others:
        if all(map(is_summary, column.sample)):
            continue
        # “Went out” holds the same names again.
        has_other_names = column.is_wordy and not column.mostly(lambda cell: name_key(cell[:200]) in keys)
        if has_other_names or (column.numbers and not column.has_card_scores and not column.heading.kind):
            names.append(column.name)
    return names
