"""Builds the sheet as JSON: all that a phone needs to count a round and judge a meld without the server."""

from dataclasses import asdict
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached

from scorekeeper.rules.melds import REMARKS, Remark, size_fault
from scorekeeper.rules.opening import MAX_HAND
from scorekeeper.rules.ruleset import BOOK_SIZE, MAX_AT_TABLE, NATURALS, SMALLEST_MELD, WILDS, Rules
from scorekeeper.rules.scoring import POINT_FIELDS, TOTAL, WENT_OUT
from scorekeeper.rules.sheet import EARLY_LINES, SheetRow, books_needed, card_groups, rows_by_key
from scorekeeper.rules.wording import counting_hints

# Shorter labels, which fit a tile on the phone. A table's own label is shown as it is.
_TILE_LABELS = {
    "Clean books": "Clean",
    "Dirty books": "Dirty",
    "Books of sevens": "Sevens",
    "Books of fives": "Fives",
    "Red threes played": "Red 3s",
    "Red threes held": "Red 3s held",
    "Black threes held": "Black 3s held",
    "Total from paper": "Paper total",
}
_SINGULAR_LABELS = {"Perfect deals": "Perfect deal", "Wrong melds": "Wrong meld"}


# Building it would be a fifth of each game page's time. Callers share the result, so none may change it.
@cached(LRUCache(maxsize=64), key=Rules.model_dump_json, lock=Lock())
def phone_sheet(rules: Rules) -> dict[str, Any]:
    rounds = range(1, rules.last_round + 1)
    # A list of steps for each round. A step is the total from which it applies, and its minimum.
    minimums: list[Any] = [[(0, rules.minimum(number))] for number in rounds]
    if rules.minimum_meld_by_score:
        minimums = [rules.minimum_meld_by_score]
    return {
        "last_round": rules.last_round,
        "rounds": rules.rounds,
        "target": rules.target_score,
        "side_size": rules.side_size,
        "minimums": minimums,
        "draws": rules.draw_count,
        "books_needed": [books_needed(rules, number) for number in rounds],
        "rows": [_row(rules, row) for row in rows_by_key(rules).values()],
        "card_values": rules.card_values,
        "card_groups": [(value, cards) for value, cards in reversed(card_groups(rules)) if value],
        "melds": _meld_verdicts(rules),
    }


def _row(rules: Rules, row: SheetRow) -> dict[str, Any]:
    values = {
        "key": row.key,
        "label": row.label,
        "short": _TILE_LABELS.get(row.label, row.label),
        "kind": row.kind,
        "least": row.least,
        "most": row.most,
        "hint": row.hint,
        "common": _is_common(rules, row.key),
        "help": _help(rules, row.key),
    }
    line = rules.lines.get(row.key)
    if not line:
        return values | {"points": [POINT_FIELDS.get(row.key, 1)]}
    values |= line.model_dump(mode="json", exclude_defaults=True)
    if row.key not in rules.live_lines:
        values["retired"] = True
    elif row.key in EARLY_LINES:
        values["early"] = _SINGULAR_LABELS.get(row.label, row.label)
    return values


def _is_common(rules: Rules, key: str) -> bool:
    """Whether the pad asks for the line in every count."""
    if key in (WENT_OUT, "melded_points", "held_points"):
        return True
    live = rules.live_lines
    if key not in live:
        return False
    if key == "red_threes_held":
        return "red_threes_played" not in live
    if key in ("clean_books", "dirty_books", "red_threes_played"):
        return True
    # Unasked, a book of a rank with its own line would be counted among the clean or dirty ones.
    return any(live[key].to_go_out) or live[key].rank is not None


def _help(rules: Rules, key: str) -> str:
    """Returns what someone counting for the first time needs to be told about the line."""
    hints = counting_hints(rules, MAX_AT_TABLE) | {
        "wrong_melds": "Each opening that was under the minimum.",
        "adjustment": "Points that the table agrees to add or take off.",
        TOTAL: "The whole score for this round.",
    }
    hints["held_points"] += " Leave out the threes."
    return hints.get(key, "")


def _meld_verdicts(rules: Rules) -> dict[str, Any]:
    """Returns what the phone needs to check melds, with a lookup table of every result of `size_fault`."""
    # Past this many naturals or wilds, one more card changes no verdict.
    counts = range(max(BOOK_SIZE, rules.max_meld_size or 0, len(rules.max_wilds) + SMALLEST_MELD) + 2)
    faults: list[Remark | None] = []
    fault_at = []  # by naturals and then wilds, an index into `faults`
    for naturals in counts:
        by_wilds = []
        for wilds in counts:
            fault = size_fault(rules, naturals, wilds)
            if fault not in faults:
                faults.append(fault)
            by_wilds.append(faults.index(fault))
        fault_at.append(by_wilds)
    return {
        "naturals": NATURALS,
        "wilds": WILDS,
        "book_size": BOOK_SIZE,
        "max_hand": MAX_HAND,
        "opening_books": rules.opening_books,
        "remarks": {name: asdict(remark) for name, remark in REMARKS.items()},
        "faults": [asdict(fault) if fault else None for fault in faults],
        "fault_at": fault_at,
    }
