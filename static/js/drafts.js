// What has been typed and not saved: by round and side, the texts and the record that they began from.
import { readNumber } from "./numbers.js";
import { records, sameEntry } from "./outbox.js";
import { sheet } from "./page.js";
import { keep, kept } from "./storage.js";
import { counts } from "./tally.js";

// A line's key starts with a letter, so this one is free.
export const NOTE = "_note";
const KEYS = [...sheet.rows.map((row) => row.key), NOTE];

const allDrafts = () => kept("drafts") ?? {};
export const draftOf = (round, side) => allDrafts()[`${round}.${side}`];
export const draftPlaces = () => Object.keys(allDrafts()).map((place) => place.split(".").map(Number));

export function textsOf({ entry, note }) {
  const text = (key) => {
    const value = entry?.[key];
    // A paper total of 0 is an entry; a count of 0 is a blank.
    return typeof value === "number" && (value || key === "total") ? String(value) : "";
  };
  return Object.fromEntries(KEYS.map((key) => [key, key === NOTE ? note : text(key)]));
}

// What the form shows.
export function typed(round, side) {
  const draft = draftOf(round, side);
  return { ...textsOf(draft?.base ?? records(true)(round, side)), ...draft?.texts };
}

function setDraft(round, side, draft) {
  const shown = draft && textsOf(draft.base);
  const differs = draft && KEYS.some((key) => draft.texts[key] !== shown[key]);
  keep("drafts", { ...allDrafts(), [`${round}.${side}`]: differs ? draft : undefined });
}

export const dropDraft = (round, side) => setDraft(round, side, null);
export const baseOf = (round, side) => draftOf(round, side)?.base ?? records(true)(round, side);

export function type(round, side, texts) {
  setDraft(round, side, { base: baseOf(round, side), texts: { ...typed(round, side), ...texts } });
}

// Takes in what was noted meanwhile. A counted entry is left to clash on saving, so that a person chooses.
export function followRecords() {
  for (const [round, side] of draftPlaces()) {
    const { base } = draftOf(round, side);
    const record = records(true)(round, side);
    if (record.revision === base.revision) continue;
    const [was, mine, now] = [textsOf(base), typed(round, side), textsOf(record)];
    const read = readTexts(mine);
    if (!read.errors.size && sameEntry({ ...read, partial: false }, record)) dropDraft(round, side);
    else if (!counts(record) || sameEntry(record, base)) {
      if (KEYS.some((key) => new Set([was[key], mine[key], now[key]]).size === 3)) continue;
      const merged = KEYS.map((key) => [key, mine[key] === was[key] ? now[key] : mine[key]]);
      setDraft(round, side, { base: record, texts: { ...mine, ...Object.fromEntries(merged) } });
    }
  }
}

// The entry that the texts make, and by key why any cannot be read.
export function readTexts(texts) {
  const entry = {};
  const errors = new Map();
  for (const row of sheet.rows.filter(({ key }) => texts[key].trim())) {
    const value = readNumber(texts[row.key]);
    if (value === null || value < row.least || value > row.most) errors.set(row.key, row.hint);
    else if (value || row.key === "total") entry[row.key] = value;
  }
  if ("total" in entry && Object.keys(entry).length > 1) errors.set("total", sheet.not_both);
  // Typed before the rules dropped its line. The server refuses it, and then a person decides.
  for (const [key, text] of Object.entries(texts)) {
    if (!KEYS.includes(key) && readNumber(text)) entry[key] = readNumber(text);
  }
  return { entry, errors, note: texts[NOTE].trim() };
}
