"""Parses and formats numbers. static/js/rules/numbers.js is the twin of this file."""

import re

MAX_TYPED = 200  # characters

_TERM = r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3}){1,2}|[0-9]{1,9})"
_SUM = re.compile(rf" *(?:[+-] *)?{_TERM}(?: *[+-] *{_TERM})* *")
_SIGNS = str.maketrans({"−": "-", "–": "-", "\u00a0": " "})


def parse_number(text: str) -> int | None:
    """Returns the value of `685`, `1,250` or `120+85-5`.

    Anything else gives None, so that nothing is guessed.
    """
    text = text.translate(_SIGNS)
    if len(text) > MAX_TYPED or not _SUM.fullmatch(text):
        return None
    compact = re.sub("[ ,]", "", text)
    terms = re.findall(r"[+-]?[0-9]+", compact)
    return sum(int(term) for term in terms)


def format_number(number: int) -> str:
    return f"{number:,}".replace("-", "−")
