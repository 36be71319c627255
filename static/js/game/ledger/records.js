// Compares and merges records, and converts them to and from the texts that they are typed as.
//
// A record is what stands for one side in one round: { entry, partial, note }.
// A final record has a score. A partial one holds what is known during play, such as a perfect deal.
// `note` is the scorekeeper's free text.

import { isFinal } from "../../rules/game.js";
import { parseNumber } from "../../rules/numbers.js";
import { countOf } from "../../rules/scoring.js";

export const EMPTY_RECORD = { entry: null, partial: false, note: "" };
// Equals no record, so that a save with it as its base always conflicts.
export const UNKNOWN_RECORD = { entry: { _unknown: 1 }, partial: false, note: "" };
// The key of the written note among a record's texts. A line's key starts with a letter, so this one is free.
export const NOTE_KEY = "_note";
export const WENT_OUT = "went_out";

// Returns the record alone, from an object that also has a side, a revision or a base.
export const contentOf = ({ entry, partial, note }) => ({ entry, partial, note });
export const valueAt = (record, key) => (key === NOTE_KEY ? record.note : countOf(record.entry, key));

export function changedKeys(first, second) {
  const keys = Object.keys({ ...first.entry, ...second.entry, [NOTE_KEY]: "" });
  return keys.filter((key) => valueAt(first, key) !== valueAt(second, key));
}

export const sameRecord = (first, second) =>
  isFinal(first) === isFinal(second) && !changedKeys(first, second).length;

export const textAt = (texts, key) => (typeof texts[key] === "string" ? texts[key] : "");

// Returns the record as it would be typed: a text for each line's key.
export function textsOf({ entry, note }) {
  const texts = { [NOTE_KEY]: note };
  for (const [key, value] of Object.entries(entry ?? {})) {
    // A paper total of 0 is an entry; a count of 0 is a blank.
    if (value || key === "total") texts[key] = String(value);
  }
  return texts;
}

// Returns the number that a text adds up to, or null if it is none. "120+" is only unfinished.
export const parseTyped = (text) => parseNumber(text.replace(/[-+− ]+$/, "") || "0");

// Returns the record that the texts make: a final one if `final`, and otherwise a partial one.
export function recordOf(texts, { final } = {}) {
  const entry = {};
  for (const [key, text] of Object.entries(texts)) {
    if (key === NOTE_KEY) continue;
    const value = parseTyped(text);
    const isZeroTotal = key === "total" && value === 0 && /\d/.test(text);
    if (value || isZeroTotal) entry[key] = value;
  }
  // Every count begins by asking who went out, and a total from paper has that bonus in it already.
  if ("total" in entry) delete entry[WENT_OUT];
  const note = textAt(texts, NOTE_KEY).trim();
  if (!final && !note && !Object.keys(entry).length) return EMPTY_RECORD;
  return { entry, partial: !final, note };
}

// Returns `record`, with whatever `edited` changed in `base`.
export function withChanges(record, base, edited) {
  const texts = textsOf(record);
  for (const key of changedKeys(base, edited)) texts[key] = textAt(textsOf(edited), key);
  return recordOf(texts, { final: isFinal(record) });
}

// Whether both changed the same line of `base`, to different values.
export function disagree(base, mine, theirs) {
  const theirKeys = changedKeys(base, theirs);
  const changedByBoth = changedKeys(base, mine).filter((key) => theirKeys.includes(key));
  return changedByBoth.some((key) => valueAt(mine, key) !== valueAt(theirs, key));
}

// Makes a three-way merge of two phones' changes to `base`. Returns null if they conflict.
export function mergeRecords(base, mine, theirs) {
  if (sameRecord(base, theirs)) return mine;
  if (sameRecord(mine, theirs) || sameRecord(base, mine)) return theirs;
  const bothFinal = isFinal(mine) && isFinal(theirs);
  if (isFinal(base) || bothFinal || disagree(base, mine, theirs)) return null;
  const [record, partialRecord] = isFinal(mine) ? [mine, theirs] : [theirs, mine];
  const merged = withChanges(record, base, partialRecord);
  if (!isFinal(record)) return merged;
  // A partial record never changes a final score without a person's say.
  return sameRecord(merged, record) ? record : null;
}
