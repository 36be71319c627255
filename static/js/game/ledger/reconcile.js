// Merges what other phones saved into this phone's outbox and drafts.

import { isFinal } from "../../rules/game.js";
import {
  awaitsAnswer,
  currentTexts,
  draftOf,
  latestRecord,
  listDrafts,
  removeDraft,
  serverRecord,
  withDraft,
} from "./ledger.js";
import {
  changedKeys,
  contentOf,
  disagree,
  mergeRecords,
  recordOf,
  sameRecord,
  textsOf,
  WENT_OUT,
} from "./records.js";

// Returns the save merged with the server's records, or null if the server has all of it.
function reconcileSave(ledger, save) {
  if (awaitsAnswer(ledger, save.round)) return save;
  const items = [];
  for (const item of save.items) {
    const theirs = contentOf(serverRecord(ledger, save.round, item.side));
    const merged = mergeRecords(item.base, contentOf(item), theirs);
    if (!merged) items.push(item);
    else if (!sameRecord(merged, theirs)) items.push({ ...item, ...merged, base: theirs });
  }
  return items.length ? { ...save, items } : null;
}

// Moves a draft onto the latest record, or removes it if that has all its typing.
function reconcileDraft(ledger, round, side) {
  const { base, texts } = draftOf(ledger, round, side);
  const latest = latestRecord(ledger, round, side);
  if (sameRecord(base, latest)) return ledger;
  const shown = currentTexts(ledger, round, side);
  const mine = recordOf(shown, { final: isFinal(base) });
  if (isFinal(latest)) {
    // Typing over an unseen count is left to conflict when it is saved.
    const hasOwnTyping = changedKeys(mine, latest).some((key) => Object.keys(texts).includes(key));
    return hasOwnTyping ? ledger : removeDraft(ledger, round, side);
  }
  // The count being corrected has gone. If it was cleared, all that is shown becomes typing.
  if (isFinal(base)) return latest.entry ? ledger : withDraft(ledger, round, side, latest, shown);
  if (disagree(base, mine, latest)) return ledger;
  return withDraft(ledger, round, side, latest, { ...textsOf(latest), ...texts });
}

// Whether the round was settled elsewhere when this phone had only answered "Who went out?".
function wasOnlyBegun(ledger, round) {
  const sides = [...ledger.game.sides.keys()];
  const isComplete = sides.every((side) => isFinal(serverRecord(ledger, round, side)));
  if (!isComplete && !ledger.game.finished) return false;
  const drafts = sides.map((side) => draftOf(ledger, round, side)).filter(Boolean);
  const isOnlyWhoWentOut = (texts) => Object.keys(texts).every((key) => key === WENT_OUT);
  return drafts.every(({ base, texts }) => !isFinal(base) && isOnlyWhoWentOut(texts));
}

// Merges the server's records into the outbox and the drafts, wherever that loses nothing.
export function reconcile(ledger) {
  const outbox = ledger.outbox.map((save) => reconcileSave(ledger, save)).filter(Boolean);
  let next = { ...ledger, outbox };
  for (const { round, side } of listDrafts(ledger)) next = reconcileDraft(next, round, side);
  for (const { round, side } of listDrafts(next)) {
    if (wasOnlyBegun(next, round)) next = removeDraft(next, round, side);
  }
  return next;
}
