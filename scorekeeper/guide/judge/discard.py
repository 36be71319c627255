"""Judges “may I discard this?”, also as the card that goes out."""

from dataclasses import replace

from scorekeeper.guide.context import REMASTERED, RulingContext
from scorekeeper.guide.judge.going_out import judge_going_out
from scorekeeper.guide.judge.judgement import NO, YES, Fan, Judgement, Reason, by_ruling
from scorekeeper.guide.judge.reading.cards import ANY_WILD, BLACK_THREE, RED_THREE, WILD, Unreadable
from scorekeeper.guide.judge.reading.discard import Discard, read_discard
from scorekeeper.guide.judge.reading.sentence import Sentence
from scorekeeper.guide.phrases import card_with_article, plural_card
from scorekeeper.rules.melds import THREE
from scorekeeper.text.phrases import capitalise


def judge_discard(context: RulingContext, sentence: Sentence) -> Judgement:
    discard = read_discard(sentence)
    fans = [Fan("", discard.cards)]
    if len(discard.cards) > 1:
        reason = Reason(NO, "must_discard", "You discard only one card in a turn.")
        return Judgement("May I discard these?", reason, fans, [])

    consulted = ["discard_choice"]
    if discard.cards[0] in ANY_WILD:
        consulted.append("discard_wild")
    if True in discard.going_out_cases:
        consulted += ["last_card", "books_to_go_out"]
    question = "May I discard this to go out?" if discard.going_out_cases == [True] else "May I discard this?"
    return Judgement(question, _one_reason(context, discard), fans, consulted)


def _one_reason(context: RulingContext, discard: Discard) -> Reason:
    """Gives a reason that holds for a three of either color, and whether or not a last card goes out."""
    cards = [RED_THREE, BLACK_THREE] if discard.cards == [THREE] else discard.cards
    reasons = []
    for card in cards:
        for goes_out in discard.going_out_cases:
            refusal = _explain_refusal(context, discard, card, goes_out)
            reasons.append(refusal or _explain_allowed(context, discard, card, goes_out))
    verdicts = {reason.verdict for reason in reasons}
    if len(verdicts) > 1:
        unsaid = "its color" if len(cards) > 1 else "whether that takes you out"
        refusal = next(reason for reason in reasons if reason.verdict != YES)
        return Reason("", refusal.ruling, f"It depends on {unsaid}. {refusal.text}")
    if verdicts == {YES} and len(cards) > 1:
        return Reason(YES, "discard_choice", "You may discard a three of either color.")
    return reasons[0]


def _explain_refusal(context: RulingContext, discard: Discard, card: str, goes_out: bool) -> Reason | None:
    if "red_threes_played" in context.lines:
        if card == RED_THREE:
            discard.sentence.refuse("get rid of")  # which laying it down does
            return by_ruling(context, NO, "red_three")
        if discard.holds(RED_THREE):
            raise Unreadable  # it must be laid down first
    if goes_out and context.rules.last_card == "played":
        return by_ruling(context, NO, "last_card")
    if context.follows(REMASTERED) and card != BLACK_THREE:
        if discard.holds(BLACK_THREE):
            return Reason(NO, "discard_choice", "Black threes must be discarded before any other card.")
        if discard.holds(THREE):
            raise Unreadable

    ban = context.rules.discard_ban
    if not ban or ban.rank != (WILD if card in ANY_WILD else card):
        return None
    ruling = "discard_wild" if ban.rank == WILD else "discard_choice"
    banned = capitalise(plural_card(ban.rank))
    if ban.ends == "never":
        return Reason(NO, ruling, f"{banned} may not be discarded.")
    if goes_out and ban.ends == "with_books_except_last_card":
        return Reason(NO, "last_card", f"{banned} may never be discarded to go out.")
    condition = f"every {context.side_noun} has a book of {plural_card(ban.rank)}"
    has_ended = discard.everyone_has_book(ban.rank)
    if has_ended is None:
        return Reason("", ruling, f"It depends on whether {condition}. Until then you may not.")
    return None if has_ended else Reason(NO, ruling, f"{banned} may not be discarded until {condition}.")


def _explain_allowed(context: RulingContext, discard: Discard, card: str, goes_out: bool) -> Reason:
    if goes_out:
        if discard.has_other_conditions:
            return _explain_books(context, discard)
        return replace(by_ruling(context, YES, "last_card"), detail="You need all your books, too.")
    if card in (RED_THREE, BLACK_THREE):
        ruling = "red_three" if card == RED_THREE else "black_three"
        return Reason(YES, ruling, f"You may discard a {card.replace(THREE, 'three')}.")
    ruling = "discard_wild" if card in ANY_WILD else "discard_choice"
    condition = ", so long as you hold no black three" if context.follows(REMASTERED) else ""
    return Reason(YES, ruling, f"You may discard {card_with_article(card)}{condition}.")


def _explain_books(context: RulingContext, discard: Discard) -> Reason:
    """Judges the books that come with a last discard which is itself allowed."""
    question = discard.question_of_books
    reason = judge_going_out(context, question).reason
    if reason.verdict != YES and not question.says("only", "just", "no", "dont"):
        raise Unreadable  # “we have our sevens” may not list them all
    return reason
