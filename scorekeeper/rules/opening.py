"""Finds the opening to lay from a hand. static/js/rules/opening.js is the twin of this file."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from scorekeeper.rules.melds import book_bonus, meld_fault
from scorekeeper.rules.ruleset import BOOK_SIZE, NATURALS, WILDS, Rules

MAX_HAND = 60


@dataclass(frozen=True)
class Plan:
    """Melds whose wilds are counted but not yet chosen, so `points` leaves the wilds out."""

    points: int = 0
    melds: tuple[tuple[str | None, int, int], ...] = ()  # rank, naturals, wilds

    def __add__(self, other: "Plan") -> "Plan":
        return Plan(self.points + other.points, self.melds + other.melds)


Plans = dict[int, Plan]  # by the number of wilds that it spends, the best one


def find_opening(rules: Rules, round_number: int, score: int, hand: Sequence[str]) -> list[list[str]]:
    """The melds that reach the minimum with the fewest wilds, and of those the most points.

    If none reach it, the melds with the most points.
    """
    wilds = [card for card in WILDS for _ in range(hand.count(card))]
    wilds.sort(key=lambda card: -rules.card_values[card])
    plans = {0: Plan()}
    for rank in (*NATURALS, None):
        of_rank = _plans_of_rank(rules, round_number, rank, hand.count(rank), len(wilds))
        plans = _combined(plans, of_rank, len(wilds))

    best, best_points = Plan(), -1
    for spent, plan in sorted(plans.items()):
        points = plan.points + sum(rules.card_values[card] for card in wilds[:spent])
        if plan.melds and points > best_points:
            best, best_points = plan, points
        if best_points >= rules.minimum(round_number, score):
            break

    melds = []
    for rank, naturals, wild_count in best.melds:
        melds.append(([rank] * naturals if rank else []) + wilds[:wild_count])
        wilds = wilds[wild_count:]
    return melds


def _plans_of_rank(rules: Rules, round_number: int, rank: str | None, held: int, most_wilds: int) -> Plans:
    """A rank may be laid as any number of books and one unfinished meld. None is the rank of wild melds."""
    books, unfinished = [], []
    for naturals in range(1 if rank else 0, held + 1):
        for wilds in range(most_wilds + 1):
            if meld_fault(rules, rank, naturals, wilds):
                continue
            points = naturals * rules.card_values[rank] if rank else 0
            meld = ((rank, naturals, wilds),)
            if naturals + wilds < BOOK_SIZE:
                unfinished.append((naturals, wilds, Plan(points, meld)))
            elif rules.opening_books != "nothing":
                bonus = book_bonus(rules, round_number, rank, wilds)
                books.append((naturals, wilds, Plan(points + bonus, meld)))

    @cache
    def best(naturals_left: int, wilds_left: int) -> Plan | None:
        """The best plan that spends exactly these wilds."""
        options = [] if wilds_left else [Plan()]
        for naturals, wilds, plan in unfinished:
            if naturals <= naturals_left and wilds == wilds_left:
                options.append(plan)
        for naturals, wilds, plan in books:
            if naturals <= naturals_left and wilds <= wilds_left:
                rest = best(naturals_left - naturals, wilds_left - wilds)
                if rest:
                    options.append(plan + rest)
        return max(options, key=_worth, default=None)

    return {wilds: plan for wilds in range(most_wilds + 1) if (plan := best(held, wilds))}


def _combined(one: Plans, other: Plans, most_wilds: int) -> Plans:
    plans: Plans = {}
    for spent, plan in sorted(one.items()):
        for more, addition in other.items():
            wilds, both = spent + more, plan + addition
            if wilds <= most_wilds and (wilds not in plans or _worth(both) > _worth(plans[wilds])):
                plans[wilds] = both
    return plans


def _worth(plan: Plan) -> tuple[int, bool]:
    """Cards may be worth nothing, and a meld of them is still an opening."""
    return plan.points, bool(plan.melds)
