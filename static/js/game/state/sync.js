// Keeps the open game in step with the server: sends the outbox, and polls for other phones' changes.

import { sendRequest } from "../../common/request.js";
import { lazyModules, loadModule } from "../lazy-modules.js";
import { fetchGame, NOTHING_TO_SEND, sendNext } from "../ledger/delivery.js";
import { saveInFlight } from "../ledger/ledger.js";
import { refreshRulesTab } from "../screens/rules-tab.js";
import { redraw } from "../ui/dom.js";
import { ledger, updateLedger } from "./current-game.js";
import { page, urls, visit } from "./page-data.js";
import { route } from "./route.js";
import { failedWrites, readStored } from "./storage.js";

const POLL_INTERVAL = 2000;
const ledgerStore = { read: () => ledger, update: updateLedger };

async function callGameApi(path, options) {
  const response = await sendRequest(urls.api + path, options);
  // A restore may have taken the whole game away. Its address then has a page that makes it again.
  const isGameMissing = response.body?.errors?.[0]?.field === "key";
  if (isGameMissing && readStored("spare-copy") && !failedWrites.size) location.reload();
  return response;
}

// Why the server cannot be used just now; empty when it can.
export let connectionError = "";
let currentDelivery = null;
let isPolling = false;
let postedAt = 0;
let knownRematch = visit.game.rematch;

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const rematchUrl = () => urls.game.replace(/[^/]+$/, ledger.game.rematch);

// Sends saves until none is left, or three tries in a row have failed.
async function sendAll() {
  let failures = 0;
  while (failures < 3) {
    const error = await sendNext(ledgerStore, callGameApi);
    if (error === NOTHING_TO_SEND) return;
    connectionError = error;
    failures = error ? failures + 1 : 0;
    redraw();
    if (error) await sleep(200);
  }
}

// Starts sending the outbox, unless that is under way. The promise resolves when it stops.
export function sendOutbox() {
  currentDelivery ??= sendAll().finally(() => {
    currentDelivery = null;
  });
  return currentDelivery;
}

// Leaves the page for a rematch that has just been made, or reloads it if the game's setup has changed.
function followRematchOrReload() {
  // This phone's own form may have changed the game, and a reload would cut off its answer.
  if (Date.now() - postedAt < 10_000 || ledger.restored) return;
  const { game, outbox, drafts } = ledger;
  const hasUnsentWork = outbox.length > 0 || Object.keys(drafts).length > 0;
  const hasNewRematch = game.finished && game.rematch && game.rematch !== knownRematch;
  if (hasNewRematch && !hasUnsentWork && !route.round) {
    knownRematch = game.rematch;
    location.assign(rematchUrl());
    return;
  }
  // New rules or names need a new page. The ledger carries over, if the browser has stored it.
  const wouldLoseWork = hasUnsentWork && failedWrites.has("ledger");
  if (game.setup !== visit.game.setup && !wouldLoseWork) location.reload();
}

async function deliverOtherGames() {
  await loadModule("syncOtherGames");
  lazyModules.syncOtherGames?.deliverUnsent(urls.home, page.id);
}

async function poll() {
  if (isPolling) return;
  isPolling = true;
  try {
    if (ledger.outbox.length || ledger.ending) await sendOutbox();
    if (document.hidden || saveInFlight(ledger)) return;
    connectionError = await fetchGame(ledgerStore, callGameApi);
    redraw();
    if (connectionError) return;
    refreshRulesTab();
    for (const name of ["question", "chart", "share"]) loadModule(name);
    deliverOtherGames();
    followRematchOrReload();
  } finally {
    isPolling = false;
  }
}

export function startSync() {
  sendOutbox();
  setInterval(poll, POLL_INTERVAL);
  for (const name of ["online", "visibilitychange"]) addEventListener(name, poll);
  addEventListener("submit", ({ target }) => {
    if (target.method === "post") postedAt = Date.now();
  });
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) poll();
  });
}
