// Describes the screen for counting a round, one side at a time, with the totals that saving would give.

import { isFinal, tally } from "../../rules/game.js";
import { formatNumber } from "../../rules/numbers.js";
import { score } from "../../rules/scoring.js";
import { baseOf, gameOf, latestRecord } from "../ledger/ledger.js";
import { EMPTY_RECORD, sameRecord } from "../ledger/records.js";
import { ledger, mySides, recordAt, scoreboard } from "../state/current-game.js";
import { isUnopposed, sheet, sides } from "../state/page-data.js";
import { backToScore } from "../state/route.js";
import { button, chip, heading, icon, leadOf, shortName, showSigned } from "../ui/components.js";
import { h } from "../ui/dom.js";
import {
  cursor,
  hasTwoScores,
  isCounted,
  selectSide,
  shownRecord,
  syncCursor,
  wasCounted,
  withShownBase,
} from "./cursor.js";
import { pad } from "./pad.js";
import { tiles } from "./tiles.js";

// Returns the scoreboard as saving would leave it, with each side's `scores` for the round.
// A side that has no score yet has null.
function previewTally() {
  const records = sides.map((side) => {
    if (hasTwoScores(side)) return EMPTY_RECORD;
    return isCounted(side) ? shownRecord(side) : recordAt(cursor.round, side);
  });
  const previewRecordAt = (round, side) => (round === cursor.round ? records[side] : recordAt(round, side));
  const scores = records.map((record) => (isFinal(record) ? score(sheet, cursor.round, record.entry) : null));
  return { ...tally(sheet, gameOf(ledger), previewRecordAt), scores };
}

// Says who would lead or win. Of two sides it speaks for this phone's own, and of more for the leader.
function forecast({ round, totals, leaders }) {
  if (isUnopposed) return `New total ${formatNumber(totals[0])}`;
  const side = sides.length === 2 ? mySides()[0] : leaders[0];
  const lead = leadOf(totals, side);
  if (!lead) return `${sides.length === 2 ? "It" : "The lead"} would be tied`;
  const [ahead, behind] = round ? ["lead", "trail"] : ["win", "lose"];
  return `${shortName(side)} would ${lead > 0 ? ahead : behind} by ${formatNumber(Math.abs(lead))}`;
}

// Returns the smaller line under the forecast.
function subtitle({ scores, totals }) {
  const { round, side } = cursor;
  const latest = latestRecord(ledger, round, side);
  if (isFinal(latest) && !sameRecord(latest, baseOf(withShownBase(), round, side))) {
    return "Another phone counted this side";
  }
  const parts = [];
  if (scores.includes(null)) parts.push("so far");
  if (round !== scoreboard.round) {
    parts.push(`${wasCounted(side) ? "Correcting round" : "Round"} ${round}`);
  } else if (sides.length > 4 && scores[side] !== null) {
    parts.push(`${showSigned(scores[side])} makes ${formatNumber(totals[side])}`);
  }
  return parts.join(" · ");
}

function sideTab(side, { scores, totals }) {
  const isCrowd = sides.length > 4;
  const isFourAcross = sides.length === 4 || sides.length > 6;
  const hasRoomForChip = !isFourAcross || shortName(side).length <= 5;
  const hasScore = scores[side] !== null;
  const total = formatNumber(totals[side]);
  let points = hasTwoScores(side) ? "two scores" : "to count";
  if (hasScore) points = isCrowd ? total : showSigned(scores[side]);
  const totalInWords = hasScore ? `makes ${total}` : `now ${total}`;
  return h(
    `button.tab.side${side}`,
    { "aria-current": side === cursor.side && "true", onclick: () => selectSide(side) },
    h("span.who", hasRoomForChip && chip(side), h("span", shortName(side))),
    " ",
    h("span.points", { class: hasScore && "has" }, points),
    " ",
    !isCrowd && h("span.makes", sides.length > 3 ? total : totalInWords),
  );
}

export function countScreen() {
  syncCursor();
  const preview = previewTally();
  const isBegun = preview.scores.some((points) => points !== null);
  let title = isBegun ? forecast(preview) : `Counting round ${cursor.round}`;
  if (sides.some(hasTwoScores)) title = "Paper total, or the counts?";
  const isRoomy = sides.length === 2 && sides.every((side) => shortName(side).length <= 5);
  return h(
    "div#count.screen",
    h(
      "header.felt.bar",
      button(".back", backToScore, icon("left"), "Score"),
      heading(h("span#forecast", title), h("small", " ", isBegun && subtitle(preview))),
    ),
    h(
      `div.felt.side-tabs.of${sides.length}`,
      { role: "group", "aria-label": "Sides", class: [isRoomy && "roomy", sides.length > 4 && "crowd"] },
      sides.map((side) => sideTab(side, preview)),
    ),
    tiles(),
    pad(),
  );
}
