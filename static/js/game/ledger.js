// All that a phone holds of a game, and every change to it. Each function returns a new ledger.
//
//   game      the server's game, as last heard
//   drafts    by "round.side": the `base` record that typing began from, and the `texts` typed over it
//   outbox    saves that the server lacks: { round, items, anyway, undo, request, refusal }
//   ending    true if the game was ended early here. The server is told once it has every round
//   restored  the server's game, if it went back to a backup. Nothing is sent until a person has answered
//
// An item is a side's record with the `base` that this phone was shown. It is sent only while the server
// still holds that base, so nothing is replaced unseen. Otherwise it clashes, and a person chooses.
// A save that has a `request` may have arrived, so it is sent again unchanged until it is answered.
import { counts } from "../rules/tally.js";
import {
  changedKeys,
  combine,
  contentOf,
  disagree,
  NOTHING,
  recordOf,
  same,
  textAt,
  textsOf,
  withChanges,
} from "./records.js";

export const newLedger = (game) => ({ game, drafts: {}, outbox: [] });

// Reading

export const gameOf = ({ game, ending }) => (ending ? { ...game, ended_early: true } : game);

export const onServer = ({ game }, round, side) =>
  game.sides[side]?.rounds.find((it) => it.round === round) ?? { ...NOTHING, revision: 0 };

const awaitsAnswer = ({ outbox }, round) => outbox.some((save) => save.request && save.round === round);
const openSave = ({ outbox }, round) => outbox.find((save) => save.round === round && !save.request);

export function clashesOf(ledger, { round, items }) {
  if (awaitsAnswer(ledger, round)) return [];
  return items.filter(({ base, side }) => !same(base, onServer(ledger, round, side)));
}

// The saves that wait for a person.
export const heldSaves = (ledger) =>
  ledger.outbox.filter((save) => save.refusal || clashesOf(ledger, save).length);

export const isUnsent = ({ outbox }, round, side) =>
  outbox.some((save) => save.round === round && save.items.some((it) => (side ?? it.side) === it.side));

// The ledger as if no save were waiting for a person.
export const withoutHeld = (ledger) => {
  const held = heldSaves(ledger);
  return { ...ledger, outbox: ledger.outbox.filter((save) => !held.includes(save)) };
};

// A function from round and side to the record. Unless `withAll`, a held save is left out where the server
// has refused it or has a count of its own. Elsewhere it is the best that the table has to play on with.
export function recordsOf(ledger, withAll) {
  const held = withAll ? [] : heldSaves(ledger);
  const waiting = new Map();
  for (const save of ledger.outbox) {
    for (const item of save.items) {
      const givesWay = save.refusal?.errors.length || counts(onServer(ledger, save.round, item.side));
      if (!givesWay || !held.includes(save)) waiting.set(`${save.round}.${item.side}`, item);
    }
  }
  return (round, side) => contentOf(waiting.get(`${round}.${side}`) ?? onServer(ledger, round, side));
}

const latest = (ledger, round, side) => recordsOf(ledger, true)(round, side);
export const draftOf = ({ drafts }, round, side) => drafts[`${round}.${side}`];
export const draftPlaces = ({ drafts }) => Object.keys(drafts).map((place) => place.split(".").map(Number));
export const baseOf = (ledger, round, side) =>
  draftOf(ledger, round, side)?.base ?? latest(ledger, round, side);

// What the screen shows.
export const typed = (ledger, round, side) => ({
  ...textsOf(baseOf(ledger, round, side)),
  ...draftOf(ledger, round, side)?.texts,
});

// Typing

export function withDraft(ledger, round, side, base, shown) {
  const before = textsOf(base);
  const texts = {};
  for (const key of Object.keys({ ...before, ...shown })) {
    if (textAt(shown, key) !== textAt(before, key)) texts[key] = textAt(shown, key);
  }
  const drafts = { ...ledger.drafts, [`${round}.${side}`]: { base, texts } };
  if (!Object.keys(texts).length) delete drafts[`${round}.${side}`];
  return { ...ledger, drafts };
}

export const type = (ledger, round, side, texts) =>
  withDraft(ledger, round, side, baseOf(ledger, round, side), { ...typed(ledger, round, side), ...texts });

// With `shown`, typing that has not begun yet will rest on it, though a count has arrived since.
export function pin(ledger, round, side, shown) {
  const base = shown && !draftOf(ledger, round, side) && counts(latest(ledger, round, side)) && shown;
  return base
    ? { ...ledger, drafts: { ...ledger.drafts, [`${round}.${side}`]: { base, texts: {} } } }
    : ledger;
}

export const dropDraft = (ledger, round, side) => withDraft(ledger, round, side, NOTHING, {});

// Saving

