"""Whether a question is about this game at all. “Book”, “foot” and “open” are everyday words too."""

from scorekeeper.guide.search.spelling import is_elsewhere, is_in_examples, is_strange
from scorekeeper.guide.search.vocabulary import UNMISTAKABLE, VAGUE
from scorekeeper.guide.search.word_lists import OTHER_GAMES, STOP_WORDS
from scorekeeper.guide.search.words import Reading

_OF_ANY_GAME = {"card", "game", "play", "round", "rule"}
_COMPARING = {"like", "unlike", "than", "from"}


def is_unmistakable(reading: Reading) -> bool:
    """Whether it has words that nobody says away from a card table."""
    return not UNMISTAKABLE.isdisjoint([*reading.concepts, *reading.words])


def is_about_the_game(reading: Reading) -> bool:
    words = reading.words
    if STOP_WORDS.issuperset(words):
        return reading.names_game
    if OTHER_GAMES.intersection(words) and not reading.names_game and _COMPARING.isdisjoint(words):
        return False
    ours = len(set(reading.concepts).intersection(reading.gist) - VAGUE)
    ours += len(_OF_ANY_GAME.intersection(words))
    elsewhere = sum(map(is_elsewhere, words))
    if is_unmistakable(reading) or reading.names_game:
        return ours >= elsewhere
    if not ours:
        return all(map(is_in_examples, words))
    # Each of our words after the first excuses two strange ones, and a long question is allowed more.
    excused = 2 * (ours - 1) + len(words) // 8
    return sum(map(is_strange, words)) + 3 * elsewhere <= excused
