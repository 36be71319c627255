"""Words the checker's verdict on one meld, and finds the rulings that it rests on."""

from collections.abc import Sequence

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.judge.judgement import NO, YES, Reason
from scorekeeper.guide.judge.reading.cards import Unreadable
from scorekeeper.guide.phrases import plural_card
from scorekeeper.guide.rulings import RULINGS
from scorekeeper.rules.melds import REMARKS, THREE, WILD_TO_BOOK, Remark, count_wilds, rank_of
from scorekeeper.rules.ruleset import BOOK_SIZE, WILDS
from scorekeeper.text.phrases import capitalise, pluralise


def explain_fault(context: RulingContext, cards: Sequence[str], fault: Remark) -> Reason:
    """Says why the checker refused a meld. Raises Unreadable if one of the table's own books may allow it."""
    naturals = [card for card in cards if card not in WILDS]
    is_run = fault == REMARKS["mixed"] and len(set(naturals)) == len(naturals)
    if fault == REMARKS["three"] or is_run:
        ruling = "runs" if is_run else "meld_threes"
        if RULINGS[ruling].decide(context).verdict != NO:
            raise Unreadable
        return Reason(NO, ruling, fault.message)
    if fault == WILD_TO_BOOK:
        return Reason(NO, "wild_to_book", fault.message)
    if fault == REMARKS["twice"]:
        return Reason(NO, "second_meld", "Two unfinished melds may not have one rank. Put them together.")
    if fault == REMARKS["natural"]:
        return Reason(NO, "wild_limit", f"{capitalise(plural_card(naturals[0]))} take no wilds.")
    if fault.topic == "wilds":
        return Reason(NO, "wild_limit" if naturals else "wild_meld", fault.message)
    is_too_long = len(cards) > BOOK_SIZE and fault != REMARKS["mixed"]
    return Reason(NO, "add_to_book" if is_too_long else "meld", fault.message)


def explain_legal(context: RulingContext, cards: Sequence[str]) -> Reason:
    """Says why the checker allowed a meld."""
    size, wilds = len(cards), count_wilds(cards)
    noun = "book" if size >= BOOK_SIZE else "meld"
    if not rank_of(cards):
        return Reason(YES, "wild_meld", f"That makes a {noun} of {size} wilds.")
    if not wilds:
        ruling = "book" if size >= BOOK_SIZE else "meld"
        return Reason(YES, ruling, f"That makes a clean {noun} of {size} cards.")
    most = context.rules.wilds_allowed(size)
    text = f"That makes {pluralise(wilds, 'wild')} in a {noun} of {size} cards, which may hold {most}."
    return Reason(YES, "wild_limit", text)


def explain_short_book(cards: Sequence[str]) -> Reason:
    return Reason(NO, "book", f"That makes a legal meld of {len(cards)} cards, but a book takes {BOOK_SIZE}.")


def meld_rulings(cards: Sequence[str]) -> list[str]:
    """Returns the rulings that the checker's word on this meld rests on."""
    rulings = []
    if THREE in cards:
        rulings += ["meld_threes", "black_three"]
    if count_wilds(cards):
        rulings += [
            "wild_limit" if rank_of(cards) else "wild_meld",
            "which_wilds",
            "wild_to_clean",
            "own_books",
        ]
    if len(cards) >= BOOK_SIZE:
        rulings += ["book", "own_books"]
    return [*rulings, "meld"]
