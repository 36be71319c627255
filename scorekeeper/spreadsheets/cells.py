"""What a cell of an imported file holds."""

import re
from collections import Counter
from collections.abc import Iterable

from scorekeeper.errors import Invalid
from scorekeeper.spreadsheets.faults import fault
from scorekeeper.spreadsheets.grid import MAX_CELL, UNCALCULATED, quoted
from scorekeeper.text.names import name_key, parse_name

JOINER = re.compile(r"[&+/]| and ", re.IGNORECASE)
COMMA = re.compile(r",(?! *(?:Jr|Sr|II|III|IV|MD|PhD|Esq)\b)", re.IGNORECASE)

_SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|ERROR)!)")
_TOTAL = re.compile(
    r"(grand |season |overall |running |sub)?totals?( players| members)?\b[:\s\d]*", re.IGNORECASE
)
_NOTHING = re.compile(
    r"[-–—.?]*|n/?a|none|solo|dnp|absent|tb[ad]|(no|needs?|looking for)( a)? partner", re.IGNORECASE
)
_YES_OR_NO = ("yes", "no", "true", "false", "paid", "unpaid")


def usable(cell: str) -> str:
    """Raises Invalid for a formula that gave nothing, or a cell too long to be meant."""
    if cell == UNCALCULATED:
        raise fault(
            "A formula here has no saved result. Open the file in your spreadsheet program and save it."
        )
    if len(cell) > MAX_CELL:
        raise fault(f"{quoted(cell)} is far too long.")
    if _SPREADSHEET_ERROR.fullmatch(cell):
        raise fault(f"A formula here gave the error {cell}. Type the value in its place.")
    return cell


def read_label(text: str, what: str) -> str:
    """The name of a player, game or team. Raises Invalid."""
    if not text:
        raise fault(f"The {what} is missing.")
    try:
        return parse_name(text)
    except Invalid as error:
        raise fault(f"The {what} {quoted(text)} will not do. {error}") from error


def is_nothing(cell: str) -> bool:
    """Blank, or what people write in place of a blank."""
    return bool(_NOTHING.fullmatch(cell))


def is_yes_or_no(cell: str) -> bool:
    return cell.casefold() in _YES_OR_NO


def is_wordy(cell: str) -> bool:
    """Could be a name, unlike a number, an email address, a yes or a no."""
    if is_yes_or_no(cell) or "@" in cell:
        return False
    return sum(map(str.isalpha, cell)) > sum(map(str.isdigit, cell))


def is_total(filled: list[str]) -> bool:
    """Whether these cells are a row of totals: the word, then only figures."""
    return bool(_TOTAL.fullmatch(filled[0])) and not any(map(str.isalpha, "".join(filled[1:])))


def split_names(cell: str, between: re.Pattern[str]) -> list[str]:
    """The names on either side of each mark. “=1+1” and “Bo (w/ stick)” stay whole."""
    names = [name.strip() for name in between.split(cell)]
    for name in names:
        if not any(map(str.isalpha, name)) or name.count("(") != name.count(")") or re.search("[<=>]", name):
            return [cell]
    return names


def best_spellings(names: Iterable[str]) -> dict[str, str]:
    """By name key, in order of appearance: mixed case if there is any, then the commonest, then the first."""
    counts = Counter(names)
    spellings: dict[str, list[str]] = {}
    for name in counts:
        spellings.setdefault(name_key(name), []).append(name)

    def merit(name: str) -> tuple[int, int]:
        return sum(word[0].isupper() and not word.isupper() for word in name.split()), counts[name]

    return {key: max(found, key=merit) for key, found in spellings.items()}
