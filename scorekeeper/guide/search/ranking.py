"""Finds the rulings whose example questions are most like a question. SQLite's FTS5 does the ranking."""

import sqlite3
from collections import defaultdict
from functools import cache
from itertools import combinations, pairwise
from threading import Lock

from scorekeeper.guide.search.examples import OFF_TOPIC, examples
from scorekeeper.guide.search.subject import is_about_the_game, is_unmistakable
from scorekeeper.guide.search.word_lists import STOP_WORDS
from scorekeeper.guide.search.words import Reading, read

_MOST_PAIRED = 16  # concepts; a ramble has more, and its last words hold the question

_TABLES = """
    CREATE VIRTUAL TABLE examples USING fts5(ruling UNINDEXED, terms, tokenize="ascii tokenchars '_+>@'");
    CREATE VIRTUAL TABLE rulings USING fts5(ruling UNINDEXED, terms, tokenize="ascii tokenchars '_+>@'");
    CREATE TABLE wordings (words TEXT PRIMARY KEY, ruling TEXT);
"""
# `rank` is BM25, taken as a share of the best. A ruling is scored on all its examples as one text, and on
# its six nearest. An example in the very words of the question outweighs both.
_RANK = """
    WITH nearest AS (
        SELECT ruling, rank / min(rank) OVER () AS fit,
            row_number() OVER (PARTITION BY ruling ORDER BY rank) AS place
        FROM (SELECT ruling, rank FROM examples(:terms) ORDER BY rank LIMIT 300)
    )
    SELECT ruling FROM (
        SELECT ruling, rank / min(rank) OVER () AS fit FROM rulings(:terms)
        UNION ALL SELECT ruling, fit / 3 FROM nearest WHERE place <= 6
        UNION ALL SELECT ruling, 10 FROM wordings WHERE words = :words
    )
    GROUP BY ruling ORDER BY sum(fit) DESC LIMIT 4
"""

_lock = Lock()


def rank(reading: Reading) -> list[str]:
    """The ids of the rulings that fit, best first; none for a question on another subject."""
    if not is_about_the_game(reading):
        return []
    asked = {"terms": " OR ".join(f'"{term}"' for term in _terms(reading)), "words": " ".join(reading.words)}
    with _lock:
        ranked = [ruling for (ruling,) in _index().execute(_RANK, asked)]
    if ranked[:1] == [OFF_TOPIC] and not is_unmistakable(reading):
        return []
    return [ruling for ruling in ranked if ruling != OFF_TOPIC]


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
        index.execute("INSERT OR IGNORE INTO wordings VALUES (?, ?)", (" ".join(reading.words), ruling))
        by_ruling[ruling].append(terms)
    for ruling, texts in by_ruling.items():
        index.execute("INSERT INTO rulings VALUES (?, ?)", (ruling, " ".join(texts)))
    index.commit()
    return index


def _terms(reading: Reading) -> list[str]:
    """Its words, its concepts (twice, as they weigh more), each two concepts, and each two neighbours."""
    concepts = [f"@{concept}" for concept in reading.concepts]
    terms = [word for word in reading.words if word not in STOP_WORDS]
    terms += concepts * 2
    terms += map("+".join, combinations(sorted(concepts[-_MOST_PAIRED:]), 2))
    terms += map(">".join, pairwise(["", *reading.gist, ""]))
    return terms
