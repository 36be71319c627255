"""Reads a question: its words, the concepts that they stand for, and what it names."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from scorekeeper.guide.search import named
from scorekeeper.guide.search.spelling import plain, respell, split
from scorekeeper.guide.search.vocabulary import PHRASES

_ARTICLES = {"a", "an", "the", "my", "our", "your", "his", "her", "their"}
_LONGEST = max(map(len, PHRASES))


@dataclass(frozen=True)
class Reading:
    words: tuple[str, ...]  # in their plain forms
    concepts: tuple[str, ...]
    gist: tuple[str, ...]  # the words in order, with a concept in place of each phrase that has one
    names_game: bool
    round: int | str | None
    players: int | None
    cards: tuple[str, ...]


@lru_cache(maxsize=512)
def read(text: str) -> Reading:
    typed = respell(split(text))
    words = named.without_game(typed)
    names_game = words != typed
    round_named, words = named.take_round(words)
    players = named.players(words)
    words = _without_chatter(_without_articles(named.name_cards(words)))
    concepts, gist = _concepts_and_gist(words)
    return Reading(
        words=tuple(map(plain, words)),
        concepts=concepts,
        gist=gist,
        names_game=names_game,
        round=round_named,
        players=players,
        cards=named.cards(words),
    )


def _without_articles(words: list[str]) -> list[str]:
    """“My hand” stays whole, because “the hand” is often the round; “their meld”, because it is not ours."""
    kept = []
    for word, after in zip(words, [*words[1:], ""], strict=False):
        my_hand = after == "hand" and word not in ("a", "the")
        if word not in _ARTICLES or my_hand or (word, plain(after)) in PHRASES:
            kept.append(word)
    return kept


def _without_chatter(words: list[str]) -> list[str]:
    kept = list(words)
    for start, end, meanings in reversed(_phrases(words)):
        if "CHATTER" in meanings:
            del kept[start:end]
    return kept


def _phrases(words: list[str]) -> list[tuple[int, int, list[str]]]:
    """The start, end and concepts of each. One inside another is dropped: a “red pile” is not the pile."""
    found = []
    reached = 0
    for start in range(len(words)):
        for end in range(min(start + _LONGEST, len(words)), max(start, reached), -1):
            if meanings := _meanings(words[start:end]):
                found.append((start, end, meanings))
                reached = end
                break
    return found


def _concepts_and_gist(words: list[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    concepts: list[str] = []
    gist: list[str] = []
    reached = 0
    for start, end, meanings in _phrases(words):
        concepts += meanings
        gist += [*map(plain, words[reached:start]), meanings[0]]
        reached = end
    gist += map(plain, words[reached:])
    return tuple(dict.fromkeys(concepts)), tuple(gist)


def _meanings(phrase: list[str]) -> list[str]:
    # As typed outranks the plain form: “discards” are not “to discard”.
    forms = [dict.fromkeys([word, plain(word)]) for word in phrase]
    for spelling in product(*forms):
        if spelling in PHRASES:
            return PHRASES[spelling]
    return []
