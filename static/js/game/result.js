// The screen for a game that is over.
import { showNumber } from "../rules/numbers.js";
import { rematchUrl } from "./connection.js";
import { h, redraw } from "./draw.js";
import { later, loadLater } from "./later.js";
import { gameOf } from "./ledger.js";
import { newsLine } from "./news.js";
import { page, sheet, sides, urls, visit } from "./page.js";
import {
  button,
  chip,
  figure,
  gapOf,
  heading,
  icon,
  link,
  nameOf,
  namesOf,
  playersOf,
  post,
  shortName,
  widthInText,
} from "./parts.js";
import { change, ledger, standing } from "./phone.js";
import { goTo } from "./place.js";

const ranked = () => [...sides].sort((one, other) => standing.totals[other] - standing.totals[one]);

function verdict(name = nameOf) {
  const { winners } = standing;
  if (!winners.length) return "No result";
  if (winners.length > 1) return `${namesOf(winners, name)} share the win`;
  const [side] = winners;
  const { length } = visit.game.sides[side].players;
  const who = (name === nameOf && playersOf(side)) || name(side);
  return length ? `${who} ${length > 1 ? "win" : "wins"}` : `Winner: ${who}`;
}

function margin() {
  const { winners, totals } = standing;
  const how = gameOf(ledger).ended_early ? "Ended early" : "Game over";
  if (!winners.length) return `${how}, with no round complete`;
  return winners.length > 1 ? how : `${how}, won by ${showNumber(gapOf(totals, winners[0]))}`;
}

function finisher(side) {
  const name = nameOf(side).length > 20 ? shortName(side) : nameOf(side);
  const players = `${name} ${playersOf(side)}`.length < 24 && playersOf(side);
  return h(
    `li.side${side}`,
    { class: standing.winners.includes(side) && "won" },
    h("span", chip(side), " ", h("strong", name), " ", h("small", players)),
    figure(standing.totals[side]),
  );
}

export function chart() {
  loadLater("chart");
  return later.chart?.drawChart({ h, chip, shortName, showNumber, widthInText }, sheet, standing);
}

function nextGame() {
  const again = [icon("again"), "Rematch"];
  if (ledger.game.rematch) return link(".button", rematchUrl(), icon("right"), "To the rematch");
  if (urls.league) return link(".button", urls.league, icon("right"), "Next seat");
  if (!urls.pdf) return link(".button", urls.new_game, "New game");
  return urls.rematch && button("", () => goTo({ rematch: true }), again);
}

export function resultScreen() {
  const title = verdict().length > 40 ? verdict(shortName) : verdict();
  const isAmended = ledger.game.ended_early || ledger.game.final_totals;
  return h(
    "div#result.screen",
    h(
      "div.felt.podium",
      h("p#margin", margin()),
      heading(h("span#winner", { class: title.length > 20 && "long" }, title)),
      h("ol.finishers", { class: sides.length > 4 && "crowd" }, ranked().map(finisher)),
    ),
    h(
      "div.actions.grows",
      newsLine(),
      h("div.grows", sides.length <= 3 && chart()),
      standing.winners.length > 0 &&
        h(
          "div.row",
          button(".primary", () => goTo({ sharing: true }), icon("share"), "Share result"),
          visit.record && post(...visit.record),
        ),
      h(
        "div.row",
        nextGame(),
        link(".button", urls.pdf, icon("sheet"), "Score sheet"),
        page.scores && isAmended && post(urls.reopen, "Reopen"),
        ledger.ending && button("", () => change((now) => ({ ...now, ending: false })), "Reopen"),
      ),
    ),
  );
}

export function rematchScreen() {
  const hasPartners = visit.game.sides.some((side) => side.players.length !== 1);
  return h(
    "div#rematch.screen",
    h("header.felt.bar", heading("Rematch")),
    h(
      "div.actions.grows.choices",
      h("p", "The same rules again. Every phone that has this game open comes along."),
      post(urls.rematch, hasPartners ? "Same partners" : "Same players"),
      link(".button", urls.new_partners, hasPartners ? "New partners" : "Other players"),
      button("", () => goTo({}, true), "Not now"),
    ),
  );
}

export function sharingScreen() {
  const result = { verdict: verdict(), margin: margin(), created: page.created, ranked: ranked(), standing };
  const ways = later.share?.waysToShare(result, { h, redraw, nameOf, playersOf, showNumber });
  loadLater("share");
  return h(
    "div#sharing.screen",
    h(
      "header.felt.bar",
      heading("Share result"),
      button(".back", () => goTo({}, true), "Done"),
    ),
    h("div.actions.grows", ways ?? h("p", "Waiting for a connection.")),
  );
}
