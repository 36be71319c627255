// Starts or reopens a game that the server has not heard of, and hands it over when the server answers.
import { ledgerIn, slotOf } from "./unsent.js";
import { keepWaiting, pageIdOf, sendGame, stopWaiting, waitingGames } from "./waiting.js";

const TRY_EVERY = 2000;
const MOST_PLAYERS = 8;
const kit = JSON.parse(document.getElementById("kit").textContent);
const asked = new URLSearchParams(location.search);

// As scorekeeper/rules/sides.py names a side.
function generatedName(players, place, count, isAlone) {
  if (players.length) return players.join(" & ");
  if (isAlone) return `Player ${place + 1}`;
  return count === 2 ? ["Us", "Them"][place] : `Team ${place + 1}`;
}

// The service worker passes on the New game form that it could not send.
function gameFromForm(form) {
  const choice = form.get("rules") + (form.getAll("readings").includes(form.get("rules")) ? " reading" : "");
  const setup = kit.setups[kit.choices[choice]];
  if (!setup) return null;
  const side_size = Number(form.get("side_size")) || setup.side_size;
  const count = Number(form.get("count"));
  const sides = Array.from({ length: count }, (_, place) => {
    const typed = form.getAll(`sides-${place}-players`).map((name) => name.trim());
    const players = typed.filter(Boolean).slice(0, MOST_PLAYERS);
    const name =
      form.get(`sides-${place}-team`)?.trim() || generatedName(players, place, count, side_size === 1);
    return { name, players };
  });
  const game = {
    token: form.get("token"),
    created: Date.now(),
    setup,
    side_size,
    sides,
    record: form.get("record") ?? "",
    arrivals: kit.urls.arrivals,
  };
  keepWaiting(game);
  return game;
}

// Plainer than the server's labels, which take over once the game is there.
function shortNames(sides) {
  const width = kit.name_widths[sides.length];
  const cut = (name, room) => ([...name].length > room ? `${[...name].slice(0, room - 1).join("")}…` : name);
  const labels = sides.map(({ name }) => cut(name, width));
  const isRepeated = (label) => labels.indexOf(label) !== labels.lastIndexOf(label);
  return labels.map((label, place) => (isRepeated(label) ? `${cut(label, width - 2)} ${place + 1}` : label));
}

// Partners sit apart, and the deal passes left.
function dealers({ setup, sides }) {
  if (!setup.has_dealer || sides.some(({ players }) => !players.length)) return [];
  const seats = Array.from({ length: MOST_PLAYERS }, (_, seat) => sides.map(({ players }) => players[seat]));
  return seats.flat().filter(Boolean);
}

function fillPage(game) {
  const { setup, sides, side_size, created, token } = game;
  const players = sides.reduce((total, side) => total + (side.players.length || side_size), 0);
  // The API's address answers nothing until the game is there, and this page has gone by then.
  const urls = { ...kit.urls, game: `${location.pathname}#${token}`, api: `${location.pathname}/none` };
  const page = {
    id: pageIdOf(game),
    created,
    scores: true,
    short_names: shortNames(sides),
    dealers: dealers(game),
    deal: setup.deals[players - 2],
    rules_name: setup.name,
    sheet: setup.sheet,
    urls,
  };
  const blank = { version: 0, setup: 0, round: 1, sides: sides.map((side) => ({ ...side, rounds: [] })) };
  document.getElementById("page").textContent = JSON.stringify(page);
  document.getElementById("visit").textContent = JSON.stringify({ game: blank, view: "score", said: [] });
}

function endEarly(game) {
  const slot = slotOf(pageIdOf(game));
  localStorage.setItem(slot, JSON.stringify({ ...ledgerIn(slot), ending: true }));
  // The game's script reads its ledger again on this event, as when another tab has changed it.
  dispatchEvent(new Event("storage"));
  document.getElementById("end-early").open = false;
  document.querySelector("[data-view=score]").click();
}

// A reload in the middle of a count could swallow a tap.
const isCounting = () => document.getElementById("count");

async function handOver(game) {
  const arrived = !isCounting() && (await sendGame(game));
  if (!arrived) return setTimeout(handOver, TRY_EVERY, game);
  // Loaded now, and so kept by the service worker, in case the connection goes again.
  const isKept = await fetch(arrived.url).then(
    ({ ok }) => ok,
    () => false,
  );
  if (!isKept || isCounting()) return setTimeout(handOver, TRY_EVERY, game);
  stopWaiting(game);
  history.replaceState(history.state, "", arrived.url);
  location.reload();
}

const token = asked.get("token") ?? location.hash.slice(1).split("?")[0];
const game = waitingGames().find((it) => it.token === token) ?? (asked.has("rules") && gameFromForm(asked));
if (game) {
  fillPage(game);
  document.querySelector("#end-early button").addEventListener("click", () => endEarly(game));
  import("../game/joined.js").then(() => handOver(game));
}
