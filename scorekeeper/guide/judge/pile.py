"""Judges “can I take the discard pile, with this on top and these in hand?”."""

from dataclasses import replace

from scorekeeper.guide.context import REMASTERED, RulingContext
from scorekeeper.guide.judge.judgement import (
    NO,
    YES,
    Fan,
    Judgement,
    Reason,
    by_ruling,
    credit_ruling,
    for_checker,
)
from scorekeeper.guide.judge.minimum import OPENING_RULINGS, weigh_opening
from scorekeeper.guide.judge.reading.cards import ANY_WILD, THREES, WILD, Unreadable
from scorekeeper.guide.judge.reading.pile import Position, read_position
from scorekeeper.guide.judge.reading.sentence import Sentence
from scorekeeper.guide.phrases import plural_card
from scorekeeper.rules.melds import check_meld, rank_of
from scorekeeper.rules.opening import find_most_points
from scorekeeper.rules.ruleset import WILDS, Rules


def judge_pile(context: RulingContext, sentence: Sentence) -> Judgement:
    position = read_position(sentence)
    reason = _explain_blocked(context, position) or _explain_hand(context, sentence, position)
    if position.top in ANY_WILD:
        reason = credit_ruling(reason, "wild_on_top")
    elif any(mention.card == position.top for mention in position.melded):
        reason = credit_ruling(reason, "take_onto_meld")
    fans = [Fan("On top", [position.top])]
    if position.hand:
        fans.append(Fan("In hand", position.hand))
    consulted = ["take_pile", "take_to_open", "take_onto_meld", "freeze"]
    if not set(ANY_WILD).isdisjoint([position.top, *(position.hand or [])]):
        consulted += ["wild_on_top", "take_with_wild", "wild_meld"]
    if not position.opened:
        consulted += OPENING_RULINGS
    return Judgement("Can I take the discard pile?", reason, fans, consulted)


def _explain_blocked(context: RulingContext, position: Position) -> Reason | None:
    """Says why no hand could take the pile, if that is so."""
    rules, top = context.rules, position.top
    if top in THREES:
        return Reason(NO, "freeze", "The pile cannot be taken with a three on top.")
    if top in ANY_WILD and (rules.wild_blocks_pile or rules.wild_melds == "never"):
        return by_ruling(context, NO, "wild_on_top")
    if context.follows(REMASTERED) and any(mention.card == top for mention in position.melded):
        return by_ruling(context, NO, "take_onto_meld")
    if position.opened is False and rules.open_to_take_pile:
        return by_ruling(context, NO, "take_to_open")
    return None


def _explain_hand(context: RulingContext, sentence: Sentence, position: Position) -> Reason:
    top, hand = position.top, position.hand
    if top == WILD or (top in WILDS and WILD in (hand or [])):
        raise Unreadable  # it matters which wilds
    if hand is None:
        return Reason("", "take_pile", f"It depends on whether you hold two {plural_card(top)}.")
    meld = _meld_with_top(context.rules, top, hand)
    if not meld and context.rules.take_with_wild and len(hand) == 1:
        raise Unreadable  # “can I take it with a joker?” may leave the other card unsaid
    if not meld:
        return _explain_no_pair(context, top, hand)
    _check_has_room(context.rules, position, meld)

    reason = Reason(YES, "take_pile", "You hold the pair that it takes, and must meld all three at once.")
    if not position.opened:
        unopened = _explain_unopened(context, sentence, meld, hand)
        if position.opened is False:
            return unopened
        if unopened.verdict != YES:
            text = f"It depends on whether {context.you_have} opened. If so, you may."
            reason = Reason("", "take_pile", text, f"If not: {unopened.text}")
    says_what_is_melded = top in position.not_melded or any(mention.is_card for mention in position.melded)
    if not context.follows(REMASTERED) or says_what_is_melded:
        return reason
    melded = f"{context.you_have} already melded {plural_card(top)}"
    if reason.verdict == YES:
        return Reason("", "take_pile", f"It depends on whether {melded}. If not, you may.")
    return Reason(
        "", "take_pile", f"It depends on whether {context.you_have} opened, and on whether {melded}."
    )


def _meld_with_top(rules: Rules, top: str, hand: list[str]) -> list[str] | None:
    """Returns the three cards that must be melded, or None if the hand has no pair for the top card."""
    if hand.count(top) >= 2:
        return [top] * 3
    wilds = [card for card in for_checker(rules, hand) if card in WILDS]
    if not (rules.take_with_wild and top in hand and top not in WILDS and wilds):
        return None
    meld = [top, top, wilds[0]]
    if check_meld(rules, meld, opened=True):
        raise Unreadable
    return meld


def _check_has_room(rules: Rules, position: Position, meld: list[str]) -> None:
    """Raises Unreadable if the three cards would overfill a meld, since the rules do not say what then."""
    if not rules.max_meld_size or all(mention.card != position.top for mention in position.melded):
        return
    on_table = 0
    for mention in position.melded:
        if mention.card == position.top or mention.is_wild:
            on_table += mention.count or 0
    if on_table + len(meld) > rules.max_meld_size:
        raise Unreadable


def _explain_no_pair(context: RulingContext, top: str, hand: list[str]) -> Reason:
    if top in WILDS:
        return by_ruling(context, NO, "wild_on_top")
    if not set(ANY_WILD).isdisjoint(hand):
        return by_ruling(context, NO, "take_with_wild")
    held = "only one" if top in hand else "none"
    return Reason(NO, "take_pile", f"That takes a pair of {plural_card(top)}, and you hold {held}.")


def _explain_unopened(context: RulingContext, sentence: Sentence, meld: list[str], hand: list[str]) -> Reason:
    """Judges the top card and the hand as an opening."""
    rules = context.rules
    if rules.open_to_take_pile:
        return by_ruling(context, NO, "take_to_open")
    if fault := check_meld(rules, meld):
        return Reason(NO, "take_to_open", fault.message)
    melds = find_most_points(rules, context.round or 1, [meld[0], *hand])
    if WILD in hand or rank_of(meld) not in map(rank_of, melds):
        raise Unreadable
    weighed = replace(weigh_opening(context, sentence, melds), ruling="take_to_open")
    if weighed.verdict == YES:
        return replace(weighed, detail="You hold the pair, and the top card counts toward opening.")
    return replace(weighed, detail="Other melds from your hand may make up the rest.")
