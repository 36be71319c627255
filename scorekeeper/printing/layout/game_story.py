"""Words what happened in a game, for its sheet: the headline, and things worth remembering."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.rules.game import Game
from scorekeeper.rules.scoring import TOTAL, WENT_OUT
from scorekeeper.text.numbers import format_number
from scorekeeper.text.phrases import join_words, pluralise

_LONGEST_HEADLINE_NAME = 48
_PRONOUNS = ("Us", "Them", "We", "They")


class News(NamedTuple):
    headline: str
    detail: str


class Highlight(NamedTuple):
    label: str
    figure: int
    detail: str


def news(game: Game) -> News:
    if not game.counted_rounds and game.final_totals is None:
        if game.finished:
            return News("No result", "The game ended early, before any round was complete")
        return News(f"Round {game.round} in play", "No scores yet")

    best = max(game.totals)
    if game.unopposed:
        return News(f"{game.sides[0].name} scored {format_number(best)}", "with no opponent")
    if len(game.leaders) > 1:
        names = join_words(game.sides[side].name for side in game.leaders)
        headline = "A shared win" if game.finished else "Tied for the lead"
        return News(headline, f"{names}, at {pluralise(best, 'point')} each{_circumstance(game)}")
    margin = pluralise(_margin(game.totals), "point")
    return News(_leader_headline(game), f"by {margin}{_circumstance(game) or _how_won(game)}")


def complete_rounds(game: Game) -> list[int]:
    """Returns the counted rounds that every side has scored, after which the totals can be compared."""
    return [number for number in game.counted_rounds if game.is_complete(number)]


def totals_after(game: Game, round_number: int) -> list[int]:
    return [game.total_after(round_number, side) for side in range(len(game.sides))]


def sole_leader(figures: Sequence[int]) -> int | None:
    """Returns the side that is ahead of every other, if there is one."""
    if len(figures) < 2 or not _margin(figures):
        return None
    return figures.index(max(figures))


def highlights(game: Game) -> list[Highlight]:
    """Returns up to three things worth remembering about a finished game with rounds."""
    scores, leads = {}, {}
    for number in game.counted_rounds:
        for side in range(len(game.sides)):
            scores[number, side] = game.score(number, side) or 0
        totals = totals_after(game, number)
        leader = sole_leader(totals)
        if leader is not None:
            leads[number, leader] = _margin(totals)
    books = [key for key, line in game.rules.lines.items() if line.kind == "book"]
    candidates = [
        _record(game, "Best round", scores, "in"),
        _record(game, "Biggest lead", leads, "after"),
        _most(game, "Most books", books),
        _most(game, "Most times out", [WENT_OUT]),
        _lead_changes([side for _, side in leads]),
    ]
    return [candidate for candidate in candidates if candidate][:3]


def _leader_headline(game: Game) -> str:
    """Gives the name a verb only if its number is plain: “Aces” may be one team or several aces."""
    (leader,) = game.leaders
    name = game.sides[leader].name
    players = " & ".join(game.sides[leader].players)
    if name in _PRONOUNS and 0 < len(players) <= _LONGEST_HEADLINE_NAME:
        name = players
    verb = "win" if game.finished else "lead"
    if " & " in name or " and " in name or name in ("We", "They"):
        return f"{name} {verb}"
    if name.startswith("Team ") or (game.side_size(leader) == 1 and name not in _PRONOUNS):
        return f"{name} {verb}s"
    return f"A win for {name}" if game.finished else f"{name} in the lead"


def _circumstance(game: Game) -> str:
    if not game.finished:
        is_half_scored = complete_rounds(game) != game.counted_rounds
        return f", with round {game.round} {'not fully scored' if is_half_scored else 'in play'}"
    return ", in a game that ended early" if game.ended_early else ""


def _how_won(game: Game) -> str:
    rounds = game.counted_rounds
    if len(rounds) < 2:
        return ""
    not_ahead = [number for number in rounds if sole_leader(totals_after(game, number)) not in game.winners]
    if not not_ahead:
        return ", leading after every round"
    if not_ahead[-1] == rounds[-2]:
        return ", taking the lead in the last round"
    return f", leading from round {not_ahead[-1] + 1} on"


def _margin(figures: Sequence[int]) -> int:
    best, second = sorted(figures, reverse=True)[:2]
    return best - second


def _record(game: Game, label: str, figures: dict[tuple[int, int], int], when: str) -> Highlight | None:
    """Returns the highest of some figures, which are by round and side, with who reached it and when."""
    if not figures:
        return None
    best = max(figures.values())
    reached = [column for column, figure in figures.items() if figure == best]
    sides = sorted({side for _, side in reached})
    names = join_words(game.sides[side].name for side in sides)
    if len(sides) > 1:
        return Highlight(label, best, f"by {names}")
    first = "first " if len(reached) > 1 else ""
    return Highlight(label, best, f"by {names}, {first}{when} round {reached[0][0]}")


def _most(game: Game, label: str, keys: Sequence[str]) -> Highlight | None:
    """Returns who counted the most on these lines. A round with only a total from paper leaves it unknown."""
    counts = [0] * len(game.sides)
    for number in game.counted_rounds:
        for side, record in enumerate(game.round_records(number)):
            entry = record.entry or {}
            if TOTAL in entry:
                return None
            counts[side] += sum(entry.get(key, 0) for key in keys)
    leader = sole_leader(counts)
    if leader is None:
        return None
    against = f", against {min(counts)}" if len(counts) == 2 else ""
    return Highlight(label, counts[leader], f"by {game.sides[leader].name}{against}")


def _lead_changes(leaders: Sequence[int]) -> Highlight | None:
    changes = sum(before != after for before, after in pairwise(leaders))
    if not changes:
        return None
    return Highlight("The lead changed hands", changes, "time" if changes == 1 else "times")
