// Judges an opening from the sheet's tables. The twin of scorekeeper/rules/melds.py.
import { sum } from "./numbers.js";
import { nth } from "./scoring.js";

export const ranksOf = (sheet, cards) => new Set(cards.filter((card) => !sheet.melds.wilds.includes(card)));

export function checkOpening(sheet, round, minimum, melds) {
  const { remarks, faults, fault_at, book_size, opening_books } = sheet.melds;
  const verdict = { points: 0, problems: [], notes: [] };
  const unfinished = new Set();
  melds.forEach((cards, meld) => {
    const ranks = ranksOf(sheet, cards);
    const [rank] = ranks;
    const naturals = cards.filter((card) => ranks.has(card)).length;
    const wilds = cards.length - naturals;
    const isBook = cards.length >= book_size;
    const problem =
      (ranks.has("3") && remarks.three) ||
      (ranks.size > 1 && remarks.mixed) ||
      faults[nth(nth(fault_at, naturals + 1), wilds + 1)] ||
      (!isBook && unfinished.has(rank) && remarks.twice);
    if (problem) verdict.problems.push({ meld, ...problem });
    else if (isBook && opening_books === "nothing") verdict.notes.push({ meld, ...remarks.book });
    else {
      verdict.points += sum(cards.map((card) => sheet.card_values[card]));
      if (!isBook) unfinished.add(rank);
      else if (opening_books === "cards_and_bonus") {
        const kind = naturals ? (wilds ? "dirty_books" : "clean_books") : "wild_books";
        verdict.points += nth(sheet.rows.find((row) => row.key === kind)?.points ?? [0], round);
      }
    }
  });
  if (verdict.points < minimum) {
    const message = remarks.short.message
      .replace("{short}", minimum - verdict.points)
      .replace("{minimum}", minimum);
    verdict.problems.push({ meld: null, ...remarks.short, message });
  }
  return verdict;
}
