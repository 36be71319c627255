// Describes the screens for a game that is over: the result, the offer of a rematch, and sharing.

import { formatNumber } from "../../rules/numbers.js";
import { lazyModules, loadModule } from "../lazy-modules.js";
import { gameOf } from "../ledger/ledger.js";
import { ledger, scoreboard, updateLedger } from "../state/current-game.js";
import { isUnopposed, page, sides, urls, visit } from "../state/page-data.js";
import { backToScore, navigate } from "../state/route.js";
import { rematchUrl } from "../state/sync.js";
import {
  button,
  chart,
  chip,
  figure,
  heading,
  icon,
  isLargeText,
  leadOf,
  link,
  nameOf,
  namesOf,
  playersOf,
  postButton,
  scroller,
  shortName,
  suit,
} from "../ui/components.js";
import { h, redraw } from "../ui/dom.js";
import { messageLines } from "../ui/messages.js";

const rankedSides = () =>
  [...sides].sort((first, second) => scoreboard.totals[second] - scoreboard.totals[first]);

// Says who won: by players or full names, or by short names if `brief`.
function winnerText({ brief } = {}) {
  const { winners } = scoreboard;
  if (!winners.length) return isUnopposed ? "No opponent" : "No result";
  if (winners.length > 1) return `${namesOf(winners, brief ? shortName : nameOf)} share the win`;
  const [side] = winners;
  const who = brief ? shortName(side) : playersOf(side) || nameOf(side);
  const playerCount = visit.game.sides[side].players.length;
  if (!playerCount) return `Winner: ${who}`;
  return playerCount > 1 ? `${who} win` : `${who} wins`;
}

function marginText() {
  const { winners, totals, counted } = scoreboard;
  const how = gameOf(ledger).ended_early ? "Ended early" : "Game over";
  if (!counted.length && !ledger.game.final_totals) return `${how}, with no round complete`;
  return winners.length !== 1 ? how : `${how}, won by ${formatNumber(leadOf(totals, winners[0]))}`;
}

function finisherRow(side) {
  const name = shortName(side);
  const players = playersOf(side);
  const hasRoomForPlayers = `${name} ${players}`.length < 24;
  return h(
    `li.side${side}`,
    { class: scoreboard.winners.includes(side) && "won" },
    h("span", chip(side), " ", h("strong", name), " ", h("small", hasRoomForPlayers && players)),
    figure(scoreboard.totals[side]),
  );
}

function nextGameButton() {
  if (ledger.game.rematch) return link(".button", rematchUrl(), icon("right"), "To the rematch");
  if (urls.league) return link(".button", urls.league, icon("right"), isUnopposed ? "Meeting" : "Next seat");
  const isOnServer = Boolean(urls.pdf);
  if (!isOnServer) return link(".button", urls.new_game, "New game");
  if (!urls.rematch) return null;
  return button("", () => navigate({ rematch: true }), icon("again"), "Rematch");
}

// Describes a crown between the four suits.
const CELEBRATION_MARKS = [2, 3, 5, 1, 0];
const celebration = () => h("div.celebration", CELEBRATION_MARKS.map(suit));

const cancelEnding = () => updateLedger((current) => ({ ...current, ending: false }));

export function resultScreen() {
  loadModule("styles");
  const title = winnerText().length > 40 ? winnerText({ brief: true }) : winnerText();
  const isAmended = ledger.game.ended_early || ledger.game.final_totals;
  const hasWinner = scoreboard.winners.length > 0;
  const podium = h(
    "div.felt.podium",
    hasWinner && celebration(),
    heading(h("span#winner", { class: title.length > 20 && "long" }, title)),
    h("p#margin", marginText()),
    h("ol.finishers", { class: sides.length > 4 && "crowd" }, rankedSides().map(finisherRow)),
  );
  return h(
    "div#result.screen",
    scroller("", podium, sides.length <= 3 && !isLargeText() && chart()),
    h(
      "div.actions",
      messageLines(),
      page.can_score && link(".button.primary", urls.correct, "Correct the score"),
      hasWinner &&
        h(
          "div.row",
          button(".primary", () => navigate({ sharing: true }), icon("share"), "Share result"),
          visit.record && postButton(...visit.record),
        ),
      h(
        "div.row",
        nextGameButton(),
        link(".button", urls.pdf, icon("sheet"), "Score sheet"),
        page.can_score && isAmended && postButton(urls.reopen, "Reopen"),
        ledger.ending && button("", cancelEnding, "Reopen"),
      ),
    ),
  );
}

export function rematchScreen() {
  const hasPartners = visit.game.sides.some((side) => side.players.length !== 1);
  return h(
    "div#rematch.screen",
    h("header.felt.bar", heading("Rematch")),
    scroller(
      ".actions.grows.choices",
      h("p", "The same rules again. Every phone that has this game open comes along."),
      postButton(urls.rematch, hasPartners ? "Same partners" : "Same players"),
      link(".button", urls.new_partners, hasPartners ? "New partners" : "Other players"),
      button("", backToScore, "Not now"),
    ),
  );
}

export function sharingScreen() {
  const result = {
    verdict: winnerText(),
    margin: marginText(),
    created: page.created,
    ranked: rankedSides(),
    scoreboard,
  };
  const options = lazyModules.share?.shareOptions(result, { h, redraw, nameOf, playersOf, formatNumber });
  loadModule("share");
  return h(
    "div#sharing.screen",
    h("header.felt.bar", heading("Share result"), button(".back", backToScore, "Done")),
    scroller(".actions.grows", options ?? h("p", "Waiting for a connection.")),
  );
}
