"""The packets after the hand."""

from scorekeeper.guide.ruling import Decision, Topic, no, says
from scorekeeper.guide.table import RulingContext
from scorekeeper.text.phrases import pluralise

FOOT = Topic("foot", "The foot")

_EARNED = {
    "empty_hand": "when your hand is gone",
    "side_book": "after your side’s first book",
    "own_book": "after you finish your own first book",
}


def foot_waits_for_empty_hand(table: RulingContext) -> bool:
    return "knee" in table.packets or table.rules.next_packet == "empty_hand"


def when_foot_is_taken(table: RulingContext) -> str:
    if "knee" in table.packets:
        return "when your hand and knee are gone"
    return _EARNED[table.rules.next_packet]


@FOOT.ruling("What is the foot?")
def foot(table: RulingContext) -> Decision:
    place = "third" if "knee" in table.packets else "second"
    return says(
        f"The foot is your {place} packet, of {pluralise(table.packets['foot'], 'card')}. It lies face down "
        f"while you play your hand, and you pick it up {when_foot_is_taken(table)}."
    )


@FOOT.ruling("When can I pick up my foot?")
def take_foot(table: RulingContext) -> Decision:
    when = when_foot_is_taken(table)
    if not foot_waits_for_empty_hand(table):
        return says(f"You pick up your foot {when}, and it joins the cards in your hand.", brief=when)
    needs = "" if "knee" in table.packets else ", with no book needed"
    return says(
        f"Pick up your foot {when}{needs}. If you melded the last card, play on from the foot at once; if "
        "you discarded it, the foot waits for your next turn.",
        brief=when,
    )


@FOOT.ruling("Can I look at my foot early?")
def look_at_foot(table: RulingContext) -> Decision:
    return no(
        f"You may not look at your foot until you pick it up, {when_foot_is_taken(table)}. These rules set "
        "no penalty for a peek."
    )


@FOOT.ruling("Is there a third packet, the knee?")
def knee(table: RulingContext) -> Decision:
    if "knee" not in table.packets:
        return no(
            "These rules have only a hand and a foot. The knee is a third packet, played between them in "
            "“Hand, Knee and Foot”."
        )
    when = _EARNED[table.rules.next_packet]
    return says(
        f"The knee is a packet of {pluralise(table.packets['knee'], 'card')}, played between the hand and "
        f"the foot. You pick it up {when}.",
        brief=when,
    )
