// Works out a game's totals, round and winners. The twin of scorekeeper/rules/game.py.

import { sum } from "./numbers.js";
import { nth, score } from "./scoring.js";

// Whether a record counts towards the score, and is not blank or partial.
export const isFinal = (record) => Boolean(record.entry) && !record.partial;

// Returns the points that a side with this total needs to open in the round.
export function minimumFor(sheet, round, total) {
  const steps = nth(sheet.minimums, round);
  const reached = steps.filter(([fromTotal]) => total >= fromTotal);
  const [, minimum] = reached.pop() ?? steps[0];
  return minimum;
}

// Returns the game's scoreboard. `recordAt` is a function from round and side to the record.
// Its `round` is the one being played, or null once the game is over.
// `counted` lists the rounds in the totals.
export function tally(sheet, game, recordAt) {
  const sides = [...game.sides.keys()];
  const rounds = Array.from({ length: sheet.last_round }, (_, index) => index + 1);
  const complete = (round) => sides.every((side) => isFinal(recordAt(round, side)));
  const begun = (round) => sides.some((side) => isFinal(recordAt(round, side)));
  const scoreAt = (round, side) => {
    const record = recordAt(round, side);
    return isFinal(record) ? score(sheet, round, record.entry) : 0;
  };
  const totalsOf = (numbers) => sides.map((side) => sum(numbers.map((round) => scoreAt(round, side))));
  const totalsBefore = (round) => totalsOf(rounds.slice(0, round - 1));

  function currentRound() {
    if (game.ended_early || game.final_totals) return null;
    const round = rounds.find((number) => !complete(number));
    if (!round) return null;
    const isTargetReached = sheet.target && Math.max(...totalsBefore(round)) >= sheet.target;
    const wasPlayedOn = rounds.slice(round).some(complete);
    return isTargetReached && !wasPlayedOn ? null : round;
  }

  const round = currentRound();
  // Half a round cannot decide a game.
  const counted = game.final_totals ? [] : rounds.filter(round ? begun : complete);
  const totals = game.final_totals ?? totalsOf(counted);
  const leaders = sides.filter((side) => totals[side] === Math.max(...totals));
  const hasResult = !round && (counted.length > 0 || game.final_totals);
  return {
    round,
    totals,
    leaders,
    counted,
    winners: hasResult && sides.length > 1 ? leaders : [],
    minimums: round ? totalsBefore(round).map((total) => minimumFor(sheet, round, total)) : null,
    complete,
    totalsAfter: (last) => totalsOf(counted.filter((number) => number <= last)),
  };
}
