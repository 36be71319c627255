// Reads and changes a ledger, which is all that a phone holds of a game. A change returns a new ledger.
// Ledgers are stored on phones, so these names must stay:
//
//   game      the server's game, as last received
//   drafts    by "round.side": the `base` record that typing began from, and the `texts` typed over it
//   outbox    saves that the server lacks: { round, items, anyway, undo, request, refusal }
//   ending    true if the game was ended early here. The server is told once it has every round
//   restored  the server's game, if it went back to a backup. Nothing is sent until a person has answered
//   labels    each line's label by its key, in case the rules drop the line
//
// An item is a side's record with the `base` that this phone was shown. It is sent only while the server
// still has that base, so nothing is replaced unseen. Otherwise it conflicts, and a person chooses.
// A save that has a `request` may have arrived, so it is sent again unchanged until it is answered.
// `anyway` accepts the server's warnings, and `refusal` is its answer if it turned the save down.

import { counts } from "../../rules/tally.js";
import {
  changedKeys,
  contentOf,
  disagree,
  EMPTY_RECORD,
  mergeRecords,
  recordOf,
  sameRecord,
  textAt,
  textsOf,
  withChanges,
} from "./records.js";

export const newLedger = (game) => ({ game, drafts: {}, outbox: [] });

// Reading

const recordKey = (round, side) => `${round}.${side}`;

// Returns the server's game, with an early end that has not been sent yet.
export const gameOf = ({ game, ending }) => (ending ? { ...game, ended_early: true } : game);

export function serverRecord({ game }, round, side) {
  const record = game.sides[side]?.rounds.find((candidate) => candidate.round === round);
  return record ?? { ...EMPTY_RECORD, revision: 0 };
}

export const saveInFlight = ({ outbox }) => outbox.find((save) => save.request);
const awaitsAnswer = ({ outbox }, round) => outbox.some((save) => save.round === round && save.request);
const editableSave = ({ outbox }, round) => outbox.find((save) => save.round === round && !save.request);

// Returns the save's items whose base the server no longer has.
export function conflictsOf(ledger, { round, items }) {
  if (awaitsAnswer(ledger, round)) return [];
  return items.filter(({ base, side }) => !sameRecord(base, serverRecord(ledger, round, side)));
}

// Returns the saves that wait for a person, because they were refused or they conflict.
export const blockedSaves = (ledger) =>
  ledger.outbox.filter((save) => save.refusal || conflictsOf(ledger, save).length);

export function withoutBlockedSaves(ledger) {
  const blocked = blockedSaves(ledger);
  return { ...ledger, outbox: ledger.outbox.filter((save) => !blocked.includes(save)) };
}

export const isUnsent = ({ outbox }, round) =>
  outbox.some((save) => save.round === round && save.items.length);

// Returns the numbers of the rounds in the outbox, each once.
export const unsentRoundsOf = ({ outbox }) => [...new Set(outbox.map((save) => save.round))];

// Returns a function from round and side to the record that the table plays on with: this phone's unsent
// one, or else the server's. A blocked save is left out where the server has refused it or has a count of
// its own. Elsewhere it is the best that the table has.
export function recordLookup(ledger) {
  const blocked = blockedSaves(ledger);
  const unsent = new Map();
  for (const save of ledger.outbox) {
    for (const item of save.items) {
      const serverWins = save.refusal?.errors.length || counts(serverRecord(ledger, save.round, item.side));
      if (serverWins && blocked.includes(save)) continue;
      unsent.set(recordKey(save.round, item.side), item);
    }
  }
  return (round, side) => contentOf(unsent.get(recordKey(round, side)) ?? serverRecord(ledger, round, side));
}

// Returns the record that this phone last saved, even in a blocked save, or else the server's.
export function latestRecord(ledger, round, side) {
  let record = serverRecord(ledger, round, side);
  for (const save of ledger.outbox) {
    if (save.round === round) record = save.items.find((item) => item.side === side) ?? record;
  }
  return contentOf(record);
}

export const draftOf = ({ drafts }, round, side) => drafts[recordKey(round, side)];

// Returns the round and side of each draft.
export function listDrafts({ drafts }) {
  return Object.keys(drafts).map((key) => {
    const [round, side] = key.split(".").map(Number);
    return { round, side };
  });
}

// Returns the record that typing began from, or would begin from.
export const baseOf = (ledger, round, side) =>
  draftOf(ledger, round, side)?.base ?? latestRecord(ledger, round, side);

// Returns the texts that the screen shows: the base's, with the draft's over them.
export const currentTexts = (ledger, round, side) => ({
  ...textsOf(baseOf(ledger, round, side)),
  ...draftOf(ledger, round, side)?.texts,
});

