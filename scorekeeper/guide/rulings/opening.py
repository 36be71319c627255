"""Rulings on opening, which is a side's first lay-down of a round."""

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.phrases import by_round, points_for_one, varies_by_round
from scorekeeper.guide.ruling import Decision, Topic, no, says, yes
from scorekeeper.guide.rulings.players import ALONE
from scorekeeper.rules.ruleset import Rules
from scorekeeper.text.numbers import format_number
from scorekeeper.text.phrases import join_words

OPENING = Topic("minimum_meld", "Minimum to open")


@OPENING.ruling("How many points do I need to open?")
def minimum(context: RulingContext) -> Decision:
    whose = "your team’s" if context.partners else "your"
    meaning = f"To open is to lay down {whose} first melds of the round. Their card values must reach that."
    all_rounds, this_round = _all_minimums(context.rules), _minimum_now(context)
    if not this_round:
        brief = f"To open, {whose} first melds of a round must add up to a minimum. {all_rounds}"
        return says(all_rounds, meaning, brief=brief)
    if context.rules.minimum_meld_by_score:
        return says(f"{this_round} {all_rounds}", meaning)
    return says(this_round, all_rounds, meaning)


def _minimum_now(context: RulingContext) -> str | None:
    """Says what is needed to open in the context's round, or returns None if that is not known."""
    rules, game, number = context.rules, context.game, context.round
    if not number:
        return None
    if not rules.minimum_meld_by_score:
        points = rules.minimum(number)
        need = f"you need {format_number(points)}" if points else "there is no minimum"
        return f"Round {number}: {need} to open."
    if not game or not all(map(game.is_complete, range(1, number))):
        return None  # the totals before that round are not known
    needs = []
    for index, side in enumerate(game.sides):
        needs.append(f"{format_number(game.minimum(number, index))} for {side.name}")
    return f"Round {number}: you need {join_words(needs)}."


def _all_minimums(rules: Rules) -> str:
    if rules.minimum_meld_by_score:
        (_, lowest), *steps = rules.minimum_meld_by_score
        if not steps:
            return f"The minimum to open is always {format_number(lowest)}."
        first_total, _ = steps[0]
        parts = [f"{format_number(lowest)} below {format_number(first_total)}"]
        for total, points in steps:
            parts.append(f"{format_number(points)} from {format_number(total)}")
        return f"The minimum to open goes by your total before the round: {'; '.join(parts)}."
    minimums = rules.minimum_meld or (0,)
    if rules.minimum_meld_step and len(minimums) < rules.last_round:
        start = ", ".join(map(format_number, minimums))
        step = format_number(rules.minimum_meld_step)
        return f"The minimum to open, by round: {start}, then {step} more each round."
    if not varies_by_round(rules, minimums):
        return f"The minimum to open is always {format_number(minimums[0])}."
    return f"The minimum to open, by round: {by_round(rules, minimums)}."


@OPENING.ruling("Can I add several melds together to open?")
def open_several(context: RulingContext) -> Decision:
    return yes("You may add several melds together to reach the minimum, if you lay them all in one turn.")


@OPENING.ruling("Must each partner reach the minimum?")
def open_partner(context: RulingContext) -> Decision:
    if not context.partners:
        return says(f"{ALONE}, so each player must reach the minimum once a round.")
    return no(
        "A team opens only once a round, and one player must reach the minimum alone. After that, every "
        "partner may meld with no minimum."
    )


@OPENING.ruling("Does a finished book count toward opening?")
def open_with_book(context: RulingContext) -> Decision:
    counts = context.rules.opening_books
    if counts == "nothing":
        return no(
            "A finished book adds nothing to an opening, neither its cards nor its bonus. Lay six of the "
            "cards to count them, then add the seventh.",
            brief="A finished book does not count toward opening.",
        )
    if counts == "cards":
        return says(
            "The cards of a finished book count toward opening, but its bonus does not.",
            brief="A book’s cards count toward opening, but its bonus does not.",
        )
    return yes(
        "A finished book counts toward opening with its cards and its bonus.",
        brief="A book’s cards and bonus both count toward opening.",
    )


@OPENING.ruling("Do red threes count toward opening?")
def open_red_threes(context: RulingContext) -> Decision:
    return no("Red threes never count toward the minimum to open.")


@OPENING.ruling("What is a wrong meld?")
def open_short(context: RulingContext) -> Decision:
    short = "Laying down less than the minimum is a wrong meld, which does not open, so take the cards back."
    if "wrong_melds" in context.lines:
        return says(f"{short} The penalty is {points_for_one(context, 'wrong_melds')}.")
    return says(f"{short} These rules set no penalty for it.")
