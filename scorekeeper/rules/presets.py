"""The preset rule sets, one for each published variant. To add a variant, add it to `_PRESETS`."""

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
    # The cue and the summary are for someone who plays this way and has never heard the name.
    cue: str  # ends “Yours if …”
    summary: str
    alternative: Alternative | None = None


def _book(label: str, points: int, to_go_out: int) -> dict[str, Any]:
    return {"label": label, "kind": "book", "points": points, "to_go_out": to_go_out}


def _bonus(label: str, points: int) -> dict[str, Any]:
    return {"label": label, "kind": "bonus", "points": points}


def _penalty(label: str, points: int) -> dict[str, Any]:
    return {"label": label, "kind": "penalty", "points": points}


def _rules(*shared: dict[str, Any], **own: Any) -> Rules:
    """Builds a rule set from the values that it shares with others, and its own, which override them."""
    values: dict[str, Any] = {}
    for part in shared:
        values |= part
    return Rules.model_validate(values | own)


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
# The knee and pennies presets also use these, where their own sheets are silent.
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
                "clean_books": _book("Clean books", 700, to_go_out=2),
                "dirty_books": _book("Dirty books", 300, to_go_out=3),
                "wild_books": _book("Wild books", 1500, to_go_out=0),
                **_REMASTERED_EXTRAS,
            },
        ),
        cue="you play as partners, and a clean book is 700",
        summary="Partners, with 11 cards in the hand and 11 in the foot. The first round opens at 60, and a "
        "clean book is 700. Two clean and three dirty books take you out.",
        alternative=_BOOK_CARDS_COUNT,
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
                "clean_books": _book("Clean books", 700, to_go_out=1),
                "dirty_books": _book("Dirty books", 300, to_go_out=1),
                **_REMASTERED_EXTRAS,
            },
        ),
        cue="everyone plays alone",
        summary="Everyone plays alone, with 11 cards in the hand and 11 in the foot. The first round opens "
        "at 60, and a clean book is 700. One clean and one dirty book take you out.",
        alternative=_BOOK_CARDS_COUNT,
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
                "clean_books": _book("Red piles", 500, to_go_out=2),
                "dirty_books": _book("Black piles", 300, to_go_out=2),
                "went_out": _bonus("Went out", 100),
                "perfect_deals": _bonus("Perfect deals", 300),
                "red_threes_held": _penalty("Red threes held", -500),
                "black_threes_held": _penalty("Black threes held", -5),
            },
        ),
        cue="red threes only ever cost you, or you speak of red and black piles",
        summary="Books are called piles: red without wilds (500), black with them (300). Two of each take "
        "you out. Red threes are never laid down, and only ever cost you.",
        alternative=Alternative(
            "A red three held costs 300, not 500", {"lines": {"red_threes_held": {"points": -300}}}
        ),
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
                "clean_books": _book("Clean books", 500, to_go_out=2),
                "dirty_books": _book("Dirty books", 300, to_go_out=2),
                "wild_books": _book("Wild books", 1500, to_go_out=1),
                "went_out": _bonus("Went out", 100),
                "red_threes_played": _bonus("Red threes played", 100),
                "red_threes_held": _penalty("Red threes held", -100),
                "black_threes_held": _penalty("Black threes held", -5),
            },
        ),
        cue="a clean book is 500, and red threes laid down score",
        summary="13 cards in the hand and 13 in the foot. A clean book is 500, and red threes laid down "
        "score. Two clean books, two dirty and one of all wilds take you out.",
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
                "clean_books": _book("Clean books", 500, to_go_out=1),
                "dirty_books": _book("Dirty books", 300, to_go_out=1),
                "wild_books": _book("Wild books", 2500, to_go_out=1),
                "sevens_books": _book("Books of sevens", 5000, to_go_out=1)
                | {"rank": "7", "takes_wilds": False},
                "fives_books": _book("Books of fives", 3000, to_go_out=1)
                | {"rank": "5", "takes_wilds": False},
                "went_out": _bonus("Went out", 200),
                "red_threes_played": _bonus("Red threes played", 100) | {"extra_at": {7: 300}},
                "red_threes_held": _penalty("Red threes held", -500),
                "black_threes_held": _penalty("Black threes held", -100),
            },
        ),
        cue="each player is dealt three piles",
        summary="Each player has three piles, of 15, 13 and 11 cards. A book of sevens is 5,000 and one of "
        "fives 3,000. You need both to go out, with a wild, a clean and a dirty book.",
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
                "clean_books": _book("Clean books", 500, to_go_out=1),
                "dirty_books": _book("Dirty books", 300, to_go_out=1),
                "wild_books": _book("Wild books", 1000, to_go_out=1),
                "sevens_books": _book("Books of sevens", 1500, to_go_out=1) | {"rank": "7"},
                "went_out": _bonus("Went out", 100),
                "red_threes_played": _bonus("Red threes played", 100)
                | {"extra_at": {8: 200}, "without": {"line": "sevens_books", "points": -100}},
                "red_threes_held": _penalty("Red threes held", -100),
                "black_threes_held": _penalty("Black threes held", -5),
            },
        ),
        cue="you play to 20,000, and need a book of sevens",
        summary="Two teams of three play to 20,000, and your first book earns you your foot. Going out takes"
        " a book of sevens (1,500), with a wild, a clean and a dirty book.",
    ),
)

PRESETS = {preset.rules.based_on: preset for preset in _PRESETS}
