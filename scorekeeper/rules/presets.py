"""The published variants. A new one is one more value in PRESETS."""

from dataclasses import dataclass
from typing import Any

from scorekeeper.rules.ruleset import Rules


@dataclass(frozen=True)
class Reading:
    """The other way to read an unclear rule sheet, offered in one tap."""

    label: str
    patch: dict[str, Any]


@dataclass(frozen=True)
class Preset:
    rules: Rules
    summary: str
    reading: Reading | None = None


def _book(label: str, points: int, to_go_out: int) -> dict[str, Any]:
    return {"label": label, "kind": "book", "points": points, "to_go_out": to_go_out}


def _bonus(label: str, points: int) -> dict[str, Any]:
    return {"label": label, "kind": "bonus", "points": points}


def _penalty(label: str, points: int) -> dict[str, Any]:
    return {"label": label, "kind": "penalty", "points": points}


def _rules(*values: dict[str, Any], **more: Any) -> Rules:
    return Rules.model_validate({key: value for part in (*values, more) for key, value in part.items()})


_COMMON = {
    "rounds": 4,
    "card_values": {"joker": 50}
    | dict.fromkeys(("2", "A"), 20)
    | dict.fromkeys(("K", "Q", "J", "10", "9", "8"), 10)
    | dict.fromkeys(("7", "6", "5", "4"), 5),
    "side_size": 2,
    "hand_size": 11,
    "foot_size": 11,
}
_REMASTERED = {
    "minimum_meld": [60, 90, 120, 150],
    "max_wilds": [1, 1, 2, 2, 3],
    "opening_books": "nothing",
    "extra_decks": 1,
    "dealer": False,
    "discards_taken": 3,
}
_REMASTERED_EXTRAS = {
    "went_out": _bonus("Went out", 100),
    "red_threes_played": _bonus("Red threes played", 100),
    "perfect_deals": _bonus("Perfect deals", 100),
    "red_threes_held": _penalty("Red threes held", -100),
    "black_threes_held": _penalty("Black threes held", -100),
    "wrong_melds": _penalty("Wrong melds", -500),
}
_TRADITIONAL = {
    "minimum_meld": [50, 90, 120, 150],
    "max_wilds": [1, 1, 1, 2, 2],
    "opening_books": "cards",
    "dealer": True,
}
_BOOK_CARDS_COUNT = Reading("The cards of a finished book count toward opening", {"opening_books": "cards"})

_PRESETS = (
    Preset(
        _rules(
            _COMMON,
            _REMASTERED,
            based_on="remastered-teams",
            name="Remastered, teams",
            wild_melds="after_opening",
            last_card="played",
            lines={
                "clean_books": _book("Clean books", 700, 2),
                "dirty_books": _book("Dirty books", 300, 3),
                "wild_books": _book("Wild books", 1500, 0),
                **_REMASTERED_EXTRAS,
            },
        ),
        "Partners. Open with 60. Clean books are 700, and opening short costs 500.",
        _BOOK_CARDS_COUNT,
    ),
    Preset(
        _rules(
            _COMMON,
            _REMASTERED,
            based_on="remastered-singles",
            name="Remastered, singles",
            side_size=1,
            wild_melds="never",
            last_card="either",
            lines={
                "clean_books": _book("Clean books", 700, 1),
                "dirty_books": _book("Dirty books", 300, 1),
                **_REMASTERED_EXTRAS,
            },
        ),
        "Everyone plays alone. One clean and one dirty book take you out.",
        _BOOK_CARDS_COUNT,
    ),
    Preset(
        _rules(
            _COMMON,
            _TRADITIONAL,
            based_on="red-black",
            name="Red and black piles",
            wild_melds="never",
            discards_taken=5,
            last_card="either",
            lines={
                "clean_books": _book("Red piles", 500, 2),
                "dirty_books": _book("Black piles", 300, 2),
                "went_out": _bonus("Went out", 100),
                "perfect_deals": _bonus("Perfect deals", 300),
                "red_threes_held": _penalty("Red threes held", -500),
                "black_threes_held": _penalty("Black threes held", -5),
            },
        ),
        "Two red and two black piles to go out. Red threes only ever cost you.",
        Reading("A red three held costs 300, not 500", {"lines": {"red_threes_held": {"points": -300}}}),
    ),
    Preset(
        _rules(
            _COMMON,
            _TRADITIONAL,
            based_on="classic",
            name="Classic",
            hand_size=13,
            foot_size=13,
            decks=5,
            max_meld_size=7,
            wild_melds="always",
            discards_taken=7,
            last_card="discarded",
            lines={
                "clean_books": _book("Clean books", 500, 2),
                "dirty_books": _book("Dirty books", 300, 2),
                "wild_books": _book("Wild books", 1500, 1),
                "went_out": _bonus("Went out", 100),
                "red_threes_played": _bonus("Red threes played", 100),
                "red_threes_held": _penalty("Red threes held", -100),
                "black_threes_held": _penalty("Black threes held", -5),
            },
        ),
        "Melds stop at seven cards, and you need a wild book to go out.",
    ),
)

PRESETS = {preset.rules.based_on: preset for preset in _PRESETS}
