"""Splits a question into lower-case words, with shorthand for cards written out and slips corrected."""

import re
import unicodedata

from rapidfuzz.distance import OSA

from scorekeeper.guide.judge.reading.cards import CARD_WORDS, NUMBERS, Unreadable
from scorekeeper.guide.judge.reading.vocabulary import CUES, OFTEN_MISSPELT, cue_of

_KNOWN_WORDS = CARD_WORDS.union(*CUES, ["round", "next", "need", "needs"])
_SYMBOLS = {"&": " and ", "+": " and ", "'": "", "’": "", "♥": " of hearts ", "♦": " of diamonds "}
_SYMBOLS |= {"♠": " of spades ", "♣": " of clubs ", "\N{VARIATION SELECTOR-16}": ""}
_SYMBOLS |= dict.fromkeys(".;:?!()—–\n", ",")
_TRANSLATION = str.maketrans(_SYMBOLS)
_WORD = re.compile(r"(?<!\S)[-−]\d+|[^\W_]+|,")  # a minus sign stays with its number
_CARD = re.compile("10|[2-9akqj]")
_LETTERS = ("k", "q", "j", "joker", "wild")
_AFTER_A_NAME = {
    "says",
    "said",
    "thinks",
    "threw",
    "discarded",
    "tossed",
    "has",
    "wants",
    "laid",
    "put",
    "just",
}
_AFTER_A_NAME |= {"opened", "went", "played", "melded", "tried", "holds", "added"}


def split_words(question: str) -> list[str]:
    """Raises Unreadable."""
    text = unicodedata.normalize("NFKC", question)
    text = re.sub(r"(?<=\d),(?=\d00\b|\d\d[05]\b)", "", text)  # 1,500
    typed = _WORD.findall(text.translate(_TRANSLATION))
    words = []
    for index, word in enumerate(typed):
        lower = word.lower()
        if lower in ("a", "as") and _is_ace(typed, index):
            words.append("ace" if lower == "a" else "aces")
        elif lower in _KNOWN_WORDS or cue_of(lower):
            words.append(lower)
        elif cards := _run_together(lower):
            words += cards
        elif corrected := _corrected(lower):
            words.append(corrected)
        else:
            words.append("someone" if _is_name(typed, index) else lower)
    return words


def _is_ace(typed: list[str], index: int) -> bool:
    """Tells the card from the words “a” and “as”."""
    word = typed[index]
    earlier = [word.lower() for word in typed[:index]]
    later = [word.lower() for word in typed[index + 1 :]]
    before = earlier[-1] if earlier else ","
    after = later[0] if later else ","
    if word.lower() == "as":
        if word == "As" and before != ",":
            return True
        return (before in NUMBERS and after not in ("a", "an", "my", "our", "the", "well")) or before == "of"
    if after in ("a", ",", "and", "on", "in", "to") or before in ("a", "an"):
        return True
    if word == "A" and before != "," and not "".join(typed).isupper():
        return True
    if len(later) > 1 and all(
        word in _LETTERS or (word != "a" and _CARD.fullmatch(word)) for word in later[:2]
    ):
        raise Unreadable  # “a K K 2” may be three cards or four
    return False


def _run_together(word: str) -> list[str]:
    """Returns the cards of “KK2” or “888”. It must start with a pair, or it may be a word or a score."""
    cards = _CARD.findall(word)
    if "".join(cards) != word or len(cards) < 2 or cards[0] != cards[1]:
        return []
    return ["ace" if card == "a" else card for card in cards]


def _corrected(word: str) -> str | None:
    if len(word) < 4:
        return None
    near = [known for known in OFTEN_MISSPELT if known[0] == word[0] and OSA.distance(word, known) == 1]
    # With one letter changed, a short word is another word: “mild”, “will”, “oven”.
    if len(near) != 1 or (len(word) == 4 == len(near[0]) and sorted(word) != sorted(near[0])):
        return None
    return near[0]


def _is_name(typed: list[str], index: int) -> bool:
    """Whether an unknown word stands where only a player can: “Marge threw”, “can Ed open”."""
    before = typed[index - 1].lower() if index else ","
    after = typed[index + 1].lower() if index + 1 < len(typed) else ","
    if typed[index].istitle() and before in ("can", "may"):
        return True
    return after in _AFTER_A_NAME and (typed[index].istitle() or before in (",", "and"))
