// Scores one side's round from the sheet's rows. The twin of scorekeeper/rules/scoring.py.
import { sum } from "./numbers.js";

// Returns the value at `number`, counting from 1. Past the end of the list, the last value repeats.
export const nth = (values, number) => values[Math.min(number, values.length) - 1];

// Returns the entry's count for a line, or 0.
// A line may be called "constructor", which every object answers to.
export const countOf = (entry, key) => (typeof entry?.[key] === "number" ? entry[key] : 0);

export const rowOf = (sheet, key) => sheet.rows.find((row) => row.key === key);

// Returns what one line of the entry is worth.
export function pointsOf(row, round, entry) {
  const count = countOf(entry, row.key);
  if (row.without && !countOf(entry, row.without.line)) return count * row.without.points;
  let extra = 0;
  for (const [threshold, points] of Object.entries(row.extra_at ?? {})) {
    if (count >= Number(threshold)) extra += points;
  }
  return count * nth(row.points, round) + extra;
}

export const score = (sheet, round, entry) => sum(sheet.rows.map((row) => pointsOf(row, round, entry)));
