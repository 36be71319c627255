"""Rulings on taking the discard pile."""

from dataclasses import replace

from scorekeeper.guide.context import REMASTERED, RulingContext
from scorekeeper.guide.ruling import Decision, Topic, no, says, silent, yes
from scorekeeper.rules.ruleset import BOOK_SIZE
from scorekeeper.text.phrases import join_words

DISCARD_PILE = Topic("discard_pile", "Taking the discard pile")


@DISCARD_PILE.ruling("When can I take the discard pile?")
def take_pile(context: RulingContext) -> Decision:
    rules = context.rules
    pair = "two natural cards of the top card’s rank"
    brief = "You need a natural pair that matches the top card, and must meld all three."
    if rules.take_with_wild:
        pair = "two cards of the top card’s rank, or one and a wild"
        brief = "You need two cards that match the top card, or one and a wild, and must meld all three."
    exceptions = [
        "with a three or a wild on top" if _wild_cannot_be_taken(context) else "with a three on top"
    ]
    if rules.open_to_take_pile:
        exceptions.append(f"before {context.you_have} opened")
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
        return says(
            "You take the whole discard pile, however many cards it has.", brief="You take the whole pile."
        )
    if taken == 1:
        return says("You take only the top card of the discard pile.", brief="You take only the top card.")
    text = f"You take the top {taken} cards of the discard pile, never the top card alone."
    brief = f"You take the top {taken} cards."
    if context.follows(REMASTERED):
        return says(f"{text} These rules do not say what to do if it has fewer.", brief=brief)
    return says(f"{text} If the pile has fewer, take them all.", brief=brief)


@DISCARD_PILE.ruling("Can I take the pile with one natural and a wild?")
def take_with_wild(context: RulingContext) -> Decision:
    if context.rules.take_with_wild:
        return yes("One natural card of the top card’s rank and a wild may take the pile. Two wilds may not.")
    return no("A wild cannot stand in for either card of the pair that takes the pile. Both must be natural.")


@DISCARD_PILE.ruling("Can I take the pile for a rank that we have melded?")
def take_onto_meld(context: RulingContext) -> Decision:
    if context.follows(REMASTERED):
        return no(
            "You cannot take the pile for a rank that you have already melded, even with a pair.",
            brief="You cannot take it for a rank already melded.",
        )
    text = (
        "You may take the pile for a rank that you have melded, but you still need the pair in your hand: "
        "the top card cannot go on the meld alone."
    )
    if context.rules.max_meld_size == BOOK_SIZE:
        text += " No meld may pass seven cards."
    return yes(text, brief="You need the pair even for a rank already melded.")


@DISCARD_PILE.ruling("Can I take the pile before we have opened?")
def take_to_open(context: RulingContext) -> Decision:
    if context.rules.open_to_take_pile:
        return no(
            f"You cannot take the pile until {context.you_have} opened, so no discard counts toward opening.",
            brief=f"You cannot take it until {context.you_have} opened.",
        )
    return yes(
        "You may take the pile to open, if the top card and cards from your hand reach the minimum. "
        "The cards under the top one do not count toward it.",
        brief="You may take it to open, but only its top card counts toward the minimum.",
    )


@DISCARD_PILE.ruling("Can I meld the cards under the top one right away?")
def meld_buried(context: RulingContext) -> Decision:
    if context.rules.discards_taken == 1:
        return no("You take only the top card of the discard pile, so the cards under it stay there.")
    text = "The cards under the top one join your hand, and you may meld them in the same turn or keep them."
    if context.rules.open_to_take_pile:
        return yes(text)
    return yes(f"{text} They do not count toward the minimum to open.")


@DISCARD_PILE.ruling("What freezes the pile, and for how long?")
def freeze(context: RulingContext) -> Decision:
    if context.rules.wild_blocks_pile:
        return says(
            "A black three or a wild on top freezes the pile, for the next player only. A red three cannot "
            "be taken either, but once any of them is covered the pile is free.",
            brief="A black three or a wild on top freezes the pile.",
        )
    which = "neither can" if _wild_cannot_be_taken(context) else "a red three cannot"
    return says(
        "A black three on top freezes the pile, for the next player only. A wild or a red three does not "
        f"freeze it, though {which} be taken from the top.",
        brief="A black three on top freezes the pile.",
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
    opened = f", once {context.you_have} opened" if rules.wild_melds == "after_opening" else ""
    return says(
        f"A wild on top can be taken only with two more like it, for a meld of wilds{opened}. It does not "
        "freeze the pile."
    )


@DISCARD_PILE.ruling("Can I look through the discard pile?")
def look_through(context: RulingContext) -> Decision:
    return silent("whether you may look through or count the discard pile")


@DISCARD_PILE.ruling("What if someone took the pile by mistake?")
def take_wrongly(context: RulingContext) -> Decision:
    decision = silent("what happens when someone takes the pile without the right to")
    return replace(decision, more=(take_pile(context).text,))
