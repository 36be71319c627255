"""Prints how often the right topic comes first: python -m tests.rules.guide.accuracy FILE..."""

import sys
from pathlib import Path

from scorekeeper.rules.guide.search import look_up
from scorekeeper.rules.guide.table import Table
from scorekeeper.rules.presets import PRESETS


def questions(path):
    """A line holds the topics that are right (none for no answer), a colon, then questions parted by “|”."""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            topics, asked = line.split(":", 1)
            yield from ((question.strip(), topics.split()) for question in asked.split("|"))


def misses(labelled):
    table = Table(PRESETS["remastered-teams"].rules)
    for question, topics in labelled:
        first = next((topic.id for topic in look_up(table, question)), None)
        if first not in (topics or [None]):
            yield f"{question!r}: {first}, not {' or '.join(topics) or None}"


if __name__ == "__main__":
    for name in sys.argv[1:]:
        labelled = list(questions(Path(name)))
        missed = list(misses(labelled))
        print(*missed, f"{name}: {len(labelled) - len(missed)} of {len(labelled)}", sep="\n")
