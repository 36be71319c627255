"""Finds the phrases of the vocabulary in a question."""

from dataclasses import dataclass
from itertools import product

from scorekeeper.guide.search.tokens import stem


@dataclass(frozen=True)
class Match:
    start: int
    end: int
    concepts: list[str]


class Phrases:
    """Phrases by concept, written as in vocabulary.py."""

    def __init__(self, patterns: dict[str, str]) -> None:
        self.concepts: dict[tuple[str, ...], list[str]] = {}
        for concept, text in patterns.items():
            for pattern in text.split(","):
                choices = [map(stem, choice.split("|")) for choice in pattern.split()]
                for phrase in product(*choices):
                    self.concepts.setdefault(phrase, []).append(concept)
        self.longest = max(map(len, self.concepts))

    def find(self, stems: list[str]) -> list[Match]:
        """Returns the phrases in order. One inside another is left out: a “red pile” is not the pile."""
        matches = []
        reached = 0
        for start in range(len(stems)):
            furthest = min(start + self.longest, len(stems))
            for end in range(furthest, max(start, reached), -1):
                if concepts := self.concepts.get(tuple(stems[start:end])):
                    matches.append(Match(start, end, concepts))
                    reached = end
                    break
        return matches

    def remove(self, words: list[str]) -> list[str]:
        """Returns the words without these phrases, but for those under "KEEP"."""
        removed: set[int] = set()
        for match in self.find([stem(word) for word in words]):
            if match.concepts != ["KEEP"]:
                removed.update(range(match.start, match.end))
        return [word for index, word in enumerate(words) if index not in removed]
