"""A side's first lay-down of a round."""

from scorekeeper.guide.phrases import by_round, varies, worth_of_one
from scorekeeper.guide.ruling import Decision, Topic, no, says, yes
from scorekeeper.guide.rulings.players import ALONE
from scorekeeper.guide.table import RulingContext
from scorekeeper.rules.ruleset import Rules
from scorekeeper.text.numbers import format_number
from scorekeeper.text.phrases import join_words

OPENING = Topic("minimum_meld", "Minimum to open")


@OPENING.ruling("How many points do I need to open?")
def minimum(table: RulingContext) -> Decision:
    meaning = "To open is to make your side’s first lay-down of the round. Its card values must reach that."
    ladder, now = _ladder(table.rules), _minimum_now(table)
    if not now:
        return says(ladder, meaning)
    if table.rules.minimum_meld_by_score:
        return says(f"{now} {ladder}", meaning)
    return says(now, ladder, meaning)


def _minimum_now(table: RulingContext) -> str | None:
    rules, game, number = table.rules, table.game, table.round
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


def _ladder(rules: Rules) -> str:
    if steps := rules.minimum_meld_by_score:
        if len(steps) == 1:
            return f"The minimum to open is always {format_number(steps[0][1])}."
        parts = [f"{format_number(steps[0][1])} below {format_number(steps[1][0])}"]
        for total, points in steps[1:]:
            parts.append(f"{format_number(points)} from {format_number(total)}")
        return f"The minimum to open goes by your total before the round: {'; '.join(parts)}."
    ladder = rules.minimum_meld or (0,)
    if rules.minimum_meld_step and len(ladder) < rules.last_round:
        start = ", ".join(map(format_number, ladder))
        step = format_number(rules.minimum_meld_step)
        return f"The minimum to open, by round: {start}, then {step} more each round."
    if not varies(rules, ladder):
        return f"The minimum to open is always {format_number(ladder[0])}."
    return f"The minimum to open, by round: {by_round(rules, ladder)}."


@OPENING.ruling("Can I add several melds together to open?")
def open_several(table: RulingContext) -> Decision:
    return yes("You may add several melds together to reach the minimum, if you lay them all in one turn.")


@OPENING.ruling("Must each partner reach the minimum?")
def open_partner(table: RulingContext) -> Decision:
    if not table.partners:
        return says(f"{ALONE}, so each player must reach the minimum once a round.")
    return no(
        "A side opens only once a round, and one player must reach the minimum alone. After that, every "
        "partner may meld with no minimum."
    )


@OPENING.ruling("Does a finished book count toward opening?")
def open_with_book(table: RulingContext) -> Decision:
    counts = table.rules.opening_books
    if counts == "nothing":
        return no(
            "A finished book adds nothing to an opening, neither its cards nor its bonus. Lay six of the "
            "cards to count them, then add the seventh.",
            brief="adds nothing",
        )
    if counts == "cards":
        return says(
            "The cards of a finished book count toward opening, but its bonus does not.",
            brief="its cards only",
        )
    return yes("A finished book counts toward opening with its cards and its bonus.", brief="cards and bonus")


@OPENING.ruling("Do red threes count toward opening?")
def open_red_threes(table: RulingContext) -> Decision:
    return no("Red threes never count toward the minimum to open.")


@OPENING.ruling("What if we open short?")
def open_short(table: RulingContext) -> Decision:
    short = "A lay-down short of the minimum does not open, so take the cards back."
    if "wrong_melds" in table.lines:
        return says(f"{short} The penalty for this wrong meld is {worth_of_one(table, 'wrong_melds')}.")
    return says(f"{short} These rules set no penalty for it.")
