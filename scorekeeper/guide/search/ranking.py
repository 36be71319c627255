"""Finds the rulings whose example questions are most like a question. SQLite's FTS5 does the ranking."""

import sqlite3
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise
from threading import Lock
from typing import Any

from scorekeeper.guide.search.examples import NO_RULING, OFF_TOPIC, examples
from scorekeeper.guide.search.reading import Reading, read
from scorekeeper.guide.search.typos import is_unknown
from scorekeeper.guide.search.vocabulary import STOP_WORDS, UNMISTAKABLE

_SURE_LEAD = 0.15  # of the best score, over the next; docs/lookup.md has the measurements
_WEAK_FIT = 6  # in BM25, about what one uncommon word earns
_NEAREST = 3  # examples of each ruling
_MOST_WORDS = 40  # a ramble has more, and its last words hold the question
_MOST_PAIRED = 12  # concepts

_TABLES = """
    CREATE VIRTUAL TABLE rulings USING fts5(ruling UNINDEXED, terms, tokenize="ascii tokenchars '_+>@'");
    CREATE VIRTUAL TABLE examples USING fts5(ruling, terms, tokenize="ascii tokenchars '_+>@'");
    CREATE TABLE wordings (wording TEXT PRIMARY KEY, ruling TEXT);
"""
_BEST_RULINGS = "SELECT ruling, -bm25(rulings) AS fit FROM rulings(?) ORDER BY fit DESC LIMIT 5"
_BEST_EXAMPLES = "SELECT ruling, -bm25(examples, 0, 1) AS fit FROM examples(?) ORDER BY fit DESC"
_SAME_WORDING = "SELECT ruling FROM wordings WHERE wording = ?"

_lock = Lock()


@dataclass(frozen=True)
class Ranking:
    rulings: list[str]  # ids, best first; none for a question on another subject
    rivals: list[str]  # the later ones, or those of NO_RULING, that fit almost as well as the first

    @property
    def is_sure(self) -> bool:
        return bool(self.rulings) and not self.rivals


def rank(reading: Reading) -> Ranking:
    scores = _scores(reading)
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    rulings = [ruling for ruling in ranked if ruling not in NO_RULING]
    may_be_off_topic = UNMISTAKABLE.isdisjoint(reading.words + reading.concepts)
    if not rulings or (ranked[0] == OFF_TOPIC and may_be_off_topic):
        return Ranking([], rivals=[])
    best = rulings[0]
    close = scores[best] * (1 - _SURE_LEAD)
    return Ranking(rulings, rivals=[other for other in ranked if other != best and scores[other] > close])


def _scores(reading: Reading) -> dict[str, float]:
    """Scores the likeliest rulings on all their examples as one text, and on their nearest examples."""
    if not reading.words:
        return {}
    query = " OR ".join(f'"{term}"' for term in dict.fromkeys(_terms(reading)))
    rulings = _fetch(_BEST_RULINGS, query)
    if not rulings:
        return {}
    ids = " OR ".join(ruling for ruling, _ in rulings)
    nearest = _fetch(_BEST_EXAMPLES, f"ruling: ({ids}) AND terms: ({query})")

    # Each fit counts as a share of the best, so a ruling scores 2 at most.
    scores: dict[str, float] = defaultdict(float)
    _, best_fit = rulings[0]
    scores[OFF_TOPIC] = _off_topic_signs(reading, best_fit)
    for ruling, fit in rulings:
        scores[ruling] += fit / best_fit
    counted: Counter[str] = Counter()
    for ruling, fit in nearest:
        counted[ruling] += 1
        if counted[ruling] <= _NEAREST:
            scores[ruling] += fit / nearest[0][1] / _NEAREST
    for (ruling,) in _fetch(_SAME_WORDING, reading.wording):
        scores[ruling] += 100  # outweighs the rest
    return scores


def _off_topic_signs(reading: Reading, best_fit: float) -> float:
    """Scores what the off-topic examples cannot show: a weak best fit, unknown words, another game."""
    words = [word for word in reading.words if word not in STOP_WORDS]
    unknown_share = sum(map(is_unknown, words)) / max(len(words), 1)
    other_game = 1 if "OTHER_GAME" in reading.concepts else 0
    return min(_WEAK_FIT / best_fit, 2) + 3 * unknown_share + other_game


def _fetch(sql: str, parameter: str) -> list[Any]:
    with _lock:
        return _index().execute(sql, [parameter]).fetchall()


@cache
def _index() -> sqlite3.Connection:
    """Built in memory at the first question, whichever database holds the games."""
    index = sqlite3.connect(":memory:", check_same_thread=False)
    index.executescript(_TABLES)
    by_ruling = defaultdict(list)
    for question, ruling in examples():
        reading = read(question)
        terms = " ".join(_terms(reading))
        index.execute("INSERT INTO examples VALUES (?, ?)", (ruling, terms))
        index.execute("INSERT OR IGNORE INTO wordings VALUES (?, ?)", (reading.wording, ruling))
        by_ruling[ruling].append(terms)
    for ruling, texts in by_ruling.items():
        index.execute("INSERT INTO rulings VALUES (?, ?)", (ruling, " ".join(texts)))
    index.execute("INSERT INTO examples (examples) VALUES ('optimize')")
    index.commit()
    return index


def _terms(reading: Reading) -> list[str]:
    """Returns its words, its concepts, each two concepts, and each two neighbors."""
    concepts = [f"@{concept}" for concept in reading.concepts]
    terms = [word for word in reading.words[-_MOST_WORDS:] if word not in STOP_WORDS]
    terms += concepts
    terms += map("+".join, combinations(sorted(concepts[-_MOST_PAIRED:]), 2))
    terms += map(">".join, pairwise(["", *reading.gist[-_MOST_WORDS:], ""]))
    return terms
