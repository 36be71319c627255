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
  const totalsOf = (numbers) => sides.map((side) => sum(numbers.map((round) => scoreAt(round, side))));

  let round = game.ended_early || game.final_totals ? null : (rounds.find((n) => !complete(n)) ?? null);
  const before = totalsOf(rounds.filter((number) => number < round));
  if (round && sheet.target && Math.max(...before) >= sheet.target && !rounds.slice(round).some(complete)) {
    round = null;
  }
  // Half a round cannot decide a game.
  const begun = (number) => sides.some((side) => counts(recordAt(number, side)));
  const counted = game.final_totals ? [] : rounds.filter(round ? begun : complete);
  const totals = game.final_totals ?? totalsOf(counted);
  const leaders = sides.filter((side) => totals[side] === Math.max(...totals));
  return {
    round,
    totals,
    leaders,
    counted,
    winners: !round && (counted.length || game.final_totals) ? leaders : [],
    minimums: round && before.map((total) => minimumFor(sheet, round, total)),
    complete,
    totalsAfter: (last) => totalsOf(counted.filter((number) => number <= last)),
  };
}
