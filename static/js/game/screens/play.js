// Describes the screen that lies on the table while a round is played: totals, dealer and minimums.

import { isFinal } from "../../rules/game.js";
import { formatNumber } from "../../rules/numbers.js";
import { nth } from "../../rules/scoring.js";
import { recordAt, scoreboard } from "../state/current-game.js";
import { isUnopposed, page, sheet, sides } from "../state/page-data.js";
import { navigate } from "../state/route.js";
import {
  button,
  chip,
  figure,
  heading,
  isLargeText,
  leadOf,
  playersOf,
  scroller,
  shortName,
  suit,
} from "../ui/components.js";
import { h } from "../ui/dom.js";
import { messageLines } from "../ui/messages.js";
import { noteButtons } from "./notes.js";

export const minimumsDiffer = () => new Set(scoreboard.minimums).size > 1;

// Whether only some sides have counted this round. Until all have, nobody is really ahead.
const isHalfCounted = () => scoreboard.counted.includes(scoreboard.round);

// Says how the side stands: its lead, or whether it has counted. A crowd has room only for "Ahead".
function gapText(side) {
  if (isHalfCounted()) return isFinal(recordAt(scoreboard.round, side)) ? "Counted" : "Not counted yet";
  if (isUnopposed || !scoreboard.counted.length) return "";
  const lead = leadOf(scoreboard.totals, side);
  if (sides.length > 4) return lead > 0 ? "Ahead" : "";
  if (!lead) return "Tied";
  return lead > 0 ? `Ahead by ${formatNumber(lead)}` : `${formatNumber(-lead)} behind`;
}

// Describes a side's name and total. The sides stay in order, so that each player knows where to look.
function sideCard(side) {
  const isPair = sides.length === 2;
  const isAhead = !isUnopposed && !isHalfCounted() && leadOf(scoreboard.totals, side) > 0;
  const name = shortName(side);
  const players = playersOf(side);
  const showsPlayers = isPair && players !== false && players.length < 36;
  return h(
    `li.side${side}`,
    { class: isAhead && "ahead" },
    h(
      "div.who",
      h("h2", { class: name.length > 8 && "long" }, isPair ? suit(side) : chip(side), name),
      showsPlayers && h("small", players),
    ),
    figure(scoreboard.totals[side]),
    h("span.gap", gapText(side)),
    minimumsDiffer() && h("small.needs", `${scoreboard.minimums[side]} to open`),
  );
}

// Describes a dot for each round, where there are few enough.
function roundPips() {
  if (sheet.rounds > 6) return null;
  const pips = [];
  for (let round = 1; round <= sheet.rounds; round++) {
    pips.push(h("i", { class: [round < scoreboard.round && "done", round === scoreboard.round && "now"] }));
  }
  return h("span.pips", pips);
}

// Says what a table asks before the first card, and in a round that draws an unusual number.
function dealText(round) {
  const sentences = [];
  if (page.title) sentences.push(`${page.title}.`);
  if (round === 1) sentences.push(page.deal);
  else if (sheet.target) sentences.push(`Playing to ${formatNumber(sheet.target)}.`);
  if (new Set(sheet.draws).size > 1) sentences.push(`Draw ${nth(sheet.draws, round)} cards a turn.`);
  return sentences.filter(Boolean).join(" ");
}

function totalsLayout() {
  if (sides.length > 4) return "crowd";
  return sides.length === 2 ? "pair" : "few";
}

export function playScreen() {
  const { round, totals, minimums } = scoreboard;
  const dealer = page.dealers[(round - 1) % page.dealers.length];
  const dealerLine = dealer && h("p#dealer", h("bdi", dealer), " deals");
  const digits = Math.max(5, ...totals.map((total) => formatNumber(total).length));
  const baize = h(
    "div.felt.baize",
    h(
      "header.bar",
      heading(h("span#round", `Round ${round}`, sheet.rounds && ` of ${sheet.rounds}`), roundPips()),
      !isLargeText() && dealerLine,
    ),
    h("ul.totals", { class: totalsLayout(), style: `--digits:${digits}` }, sides.map(sideCard)),
    h(
      "div.facts",
      !minimumsDiffer() && h("p#minimum", h("b", minimums[0]), " to open"),
      h("p#needed", h("span", "Books to go out "), h("b", nth(sheet.books_needed, round))),
      isLargeText() && dealerLine,
    ),
  );
  // At large text, only the messages and the way on have room to stay in sight.
  const notes = page.can_score && noteButtons();
  return h(
    "div#play.screen",
    scroller("", baize, isLargeText() && notes),
    h(
      "div.actions",
      messageLines(dealText(round)),
      !isLargeText() && notes,
      page.can_score && button("#start-count.primary", () => navigate({ round }), `Count round ${round}`),
    ),
  );
}
