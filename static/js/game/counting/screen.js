// Describes the screen for counting a round, one side at a time, with the totals that saving would give.

import { isFinal, tally } from "../../rules/game.js";
import { formatNumber } from "../../rules/numbers.js";
import { score } from "../../rules/scoring.js";
import { baseOf, gameOf, latestRecord } from "../ledger/ledger.js";
import { EMPTY_RECORD, sameRecord } from "../ledger/records.js";
import { ledger, mySides, recordAt, scoreboard } from "../state/current-game.js";
import { isUnopposed, sheet, sides, sideWord } from "../state/page-data.js";
import { backToScore } from "../state/route.js";
import {
  button,
  chip,
  heading,
  icon,
  leadOf,
  pageWidthInRem,
  shortName,
  showSigned,
} from "../ui/components.js";
import { $, h, redraw } from "../ui/dom.js";
import { openChoice } from "./choices.js";
import {
  cursor,
  dismissQuestion,
  hasTwoScores,
  isCounted,
  isDone,
  selectSide,
  showLines,
  shownRecord,
  syncCursor,
  wasCounted,
  withShownBase,
} from "./cursor.js";
import { goKey, pad } from "./pad.js";
import { countPrompt } from "./prompt.js";
import { tiles } from "./tiles.js";

// The conditions under which the lines and the pad were found not to fit on one screen.
let tooSmallWhen = null;
const conditions = () => String([cursor.round, innerWidth, innerHeight, pageWidthInRem()]);

// Measures the screen as drawn, since names, rules and fonts all decide what fits. If the lines do not,
// the rest of this count shows one question at a time. The keys are in the same place either way.
export function checkCountFits() {
  const lines = $("lines");
  if (!lines || tooSmallWhen === conditions()) return;
  if (lines.scrollHeight <= lines.clientHeight && lines.scrollWidth <= lines.clientWidth) return;
  tooSmallWhen = conditions();
  redraw();
}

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

function countTitle(preview) {
  if (sides.some(hasTwoScores)) return "Paper total, or the counts?";
  const isAllCounted = !preview.scores.includes(null) && sides.every(isDone);
  return isAllCounted ? forecast(preview) : `Counting round ${cursor.round}`;
}

// Returns what is unusual about this count, if anything.
function countRemark() {
  const { round, side } = cursor;
  const latest = latestRecord(ledger, round, side);
  if (isFinal(latest) && !sameRecord(latest, baseOf(withShownBase(), round, side))) {
    return `Another phone counted this ${sideWord}`;
  }
  if (round === scoreboard.round) return "";
  return `${wasCounted(side) ? "Correcting" : "For"} round ${round}`;
}

const newTotal = (side, { scores, totals }) =>
  scores[side] === null ? "" : `New total ${formatNumber(totals[side])}`;

function sideTab(side, preview) {
  const points = preview.scores[side];
  // With more than two sides, a tab has room for one short line under the name.
  const isRoomy = sides.length <= 2;
  let status = isRoomy ? "Not counted yet" : "Not counted";
  if (hasTwoScores(side)) status = "Two scores";
  const open = () => {
    selectSide(side);
    showLines();
  };
  return h(
    `button.tab.side${side}`,
    { "aria-current": side === cursor.side && "true", onclick: open },
    h("span.who", chip(side), h("span", shortName(side))),
    " ",
    h("span.points", { class: points !== null && "has" }, points === null ? status : showSigned(points)),
    " ",
    isRoomy && h("span.new-total", newTotal(side, preview)),
  );
}

function sideTabs(sideList, preview) {
  return h(
    `div.felt.side-tabs.of${sideList.length}`,
    sideList.map((side) => sideTab(side, preview)),
  );
}

// `kind` is "whole" for the lines with the pad. Where they do not fit together, it is "split" for the pad
// and "listing" for the lines. It is "asking" for a question that is not answered with a number.
function countLayout(kind, { title, remark, action }, ...content) {
  return h(
    `div#count.screen.${kind}`,
    h(
      "header.felt.bar",
      button(".back", backToScore, icon("left"), "Score"),
      heading(h("span#forecast", title), h("small", " ", remark)),
      action,
    ),
    content,
  );
}

export function countScreen() {
  syncCursor();
  const choice = openChoice();
  if (choice) return countLayout("asking", { title: `Counting round ${cursor.round}` }, choice);

  const isSplit = tooSmallWhen === conditions();
  if (isSplit && !cursor.isListing) {
    const title = countRemark() || `Round ${cursor.round}`;
    const action = button(".back", showLines, "All lines");
    return countLayout("split", { title, action }, countPrompt({ standsAlone: true }), pad());
  }

  const preview = previewTally();
  const remark = countRemark() || (sides.length > 2 && newTotal(cursor.side, preview));
  const header = { title: countTitle(preview), remark };
  if (!isSplit) {
    const lines = h("div#lines.scrolls", sideTabs(sides, preview), tiles({ byCard: cursor.cardValue }));
    return countLayout("whole", header, lines, countPrompt({ standsAlone: false }), pad());
  }
  // The other sides come last, so that the lines are not pushed out of sight.
  const others = sides.filter((side) => side !== cursor.side);
  const lines = [sideTabs([cursor.side], preview), tiles({ byCard: false }), sideTabs(others, preview)];
  const wayOn =
    isDone(cursor.side) && !cursor.cardValue ? goKey() : button(".key.go", dismissQuestion, "Keep counting");
  return countLayout("listing", header, h("div#lines.scrolls", lines), h("div.choosing.felt", wayOn));
}
