// Moves the cursor from line to line and from side to side while a round is counted.

import { isFinal } from "../../rules/game.js";
import { rowOf } from "../../rules/scoring.js";
import { baseOf, currentTexts, draftOf, startDraftOn, updateDraft } from "../ledger/ledger.js";
import { recordOf, textAt, WENT_OUT } from "../ledger/records.js";
import { ledger, mySides, updateLedger } from "../state/current-game.js";
import { sheet, sides } from "../state/page-data.js";
import { readStored, writeStored } from "../state/storage.js";
import { redraw } from "../ui/dom.js";
import { expressionText } from "./calculator.js";

// The cursor's key while it asks "Anything else?". A line's key starts with a letter, so this one is free.
export const ANYTHING_ELSE = "_else";

// The keys of the lines that the pad asks about for every side.
const USUAL_KEYS = sheet.rows.filter((row) => row.common && row.key !== WENT_OUT).map((row) => row.key);
export const LAST_USUAL_KEY = USUAL_KEYS[USUAL_KEYS.length - 1];
export const usualKeyBefore = (key) => USUAL_KEYS[USUAL_KEYS.indexOf(key) - 1];

// The state of the count. It is stored for each round, so these names must stay:
//   round, side, key       the tile being typed in
//   shown                  the record that this side's tiles were drawn from
//   start, taps            the tile's text when it was selected, and the taps since: see calculator.js
//   resume                 the usual line to go back to from a rare one
//   skipped                each "side.key" that was answered with Next, for none
//   asked                  whether "Who went out?" has been answered
//   twoDigits              whether "10 or more" is on
//   cardValue, cardDigits  by card, the value being asked about and the digits typed for it
//   asking, warning        a question with its choices, or a message
//   isListing              whether the lines are shown in place of the pad, where both do not fit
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

// Returns the keys of the usual lines that the side has not answered.
function openKeys(side) {
  const texts = shownTexts(side);
  if (wasCounted(side) || textAt(texts, "total")) return [];
  return USUAL_KEYS.filter((key) => !textAt(texts, key) && !cursor.skipped.includes(`${side}.${key}`));
}

export const isDone = (side) => !openKeys(side).length;

const storeCursor = (values) => writeStored(`cursor-${cursor.round}`, values);

// Changes the cursor, and clears any question, warning or list that `changes` does not set.
export function updateCursor(changes) {
  Object.assign(cursor, { asking: null, warning: "", isListing: false }, changes);
  // So that a number broken off by a reload, or to fix another round, goes on where it was.
  storeCursor({ ...cursor, asking: null });
  redraw();
}

// Stores only which lines were answered, so that the next count of this round begins at the first side.
// Undo brings a saved count back as typing, but without its zeros, which must not be asked for again.
export function storeAnsweredLines() {
  const skipped = sides.filter(isDone).flatMap((side) => USUAL_KEYS.map((key) => `${side}.${key}`));
  storeCursor({ skipped });
}

// Shows a question in place of the pad. Each choice is { label, action }.
export const askQuestion = (question, choices) => updateCursor({ asking: { question, choices } });
export const dismissQuestion = () => updateCursor({});
export const GO_BACK = { label: "Go back", action: dismissQuestion };
export const showLines = () => updateCursor({ isListing: true });

export function selectTile(key) {
  const resume = USUAL_KEYS.includes(key) ? key : cursor.resume;
  updateCursor({ key, resume, start: textOf(key), taps: [], twoDigits: false, cardValue: null });
}

// Opens a side at its paper total, at an unfinished sum, or at the first line that it has not answered.
export function selectSide(side) {
  Object.assign(cursor, { side, shown: baseOf(ledger, cursor.round, side) });
  cursor.resume = openKeys(side)[0] ?? (wasCounted(side) ? USUAL_KEYS[0] : LAST_USUAL_KEY);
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

function storedCursor(round) {
  // Phones once stored a single cursor, for the round that they counted last.
  const single = readStored("cursor");
  const migrated = single?.round === round ? { ...single, skipped: [], cardValue: null } : null;
  return readStored(`cursor-${round}`) ?? migrated;
}

// Whether a stored cursor is on a tile that is still there. The rules may have changed since.
function canResume(stored) {
  if (!rowOf(sheet, stored?.key) || !USUAL_KEYS.includes(stored.resume)) return false;
  return !stored.cardValue || sheet.card_groups.some(([value]) => value === stored.cardValue);
}

// Puts the cursor where the round's count was left, or else where it should begin.
// `problem` is the server's reason for changing something, if it gave one.
export function startCounting(round, problem) {
  const stored = hasTyping(round) ? storedCursor(round) : null;
  if (canResume(stored)) return updateCursor({ ...stored, shown: null });
  Object.assign(cursor, { round, key: null, shown: null, skipped: stored?.skipped ?? [] });
  cursor.asked = !rowOf(sheet, WENT_OUT) || mySides().some(isCounted);
  const unfinished = mySides().filter((side) => !isDone(side));
  const typedFor = mySides().find((side) => draftOf(ledger, round, side));
  selectSide(unfinished.find(isCounted) ?? unfinished[0] ?? typedFor ?? mySides()[0]);
  if (sides.includes(problem?.side)) showProblem(problem);
  else if (mustAskWhoIsOut()) selectTile(WENT_OUT);
  else if (isDone(cursor.side)) showLines();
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
  if (openKeys(cursor.side).some((key) => key !== cursor.key)) return "tile";
  return nextSide() === undefined ? "save" : "side";
}

// Returns the key of the next line. From the last, it goes back for any that was jumped over.
export function nextKey() {
  const index = USUAL_KEYS.indexOf(cursor.key);
  if (index < 0) return cursor.resume;
  return USUAL_KEYS[index + 1] ?? openKeys(cursor.side)[0];
}

// Returns the key of the line before the cursor's, or its own if there is none.
export function previousKey() {
  if (cursor.key === USUAL_KEYS[0] && rowOf(sheet, WENT_OUT)) return WENT_OUT;
  return USUAL_KEYS.includes(cursor.key) ? (usualKeyBefore(cursor.key) ?? cursor.key) : cursor.resume;
}

// Takes a blank tile as answered, with none.
export function skipIfBlank() {
  if (!textOf(cursor.key)) cursor.skipped.push(`${cursor.side}.${cursor.key}`);
}

// Moves to the next tile, or from a side's last to the next side.
export function advance() {
  if (nextStep() === "tile") selectTile(nextKey());
  else selectSide(nextSide());
}

// Restarts the cursor's taps if another phone's save, or another tab, has changed the text under it.
export function syncCursor() {
  const { round, side, key, start, taps, twoDigits } = cursor;
  cursor.shown = baseOf(withShownBase(), round, side);
  if (twoDigits || textOf(key) === expressionText(start, taps)) return;
  Object.assign(cursor, { start: textOf(key), taps: [] });
}
