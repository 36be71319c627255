// Delivers what this phone holds of games that are not open. A round that the server questions stays in its
// ledger, and is asked about when the game is opened.
import { ask } from "../request.js";
import { keepSpareCopy } from "./spare-copy.js";
import { pageIdOf, sendGame, stopWaiting, waitingGames } from "./waiting.js";

export const ledgerIn = (slot) => JSON.parse(localStorage.getItem(slot));
export const slotOf = (id) => `scorekeeper.${id}.ledger`;

const unsentIn = (slot) => ledgerIn(slot).outbox.length + (ledgerIn(slot).ending ? 1 : 0);

// The ledgers of games that this phone scores and the server has made.
export const scoredSlots = () =>
  Object.keys(localStorage).filter((slot) => slot.endsWith(".ledger") && ledgerIn(slot).game.key);

export const unsentSlots = () => scoredSlots().filter(unsentIn);

async function makeGame(game) {
  const arrived = await sendGame(game);
  if (!arrived) return false;
  const slot = slotOf(pageIdOf(game));
  if (ledgerIn(slot)) localStorage.setItem(slot, JSON.stringify({ ...ledgerIn(slot), game: arrived.game }));
  stopWaiting(game);
  return true;
}

// What delivery.js needs for a game whose page is not open.
export function connectionTo(slot, home) {
  const phone = {
    read: () => ledgerIn(slot),
    change: (edit, ...details) =>
      localStorage.setItem(slot, JSON.stringify(edit(ledgerIn(slot), ...details))),
  };
  const askGame = (path, options) => ask(`${home}api/v1/games/${ledgerIn(slot).game.key}${path}`, options);
  return [phone, askGame];
}

async function sendRounds(slot, home) {
  const { sendNext } = await import("../game/delivery.js");
  const [phone, askGame] = connectionTo(slot, home);
  const before = unsentIn(slot);
  // "" means that one more was answered.
  while ((await sendNext(phone, askGame)) === "");
  return unsentIn(slot) < before;
}

const TRY_EVERY = 30_000;
let isDelivering = false;
let triedAt = 0;

// `home` is the home page's path, and `openId` the id of a page that sees to its own game. True if anything went.
export async function deliverUnsent(home, openId) {
  // A game page asks after every poll.
  if (isDelivering || (openId && Date.now() - triedAt < TRY_EVERY)) return false;
  [isDelivering, triedAt] = [true, Date.now()];
  const went = [];
  try {
    const ownId = localStorage.getItem(`scorekeeper.${openId}.alias`) ?? openId;
    for (const game of waitingGames()) if (pageIdOf(game) !== ownId) went.push(await makeGame(game));
    for (const slot of unsentSlots()) if (slot !== slotOf(ownId)) went.push(await sendRounds(slot, home));
    if (openId) await keepSpareCopy(slotOf(ownId), home);
  } catch {
    // No storage, or no connection. Nothing is lost by trying again later.
  }
  isDelivering = false;
  return went.some(Boolean);
}
