"""The topics on laying cards down. Each yields its lines, the direct answer first."""

from collections.abc import Iterator
from itertools import groupby

from scorekeeper.rules.guide.table import Table, by_round, listed, worth, worth_or
from scorekeeper.rules.numbers import show_number
from scorekeeper.rules.ruleset import BOOK_SIZE, SMALLEST_MELD, WILDS, Rules
from scorekeeper.rules.scoring import WENT_OUT
from scorekeeper.rules.sheet import books_needed

BOOK_MEANINGS = {"clean_books": "no wilds", "dirty_books": "some wilds", "wild_books": "all wilds"}
WILD_MELDS = {
    "never": "You may not make a meld of only wilds.",
    "after_opening": "You may make a meld of only wilds once your side has opened.",
    "always": "You may make a meld of only wilds, even to open.",
}
OPENING_BOOKS = {
    "nothing": "A finished book adds nothing to an opening. Lay six cards, then add the seventh.",
    "cards": "The cards of a finished book count toward opening, but its bonus does not.",
    "cards_and_bonus": "A finished book counts toward opening with its cards and its bonus.",
}
LAST_CARD = {
    "played": "Your last card must be played, not discarded.",
    "discarded": "Your last card must be discarded.",
    "either": "Your last card may be played or discarded.",
}


def melds(table: Table) -> Iterator[str]:
    yield "A meld is three or more cards of one rank, from four to ace. Suits do not matter."
    if own := own_books(table.rules):
        labels = listed(f"“{table.rules.lines[key].label}”" for key in own)
        yield f"Runs and threes are not melded, unless this table’s own books call for it: {labels}."
    else:
        yield "Runs do not count, and threes are never melded."
    yield "Melds belong to the side that laid them. A side may not have two unfinished melds of one rank."
    yield past_seven(table.rules)


def own_books(rules: Rules) -> list[str]:
    return [key for key, line in rules.lines.items() if line.kind == "book" and key not in BOOK_MEANINGS]


def past_seven(rules: Rules) -> str:
    if rules.max_meld_size == BOOK_SIZE:
        return "A meld stops at seven cards: nothing can be added to a finished book."
    limit = f", up to {rules.max_meld_size} cards in all" if rules.max_meld_size else ""
    return f"You may add natural cards to a finished book{limit}."


def wilds(table: Table) -> Iterator[str]:
    rules = table.rules
    yield f"Twos and jokers are wild. {wild_limits(rules)}"
    sizes = _sizes(rules)
    if any(rules.max_wilds) and all(2 * rules.wilds_allowed(size) < size for size in sizes):
        yield "In a mixed meld, natural cards must outnumber the wilds."
    if all(rules.wilds_allowed(size) <= rules.wilds_allowed(BOOK_SIZE) for size in sizes if size > BOOK_SIZE):
        yield "You cannot add a wild to a finished book."
    yield WILD_MELDS[rules.wild_melds]
    if "wild_books" in rules.lines:
        yield worth(table, "wild_books", BOOK_MEANINGS["wild_books"])
    joker, two = (show_number(rules.card_values[card]) for card in WILDS)
    yield f"A joker is worth {joker}, a two {two}."


def _sizes(rules: Rules) -> range:
    """Every size of meld, up to where the limit on wilds stops changing."""
    return range(
        SMALLEST_MELD,
        rules.max_meld_size + 1 if rules.max_meld_size else SMALLEST_MELD + len(rules.max_wilds),
    )


def wild_limits(rules: Rules) -> str:
    steps = [(most, list(sizes)) for most, sizes in groupby(_sizes(rules), rules.wilds_allowed)]
    if len(steps) == 1:
        most = steps[0][0]
        return f"Wilds allowed: {most} in any meld." if most else "They may not be mixed with natural cards."
    parts: list[str] = []
    for index, (most, sizes) in enumerate(steps, 1):
        span = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 2 else " or ".join(map(str, sizes))
        if index == len(steps) and not rules.max_meld_size:
            span = f"{sizes[0]} or more"
        parts.append(
            f"{most or 'none'} in {span}" if parts else f"{most or 'none'} in a meld of {span} cards"
        )
    return f"Wilds allowed: {', '.join(parts)}."


