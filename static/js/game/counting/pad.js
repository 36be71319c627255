// Describes the prompt and the keys under the tiles.
// They are our own, so no system keyboard covers the count.

import { formatNumber } from "../../rules/numbers.js";
import { nth, rowOf } from "../../rules/scoring.js";
import { draftOf } from "../ledger/ledger.js";
import { NOTE_KEY, parseTyped } from "../ledger/records.js";
import { ledger, mySides } from "../state/current-game.js";
import { sheet } from "../state/page-data.js";
import { button, chip, icon, shortName } from "../ui/components.js";
import { h } from "../ui/dom.js";
import { expressionLabel } from "./calculator.js";
import {
  advance,
  backspace,
  cursor,
  flipSign,
  isCounted,
  markWentOut,
  nextStep,
  selectTile,
  setText,
  tapKey,
  textOf,
  updateCursor,
  WENT_OUT,
} from "./cursor.js";
import { saveRound, saveSides } from "./saving.js";

const POINTS_PROMPTS = {
  melded_points: "points in melded cards",
  held_points: "points left in hand and foot",
};

export const handleGo = () => (nextStep() === "save" ? saveRound() : advance());

function goKey() {
  const step = nextStep();
  const labels = {
    tile: ["Next", icon("right")],
    side: "Next side",
    save: `Save round\u00a0${cursor.round}`,
  };
  // Skipping counts is quick. From the points on, a second tap could leave the side or save.
  const repeats = step === "tile" && rowOf(sheet, cursor.key).kind !== "points";
  return button(`#go.key.go${repeats ? ".repeats" : ""}`, handleGo, labels[step]);
}

const backKey = () => button(".key.function.repeats", backspace, icon("erase"), "Back");
const spareKey = () => h("span.key.spare");

// Offers to save the sides counted so far, and leave the others to their own phones.
// It takes a key that a count of books has no use for.
function saveSomeKey() {
  const ready = mySides().filter((side) => isCounted(side) && draftOf(ledger, cursor.round, side));
  if (!ready.length || isCounted(cursor.side)) return spareKey();
  let who = shortName(ready[0]);
  if (ready.length > 1) who = `${ready.length} sides`;
  else if (who.length > 6) who = "1 side";
  return button(".key.function", () => saveSides(ready), `Save ${who} only`);
}

function signOrByCardKey(row) {
  if (row.least < 0) return button(".key.function", flipSign, "Plus or minus");
  return button(".key.function", () => updateCursor({ byCard: true }), "By card");
}

function digitKeys(row) {
  const digits = (characters) =>
    [...characters].map((digit) => button(".key.repeats", () => tapKey(digit), digit));
  const isPoints = row.kind === "points";
  const plus = h(
    "button.key.function",
    { onclick: () => tapKey("+"), "aria-pressed": !isPoints && String(cursor.twoDigits) },
    isPoints ? "+ Add" : "10 or more",
  );
  return h(
    "div#digits.keys",
    digits("123"),
    plus,
    backKey(),
    digits("456"),
    isPoints ? button(".key.function.repeats", () => tapKey(100), "+100") : spareKey(),
    isPoints ? signOrByCardKey(row) : saveSomeKey(),
    digits("7890"),
    goKey(),
  );
}

function cardKeys() {
  const valueKey = ([value, cards]) => {
    const times = cursor.taps.filter((tap) => tap === value).length;
    return button(
      ".key.repeats",
      () => tapKey(value),
      h("small", cards),
      " ",
      h("b", value),
      " ",
      h("small", `× ${times}`),
    );
  };
  return h(
    "div#by-card.keys",
    h("div.values", { class: sheet.card_groups.length > 4 && "many" }, sheet.card_groups.map(valueKey)),
    backKey(),
    button(".key.function", () => updateCursor({ byCard: false }), "Digits"),
    goKey(),
  );
}

function wentOutKeys() {
  const isAlone = mySides().length === 1;
  return h(
    "div#who.keys.answers",
    h(
      "div.sides",
      { class: `of${mySides().length}` },
      mySides().map((side) => button(".key", () => markWentOut(side), chip(side), shortName(side))),
    ),
    button(
      ".key.function",
      () => markWentOut(),
      isAlone ? "Another side, or nobody" : "Nobody: the stock ran out",
    ),
  );
}

function noteKeys() {
  const done = () => selectTile("adjustment");
  return h(
    "div#note-keys.keys.answers",
    h("input#note", {
      "aria-labelledby": "prompt",
      maxlength: 200,
      value: textOf(NOTE_KEY),
      oninput: ({ target }) => setText(NOTE_KEY, target.value),
      onkeydown: ({ key }) => {
        if (key === "Enter") done();
      },
    }),
    button(".key.go", done, "Done"),
  );
}

// Returns the `question` for a line, and perhaps a `detail` to go beside it.
function promptFor(row) {
  if (cursor.warning) return { question: cursor.warning };
  const name = shortName(cursor.side);
  if (row.kind !== "points") {
    const worth = formatNumber(nth(row.points, cursor.round));
    return { question: `${name}: ${row.label}?`, detail: cursor.twoDigits ? "Two digits" : `${worth} each` };
  }
  if (cursor.byCard) {
    if (cursor.start) return { question: `Adding to ${parseTyped(cursor.start)}: tap each card` };
    return { question: `${name}: tap once for each card` };
  }
  const expression = expressionLabel(cursor.start, cursor.taps);
  const hasOperator = /. [-+−×]/.test(expression);
  if (!hasOperator) return { question: `${name}: ${POINTS_PROMPTS[row.key] ?? row.label}?` };
  return {
    question: expression.length > 28 ? `…${expression.slice(-27)}` : expression,
    detail: `= ${formatNumber(parseTyped(textOf(row.key)) ?? 0)}`,
  };
}

function promptAndKeys() {
  if (cursor.asking) {
    const { question, choices } = cursor.asking;
    const buttons = choices.map(({ label, action }) => button(".key", action, label));
    return { question, keys: h("div#choices.keys.answers", buttons) };
  }
  if (cursor.key === WENT_OUT) return { question: "Who went out?", keys: wentOutKeys() };
  if (cursor.key === NOTE_KEY) {
    return { question: `${shortName(cursor.side)}: a note for the sheet`, keys: noteKeys() };
  }
  const row = rowOf(sheet, cursor.key);
  return { ...promptFor(row), keys: cursor.byCard ? cardKeys() : digitKeys(row) };
}

export function pad() {
  const { question, detail, keys } = promptAndKeys();
  // A screen reader's focus is on the keys, so it is told what the tile now holds.
  const isNumber = cursor.key !== WENT_OUT && cursor.key !== NOTE_KEY;
  const spoken = isNumber && h("span.unseen", " ", textOf(cursor.key));
  return h(
    "div.pad.felt",
    h(
      "p#prompt",
      { "aria-live": "polite", "aria-atomic": "true", class: (cursor.warning || cursor.asking) && "warns" },
      h("b", question),
      detail && h("span", " ", detail),
      spoken,
    ),
    keys,
  );
}
