// Turns typing into saves in a ledger's outbox, and applies a person's answer about a blocked save.

import { isFinal } from "../../rules/game.js";
import {
  baseOf,
  currentTexts,
  draftOf,
  editableSave,
  latestRecord,
  removeDraft,
  serverRecord,
  updateDraft,
  withDraft,
} from "./ledger.js";
import { reconcile } from "./reconcile.js";
import { contentOf, EMPTY_RECORD, recordOf, sameRecord, textsOf, withChanges } from "./records.js";

// Merges two saves of one round into one, which keeps the earlier one's bases.
export function mergeSaves(earlier, later) {
  const items = new Map(earlier.items.map((item) => [item.side, item]));
  for (const item of later.items) {
    const existing = items.get(item.side) ?? item;
    items.set(item.side, { ...existing, ...contentOf(item) });
  }
  return { round: later.round, items: [...items.values()] };
}

export const replaceSave = (ledger, save, replacement) => ({
  ...ledger,
  outbox: ledger.outbox.map((other) => (other === save ? replacement : other)),
});

export const removeSave = (ledger, save) => ({
  ...ledger,
  outbox: ledger.outbox.filter((other) => other !== save),
});

// Adds the side's name, by which the server can tell if a league's table has been seated again since.
const withSideName = ({ game }, item) => ({ ...item, name: game.sides[item.side]?.name });

// Adds a save to the outbox, merged with any of its round that has not been sent.
export function addSave(ledger, save) {
  const existing = editableSave(ledger, save.round);
  if (existing) return replaceSave(ledger, existing, mergeSaves(existing, save));
  return { ...ledger, outbox: [...ledger.outbox, save] };
}

function saveItems(ledger, round, items, flags) {
  const save = { round, items: items.map((item) => withSideName(ledger, item)), ...flags };
  return reconcile(addSave(ledger, save));
}

// Saves what is typed for `sides`. Those not among `countedSides` stay open, with a partial record.
export function saveTyping(ledger, round, sides, countedSides) {
  const items = [];
  let next = ledger;
  for (const side of sides) {
    const base = baseOf(ledger, round, side);
    const final = countedSides.includes(side) || isFinal(base);
    const record = recordOf(currentTexts(ledger, round, side), { final });
    if (!sameRecord(base, record)) items.push({ side, base, ...record });
    next = removeDraft(next, round, side);
  }
  return items.length ? saveItems(next, round, items) : next;
}

// Saves one line at once, and leaves the round open.
export function saveLine(ledger, round, side, key, count) {
  const base = latestRecord(ledger, round, side);
  const texts = { [key]: String(count || "") };
  const record = recordOf({ ...textsOf(base), ...texts }, { final: isFinal(base) });
  const next = draftOf(ledger, round, side) ? updateDraft(ledger, round, side, texts) : ledger;
  return saveItems(next, round, [{ side, base, ...record }]);
}

export function clearRound(ledger, round, sides) {
  const items = sides.map((side) => ({ side, base: baseOf(ledger, round, side), ...EMPTY_RECORD }));
  let next = ledger;
  for (const side of sides) next = removeDraft(next, round, side);
  return saveItems(next, round, items);
}

// Saves the records that a save replaced. `changes` has each side's record `before` and `after` that save.
export function undoSave(ledger, round, changes) {
  const items = changes.map(({ side, before, after }) => ({ side, base: after, ...before }));
  let next = saveItems(ledger, round, items, { anyway: true, undo: true });
  // A first count goes back to the pad, to be put right rather than typed again.
  for (const { side, before, after } of changes) {
    if (isFinal(before) || draftOf(next, round, side)) continue;
    next = withDraft(next, round, side, before, textsOf(after));
  }
  return next;
}

// Unblocks the round's save, to be sent again. `editItem` returns each item as it should go, or null
// to leave it out.
export function resend(ledger, round, editItem, { anyway } = {}) {
  const save = editableSave(ledger, round);
  if (!save) return ledger;
  const items = save.items.map(editItem).filter(Boolean);
  return reconcile(
    replaceSave(ledger, save, { ...save, items, refusal: null, anyway: anyway || save.anyway }),
  );
}

export const withdrawSave = (ledger, round) => resend(ledger, round, () => null);
export const resendWithCurrentNames = (ledger, round) =>
  resend(ledger, round, (item) => withSideName(ledger, item));

// Whether one is final and the other partial, so that both can stand.
export const canKeepBoth = (mine, theirs) => !isFinal(mine.base) && isFinal(mine) !== isFinal(theirs);

// Settles each of the round's conflicts by `choice`, which is "mine", "theirs" or "both".
export function resolveConflict(ledger, round, choice) {
  return resend(ledger, round, (item) => {
    const theirs = contentOf(serverRecord(ledger, round, item.side));
    if (sameRecord(item.base, theirs)) return item;
    if (choice === "theirs") return null;
    if (choice === "mine") return { ...item, base: theirs };
    const [finalRecord, partialRecord] = isFinal(item) ? [item, theirs] : [theirs, item];
    return { ...item, ...withChanges(finalRecord, item.base, partialRecord), base: theirs };
  });
}

// Turns the round's save back into typing. An early end is cancelled, or the game would not take it again.
export function returnToDrafts(ledger, round) {
  const save = editableSave(ledger, round);
  let next = removeSave({ ...ledger, ending: false }, save);
  for (const { side, base } of save?.items ?? []) {
    next = withDraft(next, round, side, base, currentTexts(ledger, round, side));
  }
  return reconcile(next);
}
