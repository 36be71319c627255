// Describes the keys. They are our own, so no system keyboard covers the count.

import { rowOf } from "../../rules/scoring.js";
import { draftOf } from "../ledger/ledger.js";
import { ledger, mySides } from "../state/current-game.js";
import { sheet, sideWord } from "../state/page-data.js";
import { button, icon, shortName } from "../ui/components.js";
import { h } from "../ui/dom.js";
import { advance, cursor, isCounted, nextKey, nextStep, skipIfBlank } from "./cursor.js";
import { saveRound, saveSides } from "./saving.js";
import {
  backspace,
  CARD_VALUES,
  cardValueAt,
  flipSign,
  selectCards,
  startByCard,
  stopByCard,
  tapKey,
} from "./typing.js";

const isCountLine = (key) => rowOf(sheet, key)?.kind !== "points";

export function handleGo() {
  if (cursor.cardValue) return cardValueAt(1) ? selectCards(cardValueAt(1)) : stopByCard();
  skipIfBlank();
  if (nextStep() === "save") saveRound();
  else advance();
}

export function goKey() {
  const next = ["Next", icon("right")];
  // By card ends back at the lines, where the total and “Anything else?” can be seen.
  if (cursor.cardValue) return button("#go.key.go", handleGo, cardValueAt(1) ? next : "Done");
  const step = nextStep();
  const labels = { tile: next, side: `Next ${sideWord}`, save: `Save round\u00a0${cursor.round}` };
  // Skipping counts is quick. From the points on, a second tap could leave the side or save.
  const isBrisk = step === "tile" && isCountLine(cursor.key);
  return button(`#go.key.go${isBrisk ? ".brisk" : ""}`, handleGo, labels[step]);
}

const spareKey = () => h("span.key.spare");

// Offers to save the sides counted so far, and leave the others to their own phones.
// It takes a key that a count of books has no use for.
function saveSomeKey() {
  const ready = mySides().filter((side) => isCounted(side) && draftOf(ledger, cursor.round, side));
  if (!ready.length || isCounted(cursor.side)) return spareKey();
  let who = shortName(ready[0]);
  if (ready.length > 1) who = `${ready.length} ${sideWord}s`;
  else if (who.length > 6) who = `1 ${sideWord}`;
  return button(".key.function", () => saveSides(ready), `Save ${who} only`);
}

// Returns the three keys that differ with the kind of line.
function functionKeys(row) {
  const plusKey = (label, isPressed) =>
    h("button.key.function", { onclick: () => tapKey("+"), "aria-pressed": isPressed }, label);
  if (row.kind !== "points")
    return [plusKey("10 or more", String(cursor.twoDigits)), spareKey(), saveSomeKey()];
  if (cursor.cardValue) return [spareKey(), spareKey(), button(".key.function", stopByCard, "Type points")];
  let lastKey = CARD_VALUES.length ? button(".key.function", startByCard, "By card") : spareKey();
  if (row.least < 0) lastKey = button(".key.function", flipSign, "Plus or minus");
  return [plusKey("+ Add"), button(".key.function.repeats", () => tapKey(100), "+100"), lastKey];
}

// Returns the class that says how soon a digit may be tapped again: see double-tap.js.
// A count's last digit moves the cursor on, so a bounce would be typed in the next tile.
function digitGuard() {
  if (cursor.cardValue) return ".brisk";
  if (!isCountLine(cursor.key) || (cursor.twoDigits && !cursor.taps.length)) return ".repeats";
  return isCountLine(nextKey()) ? ".brisk" : "";
}

export function pad() {
  const selector = `.key${digitGuard()}`;
  const digits = (characters) => [...characters].map((digit) => button(selector, () => tapKey(digit), digit));
  const [plusKey, hundredKey, lastKey] = functionKeys(rowOf(sheet, cursor.key));
  return h(
    "div#digits.keys.felt",
    digits("123"),
    plusKey,
    button(".key.function.repeats", backspace, icon("erase"), "Back"),
    digits("456"),
    hundredKey,
    lastKey,
    digits("7890"),
    goKey(),
  );
}
