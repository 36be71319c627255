// The screen that lies on the table while a round is played.
import { showNumber } from "../rules/numbers.js";
import { nth } from "../rules/scoring.js";
import { counts } from "../rules/tally.js";
import { h } from "./draw.js";
import { newsLine } from "./news.js";
import { noteButtons } from "./notes.js";
import { page, sheet, sides } from "./page.js";
import { button, chip, figure, gapOf, heading, nameOf, playersOf, shortName, suit } from "./parts.js";
import { recordAt, standing } from "./phone.js";
import { goTo } from "./place.js";

const minimumsDiffer = () => new Set(standing.minimums).size > 1;

// Until every side is counted, nobody is really ahead.
const isHalfCounted = () => standing.counted.includes(standing.round);

function gapText(side) {
  const gap = gapOf(standing.totals, side);
  if (isHalfCounted()) return counts(recordAt(standing.round, side)) ? "Counted" : "To count";
  if (!standing.counted.length) return "";
  if (!gap) return "Tied";
  return gap > 0 ? `Ahead by ${showNumber(gap)}` : `${showNumber(-gap)} behind`;
}

// The side's place in the list stays put, so that each player knows where to look.
function sideCard(side) {
  const isPair = sides.length === 2;
  const isAhead = !isHalfCounted() && gapOf(standing.totals, side) > 0;
  const name = nameOf(side).length > (sides.length > 4 ? 9 : 24) ? shortName(side) : nameOf(side);
  return h(
    `li.side${side}`,
    { class: isAhead && "ahead" },
    h(
      "div.who",
      h("h2", { class: name.length > 8 && "long" }, isPair ? suit(side) : chip(side), name),
      isPair && playersOf(side).length < 36 && h("small", playersOf(side)),
    ),
    figure(standing.totals[side]),
    h(
      "span.gap",
      (sides.length <= 4 || isAhead || isHalfCounted()) &&
        gapText(side).replace(sides.length > 4 ? / by.*/ : "", ""),
    ),
    minimumsDiffer() && h("small.needs", `${standing.minimums[side]} to open`),
  );
}

function roundPips() {
  const pip = (_, index) =>
    h("i", { class: index + 1 < standing.round ? "done" : index + 1 === standing.round && "now" });
  return sheet.rounds <= 6 && h("span.pips", Array.from({ length: sheet.rounds }, pip));
}

// What a table asks before the first card, and in a round that draws an unusual number.
function dealText(round) {
  const drawn = new Set(sheet.draws).size > 1 && `Draw ${nth(sheet.draws, round)} cards a turn.`;
  const target = sheet.target && `Playing to ${showNumber(sheet.target)}.`;
  return [page.title && `${page.title}.`, round === 1 ? page.deal : target, drawn].filter(Boolean).join(" ");
}

export function playScreen() {
  const { round, totals, minimums } = standing;
  const dealer = page.dealers[(round - 1) % page.dealers.length];
  const digits = Math.max(5, ...totals.map((total) => showNumber(total).length));

  return h(
    "div#play.screen",
    h(
      "div.felt.baize",
      h(
        "header.bar",
        heading(h("span#round", `Round ${round}`, sheet.rounds && ` of ${sheet.rounds}`), roundPips()),
        dealer && h("p#dealer", h("bdi", dealer), " deals"),
      ),
      h(
        "ul.totals",
        {
          class: sides.length > 4 ? "crowd" : sides.length > 2 ? "few" : "pair",
          style: `--digits:${digits}`,
        },
        sides.map(sideCard),
      ),
      h(
        "div.facts",
        !minimumsDiffer() && h("p#minimum", h("b", minimums[0]), " to open"),
        h("p#needed", h("span", "Books to go out "), h("b", nth(sheet.books_needed, round))),
      ),
    ),
    h(
      "div.actions",
      newsLine(dealText(round)),
      page.scores && [
        noteButtons(),
        button("#start-count.primary", () => goTo({ round }), `Count round ${round}`),
      ],
    ),
  );
}
