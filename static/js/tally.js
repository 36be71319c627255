// Totals, the round and the winners. The twin of scorekeeper/rules/game.py.
import { sum } from "./numbers.js";
import { nth, score } from "./scoring.js";

export const counts = (record) => Boolean(record.entry) && !record.partial;

export function minimumFor(sheet, round, total) {
  const steps = nth(sheet.minimums, round);
  return (steps.filter(([from]) => total >= from).pop() ?? steps[0])[1];
}

export function tally(sheet, game, recordAt) {
  const sides = [...game.sides.keys()];
  const rounds = Array.from({ length: sheet.last_round }, (_, index) => index + 1);
  const complete = (round) => sides.every((side) => counts(recordAt(round, side)));
  const scoreAt = (round, side) => {
    const record = recordAt(round, side);
    return counts(record) ? score(sheet, round, record.entry) : 0;
  };
  const totalsBefore = (next, counted = rounds) =>
    sides.map((side) => sum(counted.map((round) => (round < next ? scoreAt(round, side) : 0))));

  let round = game.ended_early || game.final_totals ? null : (rounds.find((n) => !complete(n)) ?? null);
  const before = totalsBefore(round);
  if (round && sheet.target && Math.max(...before) >= sheet.target && !rounds.slice(round).some(complete)) {
    round = null;
  }
  const totals = game.final_totals ?? totalsBefore(Infinity, round ? rounds : rounds.filter(complete));
  const leaders = sides.filter((side) => totals[side] === Math.max(...totals));
  const minimums = round && before.map((total) => minimumFor(sheet, round, total));
  return { round, totals, leaders, minimums, complete, winners: round ? [] : leaders };
}
