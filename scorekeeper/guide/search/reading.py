"""Reads a question: its words, the concepts that they stand for, and what it names."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from scorekeeper.guide.search import named
from scorekeeper.guide.search.concepts import Phrases
from scorekeeper.guide.search.tokens import split, stem
from scorekeeper.guide.search.typos import correct
from scorekeeper.guide.search.vocabulary import ARTICLES, CONCEPTS, IGNORED

_CONCEPTS = Phrases(CONCEPTS)
_IGNORED = Phrases(IGNORED)


@dataclass(frozen=True)
class Reading:
    words: tuple[str, ...]  # as stems, with one word for any natural card and one for any wild
    concepts: tuple[str, ...]
    gist: tuple[str, ...]  # the words in order, with a concept in place of each phrase that has one
    round: int | str | None
    players: int | None
    cards: tuple[str, ...]

    @property
    def wording(self) -> str:
        """Equal for two questions that differ only in what the search ignores."""
        return " ".join(self.words + self.concepts)


@lru_cache(maxsize=512)
def read(text: str) -> Reading:
    words = [correct(word) for word in split(text)]
    words = named.without_canasta(_IGNORED.remove(words) or words)
    round_named, words = named.take_round(words)
    players = named.players(words)
    cards, words = named.take_cards(words)
    stems = _without_articles([stem(word) for word in words])

    concepts: list[str] = []
    gist: list[str] = []
    reached = 0
    for match in _CONCEPTS.find(stems):
        concepts += match.concepts
        gist += [*stems[reached : match.start], match.concepts[0]]
        reached = match.end
    gist += stems[reached:]
    concepts += _rank_concepts(cards)
    return Reading(tuple(stems), tuple(dict.fromkeys(concepts)), tuple(gist), round_named, players, cards)


def _rank_concepts(cards: tuple[str, ...]) -> list[str]:
    """Returns what still matters about the ranks, once they all read as "king"."""
    naturals = set(cards) - {"2", "3", "joker"}
    concepts = []
    if len(naturals) > 1:
        concepts.append("DIFFERENT_RANKS")
    if naturals & {"5", "7"}:  # some rules have special books of these
        concepts.append("SPECIAL_RANK")
    return concepts


def _without_articles(stems: list[str]) -> list[str]:
    """Keeps an article only where a phrase needs it: “their meld” is not ours."""
    kept = []
    for word, after in pairwise([*stems, ""]):
        if word not in ARTICLES or (word, after) in _CONCEPTS.concepts:
            kept.append(word)
    return kept
