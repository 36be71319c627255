// Reads the drafts and unsent rounds that version 1.0 left on a phone. It kept revisions, not bases.
import { onServer, queue, settle, withDraft } from "./ledger.js";
import { contentOf, NOTHING, textsOf, UNKNOWN } from "./records.js";

export function absorb(ledger, { game, drafts, outbox }) {
  let merged = ledger;
  const queued = new Map();
  const recall = (round, side, revision) => {
    const known = [game, ledger.game].filter(Boolean).map((it) => onServer({ game: it }, round, side));
    const found = [queued.get(`${round}.${side}`), ...known].find((it) => it?.revision === revision);
    return revision ? contentOf(found ?? UNKNOWN) : NOTHING;
  };
  for (const { round, refusal, ...body } of outbox ?? []) {
    const items = body.entries.map(({ revision, ...it }) => ({
      ...it,
      base: recall(round, it.side, revision),
    }));
    // Only the first can have been sent, and it must not arrive twice.
    const request = !refusal && !merged.outbox.length && !queued.size ? body : null;
    merged = queue(merged, { round, items, anyway: body.accept_warnings, request });
    for (const it of body.entries) queued.set(`${round}.${it.side}`, { ...it, revision: it.revision + 1 });
  }
  for (const [place, { base, texts }] of Object.entries(drafts ?? {})) {
    const [round, side] = place.split(".").map(Number);
    merged = withDraft(merged, round, side, contentOf(base), { ...textsOf(base), ...texts });
  }
  return settle(merged);
}
