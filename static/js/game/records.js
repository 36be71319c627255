// What stands for one side in one round, as { entry, partial, note }, and the texts that it is typed as.
// A record that does not count is a note: a perfect deal, say, made while the round is played.
import { readNumber } from "../rules/numbers.js";
import { countOf } from "../rules/scoring.js";
import { counts } from "../rules/tally.js";

export const NOTHING = { entry: null, partial: false, note: "" };
// Equals no record, so that a save which rests on it is always asked about.
export const UNKNOWN = { entry: { _unknown: 1 }, partial: false, note: "" };
// A line's key starts with a letter, so this one is free.
export const NOTE = "_note";

export const contentOf = ({ entry, partial, note }) => ({ entry, partial, note });
export const valueAt = (record, key) => (key === NOTE ? record.note : countOf(record.entry, key));

export function changedKeys(one, other) {
  const keys = Object.keys({ ...one.entry, ...other.entry, [NOTE]: "" });
  return keys.filter((key) => valueAt(one, key) !== valueAt(other, key));
}

export const same = (one, other) => counts(one) === counts(other) && !changedKeys(one, other).length;

export const textAt = (texts, key) => (typeof texts[key] === "string" ? texts[key] : "");

export function textsOf({ entry, note }) {
  const texts = { [NOTE]: note };
  for (const [key, value] of Object.entries(entry ?? {})) {
    // A paper total of 0 is an entry; a count of 0 is a blank.
    if (value || key === "total") texts[key] = String(value);
  }
  return texts;
}

// "120+" is only unfinished. Null for what is no number at all.
export const numberIn = (text) => readNumber(text.replace(/[-+− ]+$/, "") || "0");

export function recordOf(texts, counted) {
  const entry = {};
  for (const [key, text] of Object.entries(texts)) {
    const value = key !== NOTE && numberIn(text);
    if (value || (key === "total" && /\d/.test(text) && value === 0)) entry[key] = value;
  }
  // Every count begins by asking who went out, and a total from paper has that bonus in it already.
  if ("total" in entry) delete entry.went_out;
  const note = textAt(texts, NOTE).trim();
  return counted || note || Object.keys(entry).length ? { entry, partial: !counted, note } : NOTHING;
}

// `record`, with whatever `edited` changed in `base`.
export function withChanges(record, base, edited) {
  const texts = textsOf(record);
  for (const key of changedKeys(base, edited)) texts[key] = textAt(textsOf(edited), key);
  return recordOf(texts, counts(record));
}

// Whether both changed one line of `base`, and differently.
export const disagree = (base, mine, theirs) =>
  changedKeys(base, mine).some((key) => new Set([base, mine, theirs].map((it) => valueAt(it, key))).size > 2);

// What should stand once two phones have each changed `base`. Null when only a person can say.
export function combine(base, mine, theirs) {
  if (same(base, theirs)) return mine;
  if (same(mine, theirs) || same(base, mine)) return theirs;
  if (counts(base) || (counts(mine) && counts(theirs)) || disagree(base, mine, theirs)) return null;
  const [record, note] = counts(mine) ? [mine, theirs] : [theirs, mine];
  const joined = withChanges(record, base, note);
  // A note never moves a counted score unasked.
  if (counts(record)) return same(joined, record) ? record : null;
  return joined;
}