// Two saves of one round become one, which rests on what the earlier was shown.
function joinSaves(earlier, later) {
  const items = new Map(earlier.items.map((item) => [item.side, item]));
  for (const item of later.items)
    items.set(item.side, { ...(items.get(item.side) ?? item), ...contentOf(item) });
  return { round: later.round, items: [...items.values()] };
}

// `changed` replaces `save`; null removes it.
const replaceSave = (ledger, save, changed) => ({
  ...ledger,
  outbox: ledger.outbox.map((it) => (it === save ? changed : it)).filter(Boolean),
});

// With its name, the server can tell if a league's table has been seated again since.
const named = ({ game }, item) => ({ ...item, name: game.sides[item.side]?.name });

export function queue(ledger, save) {
  const open = openSave(ledger, save.round);
  return open
    ? replaceSave(ledger, open, joinSaves(open, save))
    : { ...ledger, outbox: [...ledger.outbox, save] };
}

const enqueue = (ledger, round, items, flags) =>
  settle(queue(ledger, { round, items: items.map((item) => named(ledger, item)), ...flags }));

// Saves what is typed for `sides`. Those not among `counted` stay open, with their typing as a note.
export function saveTyping(ledger, round, sides, counted) {
  const items = [];
  let rest = ledger;
  for (const side of sides) {
    const base = baseOf(ledger, round, side);
    const record = recordOf(typed(ledger, round, side), counted.includes(side) || counts(base));
    if (!same(base, record)) items.push({ side, base, ...record });
    rest = dropDraft(rest, round, side);
  }
  return items.length ? enqueue(rest, round, items) : rest;
}

// Stores one line at once, and leaves the round open.
export function noteCount(ledger, round, side, key, count) {
  const base = latest(ledger, round, side);
  const change = { [key]: String(count || "") };
  const noted = recordOf({ ...textsOf(base), ...change }, counts(base));
  const typing = draftOf(ledger, round, side) ? type(ledger, round, side, change) : ledger;
  return enqueue(typing, round, [{ side, base, ...noted }]);
}

export function clearRound(ledger, round, sides) {
  const items = sides.map((side) => ({ side, base: baseOf(ledger, round, side), ...NOTHING }));
  const rest = sides.reduce((it, side) => dropDraft(it, round, side), ledger);
  return enqueue(rest, round, items);
}

// `changes` holds each side's record `before` and `after` the save.
export function undoSave(ledger, round, changes) {
  const items = changes.map(({ side, before, after }) => ({ side, base: after, ...before }));
  let undone = enqueue(ledger, round, items, { anyway: true, undo: true });
  // A first count goes back to the pad, to be put right rather than typed again.
  for (const { side, before, after } of changes) {
    if (counts(before) || draftOf(undone, round, side)) continue;
    undone = withDraft(undone, round, side, before, textsOf(after));
  }
  return undone;
}

// Answering a question about a held save

// Sends it again. `edit` returns each item as it should go, or null to leave it out.
export function resend(ledger, round, edit, anyway) {
  const save = openSave(ledger, round);
  if (!save) return ledger;
  const items = save.items.map(edit).filter(Boolean);
  return settle(replaceSave(ledger, save, { ...save, items, refusal: null, anyway: anyway || save.anyway }));
}

export const withdraw = (ledger, round) => resend(ledger, round, () => null);
export const rename = (ledger, round) => resend(ledger, round, (item) => named(ledger, item));

// Whether one is a count and the other a note, so that both can stand.
export const canKeepBoth = (mine, theirs) => !counts(mine.base) && counts(mine) !== counts(theirs);

// `choice` is "mine", "theirs" or "both".
export function resolveClash(ledger, round, choice) {
  return resend(ledger, round, (item) => {
    const theirs = contentOf(onServer(ledger, round, item.side));
    if (same(item.base, theirs)) return item;
    if (choice === "theirs") return null;
    const [count, note] = counts(item) ? [item, theirs] : [theirs, item];
    return { ...item, ...(choice === "both" && withChanges(count, item.base, note)), base: theirs };
  });
}

// Takes it back to the pad. An ended game would not take it again.
export function mend(ledger, round) {
  const save = openSave(ledger, round);
  let mending = replaceSave({ ...ledger, ending: false }, save, null);
  for (const { side, base } of save?.items ?? []) {
    mending = withDraft(mending, round, side, base, typed(ledger, round, side));
  }
  return settle(mending);
}

// Talking to the server

// The server takes rounds in order, so a new round waits while an earlier new one does.
function waitsItsTurn(ledger, save) {
  const isNew = ({ round }) => ledger.game.sides.every((_, side) => !onServer(ledger, round, side).entry);
  return isNew(save) && ledger.outbox.some((other) => other.round < save.round && isNew(other));
}

export const inFlight = ({ outbox }) => outbox.find((save) => save.request);

