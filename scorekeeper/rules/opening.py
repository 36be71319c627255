"""Finds the opening to lay from a hand. static/js/rules/opening.js is the twin of this file."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from scorekeeper.rules.melds import book_bonus, card_points, meld_fault
from scorekeeper.rules.ruleset import BOOK_SIZE, NATURALS, WILDS, Rules

MAX_HAND = 60


@dataclass(frozen=True)
class Plan:
    """A set of melds whose wilds are counted but not yet chosen, so `points` leaves the wilds out."""

    points: int = 0
    melds: tuple[tuple[str | None, int, int], ...] = ()  # rank, naturals, wilds

    def __add__(self, other: "Plan") -> "Plan":
        return Plan(self.points + other.points, self.melds + other.melds)


Plans = dict[int, Plan]  # the best plan for each number of wilds spent


def find_opening(rules: Rules, round_number: int, score: int, hand: Sequence[str]) -> list[list[str]]:
    """Returns the melds that reach the minimum with the fewest wilds, and of those the most points.

    If none reach it, returns the melds with the most points.
    """
    return _find_melds(rules, round_number, rules.minimum(round_number, score), hand)


def find_most_points(rules: Rules, round_number: int, hand: Sequence[str]) -> list[list[str]]:
    """Returns the melds that bring the most points to an opening."""
    return _find_melds(rules, round_number, math.inf, hand)


def _find_melds(rules: Rules, round_number: int, enough: float, hand: Sequence[str]) -> list[list[str]]:
    wilds = []
    for card in WILDS:
        wilds += [card] * hand.count(card)
    wilds.sort(key=lambda card: rules.card_values[card], reverse=True)

    # Ranks compete only for the wilds, so each is planned alone and then combined with those before it.
    plans = {0: Plan()}
    for rank in (*NATURALS, None):
        of_rank = _plans_of_rank(rules, round_number, rank, hand.count(rank), len(wilds))
        plans = _combined(plans, of_rank, len(wilds))

    best, best_points = Plan(), -1
    for spent, plan in sorted(plans.items()):
        points = plan.points + card_points(rules, wilds[:spent])
        if plan.melds and points > best_points:
            best, best_points = plan, points
        if best_points >= enough:
            break

    melds = []
    for rank, natural_count, wild_count in best.melds:
        naturals = [rank] * natural_count if rank else []
        melds.append(naturals + wilds[:wild_count])
        wilds = wilds[wild_count:]
    return melds


def _plans_of_rank(rules: Rules, round_number: int, rank: str | None, held: int, most_wilds: int) -> Plans:
    """Returns the best ways to lay `held` cards of one rank, as any number of books and one unfinished meld.

    None is the rank of melds of only wilds.
    """
    books, unfinished = [], []  # every legal meld: its naturals, its wilds, and a plan of that meld alone
    fewest_naturals = 1 if rank else 0
    for naturals in range(fewest_naturals, held + 1):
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
    def best_plan(naturals_left: int, wilds_left: int) -> Plan | None:
        """Returns the best plan that spends exactly these wilds, or None if no plan does."""
        options = [] if wilds_left else [Plan()]
        for naturals, wilds, plan in unfinished:
            if naturals <= naturals_left and wilds == wilds_left:
                options.append(plan)
        for naturals, wilds, plan in books:
            if naturals <= naturals_left and wilds <= wilds_left:
                rest = best_plan(naturals_left - naturals, wilds_left - wilds)
                if rest:
                    options.append(plan + rest)
        return max(options, key=_worth, default=None)

    plans = {}
    for wilds in range(most_wilds + 1):
        if best := best_plan(held, wilds):
            plans[wilds] = best
    return plans


def _combined(plans: Plans, additions: Plans, most_wilds: int) -> Plans:
    """Joins each plan to each addition, and keeps the best result for each number of wilds."""
    best: Plans = {}
    for spent, plan in sorted(plans.items()):
        for also_spent, addition in additions.items():
            wilds = spent + also_spent
            if wilds > most_wilds:
                continue
            joined = plan + addition
            if wilds not in best or _worth(joined) > _worth(best[wilds]):
                best[wilds] = joined
    return best


def _worth(plan: Plan) -> tuple[int, bool]:
    """Returns the key by which plans are compared.

    Cards may be worth nothing, and a meld of them is still an opening.
    """
    return plan.points, bool(plan.melds)
