// Prepares a ledger's next request to the server, and takes in the server's answers.

import {
  blockedSaves,
  draftOf,
  editableSave,
  listDrafts,
  recordKey,
  saveInFlight,
  serverRecord,
} from "./ledger.js";
import { mergeSaves, removeSave, replaceSave } from "./outbox.js";
import { reconcile } from "./reconcile.js";
import { contentOf, sameRecord } from "./records.js";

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
  // Only a game that is fresh from the server clears `restored`.
  const restored = game === ledger.game ? ledger.restored : false;
  return reconcile({ ...ledger, game, restored, outbox });
}

// Removes the save that the server has stored, and takes in the game that it answered with.
export function handleAccepted(ledger, submission, game) {
  const save = saveInFlight(ledger);
  if (save?.request.submission !== submission) return ledger;

  // The server tidies a note's text. A base that was this save's record becomes the tidied record.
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
  // A later save of this round may fix the error, so the two are merged and sent again.
  const laterSave = editableSave(ledger, save.round);
  const replacement = laterSave ? mergeSaves(save, laterSave) : { ...save, request: null, refusal };
  return receiveGame(replaceSave(removeSave(ledger, laterSave), save, replacement), game);
}
