// Counting a round: where the cursor is, and what each key does.
import { rowOf } from "../rules/scoring.js";
import { counts } from "../rules/tally.js";
import { redraw } from "./draw.js";
import { baseOf, draftOf, pin, type, typed } from "./ledger.js";
import { sheet, sides } from "./page.js";
import { change, ledger, mySides } from "./phone.js";
import { NOTE, numberIn, recordOf, textAt } from "./records.js";
import { keep, kept } from "./storage.js";
import { tapeText } from "./tape.js";

export const OUT = "went_out";
// The lines that the pad walks through for every side.
const WALK = sheet.rows.filter((row) => row.common && row.key !== OUT).map((row) => row.key);
const LAST = WALK[WALK.length - 1];

// The `round`, `side` and `key` of the tile being typed in, the record `shown` for that side, and the pad's state.
export const cursor = {};

// A count that arrives from another phone must not slide in under the fingers, to be typed over.
export const asShown = (now = ledger) => pin(now, cursor.round, cursor.side, cursor.shown);

export const textsShown = (side = cursor.side) => typed(asShown(), cursor.round, side);
export const textOf = (key, side) => textAt(textsShown(side), key);
export const wasCounted = (side) => counts(baseOf(asShown(), cursor.round, side));
export const hasTyping = (round = cursor.round) => sides.some((side) => draftOf(ledger, round, side));

// Going out and the notes made during play do not make a count.
export function isCounted(side) {
  const texts = textsShown(side);
  return wasCounted(side) || sheet.rows.some(({ key, early }) => !early && key !== OUT && textAt(texts, key));
}

// A total from paper beside counts: until someone says which stands, the side has no score.
export function hasTwoScores(side) {
  const { entry } = recordOf(textsShown(side), true);
  return "total" in entry && Object.keys(entry).length > 1;
}

export const mustAskWhoIsOut = () =>
  !cursor.asked && !sides.some((side) => textOf(OUT, side) || textOf("total", side));

const isDone = (side) =>
  wasCounted(side) ||
  textOf("total", side) ||
  (textOf("melded_points", side) && textOf("held_points", side)) ||
  cursor.passed.includes(side);

export function moveCursor(changes) {
  Object.assign(cursor, { asking: null, warning: "" }, changes);
  // So that a number broken off by a reload goes on where it was.
  keep("cursor", { ...cursor, asking: null });
  redraw();
}

export function selectTile(key) {
  const resume = WALK.includes(key) ? key : cursor.resume;
  const byCard = cursor.byCard && /^(melded|held)_points$/.test(key);
  moveCursor({ key, resume, byCard, start: textOf(key), taps: [], twoDigits: false });
}

export function selectSide(side) {
  Object.assign(cursor, { side, shown: baseOf(ledger, cursor.round, side) });
  const onPaper = (cursor.key === "total" && !isCounted(side)) || textOf("total");
  const typedLast = wasCounted(side) ? -1 : WALK.map((key) => Boolean(textOf(key))).lastIndexOf(true);
  cursor.resume = WALK[typedLast + 1] ?? LAST;
  selectTile(onPaper ? "total" : (WALK.find((key) => /[-+]$/.test(textOf(key))) ?? cursor.resume));
}

export function pointTo({ side, field, message }) {
  selectSide(side);
  if (rowOf(sheet, field) && field !== OUT) selectTile(field);
  moveCursor({ warning: message });
}

// `problem` is the server's reason for changing something, if it gave one.
export function startCounting(round, problem) {
  const earlier = kept("cursor");
  if (earlier?.round === round && hasTyping(round) && (earlier.key === NOTE || rowOf(sheet, earlier.key))) {
    return moveCursor({ ...earlier, shown: null });
  }
  Object.assign(cursor, { round, key: null, shown: null, byCard: false, passed: [] });
  cursor.asked = !rowOf(sheet, OUT) || mySides().some(isCounted);
  const waiting = mySides().filter((side) => !isDone(side));
  const typing = mySides().find((side) => draftOf(ledger, round, side));
  selectSide(waiting.find(isCounted) ?? waiting[0] ?? typing ?? mySides()[0]);
  if (sides.includes(problem?.side)) pointTo(problem);
  else if (mustAskWhoIsOut()) selectTile(OUT);
}

