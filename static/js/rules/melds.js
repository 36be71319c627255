// Judges an opening from the sheet. The twin of scorekeeper/rules/melds.py.
import { sum } from "./numbers.js";
import { nth, rowOf } from "./scoring.js";

export const naturalsOf = (sheet, cards) => cards.filter((card) => !sheet.melds.wilds.includes(card));
export const cardPoints = (sheet, cards) => sum(cards.map((card) => sheet.card_values[card] ?? 0));

// Returns the line that the rules have for books of this one rank, if any.
const ownLine = (sheet, rank) => rank && sheet.rows.find((row) => row.rank === rank);

// Returns the remark that says why these numbers of cards are not a meld, or nothing if they are one.
export function meldFault(sheet, rank, naturals, wilds) {
  const { remarks, faults, fault_at } = sheet.melds;
  if (wilds && ownLine(sheet, rank)?.takes_wilds === false) return remarks.natural;
  return faults[nth(nth(fault_at, naturals + 1), wilds + 1)];
}

function bookKey(rank, wilds) {
  if (!rank) return "wild_books";
  return wilds ? "dirty_books" : "clean_books";
}

// Returns what a book adds to an opening besides its cards.
export function bookBonus(sheet, round, rank, wilds) {
  const row = ownLine(sheet, rank) ?? rowOf(sheet, bookKey(rank, wilds));
  return row && sheet.melds.opening_books === "cards_and_bonus" ? nth(row.points, round) : 0;
}

// Returns the remark that says why these natural cards cannot be melded together, if they cannot.
function rankFault(sheet, naturals) {
  if (naturals.includes("3")) return sheet.melds.remarks.three;
  return new Set(naturals).size > 1 ? sheet.melds.remarks.mixed : null;
}

// Returns the `points` that the melds open with, their `problems`, and `notes` on what does not count.
export function checkOpening(sheet, round, minimum, melds) {
  const { remarks, book_size, opening_books } = sheet.melds;
  const verdict = { points: 0, problems: [], notes: [] };
  const unfinished = new Set();
  for (const [meld, cards] of melds.entries()) {
    const naturals = naturalsOf(sheet, cards);
    const [rank] = naturals;
    const wilds = cards.length - naturals.length;
    const isBook = cards.length >= book_size;
    let problem = rankFault(sheet, naturals) || meldFault(sheet, rank, naturals.length, wilds);
    if (!problem && !isBook && unfinished.has(rank)) problem = remarks.twice;
    if (problem) verdict.problems.push({ meld, ...problem });
    else if (isBook && opening_books === "nothing") verdict.notes.push({ meld, ...remarks.book });
    else {
      verdict.points += cardPoints(sheet, cards);
      if (isBook) verdict.points += bookBonus(sheet, round, rank, wilds);
      else unfinished.add(rank);
    }
  }
  if (verdict.points < minimum) {
    const message = remarks.short.message
      .replace("{short}", minimum - verdict.points)
      .replace("{minimum}", minimum);
    verdict.problems.push({ meld: null, ...remarks.short, message });
  }
  return verdict;
}