// Typing

// Sets the draft to whatever differs between `base` and the `shown` texts. If nothing does, removes it.
export function withDraft(ledger, round, side, base, shown) {
  const before = textsOf(base);
  const texts = {};
  for (const key of Object.keys({ ...before, ...shown })) {
    if (textAt(shown, key) !== textAt(before, key)) texts[key] = textAt(shown, key);
  }
  const drafts = { ...ledger.drafts, [recordKey(round, side)]: { base, texts } };
  if (!Object.keys(texts).length) delete drafts[recordKey(round, side)];
  return { ...ledger, drafts };
}

export function updateDraft(ledger, round, side, texts) {
  const shown = { ...currentTexts(ledger, round, side), ...texts };
  return withDraft(ledger, round, side, baseOf(ledger, round, side), shown);
}

// Starts an empty draft on `base`, so that typing will rest on it though a count has arrived since.
export function startDraftOn(ledger, round, side, base) {
  if (!base || draftOf(ledger, round, side)) return ledger;
  if (!counts(latestRecord(ledger, round, side))) return ledger;
  return { ...ledger, drafts: { ...ledger.drafts, [recordKey(round, side)]: { base, texts: {} } } };
}

export const removeDraft = (ledger, round, side) => withDraft(ledger, round, side, EMPTY_RECORD, {});

// Saving

// Merges two saves of one round into one, which rests on what the earlier was shown.
function mergeSaves(earlier, later) {
  const items = new Map(earlier.items.map((item) => [item.side, item]));
  for (const item of later.items) {
    const existing = items.get(item.side) ?? item;
    items.set(item.side, { ...existing, ...contentOf(item) });
  }
  return { round: later.round, items: [...items.values()] };
}

const replaceSave = (ledger, save, replacement) => ({
  ...ledger,
  outbox: ledger.outbox.map((other) => (other === save ? replacement : other)),
});

const removeSave = (ledger, save) => ({ ...ledger, outbox: ledger.outbox.filter((other) => other !== save) });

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

// Saves what is typed for `sides`. Those not among `countedSides` stay open, with their typing as a note.
export function saveTyping(ledger, round, sides, countedSides) {
  const items = [];
  let next = ledger;
  for (const side of sides) {
    const base = baseOf(ledger, round, side);
    const counted = countedSides.includes(side) || counts(base);
    const record = recordOf(currentTexts(ledger, round, side), { counted });
    if (!sameRecord(base, record)) items.push({ side, base, ...record });
    next = removeDraft(next, round, side);
  }
  return items.length ? saveItems(next, round, items) : next;
}

// Saves one line at once, and leaves the round open.
export function noteCount(ledger, round, side, key, count) {
  const base = latestRecord(ledger, round, side);
  const texts = { [key]: String(count || "") };
  const record = recordOf({ ...textsOf(base), ...texts }, { counted: counts(base) });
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
    if (counts(before) || draftOf(next, round, side)) continue;
    next = withDraft(next, round, side, before, textsOf(after));
  }
  return next;
}

// Answering a question about a blocked save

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

// Whether one is a count and the other a note, so that both can stand.
export const canKeepBoth = (mine, theirs) => !counts(mine.base) && counts(mine) !== counts(theirs);

