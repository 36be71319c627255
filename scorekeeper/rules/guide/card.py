"""The rules card: what a table asks most, short enough for one page."""

from scorekeeper.rules.guide import counting, melding, play
from scorekeeper.rules.guide.customs import customs
from scorekeeper.rules.guide.notes import sorted_notes
from scorekeeper.rules.guide.table import Table, worth
from scorekeeper.rules.sheet import rows

_MOST_ROUNDS_SHOWN = 7


def minimums(table: Table) -> list[int]:
    """By round, if they make a short row of figures."""
    rules = table.rules
    if rules.minimum_meld_by_score or rules.last_round > _MOST_ROUNDS_SHOWN:
        return []
    return [rules.minimum(number) for number in range(1, rules.last_round + 1)]


def sections(table: Table) -> dict[str, list[str]]:
    """Lines by heading. The card serves a whole game, so `table` should name no round."""
    rules = table.rules
    ladder, *opening = melding.minimum_meld(table)
    penalty = [worth(table, key, "opening short") for key in rules.lines if key == "wrong_melds"]
    found = {
        "The deal": [next(play.deal(table))],
        "Your turn": [next(play.turn(table))],
        "Taking the discard pile": [*play.discard_pile(table), *_customs(table, "discard_pile")],
        "Opening": ([] if minimums(table) else [ladder]) + [line for line in opening if line not in penalty],
        "Melds and wilds": [
            next(melding.melds(table)),
            next(melding.wilds(table)),
            melding.WILD_MELDS[rules.wild_melds],
            f"Seven cards make a book. {melding.past_seven(rules)}",
        ],
        "Threes": [
            counting.red_three_play(rules),
            counting.BLACK_THREE_PLAY,
            *_customs(table, "black_threes"),
        ],
        "The foot": list(play.foot(table))[1:3],
        "Going out": list(melding.going_out_conditions(table)),
        "Points": [
            worth(table, row.key, melding.BOOK_MEANINGS.get(row.key, ""))
            for row in rows(rules)
            if row.key in rules.lines
        ],
        "Winning": [next(counting.winning(table))],
        "Table notes": [note for note, _ in sorted_notes(rules.notes)],
    }
    return {heading: lines for heading, lines in found.items() if lines}


def _customs(table: Table, topic: str) -> list[str]:
    return [custom.text for custom in customs(table, topic) if not custom.unclear]
