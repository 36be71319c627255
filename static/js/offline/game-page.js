// Starts or reopens a game that is only on this phone, and hands it over when the server answers.

import { defaultSideName } from "../rules/sides.js";
import { ledgerKeyOf, readJson, writeJson } from "./stored-games.js";
import {
  createOnServer,
  pageIdOf,
  removeWaitingGame,
  saveWaitingGame,
  waitingGames,
} from "./waiting-games.js";

const RETRY_INTERVAL = 2000;
const MOST_PLAYERS = 8;
const offlineData = JSON.parse(document.getElementById("offline-data").textContent);
const query = new URLSearchParams(location.search);

// Stores and returns the game of a New game form that the service worker could not send.
// Returns null if this phone lacks its rules.
function gameFromForm(form) {
  const rules = form.get("rules");
  const choice = form.getAll("readings").includes(rules) ? `${rules} reading` : rules;
  const setup = offlineData.setups[offlineData.choices[choice]];
  if (!setup) return null;
  const side_size = Number(form.get("side_size")) || setup.side_size;
  const count = Number(form.get("count"));
  const sides = Array.from({ length: count }, (_, index) => {
    const typed = form.getAll(`sides-${index}-players`).map((name) => name.trim());
    const players = typed.filter(Boolean).slice(0, MOST_PLAYERS);
    const name = form.get(`sides-${index}-team`)?.trim() || defaultSideName(players, index, count, side_size);
    return { name, players };
  });
  const game = {
    token: form.get("token"),
    created: Date.now(),
    setup,
    side_size,
    sides,
    record: form.get("record") ?? "",
    arrivals: offlineData.urls.arrivals,
  };
  saveWaitingGame(game);
  return game;
}

// Returns the sides' whole names, numbered if any are the same. The server's shorter ones take over later.
function shortNames(sides) {
  const names = sides.map(({ name }) => name);
  if (new Set(names).size === names.length) return names;
  return names.map((name, index) => `${name} ${index + 1}`);
}

// Returns the players in the order that they deal. Partners sit apart, and the deal passes left.
function dealers({ setup, sides }) {
  if (!setup.has_dealer || sides.some(({ players }) => !players.length)) return [];
  const seats = Array.from({ length: MOST_PLAYERS }, (_, seat) => sides.map(({ players }) => players[seat]));
  return seats.flat().filter(Boolean);
}

// Writes the JSON that the server would have put in the game page: see game/state/page-data.js.
function fillPage(game) {
  const { setup, sides, side_size, created, token } = game;
  const players = sides.reduce((total, side) => total + (side.players.length || side_size), 0);
  // The API's address answers nothing until the game is there, and this page has gone by then.
  const urls = {
    ...offlineData.urls,
    game: `${location.pathname}#${token}`,
    api: `${location.pathname}/none`,
  };
  const page = {
    id: pageIdOf(game),
    created,
    can_score: true,
    short_names: shortNames(sides),
    dealers: dealers(game),
    deal: setup.deals[players - 2],
    rules_name: setup.name,
    sheet: { ...setup.sheet, side_size },
    urls,
  };
  const blank = { version: 0, setup: 0, round: 1, sides: sides.map((side) => ({ ...side, rounds: [] })) };
  document.getElementById("page").textContent = JSON.stringify(page);
  document.getElementById("visit").textContent = JSON.stringify({ game: blank, view: "score", messages: [] });
}

function endEarly(game) {
  const ledgerKey = ledgerKeyOf(pageIdOf(game));
  writeJson(ledgerKey, { ...readJson(ledgerKey), ending: true });
  // The game's script reads its ledger again on this event, as when another tab has changed it.
  dispatchEvent(new Event("storage"));
  document.getElementById("end-early").open = false;
  document.querySelector("[data-view=score]").click();
}

// A reload in the middle of a count could swallow a tap.
const isCounting = () => document.getElementById("count");

// Fetches a page so that the service worker caches it. Returns whether it arrived.
async function prefetch(url) {
  try {
    return (await fetch(url)).ok;
  } catch {
    return false;
  }
}

// Has the server make the game, and reloads as the game's own page. It retries until it can.
async function handOver(game) {
  const created = isCounting() ? null : await createOnServer(game);
  // The new page is cached first, in case the connection goes again.
  const isReady = created && (await prefetch(created.url));
  if (!isReady || isCounting()) return setTimeout(handOver, RETRY_INTERVAL, game);
  removeWaitingGame(game);
  history.replaceState(history.state, "", created.url);
  location.reload();
}

// Returns the waiting game that the address names, or a new one if the address is a New game form.
function requestedGame() {
  const token = query.get("token") ?? location.hash.slice(1).split("?")[0];
  const existing = waitingGames().find((waiting) => waiting.token === token);
  if (existing) return existing;
  return query.has("rules") ? gameFromForm(query) : null;
}

const game = requestedGame();
if (game) {
  fillPage(game);
  document.querySelector("#end-early button").addEventListener("click", () => endEarly(game));
  import("../game/bundle.js").then(() => handOver(game));
}
