"""The published variants. A new one is one more value in PRESETS."""

from dataclasses import dataclass
from typing import Any

from scorekeeper.rules.ruleset import Rules


@dataclass(frozen=True)
class Alternative:
    """The other way to read an unclear rule sheet, offered in one tap."""

    label: str
    patch: dict[str, Any]


@dataclass(frozen=True)
class Preset:
    rules: Rules
    # Both are for someone who plays this way and has never heard the name.
    cue: str  # ends “Yours if …”
    summary: str
    alternative: Alternative | None = None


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
# Also what its two relatives play where their own sheets are silent.
_CLASSIC = _TRADITIONAL | {"max_meld_size": 7, "wild_melds": "always", "last_card": "discarded"}
_BOOK_CARDS_COUNT = Alternative(
    "The cards of a finished book count toward opening", {"opening_books": "cards"}
)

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
        "you play as partners, and a clean book is 700",
        "Partners, with 11 cards in the hand and 11 in the foot. The first round opens at 60, and a clean "
        "book is 700. Two clean and three dirty books take you out.",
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
        "everyone plays alone",
        "Everyone plays alone, with 11 cards in the hand and 11 in the foot. The first round opens at 60, "
        "and a clean book is 700. One clean and one dirty book take you out.",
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
        "red threes only ever cost you, or you speak of red and black piles",
        "Books are called piles: red without wilds (500), black with them (300). Two of each take you out. "
        "Red threes are never laid down, and only ever cost you.",
        Alternative("A red three held costs 300, not 500", {"lines": {"red_threes_held": {"points": -300}}}),
    ),
    Preset(
        _rules(
            _COMMON,
            _CLASSIC,
            based_on="classic",
            name="Classic",
            hand_size=13,
            foot_size=13,
            decks=5,
            discards_taken=7,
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
        "a clean book is 500, and red threes laid down score",
        "13 cards in the hand and 13 in the foot. A clean book is 500, and red threes laid down score. "
        "Two clean books, two dirty and one of all wilds take you out.",
    ),
    Preset(
        _rules(
            _COMMON,
            _CLASSIC,
            based_on="knee",
            name="Hand, Knee and Foot",
            minimum_meld_by_score=[[0, 50], [15_000, 90], [30_000, 120], [50_000, 150]],
            max_wilds=[1, 1, 2, 2, 3],
            hand_size=15,
            knee_size=13,
            decks=6,
            next_packet="side_book",
            lines={
                "clean_books": _book("Clean books", 500, 1),
                "dirty_books": _book("Dirty books", 300, 1),
                "wild_books": _book("Wild books", 2500, 1),
                "sevens_books": _book("Books of sevens", 5000, 1) | {"rank": "7", "takes_wilds": False},
                "fives_books": _book("Books of fives", 3000, 1) | {"rank": "5", "takes_wilds": False},
                "went_out": _bonus("Went out", 200),
                "red_threes_played": _bonus("Red threes played", 100) | {"extra_at": {7: 300}},
                "red_threes_held": _penalty("Red threes held", -500),
                "black_threes_held": _penalty("Black threes held", -100),
            },
        ),
        "each player is dealt three piles",
        "Each player has three piles, of 15, 13 and 11 cards. A book of sevens is 5,000 and one of fives "
        "3,000. You need both to go out, with a wild, a clean and a dirty book.",
    ),
    Preset(
        _rules(
            _COMMON,
            _CLASSIC,
            based_on="pennies",
            name="Pennies from Heaven",
            rounds=None,
            target_score=20_000,
            minimum_meld_by_score=[[0, 50], [500, 90], [1000, 120], [1500, 150]],
            max_wilds=[1, 2, 3],
            side_size=3,
            hand_size=13,
            decks=4,
            next_packet="own_book",
            wild_blocks_pile=True,
            discard_ban={"rank": "7", "ends": "with_books_except_last_card"},
            lines={
                "clean_books": _book("Clean books", 500, 1),
                "dirty_books": _book("Dirty books", 300, 1),
                "wild_books": _book("Wild books", 1000, 1),
                "sevens_books": _book("Books of sevens", 1500, 1) | {"rank": "7"},
                "went_out": _bonus("Went out", 100),
                "red_threes_played": _bonus("Red threes played", 100)
                | {"extra_at": {8: 200}, "without": {"line": "sevens_books", "points": -100}},
                "red_threes_held": _penalty("Red threes held", -100),
                "black_threes_held": _penalty("Black threes held", -5),
            },
        ),
        "you play to 20,000, and need a book of sevens",
        "Two teams of three play to 20,000, and your first book earns you your foot. Going out takes a "
        "book of sevens (1,500), with a wild, a clean and a dirty book.",
    ),
)

PRESETS = {preset.rules.based_on: preset for preset in _PRESETS}
