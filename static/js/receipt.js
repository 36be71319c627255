// What the last save did to the totals, with Undo.
import { deliver } from "./connection.js";
import { textsOf, type } from "./drafts.js";
import { showNumber } from "./numbers.js";
import { enqueue, outbox, records, sameEntry } from "./outbox.js";
import { $, button, element, fill, names, namesOf, onChange } from "./page.js";
import { showRound } from "./round-form.js";
import { mention, winnerText } from "./standing.js";
import { counts } from "./tally.js";

let receipt = null;

export function showReceipt(save) {
  const sides = [...names.keys()].filter((side) => !sameEntry(save.previous[side], save.saved[side]));
  receipt = { ...save, sides };
}

function undoSave({ round, previous, saved, sides }) {
  const items = sides.map((side) => {
    const { entry, partial, note } = previous[side];
    return { side, revision: records(true)(round, side).revision, entry, partial, note };
  });
  enqueue(round, items, true);
  // A first save goes back into the form, to be put right rather than typed again.
  for (const side of sides) if (!counts(previous[side])) type(round, side, textsOf(saved[side]));
  showRound(round);
  mention(`Round ${round} is back as it was.`);
  deliver();
}

function receiptText({ round, before, after, saved }, sent) {
  const moved = names.map((name, side) => {
    const totals = [before, after].map((it) => showNumber(it.totals[side]));
    return totals[0] !== totals[1] && element("div", {}, `${name}: ${totals.join(" → ")}`);
  });
  const turned = !before.round && String(before.winners) !== String(after.winners);
  const result = after.round
    ? "This reopens the game."
    : `The result has changed. ${winnerText(after.winners)}.`;
  const missing = [...names.keys()].filter((side) => !counts(saved[side]));
  return element(
    "div",
    {},
    element("strong", {}, `Round ${round} ${sent ? "saved" : "kept on this phone, not yet sent"}.`),
    missing.length && ` Still to count: ${namesOf(missing)}.`,
    ...moved,
    turned && element("strong", {}, result),
  );
}

function drawReceipt() {
  // Once the save is refused, undone or overtaken, its Undo would take away someone else's work.
  const stands = (side) => sameEntry(receipt.saved[side], records(false)(receipt.round, side));
  if (!receipt?.sides.every(stands)) receipt = null;
  const sent = !outbox().some((save) => save.round === receipt?.round);
  fill($("said"), receipt && [receipt, sent], () => [
    receiptText(receipt, sent),
    receipt.sides.length && button("Undo", () => undoSave(receipt)),
  ]);
}

export const startReceipts = () => onChange(drawReceipt);
