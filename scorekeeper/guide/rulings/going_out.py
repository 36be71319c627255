"""Rulings on how a round ends: going out, and the stock running out."""

from dataclasses import replace
from itertools import groupby

from scorekeeper.guide.context import CLASSIC, REMASTERED, RulingContext
from scorekeeper.guide.phrases import card_with_article, points_each
from scorekeeper.guide.ruling import Decision, Topic, no, says, silent, yes
from scorekeeper.guide.rulings.foot import foot_waits_for_empty_hand
from scorekeeper.guide.rulings.players import ALONE
from scorekeeper.rules.ruleset import Rules
from scorekeeper.rules.scoring import WENT_OUT
from scorekeeper.rules.wording import ONE_SIDE_OUT, books_for_round_in_words, books_in_words
from scorekeeper.text.phrases import capitalise, join_words

GOING_OUT = Topic("going_out", "Going out")
STOCK = Topic("stock_runs_out", "If the draw pile runs out")


_LAST_CARD = {
    "played": "must be played, not discarded",
    "discarded": "must be discarded, not played",
    "either": "may be played or discarded",
}
_NOBODY_TO_ASK = f"{ALONE}, so you go out without asking or waiting for anyone."


def _books_by_round(rules: Rules) -> list[str]:
    """Returns a phrase for each run of rounds that need the same books: “in round 1, 1 clean book”."""
    runs = []
    for books, rounds in groupby(
        range(1, rules.last_round + 1), lambda number: books_in_words(rules, number)
    ):
        first, *later = rounds
        if not later:
            runs.append(f"in round {first}, {books}")
        elif later[-1] == rules.last_round:
            runs.append(f"from round {first}, {books}")
        else:
            runs.append(f"in rounds {first} to {later[-1]}, {books}")
    return runs


def _books(context: RulingContext) -> str:
    if context.round:
        return books_for_round_in_words(context.rules, context.round)
    runs = _books_by_round(context.rules)
    if len(runs) == 1:
        return books_in_words(context.rules, 1)
    return f"these books: {'; '.join(runs)}"


def _books_sentence(context: RulingContext) -> str:
    return f"Going out takes {_books(context)}."


@GOING_OUT.ruling("What do we need to go out?")
def books_to_go_out(context: RulingContext) -> Decision:
    condition = f"You must use up your {join_words(context.packets)}"
    if context.partners:
        condition = "Every partner must have played from the foot and agree"
    runs = _books_by_round(context.rules)
    more = [f"{capitalise('; '.join(runs))}."] if context.round and len(runs) > 1 else []
    last = _LAST_CARD[context.rules.last_card]
    if barred := _barred_last_discard(context.rules):
        last += f" (never discard {barred} to go out)"
    return says(
        f"{_books_sentence(context)} {condition}, and your last card {last}.",
        *more,
        brief=_books_sentence(context),
    )


@GOING_OUT.ruling("Do I discard my last card to go out?")
def last_card(context: RulingContext) -> Decision:
    rules = context.rules
    text = f"To go out, your last card {_LAST_CARD[rules.last_card]}."
    brief = f"Your last card {_LAST_CARD[rules.last_card].partition(',')[0]}."
    if barred := _barred_last_discard(rules):
        text += f" That discard may not be {barred}."
        brief += f" That discard may not be {barred}."
    return says(text, brief=brief)


def _barred_last_discard(rules: Rules) -> str | None:
    """Names the card that may not be discarded to go out, if there is one."""
    ban = rules.discard_ban
    if ban and ban.ends != "with_books" and rules.last_card != "played":
        return card_with_article(ban.rank)
    return None


@GOING_OUT.ruling("Must I ask my partner before going out?")
def ask_partner(context: RulingContext) -> Decision:
    if not context.partners:
        return no(_NOBODY_TO_ASK)
    text = "You must ask your partner before going out, and may not go out if the answer is no."
    if context.follows(REMASTERED):
        text += " Ask only once: the answer holds for your next turn."
    elif context.follows(CLASSIC):
        text += " After a no, keep two cards: one to discard and one to keep playing with."
    return yes(text, brief="Ask your partner first.")


@GOING_OUT.ruling("Must my partner be in the foot before I go out?")
def partner_in_foot(context: RulingContext) -> Decision:
    if not context.partners:
        return no(_NOBODY_TO_ASK)
    return yes(
        "You cannot go out until every partner has picked up the foot and played from it. They do not have "
        "to empty it.",
        brief="Every partner must have played from the foot.",
    )


@GOING_OUT.ruling("What is the bonus for going out?")
def out_bonus(context: RulingContext) -> Decision:
    if WENT_OUT not in context.lines:
        return says("These rules give no bonus for going out.")
    bonus = points_each(context, WENT_OUT)
    return says(f"The {context.side_noun} that goes out scores a bonus of {bonus}. {ONE_SIDE_OUT}.")


@GOING_OUT.ruling("Does play stop when someone goes out?")
def after_out(context: RulingContext) -> Decision:
    return yes("The round ends the moment a player goes out. Nobody gets another turn or lays another card.")


@GOING_OUT.ruling("What if I run out of cards without the books?")
def out_wrongly(context: RulingContext) -> Decision:
    return says(
        "You cannot go out without the required books: until then you must keep at least one card, and the "
        "round goes on. These rules set no penalty for going out by mistake.",
        _books_sentence(context),
    )


@GOING_OUT.ruling("Can one kind of book stand in for another?")
def book_substitute(context: RulingContext) -> Decision:
    return no(
        "Each book needed to go out must be of its own kind, so a spare clean or wild book cannot stand in "
        f"for another. {_books_sentence(context)}"
    )


@GOING_OUT.ruling("What if someone went out without asking?")
def out_without_asking(context: RulingContext) -> Decision:
    if not context.partners:
        return says(_NOBODY_TO_ASK)
    return silent("what happens when someone goes out without a partner’s yes, though you must ask")


@GOING_OUT.ruling("Can I go out in the turn that I pick up my foot?")
def out_from_foot(context: RulingContext) -> Decision:
    needs = "your team has its books and every partner has played from the foot and agrees"
    if not context.partners:
        needs = "you have your books"
    text = f"You may go out in the turn that you pick up your foot, if {needs}."
    if foot_waits_for_empty_hand(context):
        text += " You must have reached the foot by melding, since a discard ends your turn."
    return yes(text)


@GOING_OUT.ruling("Is there a bonus for going out concealed?")
def concealed(context: RulingContext) -> Decision:
    for key, line in context.lines.items():
        if "concealed" in line.label.lower():
            return says(f"“{line.label}” scores {points_each(context, key)}.")
    return silent("that going out concealed, all in one turn, earns any extra bonus")


@STOCK.ruling("What happens when the draw pile runs out?")
def stock(context: RulingContext) -> Decision:
    return says(
        "When the draw pile runs out and nobody takes the discards, the round ends, "
        "with no reshuffle. Score it as usual, with no bonus for going out.",
        brief="If the draw pile runs out, the round ends with no bonus.",
    )


@STOCK.ruling("What if the last card of the draw pile is a three?")
def last_draw_three(context: RulingContext) -> Decision:
    if "red_threes_played" not in context.lines:
        return says(
            "A three is never replaced, so drawing one last changes nothing. Finish your turn as usual.",
            stock(context).text,
        )
    decision = silent("how the turn ends when a red three is drawn last and cannot be replaced")
    known = "A red three is always laid down at once. A black three is never replaced, so it changes nothing."
    return replace(decision, more=(known,))
