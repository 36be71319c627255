"""Random cards, worded in many ways under random rules, get the verdict of the checker."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.lookup import look_up
from scorekeeper.guide.phrases import CARD_NAMES, plural_card
from scorekeeper.rules.checks import round_warnings
from scorekeeper.rules.game import Game, Record, Side
from scorekeeper.rules.melds import check_addition, check_meld, check_opening
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import CARDS, NATURALS, WILDS
from tests.helpers.any_rules import any_rules

NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
MANY = settings(max_examples=150, deadline=None, derandomize=True)


@st.composite
def tables(draw):
    """A game in some round, with both totals at 0. A table note would overrule the checker."""
    rules = draw(st.sampled_from([preset.rules for preset in PRESETS.values()]) | any_rules())
    rules = rules.model_copy(update={"notes": ""})
    number = draw(st.integers(1, min(rules.last_round, 4)))
    records = {(played, side): Record(1, {"total": 0}) for played in range(1, number) for side in (0, 1)}
    return RulingContext(rules, Game(rules, (Side("Us"), Side("Them")), records), number)


@st.composite
def melds(draw, rank=None, least=3):
    wilds = draw(st.lists(st.sampled_from(WILDS), max_size=4))
    naturals = draw(st.integers(max(1, least - len(wilds)), 7))
    return [rank or draw(st.sampled_from(NATURALS))] * naturals + sorted(wilds)


def so_many(draw, card, count):
    """Says “a deuce”, “a pair of nines” or “three 9s”."""
    names, plurals = [CARD_NAMES[card]], [plural_card(card)]
    if card == "2":
        names, plurals = [*names, "deuce"], [*plurals, "deuces"]
    if card != "joker":
        names, plurals = [*names, card], [*plurals, f"{card}s", f"{card}'s"]
    if count == 1:
        article = "an" if card in ("A", "8") else "a"
        return f"{article} {draw(st.sampled_from(names))}"
    amounts = [NUMBERS[count], str(count), *(["a pair of", "a couple of"] if count == 2 else [])]
    return f"{draw(st.sampled_from(amounts))} {draw(st.sampled_from(plurals))}"


@st.composite
def wordings(draw, cards):
    if len(cards) > 2 and draw(st.booleans()):
        names = draw(st.sampled_from([cards, [CARD_NAMES[card] for card in cards]]))
        return draw(st.sampled_from([" ", ", ", "-"])).join(names)
    parts = [so_many(draw, card, count) for card, count in Counter(cards).items()]
    return draw(st.sampled_from([" and ", " plus ", ", "])).join(parts)


def verdict(data, context, forms, *cards):
    question = data.draw(st.sampled_from(forms)).format(*cards)
    question = data.draw(st.sampled_from(["{}", "{}?", "ok so {} please"])).format(question)
    answer = look_up(context, question).answers[0]
    return {"Yes": True, "No": False, "": None}[answer.decision.verdict]


@MANY
@given(st.data(), tables(), melds())
def test_a_meld(data, context, cards):
    forms = ["can I meld {}", "is {} a legal meld", "I hold {}, is that ok", "I have {}, can I meld them"]
    said = data.draw(wordings(cards))
    assert verdict(data, context, forms, said) == (not check_meld(context.rules, cards))


@MANY
@given(st.data(), tables(), st.lists(st.sampled_from(NATURALS), min_size=1, max_size=3, unique=True))
def test_an_opening(data, context, ranks):
    laid = [data.draw(melds(rank)) for rank in ranks]
    forms = ["can I open with {}", "is {} enough to open", "will {} get us down", "may we go down with {}"]
    said = "; and ".join(data.draw(wordings(meld)) for meld in laid)
    checked = check_opening(context.rules, context.round, 0, laid)
    given_verdict = verdict(data, context, forms, said)
    if given_verdict is None:  # only cards that might open if they were laid another way get none
        assert checked.notes or any(index is not None for index, _ in checked.problems)
    else:
        assert given_verdict == checked.ok


@MANY
@given(st.data(), tables(), melds(), st.sampled_from(CARDS), st.integers(1, 2))
def test_an_addition(data, context, meld, card, count):
    added = [data.draw(st.sampled_from([card, meld[0], *WILDS]))] * count
    forms = ["can I add {0} to our {1}", "we have {1}, can I put {0} on it", "can {0} go on {1}"]
    said = data.draw(wordings(added)), data.draw(wordings(meld))
    assert verdict(data, context, forms, *said) == (not check_addition(context.rules, meld, added))


@MANY
@given(st.data(), tables(), st.integers(1, 4), st.integers(1, 4), st.integers(0, 2))
def test_going_out(data, context, clean, dirty, wild):
    entry = {"clean_books": clean, "dirty_books": dirty, "wild_books": wild}
    named = {"clean": clean, "dirty": dirty, "wild": wild}
    parts = []
    for kind in data.draw(st.permutations(list(named))):
        noun = "book" if named[kind] == 1 else "books"
        parts.append(f"{NUMBERS[named[kind]]} {kind} {noun}")
    forms = ["can we go out with {}", "we have {}, is that enough to go out", "are {} enough for going out"]
    given_verdict = verdict(data, context, forms, data.draw(st.sampled_from([", ", " and "])).join(parts))

    rules = context.rules
    if any(key not in entry and not rules.lines[key].rank for key in rules.books_to_go_out(context.round)):
        assert given_verdict is None  # a book that only its label describes
        return
    saved = Game(rules, context.game.sides, {(context.round, 0): Record(1, entry | {"went_out": 1})})
    warnings = [problem.message for problem in round_warnings(saved, context.round, [0])]
    assert given_verdict == ("not enough books" not in str(warnings))


@MANY
@given(st.data(), tables(), st.sampled_from(NATURALS), st.integers(0, 3), st.sampled_from([*WILDS, "4", "K"]))
def test_taking_the_pile(data, context, top, matching, other):
    hand = [top] * matching + [other] * 2
    forms = [
        "we have opened and have no {2} down, {0} is on top and I hold {1}, can I take the pile",
        "we're open with no {2} melded. She threw {0}. Can I pick up with {1} in my hand",
    ]
    said = data.draw(wordings([top])), data.draw(wordings(hand)), plural_card(top)
    given_verdict = verdict(data, context, forms, *said)
    rules = context.rules
    uses_wild = rules.take_with_wild and matching == 1 and other in WILDS
    if uses_wild and check_meld(rules, [top, top, other]):
        assert given_verdict is None
    else:
        assert given_verdict == (hand.count(top) >= 2 or uses_wild)


@MANY
@given(st.data(), tables(), st.sampled_from(CARDS))
def test_discarding_to_go_out(data, context, card):
    forms = ["can I discard {} to go out", "may I go out by throwing {}", "is it ok to toss {} and go out"]
    given_verdict = verdict(data, context, forms, data.draw(wordings([card])))
    ban = context.rules.discard_ban
    if context.rules.last_card == "played":
        assert given_verdict is False
    elif ban and ban.rank == card:
        assert given_verdict is (None if ban.ends == "with_books" else False)
    else:
        assert given_verdict is True
