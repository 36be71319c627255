// Describes the count's questions that are not answered with a number. Each has the screen to itself.

import { baseOf } from "../ledger/ledger.js";
import { NOTE_KEY, WENT_OUT } from "../ledger/records.js";
import { chooseSide, chosenSide, ledger, mySides } from "../state/current-game.js";
import { sheet, sideWord } from "../state/page-data.js";
import { button, chip, playersOf, shortName } from "../ui/components.js";
import { h } from "../ui/dom.js";
import {
  ANYTHING_ELSE,
  cursor,
  hasTyping,
  markWentOut,
  selectSide,
  selectTile,
  setText,
  textOf,
} from "./cursor.js";
import { askToClear, askToDiscard } from "./saving.js";

// The `answers` scroll if they must. The `lastAnswer` stays in sight.
function choiceLayout(id, question, answers, lastAnswer) {
  return h(
    `div#${id}.choosing.felt`,
    h(
      "div.scrolls",
      h("p#prompt.asked", { tabindex: -1 }, question),
      h("div.answers", { class: answers.length > 4 && "many" }, answers),
    ),
    lastAnswer,
  );
}

const backToLines = () => selectTile(textOf("total") ? "total" : cursor.resume);

function whoWentOut() {
  const sideButton = (side) => {
    const players = playersOf(side);
    const names = h("span", shortName(side), players && h("small", " ", players));
    return button(".key", () => markWentOut(side), chip(side), names);
  };
  const nobody = mySides().length === 1 ? `Nobody, or another ${sideWord}` : "Nobody: the draw pile ran out";
  const nobodyButton = button(".key.function", () => markWentOut(), nobody);
  return choiceLayout("who", "Who went out?", mySides().map(sideButton), nobodyButton);
}

// Offers the lines that the pad does not ask about, the note, and the actions on the whole count.
function anythingElse() {
  const lineButton = (key, label) => button(`#tile-${key}.key`, () => selectTile(key), label);
  const rareRows = sheet.rows.filter((row) => !row.common && (!row.retired || textOf(row.key)));
  const isAlone = chosenSide !== null;
  const chooseSides = () => {
    chooseSide(isAlone ? null : cursor.side);
    selectSide(cursor.side);
  };
  const isEntered = mySides().some((side) => baseOf(ledger, cursor.round, side).entry);
  const answers = [
    rareRows.map((row) => lineButton(row.key, row.label)),
    lineButton(NOTE_KEY, textOf(NOTE_KEY) ? "Edit note" : "Note"),
    button(".key.function", chooseSides, `Count ${isAlone ? "every" : "only this"} ${sideWord} here`),
    hasTyping() && button(".key.function", askToDiscard, "Discard typing"),
    isEntered && button(".key.function", askToClear, "Clear round"),
  ];
  const question = `${shortName(cursor.side)}: anything else?`;
  return choiceLayout("anything-else", question, answers, button(".key.go", backToLines, "Nothing else"));
}

function writtenNote() {
  const box = h("input#note", {
    "aria-labelledby": "prompt",
    maxlength: 200,
    value: textOf(NOTE_KEY),
    oninput: ({ target }) => setText(NOTE_KEY, target.value),
    onkeydown: ({ key }) => {
      if (key === "Enter") backToLines();
    },
  });
  const question = `${shortName(cursor.side)}: a note for the sheet`;
  return choiceLayout("written-note", question, [box, button(".key.go", backToLines, "Done")]);
}

// Returns the question that the cursor is on, or null if it is on a number.
export function openChoice() {
  if (cursor.asking) {
    const buttons = cursor.asking.choices.map(({ label, action }) => button(".key", action, label));
    return choiceLayout("choices", cursor.asking.question, buttons);
  }
  if (cursor.key === WENT_OUT) return whoWentOut();
  if (cursor.key === ANYTHING_ELSE) return anythingElse();
  return cursor.key === NOTE_KEY ? writtenNote() : null;
}
