// The Sheet tab: every round, line by line. Sides that do not fit across are stacked, so no figure is cut.
import { showNumber } from "../rules/numbers.js";
import { countOf, pointsOf, score } from "../rules/scoring.js";
import { counts } from "../rules/tally.js";
import { h } from "./draw.js";
import { isUnsent } from "./ledger.js";
import { page, sheet, sides, urls } from "./page.js";
import { button, chip, figure, heading, link, nameOf, playersOf, shortName, widthInText } from "./parts.js";
import { ledger, recordAt, standing, takesEntries } from "./phone.js";
import { goTo } from "./place.js";
import { chart } from "./result.js";

// Each line is a label and a function from side to cell. The last is the total.
function sheetTables(corner, lines, columnWidth) {
  const fitting = Math.max(1, Math.floor((Math.min(widthInText(), 44) - 7) / columnWidth));
  const across = Math.ceil(sides.length / Math.ceil(sides.length / fitting));
  const tables = [];
  for (let first = 0; first < sides.length; first += across) {
    const group = sides.slice(first, first + across);
    const line = ([label, cell]) =>
      h(
        "tr",
        h("th", { scope: "row" }, label),
        group.map((side) => h("td.figure", cell(side))),
      );
    const heads = group.map((side) =>
      h("th.figure", chip(side), " ", (across > 1 ? shortName : nameOf)(side)),
    );
    tables.push(
      h(
        "table",
        h("thead", h("tr", h("th", corner), heads)),
        h("tbody", lines.slice(0, -1).map(line)),
        h("tfoot", lines.slice(-1).map(line)),
      ),
    );
  }
  return tables;
}

const roundScore = (round, side) =>
  counts(recordAt(round, side)) ? figure(score(sheet, round, recordAt(round, side).entry)) : "to come";

function runningTotals() {
  const lines = standing.counted.map((round, index) => [
    round,
    (side) => [
      roundScore(round, side),
      index > 0 && h("small", ` makes ${showNumber(standing.totalsAfter(round)[side])}`),
    ],
  ]);
  return sheetTables("Round", [...lines, ["Total", (side) => figure(standing.totals[side])]], 5.2);
}

function lineCell(row, round, entry) {
  const [count, points] = [countOf(entry, row.key), pointsOf(row, round, entry)];
  if (!count) return "–";
  const each = points / count;
  const how = Number.isInteger(each) && !row.extra_at ? `${count} × ${showNumber(each)} ` : `${count} for `;
  return [row.kind !== "points" && row.most > 1 && h("small", how), figure(points)];
}

function roundCard(round) {
  const recordOfSide = (side) => recordAt(round, side);
  const used = sheet.rows.filter(({ key }) => sides.some((side) => countOf(recordOfSide(side).entry, key)));
  const lines = used.map((row) => [row.label, (side) => lineCell(row, round, recordOfSide(side).entry)]);
  const state = isUnsent(ledger, round) ? "not sent yet" : !standing.counted.includes(round) && "not counted";
  const verb = standing.counted.includes(round) ? "Correct" : "Open";
  return h(
    "section.card",
    h("h2", `Round ${round} `, h("small", state)),
    sheetTables("Line", [...lines, ["Score", (side) => roundScore(round, side)]], 5.8),
    sides.map(
      (side) =>
        recordOfSide(side).note && h("p.hint", `${nameOf(side)}: `, h("bdi", recordOfSide(side).note)),
    ),
    page.scores &&
      takesEntries(round) &&
      h(
        "p.buttons",
        button("", () => goTo({ round }), `${verb} round ${round}`),
      ),
  );
}

export function sheetScreen() {
  const numbers = Array.from({ length: sheet.last_round }, (_, index) => index + 1);
  const entered = numbers.filter((round) => sides.some((side) => recordAt(round, side).entry));
  const who = sides
    .filter((side) => playersOf(side) || shortName(side) !== nameOf(side))
    .map((side) => h("p.hint", chip(side), ` ${nameOf(side)}`, playersOf(side) && `: ${playersOf(side)}`));
  const hasTotals = standing.counted.length || ledger.game.final_totals;
  return h(
    "div#sheet.screen",
    h("header.felt.bar", heading("Score sheet"), h("p", page.rules_name)),
    h(
      "div.leaf",
      hasTotals
        ? h("div#running", runningTotals())
        : h("p", "Nothing is counted yet. Each round appears here once it is saved."),
      ledger.game.final_totals && h("p.hint", "These totals came from paper."),
      who,
      chart(),
      h(
        "p.buttons",
        link(".button.primary", urls.pdf, "Print this sheet (PDF)"),
        link(".button", urls.history, page.scores ? "History and undo" : "History"),
      ),
      entered.map(roundCard),
    ),
  );
}
