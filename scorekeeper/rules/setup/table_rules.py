"""Builds a table's rules from its answers."""

from typing import Any

from scorekeeper.rules.house_rules.document import check_rules
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Rules
from scorekeeper.rules.scoring import WENT_OUT
from scorekeeper.rules.setup.answers import Answers, books_to_go_out
from scorekeeper.rules.setup.questions import BOOKS, CARD_GROUPS, EXTRAS

# The rules of play that no question asks about are this preset's. None of its lines is taken along.
BASE = PRESETS["classic"].rules

_RANKS = {"sevens_books": "7", "fives_books": "5"}
_BONUSES = {
    WENT_OUT: "Went out",
    "red_threes_played": "Red threes played",
    "perfect_deals": EXTRAS["perfect_deals"],
}
_PENALTIES = {
    "red_threes_held": "Red threes held",
    "black_threes_held": "Black threes held",
    "wrong_melds": EXTRAS["wrong_melds"],
}


def with_usual_answers(answers: Answers) -> Answers:
    """Adds the answers on which nearly all tables agree. They are not asked, but the summary shows them."""
    minimums = answers.get("minimums", ())
    usual = {
        "rounds": (len(minimums) if len(minimums) > 1 else BASE.last_round,),
        WENT_OUT: BASE.lines[WENT_OUT].points,
        "card_values": tuple(BASE.card_values[cards[0]] for cards in CARD_GROUPS.values()),
    }
    return usual | answers


def rules_from(answers: Answers) -> Rules:
    """Returns the rules for a table that has answered every required question."""
    answers = with_usual_answers(answers)
    (rounds,) = answers["rounds"]
    hand, foot, *knee = answers["deal"]
    lines = _lines(answers)
    card_values: dict[str, int] = {}
    for cards, value in zip(CARD_GROUPS.values(), answers["card_values"], strict=True):
        card_values |= dict.fromkeys(cards, value)

    values = {
        "name": "Our rules",
        "rounds": rounds,
        "minimum_meld": answers["minimums"][:rounds],
        "card_values": card_values,
        "lines": lines,
        "hand_size": hand,
        "foot_size": foot,
        "wild_melds": "always" if "wild_books" in lines else "never",
        "dealer": "perfect_deals" not in lines,  # for a perfect deal, players pick up their own cards
        # The preset's five decks for four players, but growing with the table.
        "decks": None,
        "extra_decks": 1,
    }
    if knee:  # as in Hand, Knee and Foot
        values |= {"knee_size": knee[0], "next_packet": "side_book", "extra_decks": 2}
    return check_rules(BASE.model_dump() | values)


def _lines(answers: Answers) -> dict[str, dict[str, Any]]:
    """Returns the lines that score, and going out, which a round records even if it is worth nothing."""
    points = {key: figures[0] for key, figures in answers.items() if figures}
    points["clean_books"], points["dirty_books"] = answers["books"]
    to_go_out = books_to_go_out(answers)
    lines = {}
    for kind, labels in (("book", BOOKS), ("bonus", _BONUSES), ("penalty", _PENALTIES)):
        for key, label in labels.items():
            if points.get(key) or key == WENT_OUT:
                signed = -points[key] if kind == "penalty" else points[key]
                lines[key] = {
                    "label": label,
                    "kind": kind,
                    "points": signed,
                    "to_go_out": to_go_out.get(key, 0),
                    "rank": _RANKS.get(key),
                }
    return lines
