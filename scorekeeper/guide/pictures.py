"""Small pictures of cards. The meld checker judges each one, so they are right for any rules."""

from dataclasses import dataclass

from scorekeeper.guide.table import REMASTERED, RulingContext
from scorekeeper.rules.melds import check_opening
from scorekeeper.rules.ruleset import BOOK_SIZE, Rules


@dataclass(frozen=True)
class Example:
    cards: tuple[str, ...]
    fault: str | None  # None when the meld is legal


@dataclass(frozen=True)
class Stack:
    """Something that lies above the melds in the picture of the table."""

    card: str
    look: str  # classes of static/css/guide.css
    caption: str


def examples(rules: Rules, ruling: str) -> list[Example]:
    melds = []
    if ruling == "meld":
        melds = [("8", "8", "8"), ("K", "K", "2"), ("5", "6", "7"), ("Q", "Q")]
    elif ruling == "wild_limit":
        # A book at the limit and one past it, then the usual arguments.
        most = rules.wilds_allowed(BOOK_SIZE)
        melds = [
            ("9",) * (BOOK_SIZE - wilds) + ("2",) * wilds for wilds in (most, most + 1) if wilds < BOOK_SIZE
        ]
        melds += [("A", "2", "joker")]
    return [Example(cards, _fault(rules, cards)) for cards in melds]


def _fault(rules: Rules, cards: tuple[str, ...]) -> str | None:
    problems = check_opening(rules, 1, 0, [cards]).problems
    return next((remark.message for meld, remark in problems if meld is not None), None)


def stacks(table: RulingContext) -> list[Stack]:
    looks = {
        "clean_books": ("K", "book red"),
        "dirty_books": ("9", "book across" if table.follows(REMASTERED) else "book"),
        "wild_books": ("joker", "book"),
        "red_threes_played": ("3", "red"),
    }
    return [Stack(*look, table.lines[key].label) for key, look in looks.items() if key in table.lines]
