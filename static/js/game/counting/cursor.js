// Moves the cursor while a round is counted, and applies each key of the pad to the tile under it.

import { isFinal } from "../../rules/game.js";
import { rowOf } from "../../rules/scoring.js";
import { baseOf, currentTexts, draftOf, startDraftOn, updateDraft } from "../ledger/ledger.js";
import { NOTE_KEY, parseTyped, recordOf, textAt } from "../ledger/records.js";
import { ledger, mySides, updateLedger } from "../state/current-game.js";
import { sheet, sides } from "../state/page-data.js";
import { readStored, writeStored } from "../state/storage.js";
import { redraw } from "../ui/dom.js";
import { expressionText } from "./calculator.js";

export const WENT_OUT = "went_out";

// The keys of the lines that the pad walks through for every side.
const USUAL_KEYS = sheet.rows.filter((row) => row.common && row.key !== WENT_OUT).map((row) => row.key);
const LAST_USUAL_KEY = USUAL_KEYS[USUAL_KEYS.length - 1];

// The state of the count. It is stored, so these names must stay:
//   round, side, key  the tile being typed in
//   shown             the record that this side's tiles were drawn from
//   start, taps       the tile's text when it was selected, and the taps since: see calculator.js
//   resume            the usual line to go back to from a rare one
//   passed            the sides that were left with "Next side"
//   asked             whether "Who went out?" has been answered
//   twoDigits         whether "10 or more" is on
//   byCard            whether the pad shows card values instead of digits
//   asking, warning   a question with its choices, or a message, shown instead of the prompt
export const cursor = {};

// Returns the ledger with the record on screen as the base of the cursor's draft.
// A save that has arrived from another phone then conflicts with the typing, and is not overwritten.
export const withShownBase = (current = ledger) =>
  startDraftOn(current, cursor.round, cursor.side, cursor.shown);

const shownTexts = (side = cursor.side) => currentTexts(withShownBase(), cursor.round, side);
export const textOf = (key, side) => textAt(shownTexts(side), key);
export const shownRecord = (side) => recordOf(shownTexts(side), { final: true });
export const wasCounted = (side) => isFinal(baseOf(withShownBase(), cursor.round, side));
export const hasTyping = (round = cursor.round) => sides.some((side) => draftOf(ledger, round, side));

// Whether the side has a count, saved or typed. Going out and the lines saved during play do not make one.
export function isCounted(side) {
  if (wasCounted(side)) return true;
  const texts = shownTexts(side);
  return sheet.rows.some(({ key, early }) => !early && key !== WENT_OUT && textAt(texts, key));
}

// Whether the side has both a total from paper and counts. Until someone says which stands, it has no score.
export function hasTwoScores(side) {
  const { entry } = shownRecord(side);
  return "total" in entry && Object.keys(entry).length > 1;
}

export const mustAskWhoIsOut = () =>
  !cursor.asked && !sides.some((side) => textOf(WENT_OUT, side) || textOf("total", side));

// Whether the pad has no more to ask about this side.
function isDone(side) {
  if (wasCounted(side) || cursor.passed.includes(side) || textOf("total", side)) return true;
  return Boolean(textOf("melded_points", side) && textOf("held_points", side));
}

// Changes the cursor, and clears any question or warning that `changes` does not set.
export function updateCursor(changes) {
  Object.assign(cursor, { asking: null, warning: "" }, changes);
  // So that a number broken off by a reload goes on where it was.
  writeStored("cursor", { ...cursor, asking: null });
  redraw();
}

export const dismissQuestion = () => updateCursor({});

export function selectTile(key) {
  const resume = USUAL_KEYS.includes(key) ? key : cursor.resume;
  const byCard = cursor.byCard && /^(melded|held)_points$/.test(key);
  updateCursor({ key, resume, byCard, start: textOf(key), taps: [], twoDigits: false });
}

// Returns the key of the usual line after the last that is filled in, or of the first for a correction.
function firstKeyToFill(side) {
  if (wasCounted(side)) return USUAL_KEYS[0];
  const isFilled = USUAL_KEYS.map((key) => Boolean(textOf(key, side)));
  return USUAL_KEYS[isFilled.lastIndexOf(true) + 1] ?? LAST_USUAL_KEY;
}

// Opens a side at its paper total, at an unfinished sum, or where its typing stopped.
export function selectSide(side) {
  Object.assign(cursor, { side, shown: baseOf(ledger, cursor.round, side) });
  cursor.resume = firstKeyToFill(side);
  const staysOnTotal = cursor.key === "total" && !isCounted(side);
  if (staysOnTotal || textOf("total")) return selectTile("total");
  const unfinished = USUAL_KEYS.find((key) => /[-+]$/.test(textOf(key)));
  selectTile(unfinished ?? cursor.resume);
}

// Selects the tile that a problem is about, and shows its message.
export function showProblem({ side, field, message }) {
  selectSide(side);
  if (rowOf(sheet, field) && field !== WENT_OUT) selectTile(field);
  updateCursor({ warning: message });
}

function canResume(stored, round) {
  if (stored?.round !== round || !hasTyping(round)) return false;
  return stored.key === NOTE_KEY || Boolean(rowOf(sheet, stored.key));
}

