// Perfect deals and short openings: noted with a tap while the round is played.

import { sum } from "../rules/numbers.js";
import { countOf, nth, rowOf } from "../rules/scoring.js";
import { counts } from "../rules/tally.js";
import { deliver } from "./connection.js";
import { h } from "./draw.js";
import { noteCount, typed } from "./ledger.js";
import { sheet, sides } from "./page.js";
import { button, heading, icon, shortName, signed, suit } from "./parts.js";
import { change, ledger, recordAt, standing } from "./phone.js";
import { goTo } from "./place.js";
import { recordOf } from "./records.js";

// A side that is counted already is dealing the next round.
export function roundPlayedBy(side) {
  let round = standing.round;
  while (round && counts(recordAt(round, side))) round++;
  return round <= sheet.last_round && round;
}

const notedFor = (side, key) => countOf(recordOf(typed(ledger, roundPlayedBy(side), side)).entry, key);

export function addNote(side, key, more) {
  const round = roundPlayedBy(side);
  if (round)
    change(noteCount, round, side, key, Math.min(notedFor(side, key) + more, rowOf(sheet, key).most));
  deliver();
}

function noteButton({ key, early, points }, side) {
  const [round, count] = [roundPlayedBy(side), notedFor(side, key)];
  const what = `${early} for ${shortName(side)}`;
  const whose = round === standing.round ? shortName(side) : `${shortName(side)}, round ${round}`;
  const worth = round && signed(count * nth(points, round));
  return h(
    `div.note.side${side}`,
    { class: count && "has" },
    h(
      "button",
      {
        disabled: !round,
        onclick: () => addNote(side, key, 1),
        "aria-label": count ? `${what}: ${count}` : what,
      },
      h("b", early),
      h(
        "span",
        suit(side),
        count ? [h("i", count), sides.length > 2 && `${whose} `, worth] : round ? whose : "Counted",
      ),
    ),
    count > 0 &&
      h("button", { onclick: () => addNote(side, key, -1), "aria-label": `Undo: ${what}` }, "Undo"),
  );
}

// With more than two sides there is no room for a button each, so the line is chosen first.
function lineButton({ key, early }) {
  const count = sum(sides.map((side) => notedFor(side, key)));
  const detail = h("span", count ? [h("i", count), "noted"] : "Note for…");
  return h(
    "div.note",
    { class: count && "has" },
    button("", () => goTo({ noting: key }), h("b", early), detail),
  );
}

export function noteButtons() {
  const rows = sheet.rows.filter((row) => row.early);
  const buttonsOf = (row) =>
    sides.length > 2 ? lineButton(row) : sides.map((side) => noteButton(row, side));
  return rows.length > 0 && h("div.notes", rows.map(buttonsOf));
}

export function notingScreen(key) {
  const row = rowOf(sheet, key);
  return h(
    "div#noting.screen",
    h("header.felt.bar", heading(`${row.early}: whose?`)),
    h(
      "div.actions.grows",
      h(
        "div.notes.grows",
        sides.map((side) => noteButton(row, side)),
      ),
      button(".primary", () => goTo({}, true), icon("tick"), "Done"),
    ),
  );
}
