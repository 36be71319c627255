"""Rulings on what a meld is, and who may play on it."""

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.phrases import books_known_by_label
from scorekeeper.guide.ruling import Decision, Topic, no, says, silent, yes
from scorekeeper.guide.rulings.players import ALONE
from scorekeeper.guide.search.tokens import split
from scorekeeper.text.phrases import join_words

MELDS = Topic("melds", "Melds")


@MELDS.ruling("What is a meld?")
def meld(context: RulingContext) -> Decision:
    return says(
        "A meld is three or more cards of one rank, from four to ace, laid face up. A pair is not enough.",
        brief="A meld is 3 or more cards of one rank.",
    )


@MELDS.ruling("Can I meld a run, and do suits matter?")
def runs(context: RulingContext) -> Decision:
    suits = "Suits and colors do not matter."
    if own := _books_named(context, "run", "runs", "sequence", "sequences", "straight", "straights"):
        return says(f"Runs are melded only for this table’s own {own}. In other melds, {suits.lower()}")
    return no(f"A run is not a meld: the cards must be of one rank. {suits}")


@MELDS.ruling("Can I meld threes?")
def meld_threes(context: RulingContext) -> Decision:
    if own := _books_named(context, "threes", "treys"):
        return says(f"Threes are melded only for this table’s own {own}.")
    return no("Threes, red or black, are never melded, not even to go out.")


def _books_named(context: RulingContext, *words: str) -> str:
    """Lists the table's own books whose labels have one of these words."""
    labels = []
    for key in books_known_by_label(context):
        label = context.lines[key].label
        if not set(words).isdisjoint(split(label)):
            labels.append(f"“{label}”")
    return join_words(labels) if labels else ""


@MELDS.ruling("Can we have two melds or books of one rank?")
def second_meld(context: RulingContext) -> Decision:
    return says(
        f"A {context.side_noun} may not have two unfinished melds of one rank. Once the first is a book, you "
        "may start that rank again for a second book.",
    )


@MELDS.ruling("Can I play on my partner’s melds?")
def partner_melds(context: RulingContext) -> Decision:
    if not context.partners:
        return says(f"{ALONE}, so you play only on your own melds.")
    return yes("Melds belong to the team, so any partner may add to them.")


@MELDS.ruling("Can I play on an opponent’s melds?")
def opponent_melds(context: RulingContext) -> Decision:
    whose = "your own team’s" if context.partners else "your own"
    return no(f"You may play only on {whose} melds, never on an opponent’s.")


@MELDS.ruling("Can we meld a rank that an opponent has melded?")
def both_sides_meld(context: RulingContext) -> Decision:
    return yes(
        f"Each {context.side_noun} has its own melds, so you may meld a rank that an opponent has melded too."
    )


@MELDS.ruling("Can I move or swap a card that is already melded?")
def move_cards(context: RulingContext) -> Decision:
    return silent("whether a melded card, wild or natural, may be moved or swapped")
