// Saves that the server has not yet taken, oldest first, and the game as it stands with them.
import { names, page, sheet } from "./page.js";
import { countOf } from "./scoring.js";
import { keep, kept } from "./storage.js";
import { tally } from "./tally.js";

const NOTHING = { revision: 0, entry: null, partial: false, note: "" };

export let game = page.game;

export function setGame(fresh) {
  game = fresh;
  keep("game", fresh);
}

// A page from the browser's cache, or a second tab, may be behind what this phone has seen.
export function catchUp() {
  const seen = kept("game");
  if (seen?.version > game.version) game = seen;
}

export const outbox = () => kept("outbox") ?? [];
export const refused = () => outbox().find((save) => save.refusal);
export const onServer = (round, side) => game.sides[side].rounds.find((it) => it.round === round) ?? NOTHING;

export const sameEntry = (one, other) =>
  !one.entry === !other.entry &&
  one.partial === other.partial &&
  one.note === other.note &&
  sheet.rows.every((row) => countOf(one.entry, row.key) === countOf(other.entry, row.key));

// The form shows a refused save, so that it can be mended. The totals leave it out.
export function records(withRefused) {
  const waiting = new Map();
  for (const save of outbox().filter((it) => withRefused || !it.refusal)) {
    for (const item of save.entries) {
      waiting.set(`${save.round}.${item.side}`, { ...item, revision: item.revision + 1 });
    }
  }
  return (round, side) => waiting.get(`${round}.${side}`) ?? onServer(round, side);
}

export const standing = () => tally(sheet, game, records(false));

// randomUUID is missing on plain HTTP.
const newSubmission = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// So that the server can tell if a league's table has been seated again since.
export const named = (item) => ({ ...item, name: names[item.side] });

export function enqueue(round, items, accept_warnings = false) {
  const entries = items.map(named);
  keep("outbox", [...outbox(), { submission: newSubmission(), round, entries, accept_warnings }]);
  unblock();
}

// A refused save holds up those behind it, unless one of them may be its cure.
export function unblock() {
  const [first, ...behind] = outbox();
  if (!first?.refusal) return;
  const earlier = behind.filter((save) => save.round < first.round);
  if (behind.some((save) => save.round === first.round)) resend((items) => items, false);
  else if (earlier.length) {
    const later = behind.filter((save) => !earlier.includes(save));
    keep("outbox", [...earlier, { ...first, refusal: undefined }, ...later]);
  }
}

// `changed` replaces the save; null removes it.
export function settleSave({ submission }, changed) {
  const saves = outbox().map((save) => (save.submission === submission ? changed : save));
  keep("outbox", saves.filter(Boolean));
}

// Sends the refused save again, together with later saves of its round: their revisions were built on it.
export function resend(edit, accept_warnings = refused()?.accept_warnings) {
  const round = refused()?.round;
  if (!round) return;
  const bySide = new Map();
  for (const item of outbox().flatMap((save) => (save.round === round ? save.entries : []))) {
    bySide.set(item.side, { ...item, revision: (bySide.get(item.side) ?? item).revision });
  }
  const entries = edit([...bySide.values()]);
  const again = entries.length ? [{ submission: newSubmission(), round, entries, accept_warnings }] : [];
  keep("outbox", [...again, ...outbox().filter((save) => save.round !== round)]);
}
