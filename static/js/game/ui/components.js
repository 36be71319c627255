// Describes the small elements, names and figures that several screens share.

import { formatNumber } from "../../rules/numbers.js";
import { lazyModules, loadModule } from "../lazy-modules.js";
import { scoreboard } from "../state/current-game.js";
import { page, sheet, urls, visit } from "../state/page-data.js";
import { h } from "./dom.js";

const svgSymbol = (selector, id) =>
  h(selector, { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("use", { href: `#${id}` }));
export const icon = (name) => svgSymbol("svg.icon", `icon-${name}`);
export const suit = (side) => svgSymbol("svg.suit", `mark${side}`);
export const chip = (side) => h(`span.chip.side${side}`, suit(side));

// Wraps a right-to-left name, so that its direction does not turn the sentence around it.
const isolateDirection = (name) => (/[\u0590-\u08ff\u200e-\u202e]/.test(name) ? `\u2068${name}\u2069` : name);
export const nameOf = (side) => isolateDirection(visit.game.sides[side]?.name ?? `Team ${side + 1}`);
export const shortName = (side) => isolateDirection(page.short_names[side]);
export const namesOf = (sideList, getName = nameOf) =>
  new Intl.ListFormat("en").format(sideList.map((side) => getName(side)));

// Returns the side's players as "Ann & Bob", or false if its name says the same.
export function playersOf(side) {
  const players = visit.game.sides[side].players.map(isolateDirection).join(" & ");
  return players === nameOf(side) ? false : players;
}

const RANK_PLURALS = { A: "Aces", K: "Kings", Q: "Queens", J: "Jacks" };
export const rankPlural = (rank) => RANK_PLURALS[rank] ?? `${rank}s`;

// Words a group of cards, such as "8 to K", as "8s to Kings".
export const cardsInWords = (cards) => cards.replace(/[A-Z\d]\w*/g, rankPlural);

export const showSigned = (points) => (points > 0 ? "+" : "") + formatNumber(points || 0);
export const figure = (points) => h("b.figure", { class: points < 0 && "minus" }, formatNumber(points || 0));

export const button = (selector, onclick, ...children) =>
  h(`button${selector}`, { type: "button", onclick }, children);

// Describes a link, or nothing if there is no address: a game that the server lacks has few.
export const link = (selector, href, ...children) => href && h(`a${selector}`, { href }, children);
export const ruleLink = (topic) => topic && link(".why", `${urls.rules}#topic-${topic}`, "See the rule");
export const heading = (...children) => h("h1", { tabindex: -1 }, children);

// Describes a part of a screen that scrolls when it must, so that what is around it stays in sight.
export const scroller = (selector, ...children) => h(`div${selector}.scrolls`, { tabindex: 0 }, children);

// Describes the screen for a question about what is saved.
export function questionLayout(header, details, choices) {
  loadModule("styles");
  return h(
    "div#question.screen",
    h("header.felt.bar", header),
    scroller(".leaf", h("div", { role: "alert" }, details)),
    h("div.actions", h("div.row", choices)),
  );
}

// Describes a form that is one button.
export const postButton = (action, ...children) =>
  h(
    "form",
    { method: "post", action },
    h("input", { type: "hidden", name: "csrf_token", value: visit.token }),
    h("button", children),
  );

// Describes the chart of the game, or nothing while its script has not arrived.
export function chart() {
  loadModule("chart");
  return lazyModules.chart?.renderChart(sheet, scoreboard, {
    h,
    chip,
    shortName,
    formatNumber,
    pageWidthInRem,
  });
}

// Returns how far the side is ahead of the best of the others. It is negative when the side is behind.
export const leadOf = (totals, side) =>
  totals[side] - Math.max(...totals.filter((_, other) => other !== side));

const inRem = (pixels) => pixels / Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

// Returns the page's width in the reader's own size of text.
export const pageWidthInRem = () => inRem(document.body.clientWidth);

// Whether the text is large for this window, upright or sideways.
export const isLargeText = () => pageWidthInRem() < 19.5 || inRem(document.body.clientHeight) < 17;