// Settles each of the round's conflicts by `choice`, which is "mine", "theirs" or "both".
export function resolveConflict(ledger, round, choice) {
  return resend(ledger, round, (item) => {
    const theirs = contentOf(serverRecord(ledger, round, item.side));
    if (sameRecord(item.base, theirs)) return item;
    if (choice === "theirs") return null;
    if (choice === "mine") return { ...item, base: theirs };
    const [count, note] = counts(item) ? [item, theirs] : [theirs, item];
    return { ...item, ...withChanges(count, item.base, note), base: theirs };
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

// Talking to the server

const isNewRound = (ledger, round) =>
  ledger.game.sides.every((_, side) => !serverRecord(ledger, round, side).entry);

// Whether the save is of a new round, and an earlier new round is unsent. The server takes them in order.
function waitsForEarlierRound(ledger, save) {
  if (!isNewRound(ledger, save.round)) return false;
  return ledger.outbox.some((other) => other.round < save.round && isNewRound(ledger, other.round));
}

// Gives the next save its request, unless one is in flight already.
export function prepareRequest(ledger, submission) {
  if (saveInFlight(ledger) || ledger.restored) return ledger;
  const blocked = blockedSaves(ledger);
  const save = ledger.outbox.find((next) => !blocked.includes(next) && !waitsForEarlierRound(ledger, next));
  if (!save) return ledger;
  const entries = save.items.map((item) => {
    const { revision } = serverRecord(ledger, save.round, item.side);
    return { side: item.side, name: item.name, revision, ...contentOf(item) };
  });
  const request = { submission, entries, accept_warnings: Boolean(save.anyway), undo: Boolean(save.undo) };
  return replaceSave(ledger, save, { ...save, request });
}

// Whether the server once had the `known` record and has lost it. Only a restored backup does that.
export const isLost = (known, current) => current.revision <= known.revision && !sameRecord(known, current);

// Whether `game` lacks something that the server has sent before.
function wasRestored(ledger, game) {
  if (game.version < ledger.game.version) return true;
  return ledger.game.sides.some(({ rounds }, side) =>
    rounds.some((known) => isLost(known, serverRecord({ game }, known.round, side))),
  );
}

// Takes in the server's game.
export function receiveGame(ledger, game) {
  // A watcher has no key, and nothing to send again.
  if (game.key && wasRestored(ledger, game)) return { ...ledger, restored: game };
  let { outbox } = ledger;
  if (game.setup !== ledger.game.setup) {
    // A game that was ended or locked may be open again, so what it refused is retried.
    outbox = outbox.map((save) => (save.refusal?.errors.length ? { ...save, refusal: null } : save));
  }
  // The ledger's own game is no news, so it leaves a question about a restore open.
  const restored = game === ledger.game ? ledger.restored : false;
  return reconcile({ ...ledger, game, restored, outbox });
}

// Removes the save that the server has stored, and takes in the game that it answered with.
export function handleAccepted(ledger, submission, game) {
  const save = saveInFlight(ledger);
  if (save?.request.submission !== submission) return ledger;

  // The server tidies a note's text. What was built on this save rests on the tidied one.
  function tidiedBase(round, side, base) {
    const sent = save.request.entries.find((entry) => entry.side === side);
    if (round !== save.round || !sent || !sameRecord(base, sent)) return base;
    const stored = serverRecord({ game }, round, side);
    return stored.revision === sent.revision + 1 ? contentOf(stored) : base;
  }

  const outbox = [];
  for (const other of removeSave(ledger, save).outbox) {
    const items = other.items.map((item) => ({
      ...item,
      base: tidiedBase(other.round, item.side, item.base),
    }));
    // A round refused as out of order may be in order now.
    const shouldRetry = other.refusal?.errors.some(({ field }) => field === "round");
    outbox.push({ ...other, items, refusal: shouldRetry ? null : other.refusal });
  }
  const drafts = {};
  for (const { round, side } of listDrafts(ledger)) {
    const { base, texts } = draftOf(ledger, round, side);
    drafts[recordKey(round, side)] = { base: tidiedBase(round, side, base), texts };
  }
  // Another tab may have received a newer game than this answer, which must not pass for a restore.
  const newest = game.version < ledger.game.version ? ledger.game : game;
  return receiveGame({ ...ledger, outbox, drafts }, newest);
}

// Marks the save that the server turned down, and takes in its game. `refusal` is null when the save was
// only stale.
export function handleRefused(ledger, submission, refusal, game) {
  const save = saveInFlight(ledger);
  if (save?.request.submission !== submission) return ledger;
  // A later save of its round may be the cure.
  const laterSave = editableSave(ledger, save.round);
  const replacement = laterSave ? mergeSaves(save, laterSave) : { ...save, request: null, refusal };
  return receiveGame(replaceSave(removeSave(ledger, laterSave), save, replacement), game);
}

// Taking in what other phones did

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
  const mine = recordOf(shown, { counted: counts(base) });
  if (counts(latest)) {
    // Typing over an unseen count is left to conflict when it is saved.
    const hasOwnTyping = changedKeys(mine, latest).some((key) => Object.keys(texts).includes(key));
    return hasOwnTyping ? ledger : removeDraft(ledger, round, side);
  }
  // The count being corrected has gone. If it was cleared, all that is shown becomes typing.
  if (counts(base)) return latest.entry ? ledger : withDraft(ledger, round, side, latest, shown);
  if (disagree(base, mine, latest)) return ledger;
  return withDraft(ledger, round, side, latest, { ...textsOf(latest), ...texts });
}

// Merges the server's records into the outbox and the drafts, wherever that loses nothing.
export function reconcile(ledger) {
  const outbox = ledger.outbox.map((save) => reconcileSave(ledger, save)).filter(Boolean);
  let next = { ...ledger, outbox };
  for (const { round, side } of listDrafts(ledger)) next = reconcileDraft(next, round, side);
  return next;
}
