// Delivers what this phone holds of games that are not open. A round that the server questions stays in its
// ledger, and is asked about when the game is opened.

import { sendRequest } from "../common/request.js";
import { ledgerKeyOf, readJson, saveSpareCopy, scoredLedgerKeys, writeJson } from "./stored-games.js";
import { createOnServer, pageIdOf, removeWaitingGame, waitingGames } from "./waiting-games.js";

const RETRY_INTERVAL = 30_000;
let isDelivering = false;
let triedAt = 0;

function countUnsent(ledgerKey) {
  const { outbox, ending } = readJson(ledgerKey);
  return outbox.length + (ending ? 1 : 0);
}

export const unsentLedgerKeys = () => scoredLedgerKeys().filter(countUnsent);

// Has the server make a game that was started on this phone. Returns whether it did.
async function deliverWaitingGame(game) {
  const created = await createOnServer(game);
  if (!created) return false;
  const ledgerKey = ledgerKeyOf(pageIdOf(game));
  const ledger = readJson(ledgerKey);
  if (ledger) writeJson(ledgerKey, { ...ledger, game: created.game });
  removeWaitingGame(game);
  return true;
}

// Returns the `store` and `callApi` that delivery.js needs, for a game whose page is not open.
export function connectionTo(ledgerKey, home) {
  const store = {
    read: () => readJson(ledgerKey),
    update: (edit, ...args) => writeJson(ledgerKey, edit(readJson(ledgerKey), ...args)),
  };
  const callApi = (path, options) =>
    sendRequest(`${home}api/v1/games/${store.read().game.key}${path}`, options);
  return { store, callApi };
}

// Sends a game's outbox. Returns whether any of it went.
async function sendRounds(ledgerKey, home) {
  // Imported only now, so that a game page with nothing else to send does not fetch the ledger's code twice.
  const { NO_ERROR, sendNext } = await import("../game/ledger/delivery.js");
  const { store, callApi } = connectionTo(ledgerKey, home);
  const before = countUnsent(ledgerKey);
  let result = NO_ERROR;
  while (result === NO_ERROR) result = await sendNext(store, callApi);
  return countUnsent(ledgerKey) < before;
}

// Delivers every waiting game and unsent round, and returns whether anything went. `home` is the home page's
// path. A game page sends its own rounds: it passes its id as `openId`,
// and has its spare copy stored instead.
export async function deliverUnsent(home, openId) {
  // A game page asks after every poll.
  const isTooSoon = openId && Date.now() - triedAt < RETRY_INTERVAL;
  if (isDelivering || isTooSoon) return false;
  isDelivering = true;
  triedAt = Date.now();
  const results = [];
  try {
    const ownId = localStorage.getItem(`scorekeeper.${openId}.alias`) ?? openId;
    for (const game of waitingGames()) {
      if (pageIdOf(game) !== ownId) results.push(await deliverWaitingGame(game));
    }
    for (const ledgerKey of unsentLedgerKeys()) {
      if (ledgerKey !== ledgerKeyOf(ownId)) results.push(await sendRounds(ledgerKey, home));
    }
    if (openId) await saveSpareCopy(ledgerKeyOf(ownId), home);
  } catch {
    // No storage, or no connection. Nothing is lost by trying again later.
  }
  isDelivering = false;
  return results.some(Boolean);
}
