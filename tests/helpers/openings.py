"""Seeded hands, and their best opening by brute force."""

import random
from collections import Counter
from functools import cache
from itertools import product

from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.rules.melds import check_opening
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import WILDS


def seeded_hands(count):
    """Few ranks and many wilds, so that books and hard choices are common."""
    dice = random.Random(9)
    for _ in range(count):
        document = {"based_on": dice.choice(sorted(PRESETS))}
        for key, values in {
            "opening_books": ["nothing", "cards", "cards_and_bonus"],
            "wild_melds": ["after_opening", "always"],
            "max_wilds": [[1], [2, 3, 4], [0, 1, 1, 2, 2, 3, 4]],
            "card_values": [{"2": 60}, {"7": 25, "A": 5}],
        }.items():
            if dice.random() < 0.3:
                document[key] = dice.choice(values)
        cards = [*dice.sample(["3", "4", "7", "9", "K", "A"], dice.randint(1, 4)) * 2, *WILDS]
        yield parse_rules(document), dice.randint(1, 4), dice.choices(cards, k=dice.randint(0, 15))


def every_opening(rules, number, hand):
    """The wilds and points of each legal way to lay some of the hand, judged by the meld checker alone."""
    held = Counter(hand)
    legal = []
    for rank in [*sorted(set(hand) - set(WILDS)), None]:
        sizes = product(range(1, held[rank] + 1) if rank else [0], *(range(held[it] + 1) for it in WILDS))
        for naturals, jokers, twos in sizes:
            meld = (rank,) * naturals + ("joker",) * jokers + ("2",) * twos
            if _is_legal(check_opening(rules, number, 0, [meld])):
                legal.append(meld)

    @cache
    def needs(meld):
        return Counter(meld)

    def lay(melds, left, first):
        for index, meld in enumerate(legal[first:], first):
            if needs(meld) <= left and _is_legal(verdict := check_opening(rules, number, 0, [*melds, meld])):
                yield _wilds([*melds, meld]), verdict.points
                yield from lay([*melds, meld], left - needs(meld), index)

    return set(lay([], held, 0))


def assert_best(rules, number, hand, melds):
    verdict = check_opening(rules, number, 0, melds)
    assert _is_legal(verdict)
    assert Counter(card for meld in melds for card in meld) <= Counter(hand)
    openings = every_opening(rules, number, hand)
    enough = [(wilds, -points) for wilds, points in openings if points >= verdict.minimum]
    if enough:
        assert (_wilds(melds), -verdict.points) == min(enough), hand
    else:
        assert verdict.points == max((points for _, points in openings), default=0), hand


def _is_legal(verdict):
    return all(meld is None for meld, _ in verdict.problems)


def _wilds(melds):
    return sum(card in WILDS for meld in melds for card in meld)