// Puts the cursor where the round's count should begin, or where a reload left it.
// `problem` is the server's reason for changing something, if it gave one.
export function startCounting(round, problem) {
  const stored = readStored("cursor");
  if (canResume(stored, round)) return updateCursor({ ...stored, shown: null });
  Object.assign(cursor, { round, key: null, shown: null, byCard: false, passed: [] });
  cursor.asked = !rowOf(sheet, WENT_OUT) || mySides().some(isCounted);
  const unfinished = mySides().filter((side) => !isDone(side));
  const typedFor = mySides().find((side) => draftOf(ledger, round, side));
  selectSide(unfinished.find(isCounted) ?? unfinished[0] ?? typedFor ?? mySides()[0]);
  if (sides.includes(problem?.side)) showProblem(problem);
  else if (mustAskWhoIsOut()) selectTile(WENT_OUT);
}

export function setText(key, text, side = cursor.side) {
  updateLedger((stored) => {
    const current = side === cursor.side ? withShownBase(stored) : stored;
    return updateDraft(current, cursor.round, side, { [key]: text });
  });
}

// Marks the side as the one that went out. `side` is undefined for nobody.
export function markWentOut(side) {
  for (const other of sides) {
    if (other === side) setText(WENT_OUT, "1", other);
    else if (mySides().includes(other)) setText(WENT_OUT, "", other);
  }
  updateCursor({ asked: true });
  if (cursor.key !== WENT_OUT) return;
  if (side === undefined || side === cursor.side) selectTile(cursor.resume);
  else selectSide(side);
}

// Returns the next side in turn that is not done, if there is one.
function nextSide() {
  const inTurn = [...mySides().filter((side) => side > cursor.side), ...mySides()];
  return inTurn.find((side) => side !== cursor.side && !isDone(side));
}

// Returns what the Go key does next: "tile", "side" or "save".
export function nextStep() {
  if (!isDone(cursor.side) && cursor.key !== LAST_USUAL_KEY) return "tile";
  return nextSide() === undefined ? "save" : "side";
}

function nextTile() {
  const index = USUAL_KEYS.indexOf(cursor.key);
  if (index < 0) selectTile(cursor.resume);
  else selectTile(USUAL_KEYS[index + 1] ?? LAST_USUAL_KEY);
}

// Returns the key of the line before the cursor's, or its own if there is none.
function previousKey() {
  if (cursor.key === USUAL_KEYS[0] && rowOf(sheet, WENT_OUT)) return WENT_OUT;
  return USUAL_KEYS[USUAL_KEYS.indexOf(cursor.key) - 1] ?? cursor.key;
}

// Moves to the next tile, or from a side's last to the next side.
export function advance() {
  if (nextStep() === "tile") return nextTile();
  const next = nextSide();
  cursor.passed.push(cursor.side);
  selectSide(next);
}

// Types a digit of a count of books or threes, and moves on once the count is whole.
function tapCount(digit) {
  const taps = [...cursor.taps, digit];
  setText(cursor.key, taps.join(""));
  if (cursor.twoDigits && taps.length < 2) updateCursor({ taps });
  else if (isDone(cursor.side)) selectTile(cursor.key);
  else nextTile();
}

export const isInRange = ({ least, most }, value) => value !== null && value >= least && value <= most;

// Applies a tap to the selected tile. `tap` is a digit, a sign, or a number of points to add.
export function tapKey(tap) {
  const row = rowOf(sheet, cursor.key);
  if (row.kind !== "points") {
    if (tap === "+") updateCursor({ twoDigits: !cursor.twoDigits, taps: [] });
    else if (/^\d$/.test(tap)) tapCount(tap);
    return;
  }
  const taps = [...cursor.taps, tap];
  const text = expressionText(cursor.start, taps);
  const value = parseTyped(text);
  if (!isInRange(row, value)) return updateCursor({ warning: row.hint });
  setText(row.key, text);
  updateCursor({ taps });
}

// Negates the selected tile's number. With no number yet, it toggles a leading minus.
export function flipSign() {
  const text = textOf(cursor.key);
  const value = parseTyped(text);
  if (value) setText(cursor.key, String(-value));
  else setText(cursor.key, text ? "" : "-");
  selectTile(cursor.key);
}

// Takes back the last tap, then the last character, and then steps back a tile.
export function backspace() {
  const { key, start, taps } = cursor;
  const isPoints = rowOf(sheet, key).kind === "points";
  if (isPoints && taps.length) {
    setText(key, expressionText(start, taps.slice(0, -1)));
    return updateCursor({ taps: taps.slice(0, -1) });
  }
  if (!textOf(key)) return selectTile(previousKey());
  setText(key, isPoints ? textOf(key).slice(0, -1) : "");
  selectTile(key);
  // More digits now add to what is left, rather than replace it.
  if (isPoints) updateCursor({ start: "", taps: [...textOf(key)] });
}

// Restarts the cursor's taps if another phone's save, or another tab, has changed the text under it.
export function syncCursor() {
  const { round, side, key, start, taps, twoDigits } = cursor;
  cursor.shown = baseOf(withShownBase(), round, side);
  if (key === NOTE_KEY || twoDigits || textOf(key) === expressionText(start, taps)) return;
  Object.assign(cursor, { start: textOf(key), taps: [] });
}
