// One side's score for one round, from the sheet's rows. The twin of scorekeeper/rules/scoring.py.
import { sum } from "./numbers.js";

export const nth = (values, number) => values[Math.min(number, values.length) - 1];

// A line may be called "constructor", which every object answers to.
export const countOf = (entry, key) => (typeof entry?.[key] === "number" ? entry[key] : 0);

export const rowOf = (sheet, key) => sheet.rows.find((row) => row.key === key);

export function pointsOf(row, round, entry) {
  const count = countOf(entry, row.key);
  if (row.without && !countOf(entry, row.without.line)) return count * row.without.points;
  const extras = Object.entries(row.extra_at ?? {}).filter(([reached]) => count >= reached);
  return count * nth(row.points, round) + sum(extras.map(([, points]) => points));
}

export const score = (sheet, round, entry) => sum(sheet.rows.map((row) => pointsOf(row, round, entry)));
