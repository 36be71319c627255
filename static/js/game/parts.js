// Pieces that several screens share.
import { showNumber } from "../rules/numbers.js";
import { h } from "./draw.js";
import { names, page, urls, visit } from "./page.js";

const symbol = (selector, id) =>
  h(selector, { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("use", { href: `#${id}` }));
export const icon = (name) => symbol("svg.icon", `icon-${name}`);
export const suit = (side) => symbol("svg.suit", `mark${side}`);
export const chip = (side) => h(`span.chip.side${side}`, suit(side));

// A name's own direction must not turn the sentence around it.
const isolated = (name) => (/[\u0590-\u08ff\u200e-\u202e]/.test(name) ? `\u2068${name}\u2069` : name);
export const nameOf = (side) => isolated(names[side] ?? `Side ${side + 1}`);
export const shortName = (side) => isolated(page.short_names[side]);
export const namesOf = (list, name = nameOf) => list.map(name).join(" and ");

export function playersOf(side) {
  const players = visit.game.sides[side].players.map(isolated).join(" & ");
  return players !== nameOf(side) && players;
}

export const signed = (points) => (points > 0 ? "+" : "") + showNumber(points || 0);
export const figure = (points, text = showNumber(points || 0)) =>
  h("b.figure", { class: points < 0 && "minus" }, text);

export const button = (selector, onclick, ...children) =>
  h(`button${selector}`, { type: "button", onclick }, children);
// A game that the server lacks has few addresses.
export const link = (selector, href, ...children) => href && h(`a${selector}`, { href }, children);
export const ruleLink = (topic) => topic && link(".why", `${urls.rules}#topic-${topic}`, "See the rule");
export const heading = (...children) => h("h1", { tabindex: -1 }, children);

export const post = (action, ...children) =>
  h(
    "form",
    { method: "post", action },
    h("input", { type: "hidden", name: "csrf_token", value: visit.token }),
    h("button", children),
  );

// How far the side is ahead of the best of the others. Negative when it is behind.
export const gapOf = (totals, side) =>
  totals[side] - Math.max(...totals.filter((_, other) => other !== side));

// The page's width, in the reader's own size of text.
export const widthInText = () =>
  document.body.clientWidth / Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
