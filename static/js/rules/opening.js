// Finds the opening to lay from a hand. The twin of scorekeeper/rules/opening.py.
import { bookBonus, cardPoints, meldFault } from "./melds.js";

// A plan is some melds, each [rank, naturals, wilds], and their points.
// Its wilds are counted but not yet chosen, so its points leave them out.
const NO_PLAN = { points: 0, melds: [] };
const combinePlans = (first, second) => ({
  points: first.points + second.points,
  melds: [...first.melds, ...second.melds],
});
// Cards may be worth nothing, and a meld of them is still an opening.
const worthOf = (plan) => plan.points * 2 + Math.sign(plan.melds.length);
const betterPlan = (best, plan) => (best && worthOf(best) >= worthOf(plan) ? best : plan);

// Returns, for each number of wilds spent, the rank's best plan: any number of books and one unfinished meld.
function plansOfRank(sheet, round, rank, held, mostWilds) {
  const books = [];
  const unfinished = [];
  for (let naturals = rank ? 1 : 0; naturals <= held; naturals++) {
    for (let wilds = 0; wilds <= mostWilds; wilds++) {
      if (meldFault(sheet, rank, naturals, wilds)) continue;
      const plan = { points: naturals * cardPoints(sheet, [rank]), melds: [[rank, naturals, wilds]] };
      if (naturals + wilds < sheet.melds.book_size) unfinished.push([naturals, wilds, plan]);
      else if (sheet.melds.opening_books !== "nothing") {
        plan.points += bookBonus(sheet, round, rank, wilds);
        books.push([naturals, wilds, plan]);
      }
    }
  }
  // The best plan by the naturals and the wilds that are left.
  const best = [];
  for (let naturalsLeft = 0; naturalsLeft <= held; naturalsLeft++) {
    best.push([]);
    for (let wildsLeft = 0; wildsLeft <= mostWilds; wildsLeft++) {
      let bestPlan = wildsLeft ? null : NO_PLAN;
      for (const [naturals, wilds, plan] of unfinished) {
        if (naturals <= naturalsLeft && wilds === wildsLeft) bestPlan = betterPlan(bestPlan, plan);
      }
      for (const [naturals, wilds, plan] of books) {
        const rest = best[naturalsLeft - naturals]?.[wildsLeft - wilds];
        if (rest) bestPlan = betterPlan(bestPlan, combinePlans(plan, rest));
      }
      best[naturalsLeft].push(bestPlan);
    }
  }
  return best[held];
}

// Returns, for each number of wilds spent, the best plan that takes one plan from each list.
function bestCombinations(plans, additions, mostWilds) {
  const combined = [];
  for (const [spent, plan] of plans.entries()) {
    for (const [more, addition] of additions.entries()) {
      const total = spent + more;
      if (!plan || !addition || total > mostWilds) continue;
      combined[total] = betterPlan(combined[total], combinePlans(plan, addition));
    }
  }
  return combined;
}

// Returns the melds that reach the minimum with the fewest wilds, or else those that come nearest.
export function findOpening(sheet, round, minimum, hand) {
  const held = (rank) => hand.filter((card) => card === rank);
  const wilds = sheet.melds.wilds.flatMap(held);
  wilds.sort((first, second) => sheet.card_values[second] - sheet.card_values[first]);
  let plans = [NO_PLAN];
  for (const rank of [...sheet.melds.naturals, null]) {
    const ofRank = plansOfRank(sheet, round, rank, held(rank).length, wilds.length);
    plans = bestCombinations(plans, ofRank, wilds.length);
  }
  let best = NO_PLAN;
  let bestPoints = -1;
  for (const [spent, plan] of plans.entries()) {
    if (!plan?.melds.length || bestPoints >= minimum) continue;
    const points = plan.points + cardPoints(sheet, wilds.slice(0, spent));
    if (points > bestPoints) {
      best = plan;
      bestPoints = points;
    }
  }
  return best.melds.map(([rank, naturals, wildCount]) => [
    ...Array(naturals).fill(rank),
    ...wilds.splice(0, wildCount),
  ]);
}