export const write = (key, text, side = cursor.side) =>
  change((now) => type(side === cursor.side ? asShown(now) : now, cursor.round, side, { [key]: text }));

// `side` is undefined for nobody.
export function markOut(side) {
  for (const other of sides) {
    if (other === side || mySides().includes(other)) write(OUT, other === side ? "1" : "", other);
  }
  moveCursor({ asked: true });
  if (cursor.key !== OUT) return;
  if (side === undefined || side === cursor.side) selectTile(cursor.resume);
  else selectSide(side);
}

const nextSide = () => {
  const inTurn = [...mySides().filter((side) => side > cursor.side), ...mySides()];
  return inTurn.find((side) => side !== cursor.side && !isDone(side));
};

// What the brass key does: "tile", "side" or "save".
export function nextStep() {
  if (!isDone(cursor.side) && cursor.key !== LAST) return "tile";
  return nextSide() === undefined ? "save" : "side";
}

function nextTile() {
  const index = WALK.indexOf(cursor.key);
  selectTile(index < 0 ? cursor.resume : (WALK[index + 1] ?? LAST));
}

export function stepOn() {
  if (nextStep() === "tile") return nextTile();
  const next = nextSide();
  cursor.passed.push(cursor.side);
  selectSide(next);
}

function tapCount(digit) {
  const taps = [...cursor.taps, digit];
  write(cursor.key, taps.join(""));
  if (cursor.twoDigits && taps.length < 2) moveCursor({ taps });
  else if (isDone(cursor.side)) selectTile(cursor.key);
  else nextTile();
}

// `tap` is a digit, a sign, or a number of points to add.
export function tapKey(tap) {
  const row = rowOf(sheet, cursor.key);
  if (row.kind !== "points") {
    if (tap === "+") moveCursor({ twoDigits: !cursor.twoDigits, taps: [] });
    else if (/^\d$/.test(tap)) tapCount(tap);
    return;
  }
  const taps = [...cursor.taps, tap];
  const text = tapeText(cursor.start, taps);
  const value = numberIn(text);
  if (value === null || value < row.least || value > row.most) return moveCursor({ warning: row.hint });
  write(row.key, text);
  moveCursor({ taps });
}

export function flipSign() {
  const text = textOf(cursor.key);
  write(cursor.key, numberIn(text) ? String(-numberIn(text)) : text ? "" : "-");
  selectTile(cursor.key);
}

// Takes back the last tap, then the last character, and then steps back a tile.
export function tapBack() {
  const { key, start, taps } = cursor;
  const isPoints = rowOf(sheet, key).kind === "points";
  if (isPoints && taps.length) {
    write(key, tapeText(start, taps.slice(0, -1)));
    return moveCursor({ taps: taps.slice(0, -1) });
  }
  const before = key === WALK[0] && rowOf(sheet, OUT) ? OUT : (WALK[WALK.indexOf(key) - 1] ?? key);
  if (!textOf(key)) return selectTile(before);
  write(key, isPoints ? textOf(key).slice(0, -1) : "");
  selectTile(key);
  // More digits now add to what is left, rather than replace it.
  if (isPoints) moveCursor({ start: "", taps: [...textOf(key)] });
}

// Another phone's note, or another tab, may have changed what is under the cursor.
export function followTyping() {
  const { round, side, key, start, taps, twoDigits } = cursor;
  cursor.shown = baseOf(asShown(), round, side);
  if (key === NOTE || twoDigits || textOf(key) === tapeText(start, taps)) return;
  Object.assign(cursor, { start: textOf(key), taps: [] });
}
