"""Splits text into words, and reduces a word to its stem."""

import re
import unicodedata
from functools import lru_cache

import snowballstemmer

from scorekeeper.guide.search.vocabulary import IRREGULAR, SHORTHAND, UNSTEMMED

_FIGURE = r"[0-9]+(?:st|nd|rd|th|s)\b|[0-9]+"  # 4th, 9s, 50
_LETTERS = r"[^\W\d_]+"
_WORD = re.compile(f"b4|&|{_FIGURE}|{_LETTERS}")
_ACCENT_OR_APOSTROPHE = re.compile("[\u0300-\u036f'’`]")
_CARD_LETTERS = re.compile(r"\b[akqj]{2,7}2*\b")  # KKK2
_THOUSANDS_COMMA = re.compile(",(?=[0-9]00)")


def split(text: str) -> list[str]:
    """Returns lower-case words without accents or apostrophes, and with small numbers spelled out."""
    text = unicodedata.normalize("NFKD", text).casefold()
    text = _ACCENT_OR_APOSTROPHE.sub("", text)
    text = _THOUSANDS_COMMA.sub("", text)
    text = _CARD_LETTERS.sub(lambda letters: " ".join(letters[0]), text)
    return [SHORTHAND.get(word, word) for word in _WORD.findall(text)]


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    if word in UNSTEMMED:
        return word
    # A stemmer keeps state while it works, so threads cannot share one.
    stemmer = snowballstemmer.stemmer("english")
    return str(stemmer.stemWord(IRREGULAR.get(word, word)))