def books(table: Table) -> Iterator[str]:
    rules = table.rules
    values = [worth(table, key, meaning) for key, meaning in BOOK_MEANINGS.items() if key in rules.lines]
    yield " ".join(["A book is seven cards of one rank.", *values])
    yield from (worth(table, key) for key in own_books(rules))
    if "wild_books" not in rules.lines:
        yield "These rules have no bonus for a book of wilds."
    yield "The cards in a book score too, on top of its bonus."
    yield past_seven(rules)
    yield _books_to_go_out(table)


def minimum_meld(table: Table) -> Iterator[str]:
    rules = table.rules
    if now := _minimum_now(table):
        yield now
    yield minimum_ladder(rules)
    yield "Your side’s first lay-down of each round must reach the minimum."
    yield "You may add several melds together to get there."
    if table.partners:
        yield "Once one partner has opened, the others need no minimum."
    yield "Red threes never count toward opening."
    yield OPENING_BOOKS[rules.opening_books]
    if "wrong_melds" in rules.lines:
        yield worth(table, "wrong_melds", "opening short")


def _minimum_now(table: Table) -> str | None:
    rules, game, number = table.rules, table.game, table.round
    if not number:
        return None
    if not rules.minimum_meld_by_score:
        minimum = rules.minimum(number)
        need = f"you need {show_number(minimum)}" if minimum else "there is no minimum"
        return f"Round {number}: {need} to open."
    if not game or not all(map(game.is_complete, range(1, number))):
        return None  # the totals before that round are not known
    needs = (
        f"{show_number(game.minimum(number, index))} for {side.name}" for index, side in enumerate(game.sides)
    )
    return f"Round {number}: you need {listed(needs)}."


def minimum_ladder(rules: Rules) -> str:
    if steps := rules.minimum_meld_by_score:
        if len(steps) == 1:
            return f"The minimum to open is always {show_number(steps[0][1])}."
        parts = [f"{show_number(steps[0][1])} below {show_number(steps[1][0])}"]
        parts += [f"{show_number(minimum)} from {show_number(start)}" for start, minimum in steps[1:]]
        return f"The minimum to open goes by your total before the round: {'; '.join(parts)}."
    ladder = rules.minimum_meld or (0,)
    if rules.minimum_meld_step and len(ladder) < rules.last_round:
        start = ", ".join(map(show_number, ladder))
        step = show_number(rules.minimum_meld_step)
        return f"The minimum to open, by round: {start}, then {step} more each round."
    if len(set(ladder[: rules.last_round])) == 1:
        return f"The minimum to open is always {show_number(ladder[0])}."
    return f"The minimum to open, by round: {by_round(rules, ladder)}."


def going_out(table: Table) -> Iterator[str]:
    yield from going_out_conditions(table)
    yield worth_or(table, WENT_OUT, "There is no bonus for going out.")
    yield "Going out ends the round, so only one side can."


def going_out_conditions(table: Table) -> Iterator[str]:
    yield _books_to_go_out(table)
    if table.round and len(_needs(table.rules)) > 1:
        yield _books_by_round(table.rules)
    if table.partners:
        yield "Every partner must have played from the foot."
        yield "Ask your partner first: you may go out only on a yes."
    else:
        yield "You must play all of your hand and your foot."
    yield LAST_CARD[table.rules.last_card]


def _needs(rules: Rules) -> list[tuple[str, list[int]]]:
    """The books to go out, with the rounds that need them."""
    numbers = range(1, rules.last_round + 1)
    return [(needed, list(same)) for needed, same in groupby(numbers, lambda n: books_needed(rules, n))]


def _books_by_round(rules: Rules) -> str:
    parts = []
    for needed, (first, *later) in _needs(rules):
        until = "" if not later else " on" if later[-1] == rules.last_round else f" to {later[-1]}"
        parts.append(f"round {first}{until}: {needed}")
    return f"Books to go out, in {'; '.join(parts)}."


def _books_to_go_out(table: Table) -> str:
    if len(_needs(table.rules)) == 1:
        return f"Books you need to go out: {books_needed(table.rules, 1)}."
    if table.round:
        return f"Books you need to go out in round {table.round}: {books_needed(table.rules, table.round)}."
    return _books_by_round(table.rules)
