"""Rulings on wild cards, and where they may go."""

from itertools import groupby

from scorekeeper.guide.context import REMASTERED, RulingContext
from scorekeeper.guide.phrases import plural_card, points_for_one
from scorekeeper.guide.ruling import Decision, Topic, no, says, yes
from scorekeeper.rules.ruleset import BOOK_SIZE, SMALLEST_MELD, Rules
from scorekeeper.text.numbers import format_number
from scorekeeper.text.phrases import capitalise, join_words, pluralise

WILDS = Topic("wilds", "Wild cards")

_NEVER_MIXED = "Wilds may not be mixed with natural cards in a meld."


@WILDS.ruling("Which cards are wild?")
def which_wilds(context: RulingContext) -> Decision:
    more = []
    if context.follows(REMASTERED) and _wild_values(context.rules) == _wild_values(context.preset):
        more.append("The Remastered deck has 20-point and 50-point wild cards in place of twos and jokers.")
    return says(
        "Twos and jokers are wild, and stand in for any rank in a meld. Fours to aces are the natural cards.",
        *more,
        brief="Twos and jokers are wild, and fours to aces are natural.",
    )


def _wild_values(rules: Rules) -> str:
    return (
        f"a joker {format_number(rules.card_values['joker'])}, a two {format_number(rules.card_values['2'])}"
    )


@WILDS.ruling("How many wilds can a meld have?")
def wild_limit(context: RulingContext) -> Decision:
    rules = context.rules
    if not any(map(rules.wilds_allowed, _meld_sizes(rules))):
        return says(_NEVER_MIXED, brief=_NEVER_MIXED)
    steps = _limits(rules)
    also = [*_proportion(rules), *_ranks_without_wilds(context)]
    text = f"A mixed meld may hold at most {steps}."
    if also:
        text += f" {capitalise(', and '.join(also))}."
    brief = f"A meld may hold {_limits_as_it_grows(rules)}."
    for exception in _ranks_without_wilds(context):
        brief += f" {capitalise(exception)}."
    return says(text, brief=brief)


def _meld_sizes(rules: Rules) -> range:
    """Returns every size of meld, up to where the limit on wilds stops changing."""
    largest = rules.max_meld_size or max(BOOK_SIZE, SMALLEST_MELD + len(rules.max_wilds) - 1)
    return range(SMALLEST_MELD, largest + 1)


def _limits(rules: Rules) -> str:
    """Lists the most wilds by size of meld: “1 wild in 3 to 5 cards; 2 wilds in 6 or more”."""
    parts: list[str] = []
    for most, same in groupby(_meld_sizes(rules), rules.wilds_allowed):
        sizes = list(same)
        if sizes[-1] == _meld_sizes(rules)[-1] and not rules.max_meld_size:
            span = f"{sizes[0]} or more"
        elif len(sizes) > 2:
            span = f"{sizes[0]} to {sizes[-1]}"
        else:
            span = " or ".join(map(str, sizes))
        unit = "" if parts else " cards"
        parts.append(f"{pluralise(most, 'wild')} in {span}{unit}")
    return "; ".join(parts)


def _limits_as_it_grows(rules: Rules) -> str:
    """Words the same limits for reading aloud: “1 wild, or 2 once it has 6 cards”."""
    parts: list[str] = []
    for most, sizes in groupby(_meld_sizes(rules), rules.wilds_allowed):
        if parts:
            parts.append(f"{most or 'none'} once it has {min(sizes)} cards")
        else:
            parts.append(pluralise(most, "wild") if most else "no wilds")
    return ", or ".join(parts)


def _proportion(rules: Rules) -> list[str]:
    """Returns the strictest rule of thumb that the limits bear out, as a list of one phrase or none."""
    splits = [(size - rules.wilds_allowed(size), rules.wilds_allowed(size)) for size in _meld_sizes(rules)]
    if all(naturals >= 2 * wilds for naturals, wilds in splits):
        return ["it needs at least twice as many naturals as wilds"]
    if all(naturals > wilds for naturals, wilds in splits):
        return ["the naturals must outnumber the wilds"]
    if all(naturals >= 2 for naturals, _ in splits):
        return ["it needs at least two naturals"]
    return []


def _ranks_without_wilds(context: RulingContext) -> list[str]:
    ranks = [plural_card(line.rank) for line in context.lines.values() if line.rank and not line.takes_wilds]
    return [f"{join_words(ranks)} take no wilds"] if ranks else []


@WILDS.ruling("Can I add a wild to an unfinished clean meld?")
def wild_to_clean(context: RulingContext) -> Decision:
    most = context.rules.wilds_allowed(BOOK_SIZE)
    if not most:
        return no(_NEVER_MIXED)
    limits = [f"a book may hold {pluralise(most, 'wild')} at most", *_ranks_without_wilds(context)]
    return yes(
        "You may add a wild to a clean meld of fewer than seven cards, which makes it dirty. "
        f"{capitalise(', and '.join(limits))}."
    )


@WILDS.ruling("Can I add a wild to a finished book?")
def wild_to_book(context: RulingContext) -> Decision:
    if context.rules.wilds_join_books:
        return yes(f"A wild may join a finished book, within the limit of {_limits(context.rules)}.")
    return no("A wild may not be added to a finished book, clean or dirty.")


@WILDS.ruling("Can we make a meld or book of only wilds?")
def wild_meld(context: RulingContext) -> Decision:
    when = context.rules.wild_melds
    if when == "never":
        return no(
            "These rules have no melds or books of only wilds: every meld needs natural cards.",
            brief="You cannot make a meld of only wilds.",
        )
    bonus = "A book of them earns no bonus."
    if "wild_books" in context.lines:
        bonus = f"Seven make a wild book, worth {points_for_one(context, 'wild_books')}."
    allowed = "You may make a meld of only wilds, mixing twos and jokers"
    if when == "after_opening":
        return yes(
            f"{allowed}, once {context.you_have} opened. {bonus}",
            brief=f"You may meld wilds alone once {context.you_have} opened.",
        )
    return yes(f"{allowed}. {bonus}", brief="You may make a meld of only wilds.")


@WILDS.ruling("Can I open with wilds?")
def open_with_wilds(context: RulingContext) -> Decision:
    rules = context.rules
    mixed = f"Wilds melded with natural cards count toward opening: {_wild_values(rules)}."
    if not any(map(rules.wilds_allowed, _meld_sizes(rules))):
        mixed = _NEVER_MIXED
    if rules.wild_melds == "always":
        return yes(f"{mixed} A meld of only wilds may open too.")
    return says(f"A meld of only wilds cannot open. {mixed}")
