"""Sample data, and strategies for random rules and entries."""

import json
from pathlib import Path

from hypothesis import strategies as st

from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import CARDS
from scorekeeper.rules.sheet import rows

CASES = Path(__file__).parents[1] / "cases"

# The reference round under remastered-teams: 3,340 and 1,710.
US = {
    "clean_books": 2,
    "dirty_books": 3,
    "red_threes_played": 2,
    "went_out": 1,
    "perfect_deals": 1,
    "melded_points": 685,
    "held_points": 45,
}
THEM = {"clean_books": 1, "dirty_books": 2, "red_threes_played": 1, "melded_points": 430, "held_points": 120}


def cases(name):
    return json.loads((CASES / f"{name}.json").read_text(encoding="utf-8"))["cases"]


def _by_round(values):
    return st.lists(values, min_size=1, max_size=4)


@st.composite
def rules_documents(draw):
    """Documents that are always valid."""
    preset = draw(st.sampled_from(sorted(PRESETS)))
    hundreds = st.integers(0, 30).map(lambda n: n * 100)
    minimums = st.integers(0, 30).map(lambda n: n * 10)
    threes = {"label": "Red threes played", "kind": "bonus", "points": draw(_by_round(hundreds))}
    threes |= draw(
        st.fixed_dictionaries(
            {},
            optional={
                "extra_at": st.dictionaries(st.sampled_from(["2", "4", "7"]), hundreds),
                "without": st.fixed_dictionaries(
                    {"line": st.sampled_from(["clean_books", "went_out"]), "points": st.integers(-200, 200)}
                ),
            },
        )
    )
    book = {"points": _by_round(hundreds), "to_go_out": _by_round(st.integers(0, 4))}
    lines = st.fixed_dictionaries(
        {"red_threes_played": st.just(threes), "wild_books": st.none()},
        optional={
            "clean_books": st.fixed_dictionaries(book),
            "went_out": st.fixed_dictionaries({"points": _by_round(hundreds)}),
            "black_threes_held": st.none(),
            "sevens_books": st.fixed_dictionaries(
                {"label": st.just("Sevens"), "kind": st.just("book")} | book
            ),
        },
    )
    document = st.fixed_dictionaries(
        {"based_on": st.just(preset), "lines": lines},
        optional={
            "rounds": st.integers(1, 7),
            "target_score": st.integers(1, 20).map(lambda n: n * 1000),
            "minimum_meld": _by_round(minimums),
            "minimum_meld_step": minimums,
            "minimum_meld_by_score": st.dictionaries(hundreds, minimums, min_size=1, max_size=4).map(
                lambda steps: [list(step) for step in sorted(steps.items())]
            ),
            "card_values": st.dictionaries(st.sampled_from(CARDS), st.sampled_from([5, 10, 15, 25, 100])),
            "max_wilds": st.sampled_from([[1], [2], [1, 2, 2, 3, 3], [0, 1, 1, 2, 2, 3, 4], [2, 3, 4, 5, 6]]),
            "max_meld_size": st.sampled_from([None, 7, 9]),
            "wild_melds": st.sampled_from(["never", "after_opening", "always"]),
            "opening_books": st.sampled_from(["nothing", "cards", "cards_and_bonus"]),
        },
    )
    return draw(document)


def entries(rules):
    """Entries that are valid under these rules, likely or not."""
    values = {
        row.key: st.integers(max(row.least, -900), min(row.most, 900 if row.kind == "points" else 9))
        for row in rows(rules)
    }
    return st.fixed_dictionaries({}, optional=values) | st.fixed_dictionaries(
        {"total": st.integers(-900, 9000)}
    )
