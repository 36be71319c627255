// The screen for counting a round, one side at a time, with the totals that saving would give.
import { showNumber } from "../rules/numbers.js";
import { score } from "../rules/scoring.js";
import { counts, tally } from "../rules/tally.js";
import {
  asShown,
  cursor,
  followTyping,
  hasTwoScores,
  isCounted,
  selectSide,
  textsShown,
  wasCounted,
} from "./counting.js";
import { h } from "./draw.js";
import { baseOf, gameOf, recordsOf } from "./ledger.js";
import { pad } from "./pad.js";
import { sheet, sides } from "./page.js";
import { button, chip, gapOf, heading, icon, shortName, signed } from "./parts.js";
import { ledger, mySides, recordAt, standing } from "./phone.js";
import { goTo } from "./place.js";
import { NOTHING, recordOf, same } from "./records.js";
import { tiles } from "./tiles.js";

function ifSaved() {
  const records = sides.map((side) => {
    if (hasTwoScores(side)) return NOTHING;
    return isCounted(side) ? recordOf(textsShown(side), true) : recordAt(cursor.round, side);
  });
  const after = tally(sheet, gameOf(ledger), (round, side) =>
    round === cursor.round ? records[side] : recordAt(round, side),
  );
  const scores = records.map((record) => (counts(record) ? score(sheet, cursor.round, record.entry) : null));
  return { ...after, scores };
}

// Of two sides it speaks for this phone's own, and of more for the leader.
function forecast({ round, totals, leaders }) {
  const side = sides.length === 2 ? mySides()[0] : leaders[0];
  const gap = gapOf(totals, side);
  if (!gap) return `${sides.length === 2 ? "It" : "The lead"} would be tied`;
  const verb = round ? (gap > 0 ? "lead" : "trail") : gap > 0 ? "win" : "lose";
  return `${shortName(side)} would ${verb} by ${showNumber(Math.abs(gap))}`;
}

// The smaller line under it.
function aside({ scores, totals }) {
  const { round, side } = cursor;
  const now = recordsOf(ledger, true)(round, side);
  if (counts(now) && !same(now, baseOf(asShown(), round, side))) return "Another phone counted this side";
  const soFar = scores.includes(null) && "so far";
  const which = round !== standing.round && `${wasCounted(side) ? "Correcting round" : "Round"} ${round}`;
  const sum =
    sides.length > 4 && scores[side] !== null && `${signed(scores[side])} makes ${showNumber(totals[side])}`;
  return [soFar, which || sum].filter(Boolean).join(" · ");
}

function sideTab(side, { scores, totals }) {
  const isCrowd = sides.length > 4;
  const isFourAcross = sides.length === 4 || sides.length > 6;
  const total = showNumber(totals[side]);
  const waiting = hasTwoScores(side) ? "two scores" : "to count";
  const [points, makes] =
    scores[side] === null ? [waiting, `now ${total}`] : [signed(scores[side]), `makes ${total}`];
  return h(
    `button.tab.side${side}`,
    {
      "aria-current": side === cursor.side && "true",
      onclick: () => selectSide(side),
    },
    h("span.who", (!isFourAcross || shortName(side).length <= 5) && chip(side), h("span", shortName(side))),
    " ",
    h(
      "span.points",
      { class: scores[side] !== null && "has" },
      isCrowd && scores[side] !== null ? total : points,
    ),
    " ",
    !isCrowd && h("span.makes", sides.length > 3 ? total : makes),
  );
}

export function countScreen() {
  followTyping();
  const after = ifSaved();
  const isBegun = after.scores.some((points) => points !== null);
  let title = isBegun ? forecast(after) : `Counting round ${cursor.round}`;
  if (sides.some(hasTwoScores)) title = "Paper total, or the counts?";
  const isRoomy = sides.length === 2 && sides.every((side) => shortName(side).length <= 5);
  return h(
    "div#count.screen",
    h(
      "header.felt.bar",
      button(".back", () => goTo({}, true), icon("left"), "Score"),
      heading(h("span#forecast", title), h("small", " ", isBegun && aside(after))),
    ),
    h(
      `div.felt.side-tabs.of${sides.length}`,
      { role: "group", "aria-label": "Sides", class: [isRoomy && "roomy", sides.length > 4 && "crowd"] },
      sides.map((side) => sideTab(side, after)),
    ),
    tiles(),
    pad(),
  );
}
