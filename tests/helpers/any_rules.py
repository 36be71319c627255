"""A strategy for valid rule sets that reaches every key and its limits."""

from hypothesis import strategies as st

from scorekeeper.rules.house_rules.document import check_rules
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import (
    CARDS,
    MAX_AT_TABLE,
    MAX_COUNT,
    MAX_POINTS,
    MAX_ROUNDS,
    MAX_TOTAL,
    NATURALS,
)

_LETTERS = "aZ9é Ж'\"<&>/“"
_NAMES = st.text(_LETTERS, min_size=1, max_size=12).filter(str.strip)
_KEYS = ("clean_books", "went_out", "red_threes_played", "black_threes_held", "sevens_books", "Own-1", "x")
_AMOUNTS = st.integers(0, MAX_POINTS)
_SIGNED = st.integers(-MAX_POINTS, MAX_POINTS)
_FEW = st.integers(1, MAX_COUNT)


def _by_round(values):
    return st.lists(values, min_size=1, max_size=MAX_ROUNDS)


@st.composite
def _line(draw, key, others):
    kind = draw(st.sampled_from(["book", "bonus", "penalty"]))
    condition = (
        st.fixed_dictionaries({"line": st.sampled_from(others), "points": _SIGNED}) if others else None
    )
    rank = draw(st.sampled_from([None, "7"])) if (key, kind) == ("sevens_books", "book") else None
    return {
        "rank": rank,
        "takes_wilds": not rank or draw(st.booleans()),
        "label": draw(_NAMES),
        "kind": kind,
        "points": [-points if kind == "penalty" else points for points in draw(_by_round(_AMOUNTS))],
        "to_go_out": draw(_by_round(st.integers(0, MAX_COUNT if kind == "book" else 0))),
        "extra_at": draw(st.dictionaries(_FEW, _SIGNED, max_size=3)),
        "without": draw(st.none() | condition) if others else None,
    }


@st.composite
def any_rules(draw):
    keys = draw(st.lists(st.sampled_from(_KEYS), unique=True))
    rounds = draw(st.none() | st.integers(1, MAX_ROUNDS))
    target, ladder = st.integers(1, MAX_TOTAL), _by_round(_AMOUNTS)
    steps = draw(st.dictionaries(st.integers(-MAX_TOTAL, MAX_TOTAL), _AMOUNTS, max_size=5))
    wilds = draw(st.lists(st.integers(0, 6), min_size=1, max_size=12))
    knee = draw(st.none() | _FEW)
    sizes = dict.fromkeys(["decks", "hand_size", "foot_size", *(["knee_size"] if knee else [])], _FEW)
    deal = st.fixed_dictionaries({}, optional=sizes).filter(bool)
    ends = st.sampled_from(["never", "with_books", "with_books_except_last_card"])
    values = {
        "knee_size": st.just(knee),
        "deal_by_players": st.dictionaries(st.integers(3, MAX_AT_TABLE), deal, max_size=3),
        "next_packet": st.sampled_from(["empty_hand", "side_book", "own_book"]),
        "draw_count": _by_round(_FEW),
        "take_with_wild": st.booleans() if wilds[0] else st.just(False),
        "open_to_take_pile": st.booleans(),
        "wild_blocks_pile": st.booleans(),
        "discard_ban": st.none() | st.fixed_dictionaries({"rank": st.sampled_from(NATURALS), "ends": ends}),
        "based_on": st.sampled_from(sorted(PRESETS)),
        "name": _NAMES,
        "target_score": st.none() | target if rounds else target,
        "minimum_meld": st.none() | ladder if steps else ladder,
        "minimum_meld_step": _AMOUNTS,
        "card_values": st.fixed_dictionaries(dict.fromkeys(CARDS, st.integers(0, 1000))),
        "max_meld_size": st.none() | st.integers(7, 20),
        "wild_melds": st.sampled_from(["never", "after_opening", "always"]),
        "opening_books": st.sampled_from(["nothing", "cards", "cards_and_bonus"]),
        "side_size": st.integers(1, 8),
        "hand_size": _FEW,
        "foot_size": _FEW,
        "decks": st.none() | _FEW,
        "extra_decks": st.integers(-1, 9),
        "dealer": st.booleans(),
        "discards_taken": st.none() | _FEW,
        "last_card": st.sampled_from(["played", "discarded", "either"]),
        "notes": st.text(_LETTERS + "\r\n\t", max_size=30),
    }
    return check_rules(
        draw(st.fixed_dictionaries(values))
        | {
            "rounds": rounds,
            "minimum_meld_by_score": sorted(steps.items()) or None,
            "max_wilds": [min(most, size - 1) for size, most in enumerate(wilds, 3)],
            "lines": {key: draw(_line(key, [other for other in keys if other != key])) for key in keys},
        }
    )
