// Sends a save on its way, and then says what it did to the totals, with Undo.
import { showNumber } from "../rules/numbers.js";
import { counts, tally } from "../rules/tally.js";
import { deliver, pause, trouble } from "./connection.js";
import { h } from "./draw.js";
import { gameOf, heldSaves, isUnsent, recordsOf, undoSave, withoutHeld } from "./ledger.js";
import { sheet, sides } from "./page.js";
import { button, namesOf, shortName } from "./parts.js";
import { change, ledger, recordAt, standing, takesEntries } from "./phone.js";
import { goTo } from "./place.js";
import { same } from "./records.js";
import { keep } from "./storage.js";

export let sending = false;
let receipt = null;

// Waits a moment for the server, so that a question comes before the next round does.
export async function submit(round, edit, ...details) {
  if (sending) return;
  const was = recordsOf(withoutHeld(ledger));
  const before = tally(sheet, gameOf(ledger), was);
  keep("cursor", null);
  change(edit, round, ...details);
  const now = recordsOf(ledger, true);
  const changes = sides
    .map((side) => ({ side, before: was(round, side), after: now(round, side) }))
    .filter((it) => !same(it.before, it.after));
  receipt = changes.length ? { round, changes, before, isUndo: edit === undoSave } : null;
  sending = true;
  await Promise.race([deliver(), pause(trouble ? 0 : 1500)]);
  sending = false;
  goTo({}, true);
}

function outcomeOf({ round, changes, isUndo }) {
  if (isUnsent(ledger, round)) {
    return isUndo
      ? `The undo of round ${round} is not sent yet.`
      : `Round ${round} is on this phone, not sent yet.`;
  }
  if (isUndo) return `Round ${round} is back as it was.`;
  return changes.some(({ after }) => after.entry) ? `Round ${round} saved.` : `Round ${round} cleared.`;
}

function effectOf({ round, changes, before, isUndo }) {
  if (!before.round && String(before.winners) !== String(standing.winners)) {
    return standing.round ? "This reopens the game." : "The result has changed.";
  }
  const missing = sides.filter((side) => !counts(recordAt(round, side)));
  if (isUndo || missing.length === sides.length) return "";
  if (missing.length)
    return `Still to count: ${missing.length > 2 ? missing.length : namesOf(missing, shortName)}.`;
  if (changes.length > 2) return "";
  const moved = ({ side }) =>
    `${shortName(side)} ${showNumber(before.totals[side])}\u00a0→\u00a0${showNumber(standing.totals[side])}`;
  return changes.map((it) => h("span", moved(it), " "));
}

export function receiptLine() {
  // Once the save is refused or overtaken, its Undo would take away someone else's work.
  const stands = ({ side, after }) =>
    same({ ...after, note: "" }, { ...recordAt(receipt.round, side), note: "" });
  if (!receipt?.changes.every(stands) || heldSaves(ledger).some(({ round }) => round === receipt.round)) {
    return null;
  }
  // By the time that another phone has counted the next round, this one is old news.
  if (standing.counted.some((round) => round > receipt.round && !receipt.before.counted.includes(round)))
    return null;
  const { round, changes, isUndo } = receipt;
  const current = changes.map((it) => ({ ...it, after: recordAt(round, it.side) }));
  return [
    h("p", h("b", outcomeOf(receipt)), " ", h("span", effectOf(receipt))),
    !isUndo && takesEntries(round) && button("", () => submit(round, undoSave, current), "Undo"),
  ];
}
