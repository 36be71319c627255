// The keys under the tiles. They are our own, so no system keyboard ever covers the count.
import { showNumber } from "../rules/numbers.js";
import { nth, rowOf } from "../rules/scoring.js";
import {
  cursor,
  flipSign,
  isCounted,
  markOut,
  moveCursor,
  nextStep,
  OUT,
  selectTile,
  stepOn,
  tapBack,
  tapKey,
  textOf,
  write,
} from "./counting.js";
import { h } from "./draw.js";
import { draftOf } from "./ledger.js";
import { sheet } from "./page.js";
import { button, chip, icon, shortName } from "./parts.js";
import { ledger, mySides } from "./phone.js";
import { NOTE, numberIn } from "./records.js";
import { saveRound, saveSides } from "./saving.js";
import { tapeWords } from "./tape.js";

const PROMPTS = { melded_points: "points in melded cards", held_points: "points left in hand and foot" };

export const pressGo = () => (nextStep() === "save" ? saveRound() : stepOn());

function goKey() {
  const label = { tile: ["Next", icon("right")], side: "Next side", save: `Save round\u00a0${cursor.round}` };
  // Skipping counts is quick. From the points on, a second tap could leave the side or save.
  const repeats = nextStep() === "tile" && rowOf(sheet, cursor.key).kind !== "points";
  return button(`#go.key.go${repeats ? ".repeats" : ""}`, pressGo, label[nextStep()]);
}

const backKey = () => button(".key.function.repeats", tapBack, icon("erase"), "Back");
const spareKey = () => h("span.key.spare");

// Where a count has no use for a key, it offers to leave the other sides to their own phones.
function saveSomeKey() {
  const ready = mySides().filter((side) => isCounted(side) && draftOf(ledger, cursor.round, side));
  if (!ready.length || isCounted(cursor.side)) return spareKey();
  const [name] = ready.map(shortName);
  const which = ready.length > 1 ? `${ready.length} sides` : name.length > 6 ? "1 side" : name;
  return button(".key.function", () => saveSides(ready), `Save ${which} only`);
}

function digitKeys(row) {
  const digits = (three) => [...three].map((digit) => button(".key.repeats", () => tapKey(digit), digit));
  const isPoints = row.kind === "points";
  const plus = h(
    "button.key.function",
    { onclick: () => tapKey("+"), "aria-pressed": !isPoints && String(cursor.twoDigits) },
    isPoints ? "+ Add" : "10 or more",
  );
  const byCard = button(".key.function", () => moveCursor({ byCard: true }), "By card");
  return h(
    "div#digits.keys",
    digits("123"),
    plus,
    backKey(),
    digits("456"),
    isPoints ? button(".key.function.repeats", () => tapKey(100), "+100") : spareKey(),
    isPoints ? (row.least < 0 ? button(".key.function", flipSign, "Plus or minus") : byCard) : saveSomeKey(),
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
    button(".key.function", () => moveCursor({ byCard: false }), "Digits"),
    goKey(),
  );
}

function whoKeys() {
  const isAlone = mySides().length === 1;
  return h(
    "div#who.keys.answers",
    h(
      "div.sides",
      { class: `of${mySides().length}` },
      mySides().map((side) => button(".key", () => markOut(side), chip(side), shortName(side))),
    ),
    button(
      ".key.function",
      () => markOut(),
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
      value: textOf(NOTE),
      oninput: ({ target }) => write(NOTE, target.value),
      onkeydown: ({ key }) => {
        if (key === "Enter") done();
      },
    }),
    button(".key.go", done, "Done"),
  );
}

function promptFor(row) {
  const name = shortName(cursor.side);
  if (row.kind !== "points") {
    const worth = showNumber(nth(row.points, cursor.round));
    return [`${name}: ${row.label}?`, cursor.twoDigits ? "Two digits" : `${worth} each`];
  }
  const sum = tapeWords(cursor.start, cursor.taps);
  if (cursor.byCard)
    return [
      cursor.start ? `Adding to ${numberIn(cursor.start)}: tap each card` : `${name}: tap once for each card`,
    ];
  if (/. [-+−×]/.test(sum)) {
    return [sum.length > 28 ? `…${sum.slice(-27)}` : sum, `= ${showNumber(numberIn(textOf(row.key)) ?? 0)}`];
  }
  return [`${name}: ${PROMPTS[row.key] ?? row.label}?`];
}

function promptAndKeys() {
  const row = rowOf(sheet, cursor.key);
  if (cursor.asking) {
    const choices = cursor.asking.choices.filter(Boolean).map(([label, act]) => button(".key", act, label));
    return [[cursor.asking.question], h("div#choices.keys.answers", choices)];
  }
  if (cursor.key === OUT) return [["Who went out?"], whoKeys()];
  if (cursor.key === NOTE) return [[`${shortName(cursor.side)}: a note for the sheet`], noteKeys()];
  return [cursor.warning ? [cursor.warning] : promptFor(row), cursor.byCard ? cardKeys() : digitKeys(row)];
}

export function pad() {
  const [[question, aside], keys] = promptAndKeys();
  // A screen reader's focus is on the keys, so it is told what the tile now holds.
  const spoken = cursor.key !== OUT && cursor.key !== NOTE && h("span.unseen", " ", textOf(cursor.key));
  return h(
    "div.pad.felt",
    h(
      "p#prompt",
      { "aria-live": "polite", "aria-atomic": "true", class: (cursor.warning || cursor.asking) && "warns" },
      h("b", question),
      aside && h("span", " ", aside),
      spoken,
    ),
    keys,
  );
}
