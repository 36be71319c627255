// Applies each key of the pad to the tile under the cursor.

import { formatNumber } from "../../rules/numbers.js";
import { rowOf } from "../../rules/scoring.js";
import { parseTyped } from "../ledger/records.js";
import { sheet } from "../state/page-data.js";
import { expressionText } from "./calculator.js";
import {
  askQuestion,
  cursor,
  GO_BACK,
  isDone,
  nextKey,
  previousKey,
  selectTile,
  setText,
  textOf,
  updateCursor,
} from "./cursor.js";

export const isInRange = ({ least, most }, value) => value !== null && value >= least && value <= most;

// Gives the selected tile the points that these taps make, unless they are past its limit.
function setTaps(taps, cursorChanges) {
  const row = rowOf(sheet, cursor.key);
  const text = expressionText(cursor.start, taps);
  if (!isInRange(row, parseTyped(text))) return updateCursor({ warning: row.hint });
  setText(row.key, text);
  updateCursor({ taps, ...cursorChanges });
}

// Types a digit of a count of books or threes, and moves on once the count is whole.
function tapCount(digit) {
  const taps = [...cursor.taps, digit];
  setText(cursor.key, taps.join(""));
  if (cursor.twoDigits && taps.length < 2) updateCursor({ taps });
  else selectTile(isDone(cursor.side) ? cursor.key : nextKey());
}

// By card, the pad asks how many there are of each value, and each card is one tap of its points.
export const CARD_VALUES = sheet.card_groups.map(([value]) => value);
export const cardCount = (value) => cursor.taps.filter((tap) => tap === value).length;
export const selectCards = (cardValue) => updateCursor({ cardValue, cardDigits: "" });
export const cardValueAt = (step) => CARD_VALUES[CARD_VALUES.indexOf(cursor.cardValue) + step];

function setCardCount(cardDigits) {
  const others = cursor.taps.filter((tap) => tap !== cursor.cardValue);
  setTaps(others.concat(Array(Number(cardDigits)).fill(cursor.cardValue)), { cardDigits });
}

export const stopByCard = () => selectTile(cursor.key);

// A figure that is there already may be part of the count, or the one being replaced. Only the table knows.
export function startByCard() {
  const { key } = cursor;
  const beginWith = (text) => {
    setText(key, text);
    selectTile(key);
    selectCards(CARD_VALUES[0]);
  };
  const points = parseTyped(textOf(key));
  if (!points) return beginWith("");
  askQuestion(`${formatNumber(points)} is there already`, [
    { label: "Add cards to it", action: () => beginWith(textOf(key)) },
    { label: "Count them all again", action: () => beginWith("") },
    GO_BACK,
  ]);
}

// Applies a tap to the selected tile. `tap` is a digit, a sign, or a number of points to add.
export function tapKey(tap) {
  const isDigit = /^\d$/.test(tap);
  if (cursor.cardValue) {
    if (isDigit) setCardCount(cursor.cardDigits + tap);
  } else if (rowOf(sheet, cursor.key).kind === "points") {
    setTaps([...cursor.taps, tap]);
  } else if (isDigit) {
    tapCount(tap);
  } else if (tap === "+") {
    updateCursor({ twoDigits: !cursor.twoDigits, taps: [] });
  }
}

// Negates the selected tile's number. With no number yet, it toggles a leading minus.
export function flipSign() {
  const text = textOf(cursor.key);
  const value = parseTyped(text);
  if (value) setText(cursor.key, String(-value));
  else setText(cursor.key, text ? "" : "-");
  selectTile(cursor.key);
}

// Takes back the count's last digit, and then steps back a value.
function backspaceByCard() {
  const count = cardCount(cursor.cardValue);
  if (count) setCardCount(String(count).slice(0, -1));
  else if (cardValueAt(-1)) selectCards(cardValueAt(-1));
  else stopByCard();
}

// Takes back the last tap, then the last character, and then steps back a tile.
export function backspace() {
  const { key, taps, cardValue } = cursor;
  if (cardValue) return backspaceByCard();
  const isPoints = rowOf(sheet, key).kind === "points";
  if (isPoints && taps.length) return setTaps(taps.slice(0, -1));
  if (!textOf(key)) return selectTile(previousKey());
  setText(key, isPoints ? textOf(key).slice(0, -1) : "");
  selectTile(key);
  // More digits now add to what is left, rather than replace it.
  if (isPoints) updateCursor({ start: "", taps: [...textOf(key)] });
}
