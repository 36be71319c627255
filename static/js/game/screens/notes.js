// Describes the buttons that note a perfect deal or a short opening while the round is played.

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
import { button, heading, icon, shortName, showSigned, suit } from "../ui/components.js";
import { h } from "../ui/dom.js";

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
export function addToLine(side, key, step) {
  const round = roundPlayedBy(side);
  if (round) {
    const count = Math.min(lineCount(side, key) + step, rowOf(sheet, key).most);
    updateLedger(saveLine, round, side, key, count);
  }
  sendOutbox();
}

function noteButton({ key, early, points }, side) {
  const round = roundPlayedBy(side);
  const count = lineCount(side, key);
  const label = `${early} for ${shortName(side)}`;
  const whose = round === scoreboard.round ? shortName(side) : `${shortName(side)}, round ${round}`;
  let detail = round ? whose : "Counted";
  if (count)
    detail = [h("i", count), sides.length > 2 && `${whose} `, showSigned(count * nth(points, round))];
  return h(
    `div.note.side${side}`,
    { class: count && "has" },
    h(
      "button",
      {
        disabled: !round,
        onclick: () => addToLine(side, key, 1),
        "aria-label": count ? `${label}: ${count}` : label,
      },
      h("b", early),
      h("span", suit(side), detail),
    ),
    count > 0 &&
      h("button", { onclick: () => addToLine(side, key, -1), "aria-label": `Undo: ${label}` }, "Undo"),
  );
}

// Describes a button that opens the choice of side. With more than two, there is no room for a button each.
function lineButton({ key, early }) {
  const count = sum(sides.map((side) => lineCount(side, key)));
  const detail = h("span", count ? [h("i", count), "noted"] : "Note for…");
  return h(
    "div.note",
    { class: count && "has" },
    button("", () => navigate({ noting: key }), h("b", early), detail),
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
      button(".primary", backToScore, icon("tick"), "Done"),
    ),
  );
}
