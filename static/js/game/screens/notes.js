// Describes the buttons that note a perfect deal or a wrong meld while the round is played.

import { isFinal } from "../../rules/game.js";
import { sum } from "../../rules/numbers.js";
import { countOf, nth, rowOf } from "../../rules/scoring.js";
import { currentTexts } from "../ledger/ledger.js";
import { saveLine } from "../ledger/outbox.js";
import { recordOf } from "../ledger/records.js";
import { ledger, recordAt, scoreboard, updateLedger } from "../state/current-game.js";
import { sheet, sides } from "../state/page-data.js";
import { backToScore, navigate } from "../state/route.js";
import { sendOutbox } from "../state/sync.js";
import {
  button,
  heading,
  icon,
  isLargeText,
  scroller,
  shortName,
  showSigned,
  suit,
} from "../ui/components.js";
import { h } from "../ui/dom.js";
import { tappedJustBefore } from "../ui/double-tap.js";

const LONGEST_ON_BUTTON = 16; // characters of a name

// Returns the round that the side is playing, or null. A side that is counted already is dealing the next.
export function roundPlayedBy(side) {
  let round = scoreboard.round;
  while (round && isFinal(recordAt(round, side))) round++;
  return round <= sheet.last_round ? round : null;
}

function lineCount(side, key) {
  const texts = currentTexts(ledger, roundPlayedBy(side), side);
  return countOf(recordOf(texts).entry, key);
}

// Adds `step`, 1 or -1, to a line of the round that the side is playing, and sends it.
function addToLine(side, key, step) {
  const round = roundPlayedBy(side);
  if (round) {
    const count = Math.min(lineCount(side, key) + step, rowOf(sheet, key).most);
    updateLedger(saveLine, round, side, key, count);
  }
  sendOutbox();
}

// Notes the first for the side, but asks before another, which is often a slow double tap.
// Returns whether it was noted.
export function addNote(side, key) {
  const isFirst = lineCount(side, key) === 0;
  if (isFirst) addToLine(side, key, 1);
  else navigate({ noting: key, side });
  return isFirst;
}

// Whether the Score tab has room for a button for each side.
const hasButtonEach = () =>
  sides.length <= 2 && !isLargeText() && sides.every((side) => shortName(side).length <= LONGEST_ON_BUTTON);

function noteButton({ key, early, points }, side) {
  const round = roundPlayedBy(side);
  const count = lineCount(side, key);
  const label = `${early} for ${shortName(side)}`;
  const whose = round === scoreboard.round ? shortName(side) : `${shortName(side)}, round ${round}`;
  let detail = round ? whose : "Counted";
  if (count)
    detail = [h("i", count), !hasButtonEach() && `${whose} `, showSigned(count * nth(points, round))];
  // Undo appears over the end of the note's button, where a slow second tap on that would land.
  const undo = ({ currentTarget }) => {
    if (tappedJustBefore === currentTarget.previousSibling) addNote(side, key);
    else addToLine(side, key, -1);
  };
  return h(
    `div.note.side${side}`,
    { class: count && "has" },
    h(
      "button",
      {
        disabled: !round,
        onclick: () => addNote(side, key),
        "aria-label": count ? `${label}: ${count}` : label,
      },
      h("b", early),
      h("span", suit(side), " ", detail),
    ),
    count > 0 && h("button", { onclick: undo, "aria-label": `Undo: ${label}` }, "Undo"),
  );
}

// Describes a button that opens the choice of side.
function lineButton({ key, early }) {
  const count = sum(sides.map((side) => lineCount(side, key)));
  const detail = h("span", count ? [h("i", count), "noted"] : "Tap to note one");
  return h(
    "div.note",
    { class: count && "has" },
    button("", () => navigate({ noting: key }), h("b", early), detail),
  );
}

export function noteButtons() {
  const rows = sheet.rows.filter((row) => row.early);
  const buttonsOf = (row) => (hasButtonEach() ? sides.map((side) => noteButton(row, side)) : lineButton(row));
  return rows.length > 0 && h("div.notes", rows.map(buttonsOf));
}

// "No" fills the screen where the first tap was, so that one more stray tap does no harm.
function secondNoteScreen({ key, early }, side) {
  const count = lineCount(side, key);
  const addAnother = () => {
    addToLine(side, key, 1);
    backToScore();
  };
  return h(
    "div#second-note.screen",
    h("header.felt.bar", heading(`Another ${early.toLowerCase()}?`)),
    scroller(
      ".actions.grows",
      h("p", `${shortName(side)}: ${count} already noted this round.`),
      button("", addAnother, `Yes, make it ${count + 1}`),
      button(".primary.grows", backToScore, `No, keep ${count}`),
    ),
  );
}

export function notingScreen({ noting, side }) {
  const row = rowOf(sheet, noting);
  if (sides.includes(side)) return secondNoteScreen(row, side);
  const buttons = sides.map((each) => noteButton(row, each));
  return h(
    "div#noting.screen",
    h("header.felt.bar", heading(`${row.early}: whose?`)),
    h("div.scrolls", h("div.notes", buttons)),
    h("div.actions", button(".primary", backToScore, icon("tick"), "Done")),
  );
}
