"""Rulings on what counts for and against a side."""

from scorekeeper.guide.context import REMASTERED, RulingContext
from scorekeeper.guide.phrases import card_with_article, describe_lines
from scorekeeper.guide.ruling import Decision, Topic, says, yes
from scorekeeper.guide.rulings.threes import black_three_value, red_three_value
from scorekeeper.rules.sheet import card_groups
from scorekeeper.text.numbers import format_number
from scorekeeper.text.phrases import capitalise, join_words

CARD_VALUES = Topic("card_values", "Card values")
SCORING = Topic("scoring", "Scoring a round")
PENALTIES = Topic("penalties", "Penalties")


@CARD_VALUES.ruling("What is each card worth?")
def card_value(context: RulingContext) -> Decision:
    values = context.rules.card_values
    chart = "; ".join(f"{names}: {format_number(value)}" for value, names in card_groups(context.rules)) + "."
    sign = "Melded cards count for you, and cards you still hold count against you."
    red_threes = red_three_value(context).text
    black_threes = black_three_value(context).text
    named_cards = []
    for card in context.cards_asked:
        if card in values:
            named_cards.append(f"{card_with_article(card)} is worth {format_number(values[card])}")
    if named_cards:
        return says(f"{capitalise(join_words(named_cards))}. {sign}", chart)
    if "3" in context.cards_asked:
        return says(red_threes, chart)
    return says(f"{chart} {sign}", red_threes, black_threes)


@SCORING.ruling("How do we score a round?")
def scoring(context: RulingContext) -> Decision:
    more = [f"{describe_lines(context, [key])}." for key in context.lines]
    if context.follows(REMASTERED):
        more.append(
            "Count books, then red threes, then cards. Cancel minus cards against equal plus cards, and "
            "count the rest in piles of 100."
        )
    text = (
        "Add your books, your bonuses and the values of all your melded cards. Then subtract penalties and "
        "the cards left in hands and feet."
    )
    return says(text, *more, brief=text)


@SCORING.ruling("What bonuses are there?")
def bonuses(context: RulingContext) -> Decision:
    keys = context.lines_of("bonus")
    if context.line_asked not in keys:
        keys = context.lines_of("book") + keys
    if not keys:
        return says("These rules have no bonuses. Only the cards score.")
    return says(f"{describe_lines(context, keys)}.")


@SCORING.ruling("Do the cards left in a hand or foot count against us?")
def cards_left(context: RulingContext) -> Decision:
    packets = join_words(context.packets, "or")
    text = (
        f"Every card left in a {packets}, played from or not, counts against {context.you} at its card value."
    )
    if context.partners:
        text += " That includes the partner of whoever went out."
    brief = f"Cards still in a {packets} count against you."
    return yes(text, red_three_value(context).text, black_three_value(context).text, brief=brief)


@SCORING.ruling("Do unfinished melds score?")
def open_melds(context: RulingContext) -> Decision:
    return yes(
        "The cards in an unfinished meld count for you at their card values, even if you have no book. They "
        "earn no book bonus, and cost nothing."
    )


@SCORING.ruling("Can a score be negative?")
def minus_score(context: RulingContext) -> Decision:
    return yes(
        "A round’s score is below zero when the points left in hand and the penalties outweigh the rest. "
        "It comes off your total, which can go below zero too."
    )


@PENALTIES.ruling("What penalties are there?")
def penalties(context: RulingContext) -> Decision:
    keys = context.lines_of("penalty")
    other = "For any other mistake, agree at the table and enter it as an adjustment."
    if not keys:
        return says("These rules have no penalties, beyond the cards left in hands and feet.", other)
    if context.line_asked in keys:
        return says(f"{describe_lines(context, keys)}.")
    return says(
        f"{describe_lines(context, keys)}. Cards still in hands and feet count against you too.", other
    )
