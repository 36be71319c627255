"""Where a preset's rule sheet is unclear or silent, and what we chose."""

from dataclasses import replace

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.ruling import Decision, Ruling

_AS_CLASSIC = "The sheet does not cover this, so we play it as Classic does."

_ALL_PRESETS = {
    "tie": "No sheet mentions ties. Sharing the win is our choice.",
    "book_substitute": "No sheet says whether one kind of book may stand in for another. We say no.",
    "wild_on_top": "The sheet has no rule for a wild on top, so we treat it like any other card.",
}
_REMASTERED = {
    "wild_limit": "The sheet allows two wilds in a meld, yet shows a book with three. We let the seventh "
    "card be a third.",
    "open_with_book": "The sheet leaves complete books out of an opening, and may mean only their bonus. We "
    "take it literally; a new game offers the other reading.",
    "red_three_value": "The sheet gives no value for a red three that is held. We charge 100.",
    "stock": _AS_CLASSIC,
    "second_meld": _AS_CLASSIC,
    "take_to_open": "The sheet does not say which of the cards taken count, so we play it as Classic does.",
    "meld_buried": _AS_CLASSIC,
}
_CLASSIC = {
    "who_starts": "The sheet starts with the dealer in one place, and left of the dealer in another. We say "
    "left.",
    "turn": "One line of the sheet forbids starting a meld and adding to one in the same turn. The rest "
    "allows it, and so do we.",
}
_BORROWED_FROM_CLASSIC = dict.fromkeys(
    (
        "seating",
        "dealing",
        "who_starts",
        "first_discard",
        "draw_count",
        "take_onto_meld",
        "take_to_open",
        "meld_buried",
        "second_meld",
        "open_with_wilds",
        "open_with_book",
        "ask_partner",
        "partner_in_foot",
        "stock",
        "layout",
    ),
    _AS_CLASSIC,
)
_BY_PRESET = {
    "remastered-teams": {
        **_REMASTERED,
        "open_partner": "The sheet sets the minimum for each player, yet lets partners play once one has "
        "opened. We say once for the team.",
    },
    "remastered-singles": {
        **_REMASTERED,
        "last_card": "The sheet lists playing the last card as an option, so we allow a discard too.",
        "variants": "For singles we could confirm only the players, decks, rounds, books and wilds. The rest "
        "follows the rules for teams.",
    },
    "red-black": {
        "red_three_value": "A red three that is held costs 300 in the sheet’s text and 500 in its table. We "
        "use 500, which is more common; a new game offers 300.",
        "cards_left": "The sheet does not say whether the partner of whoever went out pays too. We say yes.",
        "card_value": "The sheet’s table of card values is missing. We use the common ones.",
        "take_count": "The sheet says to take five cards, but also mentions six more. We take five.",
        "add_to_book": "The sheet stops a meld at seven, yet lets naturals join a finished pile. We close it "
        "at seven, and more naturals add only their card values.",
        "stock": _AS_CLASSIC,
    },
    "classic": _CLASSIC,
    "knee": {
        **_BORROWED_FROM_CLASSIC,
        "add_to_book": _AS_CLASSIC,
        "last_card": _AS_CLASSIC,
        "black_three_value": "One family charges 100 for a black three, and the other 300. We use 100.",
        "minimum": "The sheet gives no minimum. These are another family’s.",
        "out_bonus": "The sheet gives no bonus for going out. This is another family’s.",
        "winning": "The sheet does not say how long a game is. Four rounds is from denexa.com.",
    },
    "pennies": {
        **_BORROWED_FROM_CLASSIC,
        "wild_on_top": "",
        "out_bonus": "The sheets give no bonus for going out. This is Canasta’s.",
        "wild_limit": "The sheets set no minimum number of naturals. Two is Canasta’s.",
    },
}


def find_interpretation(context: RulingContext, ruling: Ruling, decision: Decision) -> str:
    """Returns how we read the rule sheet on this point, or "" if it is clear or a house rule overrides it."""
    interpretations = _ALL_PRESETS | _BY_PRESET[context.rules.based_on]
    interpretation = interpretations.get(ruling.id)
    if not interpretation:
        return ""
    preset_decision = ruling.decide(replace(context, rules=context.preset))
    return interpretation if preset_decision.text == decision.text else ""
