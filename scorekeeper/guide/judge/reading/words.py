"""Splits a question into lower-case words, with shorthand for cards written out and slips corrected."""

import re
import unicodedata

from rapidfuzz.distance import OSA

from scorekeeper.guide.judge.reading.cards import CARD_WORDS, NUMBERS, Unreadable
from scorekeeper.guide.judge.reading.figures import FIGURE_WORDS
from scorekeeper.guide.judge.reading.vocabulary import CUES, OFTEN_MISSPELT, cue_of

MOST_WORDS = 80

_KNOWN_WORDS = CARD_WORDS.union(FIGURE_WORDS, *CUES)
_SYMBOLS = str.maketrans(
    {
        "&": " and ",
        "+": " and ",
        "♥": " of hearts ",
        "♦": " of diamonds ",
        "♠": " of spades ",
        "♣": " of clubs ",
    }
    | dict.fromkeys("'’", "")
    | dict.fromkeys(".;:?!()—–\n", ",")
)
_THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d\d[05]\b)")
_WORD = re.compile(r"(?<!\S)[-−]\d+|[^\W_]+|,")  # a minus sign stays with its number
_SHORT_CARD = re.compile("10|[2-9akqj]")
_NEVER_LAST = {"an", "and", "plus", "the", "my", "our", "their", "of", "if", "but"}
_NEVER_AFTER_AN_ARTICLE = {
    "a",
    ",",
    "and",
    "on",
    "in",
    "to",
    "please",
    "thanks",
    "is",
    "can",
    "with",
    "for",
    "or",
}
_AFTER_A_NAME = {"says", "said", "thinks", "has", "holds", "wants", "tried", "just", "went", "opened"}
_AFTER_A_NAME |= {"threw", "discarded", "tossed", "laid", "put", "played", "melded", "added"}


def split_words(question: str) -> list[str]:
    """Any punctuation that ends a clause becomes a comma. Raises Unreadable."""
    text = _THOUSANDS_COMMA.sub("", unicodedata.normalize("NFKC", question))
    typed = _WORD.findall(text.translate(_SYMBOLS))
    if len(typed) > MOST_WORDS or _is_cut_short(typed):
        raise Unreadable
    lower = [",", *map(str.lower, typed), ",", ","]
    capitals_tell = not text.isupper() and not text.istitle()
    words = []
    for index, word in enumerate(typed):
        before, plain, after, then = lower[index : index + 4]
        is_capital = word.istitle() and capitals_tell
        if word == "A" and before == "," and index > 1 and after not in _NEVER_AFTER_AN_ARTICLE:
            _refuse_ace_or_article(lower[index - 1], after)
        if plain == "a" and _is_ace(is_capital, before, after, then):
            words.append("ace")
        elif plain == "as" and _is_aces(is_capital, before, after):
            words.append("aces")
        elif plain == "wild" and before in ("a", "the", "my") and after in ("2", "two", "deuce", "joker"):
            continue  # “a wild 2” is one card
        elif plain in _KNOWN_WORDS or cue_of(plain):
            words.append(plain)
        elif cards := _run_together(plain):
            words += cards
        elif corrected := _correct(plain):
            words.append(corrected)
        elif _is_name(is_capital, before, after):
            words.append("someone")
        else:
            words.append(plain)
    if len(words) > MOST_WORDS:
        raise Unreadable
    return words


def _is_cut_short(typed: list[str]) -> bool:
    """Whether it stops in the middle. The page answers as one types, so a verdict would flash up too soon."""
    if typed[-1:] in ([","], ["J"]):
        return False
    before, last = ["", "", *(word.lower() for word in typed if word != ",")][-2:]
    if last == "a":
        return before not in ("a", "an") and not _is_short_card(before)
    if last == "to":
        return before in CARD_WORDS  # dictation's “two”
    return last in _NEVER_LAST or (before == "a" and last in ("j", "red", "black"))


def _is_ace(is_capital: bool, before: str, after: str, then: str) -> bool:
    if after in _NEVER_AFTER_AN_ARTICLE or before in ("a", "an"):
        return True
    if is_capital and before != ",":
        if after in ("joker", "deuce", "wild") and not _is_short_card(before) and not _is_short_card(then):
            raise Unreadable  # “two kings and A joker”
        return True
    if after != "wild" and _is_short_card(after) and _is_short_card(then):
        raise Unreadable  # “a K K 2” may be three cards or four
    return False


def _refuse_ace_or_article(listed_before: str, after: str) -> None:
    """After a card and a comma, “A” may end the list or start a sentence, as in “K, K, 2. A legal meld?”"""
    if listed_before == "a" or (_is_short_card(listed_before) and after not in CARD_WORDS):
        raise Unreadable


def _is_short_card(word: str) -> bool:
    return word in ("joker", "wild") or (word != "a" and bool(_SHORT_CARD.fullmatch(word)))


def _is_aces(is_capital: bool, before: str, after: str) -> bool:
    if before == "of" or (is_capital and before != ","):
        return True
    return before in NUMBERS and after not in ("a", "an", "my", "our", "the", "one", "well")


def _run_together(word: str) -> list[str]:
    """Returns the cards of “KK2” or “888”. “Ask”, “22” and “450” are words and scores."""
    cards = _SHORT_CARD.findall(word)
    if "".join(cards) != word or len(cards) < (3 if word.isdigit() else 2) or cards[0] != cards[1]:
        return []
    return ["ace" if card == "a" else card for card in cards]


def _correct(word: str) -> str | None:
    near = [known for known in OFTEN_MISSPELT if known[0] == word[0] and OSA.distance(word, known) == 1]
    if len(word) < 4 or len(near) != 1:
        return None
    # With one letter changed, a short word is another word: “will”, “oven”.
    if len(word) == len(near[0]) == 4 and sorted(word) != sorted(near[0]):
        return None
    return near[0]


def _is_name(is_capital: bool, before: str, after: str) -> bool:
    """Whether an unknown word stands where only a player can: “Marge threw”, “can Ed open”."""
    if after in _AFTER_A_NAME:
        return is_capital or before in (",", "and")
    return is_capital and before in ("can", "may")
