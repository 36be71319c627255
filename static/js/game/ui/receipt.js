// Submits a change to a round, and then shows its receipt: what it did to the totals, with Undo.

import { isFinal, tally } from "../../rules/game.js";
import { formatNumber } from "../../rules/numbers.js";
import {
  blockedSaves,
  gameOf,
  isUnsent,
  latestRecord,
  recordLookup,
  withoutBlockedSaves,
} from "../ledger/ledger.js";
import { undoSave } from "../ledger/outbox.js";
import { sameRecord } from "../ledger/records.js";
import { acceptsEntries, ledger, recordAt, scoreboard, updateLedger } from "../state/current-game.js";
import { sheet, sides, sideWord } from "../state/page-data.js";
import { backToScore } from "../state/route.js";
import { connectionError, sendOutbox, sleep } from "../state/sync.js";
import { button, isLargeText, namesOf, shortName } from "./components.js";
import { h } from "./dom.js";

export let isSubmitting = false;
// The last submission's `round`, each side's `changes`, the scoreboard `before` it, and `isUndo`.
let receipt = null;

// Applies one of ledger.js's functions to the round, sends the outbox and returns to the Score tab.
// It waits a moment for the server, so that a question comes before the next round does.
export async function submitRound(round, edit, ...args) {
  if (isSubmitting) return;
  const recordBefore = recordLookup(withoutBlockedSaves(ledger));
  const before = tally(sheet, gameOf(ledger), recordBefore);
  updateLedger(edit, round, ...args);
  const changes = sides
    .map((side) => ({ side, before: recordBefore(round, side), after: latestRecord(ledger, round, side) }))
    .filter((change) => !sameRecord(change.before, change.after));
  receipt = changes.length ? { round, changes, before, isUndo: edit === undoSave } : null;
  isSubmitting = true;
  await Promise.race([sendOutbox(), sleep(connectionError ? 0 : 1500)]);
  isSubmitting = false;
  backToScore();
}

// Says what became of the save.
function outcomeOf({ round, changes, isUndo }) {
  if (isUnsent(ledger, round)) {
    return isUndo
      ? `The undo of round ${round} is not sent yet.`
      : `Round ${round} is on this phone, not sent yet.`;
  }
  if (isUndo) return `Round ${round} is back as it was.`;
  return changes.some(({ after }) => after.entry) ? `Round ${round} saved.` : `Round ${round} cleared.`;
}

// Says what the save did to the game: a new result, the sides still to count, or the new totals.
function effectOf({ round, changes, before, isUndo }) {
  const wasOver = !before.round;
  if (wasOver && scoreboard.round) return "This reopens the game.";
  if (wasOver && String(before.winners) !== String(scoreboard.winners)) return "The result has changed.";
  const uncounted = sides.filter((side) => !isFinal(recordAt(round, side)));
  if (isUndo || uncounted.length === sides.length) return "";
  if (uncounted.length) {
    const who = uncounted.length > 2 ? `${uncounted.length} ${sideWord}s` : namesOf(uncounted, shortName);
    return `Still to count: ${who}`;
  }
  if (changes.length > 2 || isLargeText() || !scoreboard.round) return "";
  return changes.map(({ side }) => {
    const from = formatNumber(before.totals[side]);
    const to = formatNumber(scoreboard.totals[side]);
    return h("span", `${shortName(side)} ${from}\u00a0→\u00a0${to}`, " ");
  });
}

function isReceiptCurrent({ round, changes, before }) {
  // Once the save is refused or overtaken, its Undo would take away someone else's work.
  const stillStands = ({ side, after }) =>
    sameRecord({ ...after, note: "" }, { ...recordAt(round, side), note: "" });
  if (!changes.every(stillStands)) return false;
  if (blockedSaves(ledger).some((save) => save.round === round)) return false;
  // By the time that another phone has counted the next round, this one is out of date.
  return !scoreboard.counted.some((other) => other > round && !before.counted.includes(other));
}

export function receiptLine() {
  if (!receipt || !isReceiptCurrent(receipt)) return null;
  const { round, isUndo } = receipt;
  const changes = receipt.changes.map((change) => ({ ...change, after: recordAt(round, change.side) }));
  const canUndo = !isUndo && acceptsEntries(round);
  return [
    h("p", h("b", outcomeOf(receipt)), " ", h("span", effectOf(receipt))),
    canUndo && button("", () => submitRound(round, undoSave, changes), "Undo"),
  ];
}
