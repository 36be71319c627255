// Finds the opening to lay from a hand. The twin of scorekeeper/rules/opening.py.
import { bookBonus, cardPoints, meldFault } from "./melds.js";

// A plan's wilds are counted but not yet chosen, so its points leave them out.
const NO_PLAN = { points: 0, melds: [] };
const both = (one, other) => ({ points: one.points + other.points, melds: [...one.melds, ...other.melds] });
// Cards may be worth nothing, and a meld of them is still an opening.
const worthOf = (plan) => plan.points * 2 + Math.sign(plan.melds.length);
const better = (best, plan) => (best && worthOf(best) >= worthOf(plan) ? best : plan);

// By the wilds that it spends, the best plan of any number of books and one unfinished meld.
function plansOfRank(sheet, round, rank, held, mostWilds) {
  const [books, unfinished] = [[], []];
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
  const best = [];
  for (let naturalsLeft = 0; naturalsLeft <= held; naturalsLeft++) {
    best.push([]);
    for (let wildsLeft = 0; wildsLeft <= mostWilds; wildsLeft++) {
      let found = wildsLeft ? null : NO_PLAN;
      for (const [naturals, wilds, plan] of unfinished) {
        if (naturals <= naturalsLeft && wilds === wildsLeft) found = better(found, plan);
      }
      for (const [naturals, wilds, plan] of books) {
        const rest = best[naturalsLeft - naturals]?.[wildsLeft - wilds];
        if (rest) found = better(found, both(plan, rest));
      }
      best[naturalsLeft].push(found);
    }
  }
  return best[held];
}

export function findOpening(sheet, round, minimum, hand) {
  const held = (rank) => hand.filter((card) => card === rank);
  const wilds = sheet.melds.wilds.flatMap(held).sort((a, b) => sheet.card_values[b] - sheet.card_values[a]);
  let plans = [NO_PLAN];
  for (const rank of [...sheet.melds.naturals, null]) {
    const ofRank = plansOfRank(sheet, round, rank, held(rank).length, wilds.length);
    const combined = [];
    for (const [spent, plan] of plans.entries()) {
      for (const [more, addition] of ofRank.entries()) {
        const total = spent + more;
        if (!plan || !addition || total > wilds.length) continue;
        combined[total] = better(combined[total], both(plan, addition));
      }
    }
    plans = combined;
  }
  let [best, bestPoints] = [NO_PLAN, -1];
  for (const [spent, plan] of plans.entries()) {
    if (!plan?.melds.length || bestPoints >= minimum) continue;
    const points = plan.points + cardPoints(sheet, wilds.slice(0, spent));
    if (points > bestPoints) [best, bestPoints] = [plan, points];
  }
  return best.melds.map(([rank, naturals, count]) => [
    ...Array(naturals).fill(rank),
    ...wilds.splice(0, count),
  ]);
}