// Gives the next save its request, unless one has it already.
export function prepare(ledger, submission) {
  const held = heldSaves(ledger);
  const save = ledger.outbox.find((it) => !held.includes(it) && !waitsItsTurn(ledger, it));
  if (!save || inFlight(ledger) || ledger.restored) return ledger;
  const entries = save.items.map(({ side, name, ...item }) => {
    return { side, name, revision: onServer(ledger, save.round, side).revision, ...contentOf(item) };
  });
  const request = { submission, entries, accept_warnings: Boolean(save.anyway), undo: Boolean(save.undo) };
  return replaceSave(ledger, save, { ...save, request });
}

// Only a restored backup takes a revision away.
export const isLost = (record, now) => now.revision <= record.revision && !same(record, now);

export function hear(ledger, game) {
  const lacks = ({ rounds }, side) => rounds.some((it) => isLost(it, onServer({ game }, it.round, side)));
  const wentBack = game.version < ledger.game.version || ledger.game.sides.some(lacks);
  // A watcher has no key, and nothing to send again.
  if (wentBack && game.key) return { ...ledger, restored: game };
  // A game that was ended or locked may be open again.
  const retried = (save) => (save.refusal?.errors.length ? { ...save, refusal: null } : save);
  return settle({
    ...ledger,
    game,
    restored: game === ledger.game && ledger.restored,
    outbox: game.setup === ledger.game.setup ? ledger.outbox : ledger.outbox.map(retried),
  });
}

export function accepted(ledger, submission, game) {
  const save = inFlight(ledger);
  if (save?.request.submission !== submission) return ledger;
  // The server tidies a note's text. What was built on this save rests on the tidied one.
  const tidied = (round, side, base) => {
    const sent = round === save.round && save.request.entries.find((it) => it.side === side);
    const stored = onServer({ game }, round, side);
    return sent && stored.revision === sent.revision + 1 && same(base, sent) ? contentOf(stored) : base;
  };
  const outbox = [];
  for (const other of ledger.outbox.filter((it) => it !== save)) {
    const items = other.items.map((it) => ({ ...it, base: tidied(other.round, it.side, it.base) }));
    // A round refused as out of order may be in order now.
    const retry = other.refusal?.errors.some(({ field }) => field === "round");
    outbox.push({ ...other, items, refusal: retry ? null : other.refusal });
  }
  const drafts = {};
  for (const [round, side] of draftPlaces(ledger)) {
    const { base, texts } = draftOf(ledger, round, side);
    drafts[`${round}.${side}`] = { base: tidied(round, side, base), texts };
  }
  // Another tab may have heard later news than this answer, which must not pass for a restore.
  return hear({ ...ledger, outbox, drafts }, game.version < ledger.game.version ? ledger.game : game);
}

// `refusal` is null when the save was only stale. A later save of its round may be the cure.
export function refused(ledger, submission, refusal, game = ledger.game) {
  const save = inFlight(ledger);
  if (save?.request.submission !== submission) return ledger;
  const later = openSave(ledger, save.round);
  const again = later ? joinSaves(save, later) : { ...save, request: null, refusal };
  return hear(replaceSave(replaceSave(ledger, later, null), save, again), game);
}

// Taking in what other phones did, wherever that loses nothing

function followServer(ledger, save) {
  if (awaitsAnswer(ledger, save.round)) return save;
  const items = [];
  for (const item of save.items) {
    const theirs = contentOf(onServer(ledger, save.round, item.side));
    const combined = combine(item.base, contentOf(item), theirs);
    if (!combined) items.push(item);
    else if (!same(combined, theirs)) items.push({ ...item, ...combined, base: theirs });
  }
  return items.length ? { ...save, items } : null;
}

function followRecord(ledger, round, side) {
  const { base, texts } = draftOf(ledger, round, side);
  const [now, shown] = [latest(ledger, round, side), typed(ledger, round, side)];
  if (same(base, now)) return ledger;
  const mine = recordOf(shown, counts(base));
  if (counts(now)) {
    // Typing over an unseen count is left to clash when it is saved.
    const stillMine = changedKeys(mine, now);
    const isThere = !Object.keys(texts).some((key) => stillMine.includes(key));
    return isThere ? dropDraft(ledger, round, side) : ledger;
  }
  if (counts(base)) return now.entry ? ledger : withDraft(ledger, round, side, now, shown);
  return disagree(base, mine, now)
    ? ledger
    : withDraft(ledger, round, side, now, { ...textsOf(now), ...texts });
}

export function settle(ledger) {
  let settled = {
    ...ledger,
    outbox: ledger.outbox.map((save) => followServer(ledger, save)).filter(Boolean),
  };
  for (const [round, side] of draftPlaces(ledger)) settled = followRecord(settled, round, side);
  return settled;
}
