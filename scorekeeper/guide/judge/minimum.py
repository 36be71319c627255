"""Weighs legal melds against the minimum, which depends on the round or on a running total."""

from collections.abc import Sequence
from itertools import product

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.judge.judgement import NO, YES, Reason
from scorekeeper.guide.judge.reading.cards import Unreadable
from scorekeeper.guide.judge.reading.sentence import Sentence
from scorekeeper.rules.melds import check_opening
from scorekeeper.text.numbers import format_number
from scorekeeper.text.phrases import pluralise

OPENING_RULINGS = ("minimum", "card_value", "open_several")
_SMALLEST_TOTAL = 300  # a smaller number in a question is the points of its cards

RoundAndTotal = tuple[int, int]  # a round, and the running total before it


def weigh_opening(context: RulingContext, sentence: Sentence, melds: Sequence[Sequence[str]]) -> Reason:
    """Raises Unreadable if the question has a number that fits neither the cards nor the rules."""
    rules = context.rules
    cases = _rounds_and_totals(context, sentence)
    checks = [check_opening(rules, number, total, melds) for number, total in cases]
    points = checks[0].points
    if sentence.points is not None and sentence.points < _SMALLEST_TOTAL and sentence.points != points:
        raise Unreadable
    worth = f"That is {pluralise(points, 'point')}"
    met = sorted(check.minimum for check in checks if check.ok)
    missed = sorted(check.minimum for check in checks if not check.ok)
    if met and missed:
        unsaid = f"the {context.side_noun}’s running total" if rules.minimum_meld_by_score else "the round"
        enough = f"enough for a minimum of {format_number(met[-1])} but not {format_number(missed[0])}"
        return Reason("", "minimum", f"It depends on {unsaid}. {worth}, {enough}.")

    minimums = met or missed
    needs = "you need"
    if len(cases) == 1 and not rules.minimum_meld_by_score:
        needs = f"round {cases[0][0]} needs"
    elif minimums[0] != minimums[-1]:
        needs = "you need at most" if met else "you need at least"
    needed = format_number(met[-1] if met else missed[0])
    return Reason(YES if met else NO, "minimum", f"{worth}, and {needs} {needed}.")


def _rounds_and_totals(context: RulingContext, sentence: Sentence) -> list[RoundAndTotal]:
    """Returns each round and total that the asker may be at."""
    rules, game, number = context.rules, context.game, context.round
    rounds = [number] if number else range(1, rules.last_round + 1)
    totals = [total for total, _ in rules.minimum_meld_by_score or [(0, 0)]]
    if sentence.points is not None and sentence.points >= _SMALLEST_TOTAL:
        totals = [sentence.points]
    elif number == 1:
        totals = [0]
    elif rules.minimum_meld_by_score and game and number and all(map(game.is_complete, range(1, number))):
        totals = [game.total_after(number - 1, side) for side in range(len(game.sides))]
    cases = list(product(rounds, totals))
    if sentence.minimum is None:
        return cases

    fitting = [case for case in cases if rules.minimum(*case) == sentence.minimum]
    if not fitting:
        raise Unreadable
    return fitting
