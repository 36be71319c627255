"""Rulings on taking the discard pile."""

from scorekeeper.guide.context import REMASTERED, RulingContext
from scorekeeper.guide.ruling import Decision, Topic, no, says, silent, yes
from scorekeeper.rules.ruleset import BOOK_SIZE
from scorekeeper.text.phrases import join_words

DISCARD_PILE = Topic("discard_pile", "Taking the discard pile")


@DISCARD_PILE.ruling("When can I take the discard pile?")
def take_pile(context: RulingContext) -> Decision:
    rules = context.rules
    pair = "two natural cards of the top card’s rank"
    brief = "a natural pair of the top card"
    if rules.take_with_wild:
        pair = "two cards of the top card’s rank, or one and a wild"
        brief = "a pair, or one and a wild"
    exceptions = [
        "with a three or a wild on top" if _wild_cannot_be_taken(context) else "with a three on top"
    ]
    if rules.open_to_take_pile:
        exceptions.append("before your side has opened")
    if context.follows(REMASTERED):
        exceptions.append("for a rank that you have already melded")
    return says(
        f"To take the pile you must hold {pair}, and meld all three at once. "
        f"You cannot take it {join_words(exceptions, 'or')}.",
        brief=brief,
    )


def _wild_cannot_be_taken(context: RulingContext) -> bool:
    return context.rules.wild_blocks_pile or context.rules.wild_melds == "never"


@DISCARD_PILE.ruling("How many cards do I take from the pile?")
def take_count(context: RulingContext) -> Decision:
    taken = context.rules.discards_taken
    if taken is None:
        return says("You take the whole discard pile, however many cards it has.", brief="the whole pile")
    if taken == 1:
        return says("You take only the top card of the discard pile.", brief="the top card")
    text = f"You take the top {taken} cards of the discard pile, never the top card alone."
    if context.follows(REMASTERED):
        return says(f"{text} These rules do not speak of a shorter pile.", brief=f"the top {taken}")
    return says(f"{text} If the pile has fewer, take them all.", brief=f"the top {taken}")


@DISCARD_PILE.ruling("Can I take the pile with one natural and a wild?")
def take_with_wild(context: RulingContext) -> Decision:
    if context.rules.take_with_wild:
        return yes("One natural card of the top card’s rank and a wild may take the pile. Two wilds may not.")
    return no("A wild cannot stand in for either card of the pair that takes the pile. Both must be natural.")


@DISCARD_PILE.ruling("Can I take the pile for a rank that we have melded?")
def take_onto_meld(context: RulingContext) -> Decision:
    if context.follows(REMASTERED):
        return no("You cannot take the pile for a rank that you have already melded, even with a pair.")
    text = (
        "You may take the pile for a rank that you have melded, but you still need the pair in your hand: "
        "the top card cannot go on the meld alone."
    )
    if context.rules.max_meld_size == BOOK_SIZE:
        text += " No meld may pass seven cards."
    return yes(text, brief="yes, with the pair")


@DISCARD_PILE.ruling("Can I take the pile before we have opened?")
def take_to_open(context: RulingContext) -> Decision:
    if context.rules.open_to_take_pile:
        return no("Your side must open before it takes the pile, so no discard counts toward opening.")
    return yes(
        "You may take the pile to open, if the top card and cards from your hand reach the minimum. "
        "The cards under the top one do not count toward it.",
        brief="yes; only the top card counts",
    )


@DISCARD_PILE.ruling("What freezes the pile, and for how long?")
def freeze(context: RulingContext) -> Decision:
    if context.rules.wild_blocks_pile:
        return says(
            "A black three or a wild on top freezes the pile, for the next player only. A red three cannot "
            "be taken either, but once any of them is covered the pile is free.",
            brief="a black three or wild on top",
        )
    which = "neither can" if _wild_cannot_be_taken(context) else "a red three cannot"
    return says(
        "A black three on top freezes the pile, for the next player only. A wild or a red three does not "
        f"freeze it, though {which} be taken from the top.",
        brief="a black three on top",
    )


@DISCARD_PILE.ruling("Can I take the pile with a wild on top?")
def wild_on_top(context: RulingContext) -> Decision:
    rules = context.rules
    if rules.wild_blocks_pile:
        return no("The pile cannot be taken while a wild is on top. It is free again once that is covered.")
    if rules.wild_melds == "never":
        return no(
            "A wild on top cannot be taken, since wilds alone make no meld. It does not freeze the pile "
            "once it is covered."
        )
    opened = ", once your side has opened" if rules.wild_melds == "after_opening" else ""
    return says(
        f"A wild on top can be taken only with two more like it, for a meld of wilds{opened}. It does not "
        "freeze the pile."
    )


@DISCARD_PILE.ruling("Can I look through the discard pile?")
def look_through(context: RulingContext) -> Decision:
    return silent("whether you may look through or count the discard pile")
