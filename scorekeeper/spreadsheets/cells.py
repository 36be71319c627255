"""Reads one cell as a score or a label, in the ways that people and spreadsheets write them."""

import re
from decimal import Decimal
from functools import lru_cache

from scorekeeper.errors import Invalid
from scorekeeper.spreadsheets.files.grid import MAX_CELL, UNCALCULATED, file_error, quoted
from scorekeeper.text.names import parse_name

_SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|ERROR)!)")
_NOTHING = re.compile(
    r"[-–—.?]*|x|n/?a|none|solo|dnp|abs(ent)?\.?|away|tb[ad]|(no|needs?|looking for)( a)? partner",
    re.IGNORECASE,
)
_CHECK_MARK = re.compile(r"[^\W\d]|\W|yes|no|true|false|(un)?paid|won|lost|win|loss|tied?", re.IGNORECASE)

_MINUS = str.maketrans("−–—‐‑‒－", "-------")
_NEGATIVE = re.compile(r"-(.*)|\((.*)\)|(.*)-")
# Scores are whole, so three digits after a point or a comma are thousands, never a fraction.
_GROUPED = re.compile(r"([1-9]\d{0,2}([,.'’ ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,]0*)?")
_PLAIN = re.compile(r"(\d+)(?:[.,]0*)?")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,15})?[eE]\+?\d\d?")
_THREE_DECIMALS = re.compile(r"\d{4,6}[.,]000|\d{1,3}(,\d{3}\.|\.\d{3},)000")
_TWO_SCORES = re.compile(r"-?[\d,.]+ *([-:/]|to|vs?\.?) *-?[\d,.]+", re.IGNORECASE)


def is_nothing(cell: str) -> bool:
    """Whether the cell is blank, or has what people write in place of a blank, such as “abs”."""
    return bool(_NOTHING.fullmatch(cell))


def is_check_mark(cell: str) -> bool:
    """Whether the cell only says yes or no, or won or lost."""
    return bool(_CHECK_MARK.fullmatch(cell))


def is_wordy(cell: str) -> bool:
    """Whether the cell could be a name, unlike a number, a date or an email address."""
    return cell[:1].isalpha() and "@" not in cell and not is_check_mark(cell)


@lru_cache(maxsize=4096)  # a file has the same few names on every row
def read_label(cell: str, what: str) -> str:
    """Returns the name of a player or a game. Raises Invalid."""
    _check_cell(cell, what)
    try:
        return parse_name(cell)
    except Invalid as error:
        raise file_error(f"The {what} {quoted(cell)} cannot be used. {error}") from error


def read_score(cell: str) -> int:
    """Returns the cell's whole number. Raises Invalid."""
    score = parse_figure(cell)
    if score is not None:
        return score
    _check_cell(cell, "score")
    if _TWO_SCORES.fullmatch(cell.translate(_MINUS)):
        raise file_error(f"{quoted(cell)} is two scores in one cell. Each team's score needs its own column.")
    raise file_error(f"The score {quoted(cell)} is not a whole number.")


def parse_figure(cell: str) -> int | None:
    """Returns the cell's whole number, or None if it holds anything else."""
    if len(cell) > 30:
        return None
    if cell.isdecimal():
        return int(cell)
    text = " ".join(cell.translate(_MINUS).removeprefix("'").split())
    negative = _NEGATIVE.fullmatch(text)
    digits = "".join(negative.groups("")).strip() if negative else text.removeprefix("+")
    if _THREE_DECIMALS.fullmatch(digits):
        return None  # beside 7250.000, a score of 340.000 would be taken for 340 thousand
    if whole := _GROUPED.fullmatch(digits) or _PLAIN.fullmatch(digits):
        size = Decimal(re.sub(r"\D", "", whole[1]))
    elif _SCIENTIFIC.fullmatch(digits):
        size = Decimal(digits.replace(",", "."))
    else:
        return None
    if size != int(size):
        return None
    return -int(size) if negative else int(size)


def _check_cell(cell: str, what: str) -> None:
    """Raises Invalid for a blank, a formula that gave nothing, or a cell too long to be meant."""
    if not cell:
        raise file_error(f"The {what} is missing.")
    if cell == UNCALCULATED:
        raise file_error("A formula here has no saved result. Opening the file and saving it gives it one.")
    if len(cell) > MAX_CELL:
        raise file_error(f"{quoted(cell)} is far too long.")
    if _SPREADSHEET_ERROR.fullmatch(cell):
        raise file_error(f"A formula here gave the error {cell}.")
