"""Rulings on the foot and the knee."""

from dataclasses import replace

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.ruling import Decision, Topic, no, says, silent
from scorekeeper.text.phrases import pluralise

FOOT = Topic("foot", "The foot")


def _when_picked_up(context: RulingContext) -> str:
    return {
        "empty_hand": "when your hand is gone",
        "side_book": "after your team’s first book" if context.partners else "after your first book",
        "own_book": "after you finish your own first book",
    }[context.rules.next_packet]


def foot_waits_for_empty_hand(context: RulingContext) -> bool:
    return "knee" in context.packets or context.rules.next_packet == "empty_hand"


def _when_foot_is_taken(context: RulingContext) -> str:
    if "knee" in context.packets:
        return "when your hand and knee are gone"
    return _when_picked_up(context)


@FOOT.ruling("What is the foot?")
def foot(context: RulingContext) -> Decision:
    ordinal = "third" if "knee" in context.packets else "second"
    return says(
        f"The foot is your {ordinal} stack, of {pluralise(context.packets['foot'], 'card')}. It lies face "
        f"down while you play your hand, and you pick it up {_when_foot_is_taken(context)}."
    )


@FOOT.ruling("When can I pick up my foot?")
def take_foot(context: RulingContext) -> Decision:
    when = _when_foot_is_taken(context)
    brief = f"Pick up your foot {when}."
    if not foot_waits_for_empty_hand(context):
        return says(f"You pick up your foot {when}, and it joins the cards in your hand.", brief=brief)
    needs = "" if "knee" in context.packets else ", with no book needed"
    return says(
        f"Pick up your foot {when}{needs}. If you melded the last card, play on from the foot at once; if "
        "you discarded it, the foot waits for your next turn.",
        brief=brief,
    )


@FOOT.ruling("Can I look at my foot early?")
def look_at_foot(context: RulingContext) -> Decision:
    return no(
        f"You may not look at your foot until you pick it up, {_when_foot_is_taken(context)}. These rules "
        "set no penalty for a peek."
    )


@FOOT.ruling("What if someone picked up the foot too early?")
def foot_early(context: RulingContext) -> Decision:
    decision = silent("what happens when someone picks up the foot too early")
    return replace(decision, more=(f"The foot is picked up only {_when_foot_is_taken(context)}.",))


@FOOT.ruling("Is there a third stack, the knee?")
def knee(context: RulingContext) -> Decision:
    if "knee" not in context.packets:
        return no(
            "These rules have only a hand and a foot. The knee is a third stack, played between them in "
            "“Hand, Knee and Foot”."
        )
    when = _when_picked_up(context)
    return says(
        f"The knee is a stack of {pluralise(context.packets['knee'], 'card')}, played between the hand and "
        f"the foot. You pick it up {when}.",
        brief=f"Pick up your knee {when}.",
    )
