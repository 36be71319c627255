"""Weighs a question's concepts against each topic's clues."""

from dataclasses import dataclass

from scorekeeper.rules.guide.clues import CLUES
from scorekeeper.rules.guide.vocabulary import TELLING, VAGUE
from scorekeeper.rules.guide.words import Reading

_SUPPORT = 0.1  # what each lesser clue adds, as a share of its weight
_CONVINCING = 8  # a clue this strong stands even among strange words
_RUNNER_UP = 0.6  # a topic is offered if it has this share of the best score


@dataclass(frozen=True)
class _Clue:
    weight: int
    wanted: tuple[frozenset[str], ...]
    unwanted: frozenset[str]

    def fits(self, terms: frozenset[str]) -> bool:
        return all(choice & terms for choice in self.wanted) and not self.unwanted & terms


def _clue(weight: int, text: str) -> _Clue:
    wanted = tuple(frozenset(term.split("|")) for term in text.split() if term[0] != "-")
    return _Clue(weight, wanted, frozenset(term[1:] for term in text.split() if term[0] == "-"))


_CLUES = {
    topic: [_clue(weight, text) for weight, texts in by_weight.items() for text in texts.split(",")]
    for topic, by_weight in CLUES.items()
}


def weigh(reading: Reading) -> dict[str, float]:
    """The score of each topic that has a clue in the question."""
    scores = {}
    for topic, clues in _CLUES.items():
        if weights := [clue.weight for clue in clues if clue.fits(reading.terms)]:
            scores[topic] = max(weights) + _SUPPORT * (sum(weights) - max(weights))
    return scores


def rank(reading: Reading) -> list[str]:
    """The topics that fit, best first."""
    scores = weigh(reading)
    best = max(scores.values(), default=0)
    if _off_topic(reading, best):
        return []
    close = (topic for topic in scores if scores[topic] >= _RUNNER_UP * best)
    return sorted(close, key=lambda topic: -scores[topic])


def _off_topic(reading: Reading, best: float) -> bool:
    """“Book”, “foot” and “open” are everyday words too, so they must outnumber the strange ones."""
    ours = sum(term.isupper() and term not in VAGUE for term in reading.terms)
    if reading.terms & TELLING:
        return bool(reading.elsewhere) and best < _CONVINCING and ours < 3
    if reading.elsewhere:
        return ours < 3 or best < _CONVINCING
    return reading.strange >= max(ours, 1) + (best >= _CONVINCING - 1) + 2 * (best >= _CONVINCING)
