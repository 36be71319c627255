"""Whole numbers as spreadsheets around the world write them."""

import re
from decimal import Decimal

from scorekeeper.spreadsheets.faults import fault
from scorekeeper.spreadsheets.grid import quoted

_MINUS = str.maketrans("−–—‐‑‒－", "-------")
# Scores are whole, so three digits after a point or a comma are thousands, never a fraction.
_GROUPED = re.compile(r"([1-9]\d{0,2}([,.'’ ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,]0*)?")
_PLAIN = re.compile(r"(\d+)(?:[.,]0*)?")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,15})?[eE]\+?\d\d?")
_BETWEEN_SCORES = re.compile(r"(?<=\d) *(?:[-:/]|to|vs?\.?) *(?=-?\d)", re.IGNORECASE)

SPLIT_SCORES = "Give each side's score a column of its own."


def read_score(text: str) -> int:
    """Raises Invalid."""
    if not text:
        raise fault("The score is missing.")
    plain = " ".join(text.translate(_MINUS).removeprefix("'").split())
    negative = re.fullmatch(r"-(.*)|\((.*)\)|(.*)-", plain)
    digits = "".join(negative.groups("")) if negative else plain.removeprefix("+")
    size = _size(digits.strip()) if len(digits) <= 30 else None
    if re.search(r"\d[,.' ]?\d{3}[.,]000$", digits) and (size or 0) < 1_000_000:
        # Beside 7250.000, a score of 340.000 would be taken for 340 thousand.
        raise fault(f"The score {quoted(text)} has three decimals. Save the scores as whole numbers.")
    if size is None and is_two_scores(text):
        raise fault(f"{quoted(text)} is two scores in one cell. {SPLIT_SCORES}")
    if size is None:
        raise fault(f"The score {quoted(text)} is not a whole number.")
    return -size if negative else size


def is_two_scores(text: str) -> bool:
    """As “7250-6100” is. Card scores go in fives, unlike most dates and telephone numbers."""
    parts = _BETWEEN_SCORES.split(text[:60].translate(_MINUS))
    sizes = [_size(part.removeprefix("-")) for part in parts]
    return len(sizes) == 2 and all(size is not None and size % 5 == 0 for size in sizes)


def _size(text: str) -> int | None:
    if whole := _GROUPED.fullmatch(text) or _PLAIN.fullmatch(text):
        return int(re.sub(r"\D", "", whole[1]))
    if _SCIENTIFIC.fullmatch(text):
        number = Decimal(text.replace(",", "."))
        return int(number) if number == int(number) else None
    return None
