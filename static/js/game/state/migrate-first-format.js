// Moves the drafts and unsent rounds that version 1.0 left on a phone into the ledger.
// That version stored the revision that a save rested on, where the ledger stores the base record.

import { serverRecord, withDraft } from "../ledger/ledger.js";
import { addSave } from "../ledger/outbox.js";
import { reconcile } from "../ledger/reconcile.js";
import { contentOf, EMPTY_RECORD, textsOf, UNKNOWN_RECORD } from "../ledger/records.js";

export function migrateFirstFormat(ledger, { game, drafts, outbox }) {
  let merged = ledger;
  // By "round.side", the record that the server will have once the saves so far have arrived.
  const queued = new Map();
  const knownGames = [game, ledger.game].filter(Boolean);

  function recordAtRevision(round, side, revision) {
    if (!revision) return EMPTY_RECORD;
    const known = knownGames.map((knownGame) => serverRecord({ game: knownGame }, round, side));
    const candidates = [queued.get(`${round}.${side}`), ...known];
    return contentOf(candidates.find((record) => record?.revision === revision) ?? UNKNOWN_RECORD);
  }

  for (const { round, refusal, ...body } of outbox ?? []) {
    const items = body.entries.map(({ revision, ...item }) => ({
      ...item,
      base: recordAtRevision(round, item.side, revision),
    }));
    // Only the first can have been sent, and it must not arrive twice.
    const isFirst = !merged.outbox.length && !queued.size;
    const request = isFirst && !refusal ? body : null;
    merged = addSave(merged, { round, items, anyway: body.accept_warnings, request });
    for (const entry of body.entries) {
      queued.set(`${round}.${entry.side}`, { ...entry, revision: entry.revision + 1 });
    }
  }
  for (const [key, { base, texts }] of Object.entries(drafts ?? {})) {
    const [round, side] = key.split(".").map(Number);
    merged = withDraft(merged, round, side, contentOf(base), { ...textsOf(base), ...texts });
  }
  return reconcile(merged);
}
