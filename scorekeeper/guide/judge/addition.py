"""Judges “can I add this to that meld or book?”."""

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.judge.judgement import (
    NO,
    YES,
    Fan,
    Judgement,
    Reason,
    by_ruling,
    credit_ruling,
    for_checker,
    legal_melds,
)
from scorekeeper.guide.judge.meld_reasons import (
    explain_fault,
    explain_legal,
    explain_short_book,
    meld_rulings,
)
from scorekeeper.guide.judge.reading.addition import Addition, read_addition
from scorekeeper.guide.judge.reading.cards import ANY_WILD, Unreadable
from scorekeeper.guide.judge.reading.sentence import Sentence
from scorekeeper.guide.judge.reading.vocabulary import Cue
from scorekeeper.rules.melds import check_addition, count_wilds
from scorekeeper.rules.ruleset import BOOK_SIZE


def judge_addition(context: RulingContext, sentence: Sentence) -> Judgement:
    rules = context.rules
    addition = read_addition(sentence)
    to_add = Fan("To add", addition.cards)
    if addition.on_opponents:
        reason = by_ruling(context, NO, "opponent_melds")
        return Judgement("Can I add this to an opponent’s meld?", reason, [to_add], [])

    melds = addition.melds if addition.is_exact else legal_melds(rules, addition.melds)
    if not melds:
        raise Unreadable
    reason = _one_reason(context, addition, melds)
    has_a_limit = len(melds[0]) < BOOK_SIZE or addition.cards[0] in ANY_WILD or rules.max_meld_size
    if reason.verdict == YES and has_a_limit and not addition.is_counted:
        raise Unreadable  # one fits, but “my jokers” may not

    largest = [*melds[-1], *addition.cards]
    consulted = meld_rulings(for_checker(rules, largest))
    if len(largest) > BOOK_SIZE:
        consulted = ["add_to_book", "wild_to_book", *consulted]
    if sentence.has(Cue.PARTNER):
        consulted.append("partner_melds")
        reason = credit_ruling(reason, "partner_melds")
    if addition.is_exact:
        return Judgement(
            "Can I add this?", reason, [Fan("On the table", melds[0]), to_add], consulted, [largest]
        )
    caption = "A finished book" if len(melds[0]) >= BOOK_SIZE else "On the table"
    return Judgement(
        "Can I add this?", reason, [Fan(caption, melds[0][:1], is_stack=True), to_add], consulted
    )


def _one_reason(context: RulingContext, addition: Addition, melds: list[list[str]]) -> Reason:
    """Gives a reason that holds for every meld that may be on the table."""
    reasons = [_explain(context, addition, meld) for meld in melds]
    first = reasons[0]
    if len(set(reasons)) == 1:
        return first
    verdicts = {reason.verdict for reason in reasons}
    mixes = not set(ANY_WILD).isdisjoint(addition.cards) and melds[0][0] not in ANY_WILD
    if verdicts == {NO}:
        return first if len(set(reasons[:-1])) == 1 else by_ruling(context, NO, first.ruling)
    if verdicts == {YES} and mixes:
        return Reason(
            YES, "wild_to_clean", "That keeps within the limit on wilds, and the meld is then dirty."
        )
    if verdicts == {YES}:
        return Reason(YES, "meld", "A meld takes more cards of its own kind.")
    if mixes:
        limit = by_ruling(context, "", "wild_limit").text
        return Reason("", "wild_to_clean", "It depends on the cards and wilds that are there already.", limit)
    return Reason("", "add_to_book", "It depends on how many cards are there already.")


def _explain(context: RulingContext, addition: Addition, named_meld: list[str]) -> Reason:
    meld, added = for_checker(context.rules, named_meld), for_checker(context.rules, addition.cards)
    cards = [*meld, *added]
    if fault := check_addition(context.rules, meld, added):
        return explain_fault(context, cards, fault)
    if addition.finishes and len(cards) < BOOK_SIZE:
        return explain_short_book(cards)
    if len(meld) >= BOOK_SIZE:
        return by_ruling(context, YES, "wild_to_book" if count_wilds(added) else "add_to_book")
    if count_wilds(added) and not count_wilds(meld):
        return credit_ruling(explain_legal(context, cards), "wild_to_clean")
    return explain_legal(context, cards)
