// Reads a ledger, which is all that a phone holds of a game, and edits its drafts.
// A change returns a new ledger. Ledgers are stored on phones, so these names must stay:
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

import { isFinal } from "../../rules/game.js";
import { contentOf, EMPTY_RECORD, sameRecord, textAt, textsOf } from "./records.js";

export const newLedger = (game) => ({ game, drafts: {}, outbox: [] });

export const recordKey = (round, side) => `${round}.${side}`;

// Returns the server's game, with an early end that has not been sent yet.
export const gameOf = ({ game, ending }) => (ending ? { ...game, ended_early: true } : game);

export function serverRecord({ game }, round, side) {
  const record = game.sides[side]?.rounds.find((candidate) => candidate.round === round);
  return record ?? { ...EMPTY_RECORD, revision: 0 };
}

export const saveInFlight = ({ outbox }) => outbox.find((save) => save.request);
export const awaitsAnswer = ({ outbox }, round) =>
  outbox.some((save) => save.round === round && save.request);
export const editableSave = ({ outbox }, round) =>
  outbox.find((save) => save.round === round && !save.request);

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
// one, or else the server's. A blocked save is still shown, unless the server has refused it or has a
// final record of its own.
export function recordLookup(ledger) {
  const blocked = blockedSaves(ledger);
  const unsent = new Map();
  for (const save of ledger.outbox) {
    for (const item of save.items) {
      const serverWins = save.refusal?.errors.length || isFinal(serverRecord(ledger, save.round, item.side));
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

// Starts an empty draft on `base` if the side's latest record is final, since that may be newer than `base`.
export function startDraftOn(ledger, round, side, base) {
  if (!base || draftOf(ledger, round, side)) return ledger;
  if (!isFinal(latestRecord(ledger, round, side))) return ledger;
  return { ...ledger, drafts: { ...ledger.drafts, [recordKey(round, side)]: { base, texts: {} } } };
}

export const removeDraft = (ledger, round, side) => withDraft(ledger, round, side, EMPTY_RECORD, {});
