// Lists on the home page the games that the server lacks some of, and delivers them if it can.

import { fetchGame } from "../game/ledger/delivery.js";
import { unsentRoundsOf } from "../game/ledger/ledger.js";
import { cacheForOffline } from "./cache.js";
import { findSpareCopy, readJson, scoredLedgerKeys } from "./stored-games.js";
import { connectionTo, deliverUnsent, unsentLedgerKeys } from "./sync-other-games.js";
import { waitingGames } from "./waiting-games.js";

const RETRY_INTERVAL = 3000;
const section = document.getElementById("waiting");
const { home, page, worker, missing } = section.dataset;

function listGame(href, sides, detail, list = section) {
  const link = Object.assign(document.createElement("a"), { href });
  const small = Object.assign(document.createElement("small"), { textContent: detail });
  link.append(sides.map(({ name }) => name).join(" vs "), small);
  const item = document.createElement("li");
  item.append(link);
  list.querySelector("ul").append(item);
  list.hidden = false;
}

async function deliverAll() {
  if (await deliverUnsent(home)) location.reload();
}

function listUnsent() {
  for (const { token, sides } of waitingGames()) listGame(`${page}#${token}`, sides, "The whole game");
  for (const ledger of unsentLedgerKeys().map(readJson)) {
    const rounds = unsentRoundsOf(ledger);
    const detail = rounds.length ? `Round ${rounds.join(", ")}` : "Its early end";
    listGame(`${home}games/${ledger.game.key}`, ledger.game.sides, detail);
  }
}

// Lists the games that a restore has taken rounds from, which nobody might open again.
async function listRestored() {
  const listedAlready = unsentLedgerKeys();
  for (const ledgerKey of scoredLedgerKeys()) {
    if (listedAlready.includes(ledgerKey)) continue;
    const { store, callApi } = connectionTo(ledgerKey, home);
    const { key, version, sides } = store.read().game;
    const link = document.querySelector(`.games a[href$="/${key}"]`);
    if (link && Number(link.dataset.version) !== version) await fetchGame(store, callApi);
    if (store.read().restored) listGame(`${home}games/${key}`, sides, "A backup was restored. Open it");
  }
}

// Lists the games that the server has lost. They stay for good when a link was replaced or a league
// deleted, so they are folded away.
function listMissing() {
  const fold = document.getElementById("missing");
  for (const key of missing.split(" ")) {
    const spare = findSpareCopy(key);
    if (spare) listGame(`${home}games/${key}`, spare.ledger.game.sides, "This phone has its rounds", fold);
  }
}

if (navigator.serviceWorker) cacheForOffline(worker);
listUnsent();
listMissing();
listRestored();
deliverAll();
// The phone is online all along when it is the server that was away.
setInterval(deliverAll, RETRY_INTERVAL);
addEventListener("online", deliverAll);
